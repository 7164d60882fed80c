//! The settings of a chain of HUB75 panels, and where each pixel is along it.

use core::num::NonZeroU8;

use embedded_graphics::prelude::*;
use lifelet::render::format::ChannelOrder;
use serde::{Deserialize, Serialize};

use super::displays::StoredChannelOrder;
use super::multiplex::Located;
use super::{Axes, Light, Mounting, Multiplex, Pin, RowDriver, Tiles};
use crate::kind;

/// A chain of RGB panels that have no memory, and light a few rows at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hub75 {
    pub mounting: Mounting,
    #[serde(with = "StoredChannelOrder")]
    pub color_order: ChannelOrder,
    /// Gamma and brightness. At a brightness of 255, a white panel takes several amps.
    pub light: Light,
    #[serde(skip)]
    pub limit_milliamps: Option<u32>,
    pub bus_hz: u32,
    /// Red, green and blue for the upper half, and then for the lower.
    pub rgb: [Pin; 6],
    /// The address pins, A to E.
    pub address: [Option<Pin>; 5],
    pub clock: Pin,
    pub latch: Pin,
    pub oe: Pin,
    /// The panels. By default the top left one is the furthest from the board.
    #[serde(skip)]
    pub tiles: Tiles,
    #[serde(skip)]
    pub scanning: Scanning,
    /// The pin that takes the place of `rgb` on a panel that has no halves, and takes each pixel's
    /// channels in turn. Only a [`Unicorn`](super::Unicorn) is like that.
    #[serde(skip)]
    pub serial_data: Option<Pin>,
}

/// The order in which a chain's panels and rows are lit, where that is not the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scanning {
    /// Each panel's number along the chain, in reading order. The one at the board is 1.
    pub tile_order: [Option<NonZeroU8>; Hub75::MAX_TILES],
    /// The number of addresses that take turns, such as 8 for 1/8 scan.
    pub scan: Option<NonZeroU8>,
    /// The number of a [`Multiplex`].
    pub multiplex: Option<NonZeroU8>,
    pub row_driver: RowDriver,
}

/// One panel of a chain.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    /// The picture's pixel at its top left.
    pub corner: (usize, usize),
    /// Its size in the picture.
    pub size: Size,
    /// The way from the picture's pixels to its own.
    pub axes: Axes,
    /// How many panels are further from the board. Their columns are sent before its own.
    pub place: usize,
}

/// What lights one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Led {
    pub address: usize,
    /// The place along the whole chain's shift register, where 0 is sent first.
    pub column: usize,
    /// 0 for the upper half's pins, and 1 for the lower's.
    pub half: usize,
}

impl Hub75 {
    pub const MAX_TILES: usize = 32;
    pub const MAX_PIXELS: usize = 16_384;
    /// The most rows of one panel.
    pub const MAX_ROWS: usize = 64;

    /// The default settings, as on Pimoroni's Interstate 75 boards.
    pub const DEFAULT: Self = Self {
        mounting: Mounting::upright(kind::HUB75.default_size),
        color_order: ChannelOrder::Rgb,
        light: Light { brightness: 128, gamma_tenths: 22 },
        limit_milliamps: None,
        bus_hz: 7_812_500,
        rgb: [0, 1, 2, 3, 4, 5],
        address: [Some(6), Some(7), Some(8), Some(9), Some(10)],
        clock: 11,
        latch: 12,
        oe: 13,
        tiles: Tiles::ROWS,
        scanning: Scanning {
            tile_order: [None; _],
            scan: None,
            multiplex: None,
            row_driver: RowDriver::Binary,
        },
        serial_data: None,
    };

    /// Returns a clock rate that refreshes this many pixels at least 150 times a second.
    pub const fn default_bus_hz(&self) -> u32 {
        let is_large = self.mounting.pixel_count() > Self::MAX_PIXELS / 2;
        if is_large { 12_500_000 } else { Self::DEFAULT.bus_hz }
    }

    /// Returns the lowest of the six colour pins, which are neighbours.
    pub const fn first_color_pin(&self) -> Pin {
        let mut pins: &[Pin] = &self.rgb;
        let mut first = Pin::MAX;
        while let [pin, rest @ ..] = pins {
            if *pin < first {
                first = *pin;
            }
            pins = rest;
        }
        first
    }

