//! The settings of OLEDs and of chains of LEDs, and those that several kinds of display share.

use embedded_graphics::prelude::*;
use lifelet::render::format::ChannelOrder;
use lifelet::render::{Leds, Wiring};
use serde::{Deserialize, Serialize};

use super::{LedOrder, Mounting, Pin, Tiles};
use crate::kind;

/// How colours become the levels of LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Light {
    /// The level that a full channel becomes.
    pub brightness: u8,
    /// The gamma in tenths, from 10 to 30.
    pub gamma_tenths: u8,
}

impl Light {
    /// Returns the gamma and peak as `Leds`. Their wiring is empty, since a table of places
    /// replaces it.
    pub const fn leds(self) -> Leds {
        let leds = Leds::new(Wiring::new(Size::zero()));
        leds.with_gamma_tenths(self.gamma_tenths).with_peak(self.brightness)
    }
}

/// The order of an addressable LED's channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ColorOrder {
    #[serde(with = "StoredChannelOrder")]
    pub colors: ChannelOrder,
    /// Whether a white channel comes after the colours.
    pub has_white: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OledChip {
    Ssd1306,
    Sh1106,
}

/// A one-colour OLED on I²C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Oled {
    pub chip: OledChip,
    pub mounting: Mounting,
    /// The chip's column for the glass's first, if that is not the default.
    pub offset: Option<u8>,
    /// The contrast. More than half shortens an OLED's life.
    pub brightness: u8,
    pub address: u8,
    pub bus_hz: u32,
    pub sda: Pin,
    pub scl: Pin,
}

impl Oled {
    pub const DEFAULT: Self = Self {
        chip: OledChip::Ssd1306,
        mounting: Mounting::upright(kind::SSD1306.default_size),
        offset: None,
        brightness: 127,
        address: 0x3C,
        bus_hz: 400_000,
        sda: 4,
        scl: 5,
    };

    pub(super) const fn chip_columns(&self) -> u32 {
        match self.chip {
            OledChip::Ssd1306 => 128,
            OledChip::Sh1106 => 132,
        }
    }

    /// Returns the chip's column for the glass's first. By default the glass is in the middle.
    pub const fn first_column(&self) -> u32 {
        match self.offset {
            Some(offset) => offset as u32,
            None => self.chip_columns().saturating_sub(self.mounting.panel_size().width) / 2,
        }
    }
}

/// A chain of addressable LEDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedChain<'a> {
    pub mounting: Mounting,
    #[serde(borrow)]
    pub order: LedOrder<'a>,
    pub color_order: ColorOrder,
    pub light: Light,
    pub limit_milliamps: u32,
    pub data: Pin,
    /// The clock of APA102s or SK9822s. WS2812s have none.
    #[serde(skip)]
    pub clock: Option<ChainClock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChainClock {
    pub pin: Pin,
    pub hz: u32,
}

impl LedChain<'_> {
    /// The default settings, whose brightness and limit suit a USB port.
    pub const WS2812: Self = Self {
        mounting: Mounting::upright(kind::WS2812.default_size),
        order: LedOrder::Tiles(Tiles { serpentine: true, ..Tiles::ROWS }),
        color_order: ColorOrder { colors: ChannelOrder::Grb, has_white: false },
        light: Light { brightness: 32, gamma_tenths: 22 },
        limit_milliamps: Leds::USB_MILLIAMPS,
        data: 16,
        clock: None,
    };

    pub const APA102: Self = Self {
        color_order: ColorOrder { colors: ChannelOrder::Bgr, has_white: false },
        data: 19,
        clock: Some(ChainClock { pin: 18, hz: 4_000_000 }),
        ..Self::WS2812
    };

    pub const fn led_count(&self) -> usize {
        self.order.led_count(&self.mounting)
    }
}

/// A chain of 8×8 one-colour modules on SPI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Max7219 {
    pub mounting: Mounting,
    /// The order of the modules. The first is the furthest from DIN.
    pub modules: Tiles,
    /// The brightness out of 255, which the chips round to sixteen levels.
    pub brightness: u8,
    /// The current limit. It is stored after the rest, from version 2 on.
    #[serde(skip)]
    pub limit_milliamps: u32,
    pub bus_hz: u32,
    pub clock: Pin,
    pub data: Pin,
    pub cs: Pin,
}

impl Max7219 {
    pub const MODULE_SIDE: u32 = 8;
    pub const MAX_MODULES: usize = 256;

    /// The common four-in-one "FC-16" board, with DIN on the right.
    pub const DEFAULT: Self = Self {
        mounting: Mounting::upright(kind::MAX7219.default_size),
        modules: Tiles { size: Size::new_equal(Self::MODULE_SIDE), ..Tiles::ROWS },
        brightness: 64,
        limit_milliamps: Leds::USB_MILLIAMPS,
        bus_hz: 1_000_000,
        clock: 18,
        data: 19,
        cs: 17,
    };

    pub const fn module_count(&self) -> usize {
        self.mounting.pixel_count() / Self::MODULE_SIDE.pow(2) as usize
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ChannelOrder")]
pub(super) enum StoredChannelOrder {
    Rgb,
    Rbg,
    Grb,
    Gbr,
    Brg,
    Bgr,
}
