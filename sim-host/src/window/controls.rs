//! Small controls that several views use.

use std::sync::Arc;

use egui::{Button, ComboBox, DragValue, Label, Response, RichText, Slider, TextEdit, Ui};
use lifelet::Density;

use crate::platform::Wake;

const LABEL_WIDTH: f32 = 104.0;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong());
}

pub fn error(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).color(ui.visuals().error_fg_color)).wrap());
}

pub fn warning(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).color(ui.visuals().warn_fg_color)).wrap());
}

/// A name, and its controls in line with those of other rows.
pub fn row<T>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let width = ui.label(name).rect.width();
        ui.add_space((LABEL_WIDTH - width).max(0.0));
        controls(ui)
    });
    row.inner
}

/// A row for a setting that may be left to its default. `first` is its value when it is turned on.
pub fn optional_row<T>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    first: T,
    controls: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        let mut is_on = value.is_some();
        let switch = ui.checkbox(&mut is_on, name);
        if switch.changed() {
            *value = is_on.then_some(first);
        }
        ui.add_space((LABEL_WIDTH - switch.rect.width()).max(0.0));
        if let Some(value) = value {
            controls(ui, value);
        }
    });
}

/// It fills the rest of its row.
pub fn text_field(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(text).id_salt(name).hint_text(hint);
    ui.add(field.desired_width(f32::INFINITY)).accessible_name(name)
}

/// A value that is out of its range stays so until it is changed.
pub fn number(ui: &mut Ui, name: &str, value: DragValue<'_>) -> Response {
    ui.add(value.clamp_existing_to_range(false)).accessible_name(format!("{name} value"))
}

pub fn choice<T: Clone + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(&str, T)]) {
    let shown = choices.iter().find(|(_, choice)| choice == value).map_or("", |&(label, _)| label);
    let menu = ComboBox::from_id_salt(name).selected_text(shown).height(420.0).show_ui(ui, |ui| {
        for (label, choice) in choices {
            ui.selectable_value(value, choice.clone(), *label);
        }
    });
    menu.response.accessible_name(format!("{name} menu"));
}

/// In whole percents.
pub fn density(ui: &mut Ui, name: &str, density: &mut Density) {
    let mut percent = (density.fraction() * 100.0).round() as u8;
    if ui.add(Slider::new(&mut percent, 0..=100).suffix("%")).accessible_name(name).changed() {
        *density = Density::percent(percent);
    }
}

/// As text, since a slider cannot hold all its digits.
pub fn seed(ui: &mut Ui, name: &str, seed: &mut u64) {
    let mut text = seed.to_string();
    if text_field(ui, name, &mut text, "").changed() {
        *seed = if text.is_empty() { 0 } else { text.parse().unwrap_or(*seed) };
    }
}

/// The button that Enter would stand for.
pub fn main_button(ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
    ui.add_enabled(is_enabled, Button::new(label).selected(true)).clicked()
}

pub fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// Has a frame drawn.
pub fn wake(ctx: &egui::Context) -> Wake {
    let ctx = ctx.clone();
    Arc::new(move || ctx.request_repaint())
}

pub fn now(ctx: &egui::Context) -> std::time::Duration {
    std::time::Duration::from_secs_f64(ctx.input(|input| input.time))
}
