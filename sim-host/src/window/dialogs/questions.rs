//! The dialogs that ask or tell one thing.

use std::path::{Path, PathBuf};

use egui::{Label, ScrollArea, Ui};

use super::{Outcome, Purpose, cancel_button, close_button, focus};
use crate::studio::{Command, Studio};
use crate::window::action::Action;
use crate::window::controls::{error, is_entered, main_button, text_field};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsaved {
    Show,
    Board,
}

/// What would lose unsaved edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Quit,
    OpenShow(PathBuf),
    /// From a built-in show, or else empty.
    NewShow(Option<&'static str>),
    /// With its text, which has come in a link.
    TakeShow(String),
}

pub(super) fn unsaved(ui: &mut Ui, studio: &Studio, what: Unsaved, intent: &Intent) -> Outcome {
    let is_quitting = *intent == Intent::Quit;
    let subject = if what == Unsaved::Show { "the show" } else { "your edits" };
    ui.heading(format!(
        "Save {subject} {}?",
        if is_quitting { "before quitting" } else { "first" }
    ));
    if what == Unsaved::Board && studio.has_replaced_edits() {
        ui.label("You opened a pattern over unsaved edits. To get them back, cancel and undo.");
    }
    ui.add_space(8.0);
    let mut outcome = Outcome::Open;
    ui.horizontal(|ui| {
        if ui.button(if is_quitting { "Save and quit" } else { "Save it" }).clicked() {
            outcome = Outcome::Save(what, intent.clone());
        }
        if ui.button(if is_quitting { "Quit without saving" } else { "Discard it" }).clicked() {
            outcome = Outcome::Discard(what, intent.clone());
        }
        if cancel_button(ui) {
            outcome = Outcome::Closed;
        }
    });
    outcome
}

pub(super) fn replace(ui: &mut Ui, purpose: Purpose, path: &Path) -> Outcome {
    ui.heading("Replace the file?");
    ui.label(format!("{} exists.", path.display()));
    ui.add_space(8.0);
    match ui.horizontal(|ui| [main_button(ui, "Replace", true), cancel_button(ui)]).inner {
        [true, _] => Outcome::Confirmed(purpose, path.to_owned()),
        [_, true] => Outcome::Closed,
        _ => Outcome::Open,
    }
}

pub(super) fn recover(ui: &mut Ui, folder: &Path, work: &str) -> Outcome {
    ui.heading("Restore your unsaved work?");
    ui.label(format!("lifelet closed before you had saved {work}."));
    ui.add_space(8.0);
    let buttons = |ui: &mut Ui| {
        let restore = main_button(ui, "Restore", true);
        let discard = ui.button("Discard it").clicked();
        [restore, discard, ui.add(Action::Escape.button_labelled(ui, "Ask next time")).clicked()]
    };
    match ui.horizontal(buttons).inner {
        [true, ..] => Outcome::Recover(folder.to_owned()),
        [_, true, _] => Outcome::Abandon(folder.to_owned()),
        [.., true] => Outcome::Closed,
        _ => Outcome::Open,
    }
}

pub(super) fn go_to(ui: &mut Ui, studio: &mut Studio, typed: &mut String) -> Outcome {
    ui.heading("Go to a generation");
    let field = text_field(ui, "Generation to go to", typed, "1000, or +100 from here");
    focus(&field);
    let generation = parse_generation(typed, studio.world().generation());
    if generation.is_none() && !["", "+", "-"].contains(&typed.trim()) {
        error(ui, "Write a whole number, such as 1000, +100 or -1.");
    }
    let [is_confirmed, is_cancelled] =
        ui.horizontal(|ui| [main_button(ui, "Go", generation.is_some()), cancel_button(ui)]).inner;
    if let Some(generation) = generation.filter(|_| is_confirmed || is_entered(&field)) {
        studio.apply(Command::GoTo(generation));
        return Outcome::Closed;
    }
    if is_cancelled { Outcome::Closed } else { Outcome::Open }
}

/// The status bar groups digits, so that is read too.
fn parse_generation(typed: &str, now: u64) -> Option<u64> {
    let plain = typed.replace([',', ' ', '_'], "");
    if plain.starts_with(['+', '-']) {
        now.checked_add_signed(plain.parse().ok()?)
    } else {
        plain.parse().ok()
    }
}

pub(super) fn comments(ui: &mut Ui, studio: &Studio) -> Outcome {
    let about = studio.about();
    ui.heading(about.name.as_deref().unwrap_or("Comments"));
    if let Some(author) = &about.author {
        ui.label(format!("By {author}"));
    }
    let lines: Vec<&str> = about.comments().collect();
    if lines.is_empty() {
        ui.weak("This pattern has no comments.");
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let row_height = ui.text_style_height(&egui::TextStyle::Body);
    ScrollArea::both().max_height(320.0).show_rows(ui, row_height, lines.len(), |ui, rows| {
        lines[rows].iter().for_each(|line| _ = ui.add(Label::new(*line).selectable(true).extend()));
    });
    ui.add_space(8.0);
    let is_closed = close_button(ui);
    if is_closed { Outcome::Closed } else { Outcome::Open }
}
