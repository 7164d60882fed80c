//! The displays' protocols, over `embedded-hal`, for any board.
//!
//! Each driver takes settings that have been [checked](crate::description::Description::check), and
//! a buffer of their `buffer_words`. WS2812 and HUB75 displays have no protocol beyond their timing, which
//! only a chip's own peripherals can keep, so they have only their part of [`draw`](crate::draw).

mod apa102;
pub mod ds3231;
mod lcd;
mod lcd_tuning;
mod max7219;
mod oled;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use lifelet::show::{DynPlayer, Frame};

pub use apa102::Apa102Driver;
pub use lcd::{LcdDriver, LcdPins};
pub use max7219::Max7219Driver;
pub use oled::OledDriver;

/// A frame for any kind of display.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    pub colors: Frame<'a, Rgb888>,
    pub lit: Frame<'a, BinaryColor>,
    /// The level that `colors` are dimmed by, which a one-colour display has to apply itself.
    pub brightness: u8,
}

impl<'a> Picture<'a> {
    pub fn of(player: &'a DynPlayer<'_>) -> Self {
        Self { colors: player.frame(), lit: player.frame(), brightness: player.brightness() }
    }
}
