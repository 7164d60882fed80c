//! Editing Lenia's parameters, a kernel at a time.

use std::ops::RangeInclusive;

use anyhow::Result;
use egui::{ComboBox, SliderClamping, Ui, vec2};
use lifelet_gpu::{Core, Growth, GrowthShape, Kernel, LeniaRule};

use super::PLOT_HEIGHT;
use crate::window::controls::{choice, fold, menu, number, row, slider_row};
use crate::window::fields;
use crate::window::plot::plot;

const PLOT_POINTS: u16 = 300;
/// The number of rings that fit in a row. The rule's text takes more.
const MOST_RINGS: usize = 4;

#[derive(Default)]
pub(super) struct RuleEditor {
    /// The index of the kernel that is being edited.
    pub(super) kernel: usize,
    /// Whether a new radius leaves the cells at their size.
    pub(super) keeps_cell_scale: bool,
}

impl RuleEditor {
    /// Shows the controls, and returns the rule as they now have it.
    pub(super) fn show(&mut self, ui: &mut Ui, rule: &LeniaRule) -> Result<LeniaRule> {
        self.choose_kernel(ui, rule);
        let index = self.kernel;
        let kernel = &rule.kernels()[index];
        let growth = kernel.growth();
        let shown = (growth.center() + 4.0 * growth.width()).clamp(0.5, 1.0);
        curve(ui, "Growth plot", -1.0..=1.0, |along| growth.at((along * shown) as f32).into());
        let center = slider(ui, "Centre m", growth.center(), 1.12, 0.02..=0.8, 4);
        let width = slider(ui, "Width s", growth.width(), 1.3, 0.001..=0.3, 5);
        let mut weight = kernel.weight();
        let mut share = kernel.radius_share();
        if rule.kernels().len() > 1 {
            weight = slider(ui, "Weight h", weight, 4.0, 0.01..=100.0, 2);
            share = slider(ui, "Share of R", share, 1.5, 0.1..=2.0, 2);
        }
        let radius = slider(ui, "Radius R", rule.radius(), 2.0, 2.0..=64.0, 0);
        let time_scale = slider(ui, "Time scale T", rule.time_scale(), 3.0, 1.0..=100.0, 0);

        let mut core = kernel.core();
        let mut shape = growth.shape();
        let mut rings = kernel.rings().to_vec();
        fold(ui, "Kernel and shapes", |ui| {
            curve(ui, "Kernel plot", 0.0..=1.0, |along| kernel.at(2.0 * along - 1.0));
            self.keeps_cell_scale ^=
                ui.checkbox(&mut !self.keeps_cell_scale, "Rescale the cells with R").changed();
            row(ui, "Ring shape", |ui| choose(ui, "Core", &mut core, Core::ALL));
            edit_rings(ui, &mut rings);
            row(ui, "Growth curve", |ui| choose(ui, "Growth shape", &mut shape, GrowthShape::ALL));
        });
        let mut kernels = rule.kernels().to_vec();
        let edited = kernel.clone().with_core(core).with_growth(Growth::new(shape, center, width)?);
        kernels[index] =
            edited.with_rings(&rings)?.with_weight(weight)?.with_radius_share(share)?;
        // The first kernel's growth has the shape of them all.
        let first = kernels[0].growth();
        kernels[0] =
            kernels[0].clone().with_growth(Growth::new(shape, first.center(), first.width())?);

        let mut channels = rule.channels();
        let mut has_soft_clip = rule.has_soft_clip();
        let mut is_asymptotic = rule.is_asymptotic();
        fold(ui, "Channels and options", |ui| {
            edit_wiring(ui, &mut kernels[index], channels);
            self.add_or_remove(ui, &mut kernels, &mut channels);
            ui.checkbox(&mut has_soft_clip, "Soft clip");
            ui.checkbox(&mut is_asymptotic, "Asymptotic update");
        });
        let rule = rule
            .with_kernels(channels, &kernels)?
            .with_radius(radius)?
            .with_time_scale(time_scale)?;
        Ok(rule.with_soft_clip(has_soft_clip).with_asymptotic_update(is_asymptotic))
    }

    fn choose_kernel(&mut self, ui: &mut Ui, rule: &LeniaRule) {
        self.kernel = self.kernel.min(rule.kernels().len() - 1);
        if rule.kernels().len() == 1 {
            return;
        }
        let name = |(number, kernel): (usize, &Kernel)| {
            format!("{number}: channel {} to {}", kernel.source() + 1, kernel.target() + 1)
        };
        let names = Vec::from_iter((1..).zip(rule.kernels()).map(name));
        let choices = Vec::from_iter(names.iter().map(String::as_str).zip(0..));
        row(ui, "Kernel", |ui| choice(ui, "Kernel to edit", &mut self.kernel, &choices));
    }

