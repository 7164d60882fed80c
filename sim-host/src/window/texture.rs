//! Showing a canvas in egui.

use egui::{
    self, Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, vec2,
};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

use crate::export::canvas::{Canvas, pixels};

pub fn color(color: Rgb888) -> Color32 {
    Color32::from_rgb(color.r(), color.g(), color.b())
}

#[derive(Default)]
pub struct Texture(Option<TextureHandle>);

impl Texture {
    pub fn set(&mut self, ctx: &egui::Context, canvas: &Canvas) {
        self.set_with(ctx, canvas, color);
    }

    pub fn set_with(
        &mut self,
        ctx: &egui::Context,
        canvas: &Canvas,
        color: impl Fn(Rgb888) -> Color32,
    ) {
        let size = [canvas.size().width as usize, canvas.size().height as usize];
        let mut colors = Vec::with_capacity(size[0] * size[1]);
        pixels(canvas).for_each(|pixel| colors.push(color(pixel)));
        let image = ColorImage::new(size, colors);
        let options =
            TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
        match &mut self.0 {
            Some(handle) => handle.set(image, options),
            None => self.0 = Some(ctx.load_texture("canvas", image, options)),
        }
    }

    pub fn size(&self) -> Vec2 {
        self.0.as_ref().map_or(Vec2::ZERO, TextureHandle::size_vec2)
    }

    /// Stretches some of its pixels, or all of them, over `rect`.
    pub fn paint(&self, painter: &Painter, rect: Rect, part: Option<Rectangle>) {
        let Some(handle) = &self.0 else { return };
        let share = |point: Point| (vec2(point.x as f32, point.y as f32) / self.size()).to_pos2();
        let whole = Rect::from_min_size(Pos2::ZERO, Vec2::ONE);
        let part = part.map_or(whole, |part| {
            Rect::from_min_max(share(part.top_left), share(part.top_left + part.size))
        });
        painter.image(handle.id(), rect, part, Color32::WHITE);
    }

    /// At one point for each pixel.
    pub fn image(&self) -> Option<egui::Image<'static>> {
        self.0.as_ref().map(|handle| egui::Image::new((handle.id(), handle.size_vec2())))
    }
}
