//! The kinds of display, as a row of data each.

use embedded_graphics::prelude::Size;
use lifelet::show::Screen;

/// What all displays of one kind share.
#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    /// The kind's name in a device file.
    pub name: &'static str,
    pub default_size: Size,
    pub has_colors: bool,
    pub is_round: bool,
    /// A default show that is made for its few pixels. Only firmware for this kind then holds it.
    pub own_show: Option<&'static str>,
    /// The largest board of a scene that gives no size. `lifelet pack` writes the outcome into the scene.
    max_default_board: Size,
    /// Whether a view follows the action by the cells' ages, which takes a byte for each cell.
    follows_ages: bool,
}

impl Kind {
    /// Returns the screen for a display of some size, which decides a scene's defaults.
    pub const fn screen(&self, size: Size) -> Screen {
        let screen = Screen::new(size).with_max_default_board(self.max_default_board);
        let screen = if self.is_round { screen.round() } else { screen };
        if self.follows_ages { screen } else { screen.without_ages_to_follow() }
    }
}

pub const MICROBIT: &Kind = &Kind {
    name: "microbit",
    default_size: Size::new(5, 5),
    has_colors: false,
    is_round: false,
    own_show: Some(include_str!("../shows/microbit.show")),
    max_default_board: Size::new(32, 32),
    follows_ages: true,
};
pub const SSD1306: &Kind = &Kind {
    name: "ssd1306",
    default_size: Size::new(128, 64),
    has_colors: false,
    is_round: false,
    own_show: None,
    max_default_board: Size::new(128, 64),
    follows_ages: false,
};
pub const SH1106: &Kind = &Kind { name: "sh1106", ..*SSD1306 };
pub const MAX7219: &Kind = &Kind { name: "max7219", default_size: Size::new(32, 8), ..*SSD1306 };
pub const ST7789: &Kind = &color("st7789", Size::new(240, 240), 160);
pub const WS2812: &Kind = &color("ws2812", Size::new(16, 16), 64);
pub const HUB75: &Kind = &color("hub75", Size::new(64, 32), 128);
pub const GC9A01: &Kind = &Kind { name: "gc9a01", is_round: true, ..*ST7789 };
pub const ILI9341: &Kind = &color("ili9341", Size::new(240, 320), 160);
pub const ST7735: &Kind = &color("st7735", Size::new(128, 160), 160);
pub const APA102: &Kind = &Kind { name: "apa102", ..*WS2812 };
pub const UNICORN: &Kind = &color("unicorn", Size::new(53, 11), 64);

/// Every kind. The C header numbers them from 1 in this order, so add new ones at the end.
pub const ALL: [&Kind; 12] = [
    MICROBIT, SSD1306, SH1106, ST7789, WS2812, MAX7219, HUB75, GC9A01, ILI9341, ST7735, APA102,
    UNICORN,
];

const fn color(name: &'static str, default_size: Size, max_default_side: u32) -> Kind {
    let max_default_board = Size::new_equal(max_default_side);
    Kind {
        name,
        default_size,
        has_colors: true,
        is_round: false,
        own_show: None,
        max_default_board,
        follows_ages: true,
    }
}
