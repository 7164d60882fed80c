//! From a frame to the bytes that a display is sent.
//!
//! Each part takes settings that have been [checked](crate::description::Description::check), and
//! a buffer of their `buffer_words`.

mod bit_planes;
pub mod hub75;
pub mod lcd;
pub mod leds;
pub mod max7219;
pub mod oled;
mod tile;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use lifelet::show::Frame;

use crate::description::{LedOrder, Mounting};

/// The words for a table of each pixel's place in a chain.
const fn place_words(mounting: &Mounting) -> usize {
    mounting.pixel_count().div_ceil(2)
}

/// Makes that table at the start of `buffer`, and returns it with the rest of the buffer.
fn make_places<'a>(
    order: &LedOrder<'_>,
    mounting: &Mounting,
    buffer: &'a mut [u32],
) -> (&'a [u16], &'a mut [u32]) {
    let (table, rest) = buffer.split_at_mut(place_words(mounting));
    let places = &mut bytemuck::must_cast_slice_mut(table)[..mounting.pixel_count()];
    order.write_places(mounting, places);
    (places, rest)
}

/// Calls `visit` with the column and row of each pixel that is on.
fn for_each_lit(frame: &Frame<'_, BinaryColor>, mut visit: impl FnMut(usize, usize)) {
    for y in 0..frame.size().height {
        for (x, pixel) in frame.row(y).enumerate() {
            if pixel.is_on() {
                visit(x, y as usize);
            }
        }
    }
}

/// Returns a one-colour display's current, out of 255. The viewer's level is squared, for even steps.
pub fn current(brightness: u8, viewers_level: u8) -> u8 {
    (u32::from(brightness) * u32::from(viewers_level).pow(2) / (255 * 255)) as u8
}
