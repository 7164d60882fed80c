//! Sending the board to a display that has firmware of its own.

use anyhow::{Result, anyhow, ensure};
use egui::TextEdit;
use embedded_graphics::prelude::*;

use super::heading;
use crate::export::theme::Theme;
use crate::formats::parse_size;
use crate::stream::{Stream, Target};
use crate::studio::{Studio, miniature};

/// WLED's largest matrix is 255 a side.
const MAX_SIDE: u32 = 512;

pub struct StreamPanel {
    target: String,
    size: String,
    live: Option<Live>,
}

struct Live {
    stream: Box<dyn Stream>,
    size: Size,
    /// The revision and the theme of the last frame.
    sent: Option<(u64, Theme)>,
}

impl Default for StreamPanel {
    fn default() -> Self {
        Self { target: String::new(), size: "16x16".to_owned(), live: None }
    }
}

impl StreamPanel {
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio) {
        heading(ui, "Stream the board");
        ui.horizontal(|ui| {
            let is_idle = self.live.is_none();
            let target = TextEdit::singleline(&mut self.target).hint_text("ddp://wled.local");
            ui.add_enabled(is_idle, target.desired_width(170.0))
                .on_hover_text("ddp://HOST for WLED, or adalight:PORT for a serial port")
                .accessible_name("Stream to");
            ui.add_enabled(is_idle, TextEdit::singleline(&mut self.size).desired_width(60.0))
                .on_hover_text("The display's size in pixels")
                .accessible_name("Stream size");
            let is_clicked = ui.button(if is_idle { "Stream" } else { "Stop" }).clicked();
            if is_clicked && is_idle {
                let started = self.start(studio);
                studio.report(started);
            } else if is_clicked {
                self.live = None;
            }
        });
        let Some(live) = &self.live else { return };
        if let Some(trouble) = live.stream.trouble() {
            ui.colored_label(ui.visuals().warn_fg_color, trouble);
        }
        // Trouble comes from another thread, also while the board is paused.
        ui.ctx().request_repaint_after_secs(1.0);
    }

    fn start(&mut self, studio: &Studio) -> Result<()> {
        let target: Target = self.target.parse()?;
        let size = parse_size(&self.size).map_err(|reason| anyhow!(reason))?;
        ensure!(
            size.width.max(size.height) <= MAX_SIDE,
            "a stream is at most {MAX_SIDE} pixels a side"
        );
        target.check_pixels((size.width * size.height) as usize)?;
        self.live = Some(Live { stream: studio.platform().stream_to(&target)?, size, sent: None });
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
        let frame = miniature::frame(studio.world(), &studio.theme, live.size);
        if !studio.report(frame.map(|frame| live.stream.show(frame))) {
            self.live = None;
        }
    }
}
