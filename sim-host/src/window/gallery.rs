//! The neighbouring rules, side by side in place of the board.

use std::time::Duration;

use egui::{Align2, FontId, Rect, Sense, Stroke, StrokeKind, vec2};
use embedded_graphics::prelude::Dimensions;

use super::texture::{Texture, vector};
use crate::export::canvas::{DrawOptions, Zoom};
use crate::export::theme::Theme;
use crate::formats::WorldRule;
use crate::studio::gallery::{BOARD, Gallery};

const FRAME: Duration = Duration::from_millis(66);
const CELL_SIZE: f32 = 2.0;
const LABEL_HEIGHT: f32 = 18.0;

pub struct GalleryView {
    gallery: Gallery,
    textures: Vec<Texture>,
    due: f64,
}

impl GalleryView {
    pub fn new(gallery: Gallery) -> Self {
        let textures = gallery.worlds.iter().map(|_| Texture::default()).collect();
        Self { gallery, textures, due: 0.0 }
    }

    /// Returns the rule that was clicked.
    pub fn show(&mut self, ui: &mut egui::Ui, theme: &Theme) -> anyhow::Result<Option<WorldRule>> {
        let now = ui.input(|input| input.time);
        if now >= self.due {
            self.gallery.step()?;
            let look = DrawOptions::new(theme.clone(), Zoom::In(1));
            for (texture, world) in self.textures.iter_mut().zip(&self.gallery.worlds) {
                texture.set(ui.ctx(), &look.render(world, world.board().bounding_box())?);
            }
            self.due = now + FRAME.as_secs_f64();
        }
        ui.ctx().request_repaint_after_secs((self.due - now) as f32);

        let mut picked = None;
        ui.weak("Each rule differs from yours by one transition. Click one to use it.");
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (index, neighbor) in self.gallery.neighbors.iter().enumerate() {
                    if self
                        .tile(ui, index, &neighbor.label())
                        .on_hover_ui(|ui| _ = ui.label(neighbor.rule.to_string()))
                        .clicked()
                    {
                        picked = Some(neighbor.rule.clone());
                    }
                }
            });
        });
        Ok(picked)
    }

    fn tile(&self, ui: &mut egui::Ui, index: usize, label: &str) -> egui::Response {
        let size = vector(BOARD) * CELL_SIZE;
        let (rect, response) =
            ui.allocate_exact_size(size + vec2(0.0, LABEL_HEIGHT), Sense::click());
        let picture = Rect::from_min_size(rect.min, size);
        self.textures[index].paint(ui.painter(), picture);
        let visuals = ui.style().interact(&response);
        ui.painter().rect_stroke(
            picture,
            0.0,
            Stroke::new(1.0, visuals.bg_stroke.color),
            StrokeKind::Outside,
        );
        ui.painter().text(
            rect.left_bottom(),
            Align2::LEFT_BOTTOM,
            label,
            FontId::monospace(12.0),
            visuals.text_color(),
        );
        response.accessible_name(label)
    }
}