    /// Returns a panel's size in its own columns and rows.
    pub const fn tile_size(&self) -> Size {
        self.tiles.tile(&self.mounting, 0).panel_size()
    }

    pub const fn is_unicorn(&self) -> bool {
        self.serial_data.is_some()
    }

    /// Returns the rows of a panel that one set of colour pins lights.
    pub const fn half_rows(&self) -> usize {
        let rows = self.tile_size().height as usize;
        if self.is_unicorn() { rows } else { rows / 2 }
    }

    /// Returns how many sets of rows take turns.
    pub const fn addresses(&self) -> usize {
        match (self.scanning.scan, self.scanning.multiplex) {
            (Some(scan), _) => scan.get() as usize,
            (None, Some(_)) => self.half_rows() / 2,
            (None, None) => self.half_rows(),
        }
    }

    /// Returns whether its panels light four rows at a time.
    pub const fn is_multiplexed(&self) -> bool {
        2 * self.addresses() == self.half_rows()
    }

    /// Returns the map of panels that light four rows at a time.
    pub const fn multiplex(&self) -> Option<Multiplex> {
        match self.scanning.multiplex {
            _ if !self.is_multiplexed() => None,
            Some(number) => Multiplex::numbered(number.get(), self.tile_size()),
            None => Multiplex::numbered(1, self.tile_size()),
        }
    }

    /// Returns the length of one panel's shift register.
    pub const fn tile_columns(&self) -> usize {
        (self.tile_size().width as usize).saturating_mul(if self.is_multiplexed() { 2 } else { 1 })
    }

    /// Returns the length of the whole chain's shift register.
    pub const fn chain_columns(&self) -> usize {
        self.tile_columns().saturating_mul(self.tiles.count(&self.mounting))
    }

    /// Lists the panels, in the reading order of the unturned wall.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.tiles.count(&self.mounting)).map(|index| self.tile(index))
    }

    fn tile(&self, index: usize) -> Tile {
        let own = self.tiles.tile(&self.mounting, index);
        let across = self.tiles.grid(&self.mounting).width as usize;
        let width = own.size.width as usize;
        let height = own.size.height as usize;
        let left = index % across * width;
        let top = index / across * height;
        let one_corner = self.mounting.picture_pixel(left, top);
        let opposite = self.mounting.picture_pixel(left + width - 1, top + height - 1);
        let corner = (one_corner.0.min(opposite.0), one_corner.1.min(opposite.1));

        // An axis is reversed if the picture's top left is not at its start.
        let (column, row) = self.mounting.panel_pixel(corner.0, corner.1);
        let (column, row) = own.panel_pixel(column - left, row - top);
        let are_swapped = own.axes().are_swapped != self.mounting.axes().are_swapped;
        let axes = Axes { are_swapped, reverse_x: column > 0, reverse_y: row > 0 };

        let is_backwards = self.tiles.serpentine_tiles && index / across % 2 == 1;
        let place = match self.scanning.tile_order[index] {
            Some(number) => self.tiles.count(&self.mounting) - usize::from(number.get()),
            None if is_backwards => (index / across + 1) * across - 1 - index % across,
            None => index,
        };
        Tile { corner, size: self.tiles.size_on(&self.mounting), axes, place }
    }

    /// Returns what lights one of the picture's pixels.
    pub fn led(&self, x: usize, y: usize) -> Led {
        let (column, row) = self.mounting.panel_pixel(x, y);
        let index = self.tiles.index_at(&self.mounting, column, row);
        let own = self.tiles.tile(&self.mounting, index);
        let (column, row) =
            own.panel_pixel(column % own.size.width as usize, row % own.size.height as usize);
        let located = locate(self.multiplex(), column, row % self.half_rows());
        Led {
            address: located.address,
            column: self.tile(index).place * self.tile_columns() + located.place,
            half: row / self.half_rows(),
        }
    }
}

/// Locates a pixel of half a panel.
pub(crate) fn locate(multiplex: Option<Multiplex>, column: usize, row: usize) -> Located {
    multiplex.map_or(Located::plain(column, row), |map| map.locate(column, row))
}
