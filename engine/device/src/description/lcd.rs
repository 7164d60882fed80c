//! The settings of a colour LCD, and where its glass is in its chip's memory.

use embedded_graphics::prelude::*;
use lifelet::render::Rotation;
use serde::{Deserialize, Serialize};

use super::{Mounting, Pin};
use crate::kind::{self, Kind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LcdChip {
    #[default]
    St7789,
    Gc9a01,
    Ili9341,
    St7735,
}

impl LcdChip {
    pub const fn kind(self) -> &'static Kind {
        match self {
            Self::St7789 => kind::ST7789,
            Self::Gc9a01 => kind::GC9A01,
            Self::Ili9341 => kind::ILI9341,
            Self::St7735 => kind::ST7735,
        }
    }

    /// Returns whether its glass has the memory's first column at the right.
    pub const fn is_mirrored(self) -> bool {
        matches!(self, Self::Gc9a01 | Self::Ili9341)
    }
}

/// A colour LCD on SPI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lcd {
    #[serde(skip)]
    pub chip: LcdChip,
    pub mounting: Mounting,
    /// The chip's column and row for the top left of the unturned glass, if not the default.
    pub offset: Option<[u16; 2]>,
    /// Whether blue comes before red.
    pub bgr: bool,
    /// Whether colours are inverted, as IPS panels need.
    pub invert: bool,
    /// The level that a full channel becomes.
    pub brightness: u8,
    pub bus_hz: u32,
    pub clock: Pin,
    pub data: Pin,
    pub dc: Pin,
    pub cs: Option<Pin>,
    pub reset: Option<Pin>,
    pub backlight: Option<Pin>,
}

impl Lcd {
    /// Waveshare's Pico-LCD-1.3, with its buttons on the right.
    pub const ST7789: Self = Self {
        chip: LcdChip::St7789,
        mounting: Mounting {
            size: kind::ST7789.default_size,
            rotation: Rotation::ThreeQuarters,
            mirror: false,
        },
        offset: None,
        bgr: false,
        invert: true,
        brightness: 255,
        bus_hz: 62_500_000,
        clock: 10,
        data: 11,
        dc: 8,
        cs: Some(9),
        reset: Some(12),
        backlight: Some(13),
    };

    pub const GC9A01: Self = Self {
        chip: LcdChip::Gc9a01,
        mounting: Mounting::upright(kind::GC9A01.default_size),
        bgr: true,
        bus_hz: 40_000_000,
        ..Self::ST7789
    };

    pub const ILI9341: Self = Self {
        chip: LcdChip::Ili9341,
        mounting: Mounting::upright(kind::ILI9341.default_size),
        invert: false,
        ..Self::GC9A01
    };

    /// The 1.8-inch module, which is upright with the chip's first row at the bottom.
    pub const ST7735: Self = Self {
        chip: LcdChip::St7735,
        mounting: Mounting {
            size: kind::ST7735.default_size,
            rotation: Rotation::Half,
            mirror: false,
        },
        invert: false,
        bus_hz: 16_000_000,
        ..Self::ST7789
    };

    /// The longest side that any of the chips has.
    pub const MAX_SIDE: usize = 320;

    /// Returns the size of the chip's memory.
    pub const fn memory(&self) -> Size {
        match self.chip {
            LcdChip::St7789 | LcdChip::Ili9341 => Size::new(240, 320),
            LcdChip::Gc9a01 => kind::GC9A01.default_size,
            LcdChip::St7735 => self.st7735_memory(),
        }
    }

    /// Returns the size that an ST7735 is wired to have. Its glass is centred across, which tells them apart.
    const fn st7735_memory(&self) -> Size {
        let glass = self.mounting.panel_size();
        match 2 * self.corner()[0] + glass.width {
            ..=128 => Size::new(128, 160),
            _ if glass.width == glass.height => Size::new(132, 132),
            _ => Size::new(132, 162),
        }
    }

    /// Returns the glass's top left in the chip's memory. By default it is centred, or if square,
    /// at the top.
    pub const fn corner(&self) -> [u32; 2] {
        let glass = self.mounting.panel_size();
        match (self.offset, self.chip) {
            (Some([column, row]), _) => [column as u32, row as u32],
            (None, LcdChip::St7735) if glass.width == 128 && glass.height == 160 => [0, 0],
            (None, LcdChip::St7735) => {
                let fills_rows = glass.height == 162 || glass.height == 132 && glass.width == 132;
                [132_u32.saturating_sub(glass.width) / 2, if fills_rows { 0 } else { 1 }]
            }
            (None, _) => {
                let spare = self.memory().saturating_sub(glass);
                [spare.width / 2, if glass.width == glass.height { 0 } else { spare.height / 2 }]
            }
        }
    }
}