    /// A new kernel is a copy of the one that is being edited, and a new channel gets such a copy of its own.
    fn add_or_remove(&mut self, ui: &mut Ui, kernels: &mut Vec<Kernel>, channels: &mut usize) {
        let button = |ui: &mut Ui, is_possible: bool, label: &str| {
            ui.add_enabled(is_possible, egui::Button::new(label)).clicked()
        };
        let copy = kernels[self.kernel].clone();
        let has_room = kernels.len() < LeniaRule::MAX_KERNELS;
        ui.horizontal(|ui| {
            if button(ui, has_room, "Add a kernel") {
                self.kernel = kernels.len();
                kernels.push(copy.clone());
            }
            if button(ui, kernels.len() > 1, "Remove this kernel") {
                kernels.remove(self.kernel);
            }
        });
        ui.horizontal(|ui| {
            if button(ui, has_room && *channels < LeniaRule::MAX_CHANNELS, "Add a channel") {
                self.kernel = kernels.len();
                kernels.push(copy.with_channels(*channels, *channels));
                *channels += 1;
            }
            if button(ui, *channels > 1, "Remove a channel") {
                *channels -= 1;
                kernels.retain(|kernel| kernel.source().max(kernel.target()) < *channels);
            }
        });
    }
}

fn edit_wiring(ui: &mut Ui, kernel: &mut Kernel, channels: usize) {
    if channels == 1 {
        return;
    }
    let mut source = kernel.source() + 1;
    let mut target = kernel.target() + 1;
    row(ui, "From channel", |ui| {
        number(ui, "From channel", fields::number(ui, &mut source, 1..=channels).speed(0.05));
        ui.label("to");
        number(ui, "To channel", fields::number(ui, &mut target, 1..=channels).speed(0.05));
    });
    *kernel = kernel.clone().with_channels(source - 1, target - 1);
}

fn edit_rings(ui: &mut Ui, rings: &mut Vec<f64>) {
    ui.horizontal_wrapped(|ui| {
        for (number, height) in (1..).zip(rings.iter_mut().take(MOST_RINGS)) {
            let field = fields::number(ui, height, 0.0..=1.0).speed(0.01);
            ui.add(field).accessible_name(format!("Ring {number}"));
        }
    });
    ui.horizontal(|ui| {
        if ui.add_enabled(rings.len() < MOST_RINGS, egui::Button::new("Add a ring")).clicked() {
            rings.push(0.5);
        }
        if ui.add_enabled(rings.len() > 1, egui::Button::new("Remove a ring")).clicked() {
            rings.pop();
        }
    });
}

/// Creatures live in narrow ranges, so a slider reaches only `reach` times above and below where it
/// was. It moves along when it is let go at an end. A value that is finer than its steps, or is past
/// its limits, stays as it is until the slider moves.
fn slider(
    ui: &mut Ui,
    name: &str,
    value: f64,
    reach: f64,
    limits: RangeInclusive<f64>,
    decimals: usize,
) -> f64 {
    const NEAR_AN_END: f64 = 0.9;
    let id = ui.scope_id().with(name);
    let is_held = ui.input(|input| input.pointer.any_down());
    let is_in_reach =
        |middle: &f64| is_held || (value / middle).ln().abs() < NEAR_AN_END * reach.ln();
    let middle = ui.data(|data| data.get_temp(id)).filter(is_in_reach).unwrap_or(value);
    ui.data_mut(|data| data.insert_temp(id, middle));

    let within = |value: f64| value.clamp(*limits.start(), *limits.end());
    let range = within(within(middle) / reach)..=within(within(middle) * reach);
    let mut moved = value;
    let slider =
        fields::slider(ui, &mut moved, range).clamping(SliderClamping::Never).logarithmic(true);
    let is_moved = slider_row(ui, name, slider.smart_aim(false).fixed_decimals(decimals)).changed();
    if is_moved { moved } else { value }
}

fn choose<T: Copy + PartialEq + std::fmt::Debug>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    all: &[T],
) {
    let names: Vec<String> = all.iter().map(|choice| format!("{choice:?}")).collect();
    let choices = Vec::from_iter(names.iter().map(String::as_str).zip(all.iter().copied()));
    menu(ui, ComboBox::from_id_salt(label), value, &choices).accessible_name(label);
}

/// A function of 0 to 1.
fn curve(ui: &mut Ui, label: &str, range: RangeInclusive<f64>, at: impl Fn(f64) -> f64) {
    let values: Vec<f64> =
        (0..=PLOT_POINTS).map(|point| at(f64::from(point) / f64::from(PLOT_POINTS))).collect();
    plot(ui, vec2(ui.available_width(), PLOT_HEIGHT), &values, range).accessible_name(label);
}
