//! Dialogs, of which one at most is open.

mod export;
mod export_preview;
mod file;
mod omission;
mod questions;
mod recording;
mod send;

use std::path::PathBuf;

use egui::{Id, Modal};

pub use export::ExportDialog;
pub use file::{Answer, FileChooser, Purpose};
pub use omission::OmissionDialog;
pub use questions::{Intent, Unsaved};
pub use send::{FlashDialog, GifDialog, StreamDialog};

use super::action::Action;
use crate::stream::Stream;
use crate::studio::Studio;
use crate::studio::settings::Settings;

const WIDTH: f32 = 440.0;
const MARGIN: i8 = 16;

pub enum Dialog {
    Export(Box<ExportDialog>),
    Omission(OmissionDialog),
    Unsaved(Unsaved, Intent),
    /// With what is to follow.
    Replace(Purpose, PathBuf),
    /// With what has been typed.
    GoTo(String),
    Comments,
    Flash(FlashDialog),
    Stream(StreamDialog),
    Gif(GifDialog),
}

/// What becomes of a dialog after a frame.
pub enum Outcome {
    Open,
    Closed,
    /// It stays open, and wants a file.
    Choose(Purpose),
    // It closes for all of the rest.
    Confirmed(Purpose, PathBuf),
    Save(Unsaved, Intent),
    Discard(Unsaved, Intent),
    Saved,
    Streaming(Box<dyn Stream>),
}

impl Dialog {
    pub fn is_exporting(&self) -> bool {
        match self {
            Self::Export(dialog) => dialog.recording.is_under_way(),
            Self::Gif(dialog) => dialog.recording.is_under_way(),
            _ => false,
        }
    }

    pub fn show(
        &mut self,
        ctx: &egui::Context,
        studio: &mut Studio,
        settings: &mut Settings,
    ) -> Outcome {
        let frame = egui::Frame::popup(&ctx.global_style()).inner_margin(MARGIN);
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let modal = Modal::new(id).frame(frame).show(ctx, |ui| {
            ui.set_width(if let Self::Export(_) = self { export::WIDTH } else { WIDTH });
            match self {
                Self::Export(dialog) => dialog.show(ui, studio, &mut settings.export),
                Self::Omission(dialog) => dialog.show(ui, studio),
                Self::Unsaved(what, intent) => questions::unsaved(ui, studio, *what, intent),
                Self::Replace(purpose, path) => questions::replace(ui, *purpose, path),
                Self::GoTo(typed) => questions::go_to(ui, studio, typed),
                Self::Comments => questions::comments(ui, studio),
                Self::Flash(dialog) => dialog.show(ui, studio, &mut settings.drive),
                Self::Stream(dialog) => dialog.show(ui, studio, &mut settings.stream_target),
                Self::Gif(dialog) => dialog.show(ui, studio),
            }
        });
        modal.inner
    }
}

fn cancel_button(ui: &mut egui::Ui) -> bool {
    ui.add(Action::Escape.button_labelled(ui, "Cancel")).clicked()
}

/// Gives the keys to a dialog's field, unless something else has them.
fn focus(field: &egui::Response) {
    if !field.lost_focus() && field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}
