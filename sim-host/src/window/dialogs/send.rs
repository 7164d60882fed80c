//! Sending a show to a board, a stream or a GIF.

use std::path::PathBuf;
use std::time::Duration;

use egui::Ui;
use embedded_graphics::prelude::Size;
use lifelet::show::Show;

use super::recording::Recording;
use super::{Outcome, cancel_button, focus};
use crate::device::drive::{Status, Transfer};
use crate::device::file::summary;
use crate::platform::Platform;
use crate::studio::Studio;
use crate::studio::job::Job;
use crate::studio::show::Finished;
use crate::window::controls::{self, error, main_button, number_row, row};
use crate::window::fields::{self, is_entered};
use crate::window::stream;

const LOOK_EVERY: Duration = Duration::from_millis(250);

pub struct FlashDialog {
    show: Finished,
    /// When to look at the board's drive next, while waiting for it to appear or to restart.
    next_look: Option<Duration>,
    /// The file that has been written, between two looks.
    transfer: Option<Transfer>,
    /// One look. It gives `None` if there is no drive yet.
    job: Option<Job<Option<Status>>>,
    error: Option<String>,
}

impl FlashDialog {
    pub fn new(show: Finished) -> Self {
        Self { show, next_look: None, transfer: None, job: None, error: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio, drive: &mut String) -> Outcome {
        let now = controls::now(ui.ctx());
        match Job::take_outcome(&mut self.job) {
            Some(Ok(Some(Status::Done(message)))) => {
                let uses_time = Show::parse(&self.show.text).is_ok_and(|show| show.uses_time());
                let advice = if uses_time { " Connect sets its clock." } else { "" };
                studio.note(message + advice);
                return Outcome::Closed;
            }
            Some(Ok(Some(Status::Pending(transfer)))) => {
                self.transfer = Some(transfer);
                self.next_look = Some(now + LOOK_EVERY);
            }
            Some(Ok(None)) => self.next_look = Some(now + LOOK_EVERY),
            Some(Err(error)) => self.error = Some(format!("{error:#}")),
            None => {}
        }
        let is_idle = self.job.is_none() && self.next_look.is_none();
        ui.heading("Flash the show");
        ui.label(format!("Display: {}", summary(&self.show.device)));
        let advice = self.show.device.board.spec().how_to_plug_in;
        ui.label(advice);
        let field = ui.add_enabled_ui(is_idle, |ui| {
            row(ui, "Its drive", |ui| {
                fields::words(ui, "Drive folder", drive, "Leave it empty to have it found")
            })
        });
        focus(&field.inner);
        self.error.iter().for_each(|text| error(ui, text.trim_end_matches(advice)));
        let is_cancelled = ui.horizontal(|ui| {
            if main_button(ui, "Flash", is_idle) || is_entered(&field.inner) {
                self.next_look = Some(now);
                self.error = None;
            }
            let is_cancelled = cancel_button(ui);
            if !is_idle {
                ui.spinner();
                ui.label("Waiting for its drive");
            }
            is_cancelled
        });
        if self.next_look.take_if(|&mut time| now >= time).is_some() {
            self.look(studio.platform, drive.trim());
            ui.ctx().request_repaint();
        }
        if is_cancelled.inner { Outcome::Closed } else { Outcome::Open }
    }

    fn look(&mut self, platform: &'static dyn Platform, drive: &str) {
        let show = self.show.clone();
        let folder = (!drive.is_empty()).then(|| PathBuf::from(drive));
        let transfer = self.transfer.take();
        let job = Job::start(platform, move |_| match transfer {
            Some(transfer) => transfer.poll(platform).map(Some),
            None => show.flash(platform, folder.as_deref()),
        });
        self.job = Some(job.awaited());
    }
}

#[derive(Default)]
pub struct ConnectDialog {
    port: String,
    error: Option<String>,
}

impl ConnectDialog {
    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio) -> Outcome {
        ui.heading("Connect to a panel");
        ui.label("Plug in a Pico that has been flashed once. Its panel then plays what you edit.");
        let field = row(ui, "Its port", |ui| {
            fields::words(ui, "Serial port", &mut self.port, "Leave it empty to have it found")
        });
        focus(&field);
        self.error.iter().for_each(|text| error(ui, text));
        let [is_confirmed, is_cancelled] =
            ui.horizontal(|ui| [main_button(ui, "Connect", true), cancel_button(ui)]).inner;
        if is_confirmed || is_entered(&field) {
            match studio.platform.open_board(Some(self.port.trim()).filter(|it| !it.is_empty())) {
                Ok(port) => return Outcome::Connected(port),
                Err(error) => self.error = Some(format!("{error:#}")),
            }
        }
        if is_cancelled { Outcome::Closed } else { Outcome::Open }
    }
}

pub struct StreamDialog {
    size: Size,
    error: Option<String>,
}

impl StreamDialog {
    pub fn new(size: Size) -> Self {
        Self { size, error: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio, target: &mut String) -> Outcome {
        ui.heading("Stream the preview");
        ui.label(
            "A display that runs WLED, AWTRIX or Adalight then shows what the preview does, as you edit.",
        );
        let field = stream::target_field(ui, target, f32::INFINITY);
        focus(&field);
        self.error.iter().for_each(|text| error(ui, text));
        let [is_confirmed, is_cancelled] =
            ui.horizontal(|ui| [main_button(ui, "Start", true), cancel_button(ui)]).inner;
        if is_confirmed || is_entered(&field) {
            match stream::open(studio.platform, target, self.size) {
                Ok(stream) => return Outcome::Streaming(stream),
                Err(error) => self.error = Some(format!("{error:#}")),
            }
        }
        if is_cancelled { Outcome::Closed } else { Outcome::Open }
    }
}

pub struct GifDialog {
    show: Finished,
    /// What is recorded, in words.
    subject: String,
    seconds: u32,
    pub(super) recording: Recording,
}

impl GifDialog {
    pub fn new(show: Finished, subject: String) -> Self {
        Self { show, subject, seconds: 10, recording: Recording::default() }
    }

    pub fn start(&mut self, platform: &'static dyn Platform, path: PathBuf) {
        let show = self.show.clone();
        let seconds = self.seconds;
        self.recording.start(platform, path, move |path, progress| {
            show.record_gif(platform, path, seconds, progress)
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &mut Studio) -> Outcome {
        if self.recording.collect(studio) {
            return Outcome::Closed;
        }
        ui.heading("Export a GIF");
        ui.label(format!("It has {} from the start, as the display shows it.", self.subject));
        number_row(ui, "Length", fields::number(ui, &mut self.seconds, 1..=3600).suffix(" s"));
        self.recording.show_error(ui);
        self.recording.show_buttons(ui, "Export…", |done_ms, total_ms| {
            format!("{} of {} s", done_ms / 1000, total_ms / 1000)
        })
    }
}
