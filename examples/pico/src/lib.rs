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
use panic_reset as _;

pub use chip::{Parts, description_region};
pub use play::play;

/// Only the Pico 2's target has floating point.
pub const BOARD: Board = if cfg!(target_abi = "eabihf") { Board::Pico2 } else { Board::Pico };
