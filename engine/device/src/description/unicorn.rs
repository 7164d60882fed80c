//! Pimoroni's Galactic, Cosmic and Stellar Unicorns.

use embedded_graphics::prelude::*;
use lifelet::render::format::ChannelOrder;
use lifelet::render::{Leds, Rotation};
use serde::{Deserialize, Serialize};

use super::{Hub75, Light, Mounting, Tiles};
use crate::kind;

/// A board with a matrix of RGB LEDs, on fixed pins. Its size tells which board it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unicorn {
    pub mounting: Mounting,
    pub light: Light,
    #[serde(skip)]
    pub limit_milliamps: u32,
}

impl Unicorn {
    /// The Galactic Unicorn, on USB.
    pub const DEFAULT: Self = Self {
        mounting: Mounting::upright(kind::UNICORN.default_size),
        light: Hub75::DEFAULT.light,
        limit_milliamps: Leds::USB_MILLIAMPS,
    };

    /// Returns the matrix as a panel. It is upside down, and the Cosmic's is two of 16 rows in a chain.
    pub const fn panel(&self) -> Hub75 {
        let Size { width, height } = self.mounting.panel_size();
        let tile = Size::new(width, if height > 16 { 16 } else { height });
        Hub75 {
            mounting: self.mounting,
            color_order: ChannelOrder::Bgr,
            light: self.light,
            limit_milliamps: Some(self.limit_milliamps),
            address: [Some(17), Some(18), Some(19), Some(20), None],
            clock: 13,
            serial_data: Some(14),
            latch: 15,
            oe: 16,
            tiles: Tiles {
                size: self.mounting.turn(tile),
                rotation: Rotation::Half,
                ..Tiles::ROWS
            },
            ..Hub75::DEFAULT
        }
    }
}
