//! Sending frames to a display that has firmware of its own.

use anyhow::{Result, anyhow, ensure};
use egui::TextEdit;
use embedded_graphics::prelude::*;

use super::controls::{heading, warning};
use crate::export::theme::Theme;
use crate::formats::parse_size;
use crate::platform::Platform;
use crate::stream::{Stream, Target};
use crate::studio::Studio;
use crate::studio::miniature::{self, MAX_SIDE};

pub struct BoardStream {
    size: String,
    live: Option<LiveStream>,
}

struct LiveStream {
    stream: Box<dyn Stream>,
    size: Size,
    /// The revision and the theme of the last frame.
    sent: Option<(u64, Theme)>,
}

impl Default for BoardStream {
    fn default() -> Self {
        Self { size: "16x16".to_owned(), live: None }
    }
}

impl BoardStream {
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio, target: &mut String) {
        heading(ui, "Stream the board");
        ui.horizontal(|ui| {
            let is_idle = self.live.is_none();
            ui.add_enabled_ui(is_idle, |ui| target_field(ui, target, 170.0));
            ui.add_enabled(is_idle, TextEdit::singleline(&mut self.size).desired_width(60.0))
                .on_hover_text("The display's size in pixels")
                .accessible_name("Stream size");
            let is_clicked = ui.button(if is_idle { "Start" } else { "Stop" }).clicked();
            if is_clicked && is_idle {
                let started = self.start(studio, target);
                studio.report(started);
            } else if is_clicked {
                self.live = None;
            }
        });
        if let Some(live) = &self.live {
            show_warning(ui, &*live.stream);
        }
    }

    fn start(&mut self, studio: &Studio, target: &str) -> Result<()> {
        let size = parse_size(&self.size).map_err(|reason| anyhow!(reason))?;
        ensure!(
            size.width.max(size.height) <= MAX_SIDE,
            "a stream is at most {MAX_SIDE} pixels a side"
        );
        self.live =
            Some(LiveStream { stream: open(studio.platform, target, size)?, size, sent: None });
        Ok(())
    }

    /// Hands over a frame if the board has changed.
    pub fn send(&mut self, studio: &mut Studio) {
        let Some(live) = &mut self.live else { return };
        let now = Some((studio.revision(), studio.theme.clone()));
        if live.sent == now {
            return;
        }
        live.sent = now;
        let light = live.stream.target().view().receivers_light();
        let frame = miniature::frame(studio.world(), &studio.theme, live.size, light);
        if !studio.report(frame.map(|frame| live.stream.show(frame))) {
            self.live = None;
        }
    }
}

pub fn target_field(ui: &mut egui::Ui, target: &mut String, width: f32) -> egui::Response {
    ui.add(TextEdit::singleline(target).hint_text("ddp://wled.local").desired_width(width))
        .on_hover_text(
            "ddp://HOST for WLED, artnet://HOST for AWTRIX, or adalight:PORT for a serial port",
        )
        .accessible_name("Stream to")
}

pub fn open(platform: &dyn Platform, target: &str, size: Size) -> Result<Box<dyn Stream>> {
    let target: Target = target.parse()?;
    ensure!(!matches!(target, Target::Usb { .. }), "for a board on USB, use Connect");
    target.check_pixels((size.width * size.height) as usize)?;
    platform.require_hardware()?.stream_to(&target)
}

pub fn show_warning(ui: &mut egui::Ui, stream: &dyn Stream) {
    if let Some(message) = stream.warning() {
        warning(ui, &message);
    }
    // A warning comes from another thread, also while all is paused.
    ui.ctx().request_repaint_after_secs(1.0);
}
