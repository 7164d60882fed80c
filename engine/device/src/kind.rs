//! The kinds of display.

use embedded_graphics::prelude::Size;
use lifelet::show::{Screen, devices};

/// What all displays of one kind share. These are constants and not an enum, so that firmware for
/// one kind carries only that kind's show and label.
#[derive(Debug)]
pub struct Kind {
    pub name: &'static str,
    /// Firmware that drives this kind holds this text, and `lifelet pack` looks for it.
    pub label: &'static str,
    pub usual_size: Size,
    pub has_colors: bool,
    /// Shows of version 1. Firmware for this kind alone plays the first that fits the panel.
    pub shows: &'static [&'static str],
    /// With the limits of firmware that is built for this kind alone.
    pub screen: fn(Size) -> Screen,
    /// What the largest show within those limits needs, which a test works out.
    pub player_words: usize,
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

const COLORS: bool = true;
const ONE_COLOR: bool = false;

macro_rules! kind {
    ($name:ident, $tones:ident, playing as $device:ident in $words:literal words $(, or else $smaller:ident)?) => {
        &Kind {
            name: stringify!($name),
            label: concat!("lifelet drives ", stringify!($name), ";"),
            has_colors: $tones,
            usual_size: devices::$device::SIZE,
            shows: &[devices::$device::DEFAULT_SHOW, $(devices::$smaller::DEFAULT_SHOW,)? ANY_SIZE_SHOW],
            screen: devices::$device::Player::screen,
            player_words: $words,
        }
    };
}

/// It fits every panel and every player.
pub(crate) const ANY_SIZE_SHOW: &str = "lifelet show 1\nscene Soup\n  settled reseed\n";

pub const MICROBIT: &Kind = kind!(microbit, ONE_COLOR, playing as microbit in 687 words);
pub const SSD1306: &Kind = kind!(ssd1306, ONE_COLOR, playing as ssd1306 in 1132 words);
pub const SH1106: &Kind = kind!(sh1106, ONE_COLOR, playing as ssd1306 in 1132 words);
pub const ST7789: &Kind = kind!(st7789, COLORS, playing as st7789 in 14819 words);
pub const WS2812: &Kind = kind!(ws2812, COLORS, playing as ws2812 in 2642 words);
pub const MAX7219: &Kind = kind!(max7219, ONE_COLOR, playing as max7219 in 1132 words);
pub const HUB75: &Kind = kind!(hub75, COLORS, playing as hub75 in 9624 words, or else ws2812);

pub const ALL: [&Kind; 7] = [MICROBIT, SSD1306, SH1106, ST7789, WS2812, MAX7219, HUB75];
