//! The tool bar above the board and the status bar below it.

use egui::{Align, Layout, RichText, Slider, Vec2, vec2};
use lifelet::Edges;

use super::action::{Action, Actions};
use super::plot::plot;
use super::tool::{Hand, Tool};
use crate::studio::{Command, Message, Speed, Studio};
use crate::world::Shape;

const SPEED_CONTROLS_WIDTH: f32 = 370.0;

pub fn tools(ui: &mut egui::Ui, studio: &mut Studio, hand: &Hand, actions: &mut Actions) {
    ui.horizontal_wrapped(|ui| {
        ui.menu_button("File", |ui| {
            for action in [
                Action::Open,
                Action::Save,
                Action::WriteList,
                Action::FromBytes,
                Action::Export,
                Action::Quit,
            ] {
                actions.button(ui, action);
            }
        });
        ui.separator();
        let play = Action::Play
            .button_labelled(ui, if studio.clock().is_playing() { "Stop" } else { "Play" });
        actions.add(ui, Action::Play, true, play.selected(true).min_size(vec2(88.0, 0.0)));
        actions.button(ui, Action::Step);
        actions.add(
            ui,
            Action::StepBack,
            studio.timeline().can_go_back(studio.world()),
            Action::StepBack.button(ui),
        );
        actions.button(ui, Action::Clear);
        actions.button(ui, Action::Restart);
        // A slider does not wrap by itself, and its buttons belong beside it.
        if ui.available_size_before_wrap().x < SPEED_CONTROLS_WIDTH {
            ui.end_row();
        } else {
            ui.separator();
        }
        actions.button(ui, Action::Slower);
        speed_slider(ui, studio);
        actions.button(ui, Action::Faster);
        ui.weak(describe(studio.clock().speed()));
    });
    ui.horizontal_wrapped(|ui| {
        for tool in [Tool::Draw, Tool::Rectangle, Tool::Select] {
            let action = Action::Use(tool);
            actions.add(
                ui,
                action,
                true,
                action.button(ui).selected(hand.tool == tool && hand.stamp.is_none()),
            );
        }
        ui.separator();
        actions.add(ui, Action::Undo, studio.history().can_undo(), Action::Undo.button(ui));
        actions.add(ui, Action::Redo, studio.history().can_redo(), Action::Redo.button(ui));
        actions.button(ui, Action::Copy);
        actions.button(ui, Action::Paste);
        ui.separator();
        for action in [Action::Rotate, Action::Flip] {
            actions.add(ui, action, hand.stamp.is_some(), action.button(ui));
        }
    });
}

fn speed_slider(ui: &mut egui::Ui, studio: &mut Studio) {
    let Speed(mut power) = studio.clock().speed();
    if ui
        .add(Slider::new(&mut power, Speed::SLOWEST..=Speed::FLAT_OUT).show_value(false))
        .accessible_name("Speed")
        .changed()
    {
        studio.apply(Command::SetSpeed(Speed(power)));
    }
}

fn describe(speed: Speed) -> String {
    match speed.per_second() {
        None => "flat out".to_owned(),
        Some(rate @ ..0.95) => format!("every {:.1} s", 1.0 / rate),
        Some(rate) => format!("{rate:.0} a second"),
    }
}

pub fn status(ui: &mut egui::Ui, studio: &Studio) {
    ui.horizontal(|ui| {
        ui.label(format!("Generation {}", grouped(studio.world().generation())));
        ui.separator();
        ui.label(format!(
            "{} {}",
            amount_name(studio),
            amount_text(studio, studio.timeline().amount())
        ));
        ui.separator();
        ui.label(describe_board(studio.world().board().shape()))
            .on_hover_text("The Board panel changes this");
        let offstage = studio.world().offstage_cells() as u64;
        if offstage > 0 {
            let text = format!("{} off it", counted_cells(offstage));
            ui.colored_label(ui.visuals().warn_fg_color, text)
                .on_hover_text("They wait, unchanged, until the board is large enough again");
        }
        if studio.clock().is_playing() {
            let rate = studio.clock().rate();
            ui.separator();
            ui.label(format!(
                "{} steps a second",
                if rate < 9.5 { format!("{rate:.1}") } else { grouped(rate.round() as u64) }
            ));
        }
        if let Some(period) = studio.timeline().period() {
            ui.separator();
            ui.label(
                RichText::new(format!("settled, period {period}"))
                    .color(ui.visuals().hyperlink_color),
            );
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            amount_plot(ui, studio, vec2(ui.available_width().clamp(0.0, 280.0), 26.0));
        });
    });
}

fn describe_board(shape: Shape) -> String {
    let Shape::Finite(size, edges) = shape else { return "Growing board, no edges".to_owned() };
    let edges = if edges == Edges::Dead { "dead edges" } else { "edges wrap" };
    format!("Board {}×{}, {edges}", size.width, size.height)
}

pub fn counted_cells(count: u64) -> String {
    if count == 1 { "1 cell".to_owned() } else { format!("{} cells", grouped(count)) }
}

fn amount_name(studio: &Studio) -> &'static str {
    if studio.world().rule().lenia().is_some() { "Mass" } else { "Population" }
}

fn amount_text(studio: &Studio, amount: f64) -> String {
    if studio.world().rule().lenia().is_some() {
        format!("{amount:.1}")
    } else {
        grouped(amount as u64)
    }
}

/// The population, or Lenia's mass, over recent frames.
pub fn amount_plot(ui: &mut egui::Ui, studio: &Studio, size: Vec2) {
    let amounts: Vec<f64> = studio.timeline().amounts().collect();
    let [low, high] =
        [f64::min, f64::max].map(|pick| amounts.iter().copied().reduce(pick).unwrap_or(0.0));
    let name = amount_name(studio);
    let [from, to] = [low, high].map(|amount| amount_text(studio, amount));
    plot(ui, size, &amounts, low..=high)
        .accessible_name(format!("{name} plot"))
        .on_hover_text(format!("{name} lately, from {from} to {to}"));
}

/// Floats over the board, so that its coming and going does not resize it.
pub fn message(ctx: &egui::Context, board: egui::Rect, message: &mut Option<Message>) {
    let Some(Message::Note(text) | Message::Error(text)) = message.clone() else { return };
    let is_error = matches!(message, Some(Message::Error(_)));
    let area = egui::Area::new(egui::Id::unique("message"))
        .pivot(egui::Align2::LEFT_BOTTOM)
        .fixed_pos(board.left_bottom() + vec2(10.0, -10.0));
    area.show(ctx, |ui| {
        egui::Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width((board.width() - 50.0).max(100.0));
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(text).color(if is_error {
                    ui.visuals().error_fg_color
                } else {
                    ui.visuals().text_color()
                }));
                let dismiss = if is_error {
                    Action::Escape.button_labelled(ui, "Dismiss")
                } else {
                    egui::Button::new("Dismiss")
                };
                if ui.add(dismiss).clicked() {
                    *message = None;
                }
            });
        });
    });
}

fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}
