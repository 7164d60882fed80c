//! The pages of an OLED. A page is eight rows, with a byte for each column.

use core::slice::Chunks;

use embedded_graphics::pixelcolor::BinaryColor;
use lifelet::show::Frame;

use super::for_each_lit;
use crate::description::{Mounting, Oled};

const PAGE_ROWS: usize = 8;

impl Oled {
    pub const fn buffer_words(&self) -> usize {
        self.mounting.pixel_count().div_ceil(u32::BITS as usize)
    }
}

#[derive(Debug)]
pub struct Pages<'a> {
    mounting: Mounting,
    bytes: &'a mut [u8],
}

impl<'a> Pages<'a> {
    pub fn new(config: &Oled, buffer: &'a mut [u32]) -> Self {
        let len = config.mounting.pixel_count() / PAGE_ROWS;
        Self { mounting: config.mounting, bytes: &mut bytemuck::must_cast_slice_mut(buffer)[..len] }
    }

    pub fn draw(&mut self, frame: &Frame<'_, BinaryColor>) -> Chunks<'_, u8> {
        let width = self.mounting.panel_size().width as usize;
        if self.mounting.is_upright() {
            frame.write_pages(0, self.bytes);
        } else {
            self.bytes.fill(0);
            for_each_lit(frame, |x, y| {
                let (column, row) = self.mounting.panel_pixel(x, y);
                self.bytes[row / PAGE_ROWS * width + column] |= 1 << (row % PAGE_ROWS);
            });
        }
        self.bytes.chunks(width)
    }
}
