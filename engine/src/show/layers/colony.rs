//! Shades for `color inherit`, which say what colony each cell is of.
//!
//! The top bit is set in a live cell, as in every shade. The next three are its colony, and in a
//! dead cell the lowest four are what is left of its trail.

use super::shade::Shade;

pub(in crate::show) const COLONY_SHIFT: u32 = 4;
pub(in crate::show) const COLONY_BITS: u8 = 0x70;
pub(in crate::show) const FULL_TRAIL: u8 = 0x0F;

impl Shade {
    pub(in crate::show) fn colony(self) -> usize {
        usize::from((self.0 & COLONY_BITS) >> COLONY_SHIFT)
    }

    pub(in crate::show) fn is_alive(self) -> bool {
        self.0 >= Self::ALIVE
    }

    pub(in crate::show) fn trail_left(self) -> u8 {
        self.0 & FULL_TRAIL
    }
}
