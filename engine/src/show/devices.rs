//! A player for each supported display.
//!
//! The firmware and `lifelet device` both use these, which is why they agree on what fits.

use super::{NoTrails, Trails};

/// A red top row, a green line half way down the left side, and a blue dot at the bottom right.
pub const TEST_CARD_SHOW: &str = include_str!("../../shows/test-card.show");

macro_rules! devices {
    ($($(#[$doc:meta])* $name:ident: $width:literal x $height:literal, $player:ty;)+) => {$(
        $(#[$doc])*
        pub mod $name {
            use embedded_graphics::prelude::Size;

            use super::*;
            use crate::show;

            /// The display's usual size.
            pub const SIZE: Size = Size::new($width, $height);

            /// Its player.
            pub type Player<'a> = $player;
        }
    )+};
}

devices! {
    /// The BBC micro:bit's 5×5 red LEDs.
    microbit: 5 x 5, show::Player<'a, 32, 32, 2, 4, Trails>;
    /// A 128×64 or smaller monochrome OLED.
    ssd1306: 128 x 64, show::Player<'a, 128, 64, 2, 8, NoTrails>;
    /// A 240×240 colour LCD.
    st7789: 240 x 240, show::Player<'a, 160, 160, 5, 16, Trails>;
    /// A matrix of addressable RGB LEDs.
    ws2812: 16 x 16, show::Player<'a, 64, 64, 5, 8, Trails>;
    /// A chain of 8×8 one-colour LED modules.
    max7219: 32 x 8, show::Player<'a, 128, 64, 2, 8, NoTrails>;
    /// A 64×32 RGB panel.
    hub75: 64 x 32, show::Player<'a, 128, 128, 5, 16, Trails>;
}
