//! Where each pixel is along a chain of LEDs.

use serde::{Deserialize, Serialize};

use super::{Mounting, Tiles};

/// The place of a pixel that has no LED.
pub const NO_LED: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LedOrder<'a> {
    Tiles(Tiles),
    /// A place for each of the panel's own pixels in reading order, as little-endian `u16`s.
    Map(&'a [u8]),
}

impl LedOrder<'_> {
    /// Returns the length of the chain, with any LEDs that a map leaves unused.
    pub const fn led_count(&self, mounting: &Mounting) -> usize {
        let Self::Map(map) = self else { return mounting.pixel_count() };
        let mut places = map.as_chunks().0;
        let mut count = 0;
        while let [place, rest @ ..] = places {
            let place = u16::from_le_bytes(*place);
            if place != NO_LED && place as usize >= count {
                count = place as usize + 1;
            }
            places = rest;
        }
        count
    }

    /// Returns the place in the chain of one of the picture's pixels.
    pub fn place(&self, mounting: &Mounting, x: usize, y: usize) -> u16 {
        let (column, row) = mounting.panel_pixel(x, y);
        let place = match self {
            Self::Tiles(tiles) => {
                tiles.led_index(mounting, column, row).and_then(|index| index.try_into().ok())
            }
            Self::Map(map) => {
                let index = row * mounting.panel_size().width as usize + column;
                map.as_chunks().0.get(index).copied().map(u16::from_le_bytes)
            }
        };
        place.unwrap_or(NO_LED)
    }

    /// Writes the place of each of the picture's pixels, in reading order.
    pub fn write_places(&self, mounting: &Mounting, places: &mut [u16]) {
        for (y, row) in places.chunks_mut(mounting.size.width as usize).enumerate() {
            for (x, place) in row.iter_mut().enumerate() {
                *place = self.place(mounting, x, y);
            }
        }
    }
}
