//! Seeing the current scene on a display, and adding it to a show.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use egui::{RichText, TextEdit};

use super::heading;
use crate::device::{PRESETS, Running};
use crate::export::theme::Theme;
use crate::studio::scene::{self, Draft, Opening};
use crate::studio::{Message, Speed, Studio};
use crate::window::bars::counted_cells;
use crate::window::texture::Texture;

/// Everything that a scene is made from, but for the steps since.
type Inputs = (usize, Opening, u64, Theme, Speed, u32);

pub struct Devices {
    device: usize,
    opening: Opening,
    path: String,
    preview: Option<(Inputs, Result<(Draft, Running)>)>,
    texture: Texture,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            device: 1,
            opening: Opening::Board,
            path: "my.show".to_owned(),
            preview: None,
            texture: Texture::default(),
        }
    }
}

impl Devices {
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio) {
        let picker = egui::ComboBox::from_label("Device").selected_text(PRESETS[self.device].name);
        picker.width(220.0).height(480.0).show_ui(ui, |ui| {
            for (index, preset) in PRESETS.iter().enumerate() {
                ui.selectable_value(&mut self.device, index, preset.name)
                    .on_hover_text(preset.about);
            }
        });
        self.choose_opening(ui);

        let device = PRESETS[self.device].device();
        let clock = studio.clock();
        let inputs = (
            self.device,
            self.opening.clone(),
            studio.edits(),
            studio.theme.clone(),
            clock.speed(),
            clock.ant_steps_per_frame(),
        );
        self.preview.take_if(|(made_from, _)| *made_from != inputs);
        let (_, preview) = self.preview.get_or_insert_with(|| {
            let start = |draft: Draft| {
                let show = format!("{}{}", scene::FIRST_LINE, draft.text);
                Ok((draft, Running::start(device.clone(), show, 0)?))
            };
            (inputs, scene::draft(studio, &self.opening, device).and_then(start))
        });
        let (Draft { text, left_out }, running) = match preview {
            Ok(preview) => preview,
            Err(error) => {
                return drop(ui.colored_label(
                    ui.visuals().error_fg_color,
                    format!("This does not fit {}: {error:#}", device.name),
                ));
            }
        };
        // Stopped, the preview stops too, so that the window can idle.
        let now = Duration::from_secs_f64(ui.input(|input| input.time));
        if let Some(picture) = running.preview(
            now,
            clock.is_playing(),
            (ui.available_width() * ui.pixels_per_point()) as u32,
        ) {
            self.texture.set(ui.ctx(), &picture);
        }
        ui.vertical_centered(|ui| {
            self.texture.image().map(|image| {
                ui.add(image.fit_to_original_size(1.0 / ui.pixels_per_point()).alt_text("Preview"))
            })
        });

        heading(ui, "Add to a show");
        let mut verb = "Append scene";
        if *left_out > 0 {
            let warning =
                format!("This scene leaves out {} of the board.", counted_cells(*left_out));
            ui.colored_label(ui.visuals().warn_fg_color, warning);
            verb = "Append anyway";
        }
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.path).desired_width(190.0))
                .accessible_name("Show file");
            if ui.button(verb).clicked() {
                let appended =
                    scene::append(studio.platform(), text, Path::new(&self.path), device);
                studio.message = Some(Message::Note(format!(
                    "Added. Play it with: lifelet device {} {}",
                    device.name, self.path
                )));
                studio.report(appended);
            }
        });
        let shown: Vec<&str> =
            text.trim().lines().filter(|line| !line.starts_with("    ")).collect();
        shown.iter().for_each(|line| {
            _ = ui.add(
                egui::Label::new(RichText::new(*line).monospace().size(11.0).weak()).truncate(),
            );
        });
    }

    fn choose_opening(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            ui.label("Start from");
            ui.radio_value(&mut self.opening, Opening::Board, "The board");
            ui.radio_value(&mut self.opening, Opening::Soup, "A soup");
            if ui.radio(matches!(self.opening, Opening::Text(_)), "Text").clicked() {
                self.opening = Opening::Text("Hello".to_owned());
            }
        });
        if let Opening::Text(text) = &mut self.opening {
            ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY))
                .accessible_name("Scene text");
        }
    }
}
