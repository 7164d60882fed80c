//! Text that scrolls in from the right and comes to rest.

use embedded_graphics::prelude::*;

use crate::grid::GridViewMut;
use crate::render::font;
use crate::show::layers::viewport::Viewport;

/// A column of the font passes this often, which is about three letters a second.
const COLUMN_MS: u32 = 90;
const FASTEST_FRAME_MS: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Banner<'a> {
    text: &'a str,
    scale: u32,
    corner: Point,
    rest_x: i32,
}

impl<'a> Banner<'a> {
    /// As large as fits the view, but no less than a quarter of its height if the text is long.
    pub(super) fn new(text: &'a str, view: &Viewport) -> Self {
        let Size { width, height } = view.size;
        let columns = font::width(text).max(1);
        let scale = (width / (columns + 2)).min(height / 8).max(height / 20).max(1);
        let spare = width as i32 - (columns * scale) as i32;
        let corner = view.origin
            + Point::new(width as i32 - 1, (height as i32 - (font::HEIGHT * scale) as i32) / 2);
        // Text too long for the view stops with its end showing.
        Self { text, scale, corner, rest_x: view.origin.x + spare.min(spare / 2) }
    }

    fn cells_a_frame(&self) -> u32 {
        (FASTEST_FRAME_MS * self.scale).div_ceil(COLUMN_MS)
    }

    pub(super) fn frame_ms(&self) -> u32 {
        COLUMN_MS * self.cells_a_frame() / self.scale
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.corner.x <= self.rest_x
    }

    pub(super) fn bottom_row(&self) -> usize {
        (self.corner.y + (font::HEIGHT * self.scale) as i32 - 1).max(0) as usize
    }

    pub(super) fn scroll(&mut self) {
        self.corner.x = (self.corner.x - self.cells_a_frame() as i32).max(self.rest_x);
    }

    pub(super) fn draw(&self, grid: &mut GridViewMut<'_>) {
        grid.kill_all();
        font::draw(self.text, self.corner, self.scale, grid);
    }
}
