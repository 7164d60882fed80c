//! The rows of a chain of MAX7219 modules.

use embedded_graphics::pixelcolor::BinaryColor;
use lifelet::show::Frame;

use super::{for_each_lit, make_places, place_words};
use crate::description::{LedOrder, Max7219};

const SIDE: usize = Max7219::MODULE_SIDE as usize;

impl Max7219 {
    pub const fn buffer_words(&self) -> usize {
        place_words(&self.mounting) + self.module_count() * SIDE / size_of::<u32>()
    }
}

#[derive(Debug)]
pub struct Modules<'a> {
    width: usize,
    places: &'a [u16],
    rows: &'a mut [u8],
}

impl<'a> Modules<'a> {
    pub fn new(config: &Max7219, buffer: &'a mut [u32]) -> Self {
        let order = LedOrder::Tiles(config.modules);
        let (places, rows) = make_places(&order, &config.mounting, buffer);
        let width = config.mounting.size.width as usize;
        Self { width, places, rows: bytemuck::must_cast_slice_mut(rows) }
    }

    /// The eight rows of each module, with the leftmost LED in the top bit.
    pub fn draw(&mut self, frame: &Frame<'_, BinaryColor>) -> &[[u8; SIDE]] {
        self.rows.fill(0);
        for_each_lit(frame, |x, y| {
            let place = usize::from(self.places[y * self.width + x]);
            self.rows[place / SIDE] |= 0x80 >> (place % SIDE);
        });
        self.rows.as_chunks().0
    }
}
