//! Dialogs, of which one at most is open.

mod export;
mod file;
mod omission;

use egui::{Id, Modal};

pub use export::ExportDialog;
pub use file::{FileDialog, Purpose};
pub use omission::OmissionDialog;

use super::action::Action;
use crate::studio::Studio;

pub enum Dialog {
    File(FileDialog),
    Export(Box<ExportDialog>),
    Omission(OmissionDialog),
    ConfirmQuit,
}

/// What becomes of a dialog after a frame.
pub enum Outcome {
    Open,
    Closed,
    /// It gives way to a question.
    Ask(OmissionDialog),
    SaveAndQuit,
    Quit,
}

impl Outcome {
    /// A save that failed or lost something keeps the window open, so that its message is seen.
    fn after_saving(studio: &Studio, quits_after: bool) -> Self {
        if quits_after && !studio.has_unsaved_edits() { Self::Quit } else { Self::Closed }
    }
}

impl Dialog {
    pub fn show(&mut self, ctx: &egui::Context, studio: &mut Studio) -> Outcome {
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(16);
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(self))))
            .frame(frame)
            .show(ctx, |ui| {
                ui.set_width(440.0);
                match self {
                    Self::File(dialog) => dialog.show(ui, studio),
                    Self::Export(dialog) => dialog.show(ui, studio),
                    Self::Omission(dialog) => dialog.show(ui, studio),
                    Self::ConfirmQuit => confirm_quit(ui, studio),
                }
            });
        modal.inner
    }
}

fn confirm_quit(ui: &mut egui::Ui, studio: &Studio) -> Outcome {
    ui.heading("Save your edits before quitting?");
    if studio.has_replaced_edits() {
        ui.label("You opened a pattern over unsaved edits. To get them back, cancel and undo.");
    }
    ui.add_space(8.0);
    let choices = ui.horizontal(|ui| {
        [
            ui.button("Save and quit").clicked(),
            ui.button("Quit without saving").clicked(),
            cancel_button(ui),
        ]
    });
    match choices.inner {
        [true, ..] => Outcome::SaveAndQuit,
        [_, true, _] => Outcome::Quit,
        [.., true] => Outcome::Closed,
        _ => Outcome::Open,
    }
}

fn cancel_button(ui: &mut egui::Ui) -> bool {
    ui.add(Action::Escape.button_labelled(ui, "Cancel")).clicked()
}
