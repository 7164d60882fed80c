//! A display and its buttons as data, which the preview, the packer and the firmware all read.
//!
//! These types are also a stored format, field by field and in order. To change one, add a version
//! in `stored.rs`, which also stores the fields that serde skips. Each display's constants are what a
//! device file gets for the keys that it leaves out.

mod check;
mod current;
mod displays;
mod hub75;
mod lcd;
mod led_order;
mod mounting;
mod multiplex;
mod row_driver;
mod stored;
mod tiles;
mod unicorn;

use embedded_graphics::prelude::Size;
use lifelet::show::Screen;
use serde::{Deserialize, Serialize};

pub use check::DescriptionError;
pub use displays::{ChainClock, ColorOrder, LedChain, Light, Max7219, Oled, OledChip};
pub(crate) use hub75::locate;
pub use hub75::{Hub75, Led, Scanning, Tile};
pub use lcd::{Lcd, LcdChip};
pub use led_order::{LedOrder, NO_LED};
pub use mounting::{Axes, Mounting};
pub use multiplex::Multiplex;
pub use row_driver::RowDriver;
pub use stored::StoredError;
pub use tiles::{Tiles, Turns};
pub use unicorn::Unicorn;

use crate::board::Board;
use crate::kind::{self, Kind};
pub use crate::pins::Pin;

/// Buttons A and B. Each connects its pin to ground.
pub type ButtonPins = [Option<Pin>; 2];

/// Everything that is wired to a Pico.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description<'a> {
    pub buttons: ButtonPins,
    #[serde(borrow)]
    pub display: Display<'a>,
    /// SDA and SCL of a DS3231 clock module, if there is one.
    #[serde(skip)]
    pub ds3231: [Option<Pin>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Display<'a> {
    Oled(Oled),
    Lcd(Lcd),
    #[serde(borrow)]
    LedChain(LedChain<'a>),
    Max7219(Max7219),
    Hub75(Hub75),
    Unicorn(Unicorn),
}

impl Description<'_> {
    /// Returns the screen that shows play on.
    pub fn screen(&self) -> Screen {
        self.display.kind().screen(self.display.size())
    }

    /// Returns the pins of the DS3231, if there is one.
    pub const fn clock_pins(&self) -> Option<[Pin; 2]> {
        if let [Some(sda), Some(scl)] = self.ds3231 { Some([sda, scl]) } else { None }
    }

    /// Returns the memory that the display leaves for the player.
    pub const fn player_words(&self, board: Board) -> usize {
        board.spec().working_words.saturating_sub(self.display.buffer_words())
    }
}

impl Display<'_> {
    pub const fn kind(&self) -> &'static Kind {
        match self {
            Self::Oled(Oled { chip: OledChip::Ssd1306, .. }) => kind::SSD1306,
            Self::Oled(Oled { chip: OledChip::Sh1106, .. }) => kind::SH1106,
            Self::Lcd(lcd) => lcd.chip.kind(),
            Self::LedChain(LedChain { clock: Some(_), .. }) => kind::APA102,
            Self::LedChain(_) => kind::WS2812,
            Self::Max7219(_) => kind::MAX7219,
            Self::Hub75(_) => kind::HUB75,
            Self::Unicorn(_) => kind::UNICORN,
        }
    }

    pub const fn mounting(&self) -> &Mounting {
        match self {
            Self::Oled(Oled { mounting, .. })
            | Self::Lcd(Lcd { mounting, .. })
            | Self::LedChain(LedChain { mounting, .. })
            | Self::Max7219(Max7219 { mounting, .. })
            | Self::Hub75(Hub75 { mounting, .. })
            | Self::Unicorn(Unicorn { mounting, .. }) => mounting,
        }
    }

    pub const fn mounting_mut(&mut self) -> &mut Mounting {
        match self {
            Self::Oled(Oled { mounting, .. })
            | Self::Lcd(Lcd { mounting, .. })
            | Self::LedChain(LedChain { mounting, .. })
            | Self::Max7219(Max7219 { mounting, .. })
            | Self::Hub75(Hub75 { mounting, .. })
            | Self::Unicorn(Unicorn { mounting, .. }) => mounting,
        }
    }

    /// Returns the picture's size, as the viewer sees it.
    pub const fn size(&self) -> Size {
        self.mounting().size
    }

    /// Returns the display as a panel, if it has no memory and is kept lit a few rows at a time.
    pub const fn scanned_panel(&self) -> Option<Hub75> {
        match self {
            Self::Hub75(panel) => Some(*panel),
            Self::Unicorn(board) => Some(board.panel()),
            _ => None,
        }
    }

    /// Returns the memory that its driver is lent.
    pub const fn buffer_words(&self) -> usize {
        match self {
            Self::Oled(oled) => oled.buffer_words(),
            Self::Lcd(_) => 0,
            Self::LedChain(leds) => leds.buffer_words(),
            Self::Max7219(modules) => modules.buffer_words(),
            Self::Hub75(panel) => panel.buffer_words(),
            Self::Unicorn(board) => board.panel().buffer_words(),
        }
    }
}
