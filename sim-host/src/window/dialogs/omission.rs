//! Asking before a save that would leave cells out.

use std::path::PathBuf;

use super::{Outcome, cancel_button};
use crate::export::Format;
use crate::studio::{Command, Extent, Omission, Studio};
use crate::window::bars::counted_cells;

pub struct OmissionDialog {
    path: PathBuf,
    omission: Omission,
}

impl OmissionDialog {
    /// `None` if there is nothing to ask about.
    pub fn before_saving(studio: &Studio, path: PathBuf) -> Option<Self> {
        let omission = studio.omission(Format::of(studio.platform(), &path).ok()?)?;
        Some(Self { path, omission })
    }

    pub fn show(&self, ui: &mut egui::Ui, studio: &mut Studio) -> Outcome {
        ui.heading("Some cells would be left out");
        ui.label(describe(self.omission));
        ui.add_space(8.0);
        let choices: &[(&str, Extent)] = match self.omission {
            Omission::BeyondEdge(_) => {
                &[("Save all the cells", Extent::Everything), ("Save without them", Extent::Board)]
            }
            Omission::SharedPixels(_) => &[("Save anyway", Extent::Board)],
        };
        let mut outcome = Outcome::Open;
        ui.horizontal(|ui| {
            for &(label, extent) in choices {
                if ui.button(label).clicked() {
                    studio.apply(Command::Save(self.path.clone(), extent));
                    outcome = Outcome::Saved;
                }
            }
            if cancel_button(ui) {
                outcome = Outcome::Closed;
            }
        });
        outcome
    }
}

pub(super) fn describe(omission: Omission) -> String {
    match omission {
        Omission::BeyondEdge(cells) => {
            format!("The board has shrunk, and has no room for {}.", counted_cells(cells as u64))
        }
        Omission::SharedPixels(side) => {
            format!("The picture is so large that each pixel stands for {side}×{side} cells.")
        }
    }
}
