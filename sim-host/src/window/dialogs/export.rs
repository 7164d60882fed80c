//! Recording the board's future as a GIF or as PNG frames.

use std::path::Path;
use std::time::Duration;

use egui::{DragValue, ProgressBar, TextEdit};

use super::{Outcome, cancel_button, omission};
use crate::export::Format;
use crate::export::animation::{MAX_FPS, Recorder, Take};
use crate::export::canvas::{Look, Zoom};
use crate::studio::export_job::{ExportJob, Request};
use crate::studio::{Message, Omission, Studio};
use crate::window::panels::color_pickers;

pub struct ExportDialog {
    path: String,
    format: Format,
    frames: u64,
    steps_per_frame: u64,
    fps: f64,
    forever: bool,
    look: Look,
    omission: Option<Omission>,
    job: Option<ExportJob>,
    error: Option<String>,
}

impl ExportDialog {
    pub fn new(studio: &Studio) -> Self {
        let steps_per_frame = if studio.world().ants().is_empty() {
            1
        } else {
            studio.clock().ant_steps_per_frame().into()
        };
        Self {
            path: "lifelet.gif".to_owned(),
            format: Format::Gif,
            frames: 100,
            steps_per_frame,
            fps: 20.0,
            forever: true,
            look: studio.picture_look(studio.world()),
            omission: studio.omission(Format::Gif),
            job: None,
            error: None,
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio) -> Outcome {
        ui.heading("Export an animation");
        ui.add_enabled_ui(self.job.is_none(), |ui| self.settings(ui));
        ui.add_space(4.0);
        match self.job.as_ref().and_then(ExportJob::outcome) {
            Some(Ok(())) => {
                studio.message = Some(Message::Note(format!("Saved {}", self.path)));
                return Outcome::Closed;
            }
            Some(Err(error)) => {
                self.error = Some(format!("{error:#}"));
                self.job = None;
            }
            None => {}
        }
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        if let Some(omission) = self.omission {
            ui.colored_label(ui.visuals().warn_fg_color, omission::describe(omission));
        }
        let cancelled = ui.horizontal(|ui| {
            let replaces = studio.platform().exists(Path::new(&self.path)) && self.job.is_none();
            let verb = match (replaces, self.omission) {
                (true, None) => "Replace",
                (true, Some(_)) => "Replace anyway",
                (false, None) => "Export",
                (false, Some(_)) => "Export anyway",
            };
            if ui
                .add_enabled(
                    self.job.is_none() && !["", "-"].contains(&self.path.as_str()),
                    egui::Button::new(verb).selected(true),
                )
                .clicked()
            {
                let world = studio.world().clone();
                self.job = Some(ExportJob::start(studio.platform(), world, self.request()));
                self.error = None;
            }
            let cancelled = cancel_button(ui);
            if let Some((done, frames)) = self.job.as_ref().map(ExportJob::progress) {
                ui.add(
                    ProgressBar::new(done as f32 / frames as f32)
                        .text(format!("Frame {done} of {frames}")),
                );
                ui.ctx().request_repaint_after(Duration::from_millis(50));
            }
            cancelled
        });
        if cancelled.inner { Outcome::Closed } else { Outcome::Open }
    }

    fn request(&self) -> Request {
        let take = Take {
            generations: (self.frames - 1) * self.steps_per_frame,
            steps_per_frame: self.steps_per_frame,
            fps: self.fps,
        };
        Request {
            path: self.path.clone().into(),
            recorder: Recorder { format: self.format, forever: self.forever, clear: None },
            take,
            look: self.look.clone(),
        }
    }

    fn settings(&mut self, ui: &mut egui::Ui) {
        ui.horizontal(|ui| {
            for (format, name, ending) in
                [(Format::Gif, "GIF", ".gif"), (Format::Frames, "PNG frames", "/")]
            {
                if ui.radio_value(&mut self.format, format, name).changed() {
                    self.path = format!(
                        "{}{ending}",
                        self.path.trim_end_matches(".gif").trim_end_matches('/')
                    );
                }
            }
            ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY))
                .accessible_name("Output path");
        });
        let number = |ui: &mut egui::Ui, name: &str, value: DragValue<'_>| {
            ui.label(name);
            ui.add(value).accessible_name(format!("{name} value")).changed()
        };
        egui::Grid::new("export").show(ui, |ui| {
            number(ui, "Frames", DragValue::new(&mut self.frames).range(1..=1_000_000));
            number(
                ui,
                "Steps per frame",
                DragValue::new(&mut self.steps_per_frame).range(1..=10_000),
            );
            ui.end_row();
            let mut cell_size = if let Zoom::In(pixels) = self.look.zoom { pixels } else { 1 };
            if number(ui, "Cell size", DragValue::new(&mut cell_size).range(1..=64).speed(0.1)) {
                self.look.zoom = Zoom::In(cell_size);
            }
            number(
                ui,
                "Frames a second",
                DragValue::new(&mut self.fps).range(0.1..=MAX_FPS).speed(0.2),
            );
        });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.look.grid_lines, "Draw grid lines");
            ui.add_enabled(
                self.format == Format::Gif,
                egui::Checkbox::new(&mut self.forever, "Loop for ever"),
            );
        });
        ui.separator();
        color_pickers(ui, &mut self.look.theme);
    }
}
