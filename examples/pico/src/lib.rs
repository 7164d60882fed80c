//! What every Pico firmware is made of: a driver for each kind of display, and the loop that plays a
//! show on one.
#![no_std]

mod buses;
mod chip;
mod controls;
pub mod drivers;
mod looping_dma;
mod play;

use lifelet_device::board::Board;
use lifelet_device::description::Description;
use panic_reset as _;

pub use chip::{Parts, description_region};
pub use play::{play, play_or_else};

/// Only the Pico 2's target has floating point.
pub const BOARD: Board = if cfg!(target_abi = "eabihf") { Board::Pico2 } else { Board::Pico };

/// The words of memory for firmware with a description of its own. As the length of an array, this
/// fails the build if the description is wrong.
pub const fn memory_words(description: &Description<'_>) -> usize {
    if let Err(fault) = description.check(BOARD) {
        panic!("{}", fault.reason());
    }
    description.display.buffer_words() + description.display.kind().player_words
}
