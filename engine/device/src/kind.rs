//! The kinds of display.

use embedded_graphics::prelude::Size;
use lifelet::show::{Screen, devices};

/// What all displays of one kind share.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    pub usual_size: Size,
    pub has_colors: bool,
    /// Returns the screen for a display of some size, which decides a scene's default board.
    pub screen: fn(Size) -> Screen,
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

const COLORS: bool = true;
const ONE_COLOR: bool = false;

macro_rules! kind {
    ($name:ident, $tones:ident, playing as $device:ident) => {
        &Kind {
            name: stringify!($name),
            has_colors: $tones,
            usual_size: devices::$device::SIZE,
            screen: |size| devices::$device::Player::screen(size).without_limits(),
        }
    };
}

pub const MICROBIT: &Kind = kind!(microbit, ONE_COLOR, playing as microbit);
pub const SSD1306: &Kind = kind!(ssd1306, ONE_COLOR, playing as ssd1306);
pub const SH1106: &Kind = kind!(sh1106, ONE_COLOR, playing as ssd1306);
pub const ST7789: &Kind = kind!(st7789, COLORS, playing as st7789);
pub const WS2812: &Kind = kind!(ws2812, COLORS, playing as ws2812);
pub const MAX7219: &Kind = kind!(max7219, ONE_COLOR, playing as max7219);
pub const HUB75: &Kind = kind!(hub75, COLORS, playing as hub75);

pub const ALL: [&Kind; 7] = [MICROBIT, SSD1306, SH1106, ST7789, WS2812, MAX7219, HUB75];
