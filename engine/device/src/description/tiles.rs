//! A panel that is made of equal tiles, each of which may be turned.

use embedded_graphics::prelude::*;
use lifelet::render::{Rotation, Wiring};
use serde::{Deserialize, Serialize};

use super::mounting::{Mounting, StoredRotation, StoredSize};

/// One or more equal tiles, chained in reading order. Each has its first LED at its top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiles {
    /// A tile's size as the viewer sees it. Zero stands for the whole panel.
    #[serde(with = "StoredSize")]
    pub size: Size,
    /// Whether the LEDs run down the columns, and not along the rows.
    pub columns: bool,
    /// Whether every other row or column runs backwards.
    pub serpentine: bool,
    /// How far each tile is turned clockwise in its place.
    #[serde(with = "StoredRotation")]
    pub rotation: Rotation,
    /// Whether every other row of tiles is chained backwards.
    pub serpentine_tiles: bool,
    /// Any turns that take the place of `rotation`.
    #[serde(skip)]
    pub turns: Turns,
}

impl Default for Tiles {
    fn default() -> Self {
        Self::ROWS
    }
}

impl Tiles {
    /// One tile, whose rows all run from the left.
    pub const ROWS: Self = Self {
        size: Size::zero(),
        columns: false,
        serpentine: false,
        rotation: Rotation::None,
        serpentine_tiles: false,
        turns: Turns::NONE,
    };

    pub(super) const fn size_on(&self, mounting: &Mounting) -> Size {
        if self.size.width == 0 || self.size.height == 0 { mounting.size } else { self.size }
    }

    /// Returns how many tiles the unturned panel has, across and down.
    pub(super) const fn grid(&self, mounting: &Mounting) -> Size {
        let tile = self.size_on(mounting);
        if tile.width == 0 || tile.height == 0 {
            return Size::zero();
        }
        mounting.turn(mounting.size.component_div(tile))
    }

    pub const fn count(&self, mounting: &Mounting) -> usize {
        let grid = self.grid(mounting);
        (grid.width as usize).saturating_mul(grid.height as usize)
    }

    /// Returns how a tile is mounted in the unturned panel, where tiles count in reading order.
    pub(super) const fn tile(&self, mounting: &Mounting, index: usize) -> Mounting {
        let rotation = match self.turns.get(index) {
            Some(rotation) => rotation,
            None => self.rotation,
        };
        Mounting { size: mounting.turn(self.size_on(mounting)), rotation, mirror: false }
    }

    /// Returns the tile that has one of the unturned panel's pixels.
    pub(super) fn index_at(&self, mounting: &Mounting, column: usize, row: usize) -> usize {
        let tile = mounting.turn(self.size_on(mounting));
        let across = self.grid(mounting).width as usize;
        row / tile.height as usize * across + column / tile.width as usize
    }

    /// Returns the place along a chain of one of the unturned panel's pixels.
    pub(super) fn led_index(
        &self,
        mounting: &Mounting,
        column: usize,
        row: usize,
    ) -> Option<usize> {
        let tile = self.tile(mounting, self.index_at(mounting, column, row));
        self.wiring(&tile, self.grid(mounting)).index(Point::new(column as i32, row as i32))
    }

    /// Returns the wiring that a grid would have if all its tiles were like this one.
    fn wiring(&self, tile: &Mounting, grid: Size) -> Wiring {
        let mut wiring =
            Wiring::new(tile.size).tiled(grid.width, grid.height).rotated(tile.rotation);
        if self.columns {
            // Columns are rows that are turned a quarter and mirrored. A mirror reverses any turn.
            let rotation = match tile.rotation {
                Rotation::None => Rotation::Quarter,
                Rotation::Quarter => Rotation::None,
                Rotation::Half => Rotation::ThreeQuarters,
                Rotation::ThreeQuarters => Rotation::Half,
            };
            wiring = wiring.rotated(rotation).mirrored();
        }
        if self.serpentine {
            wiring = wiring.serpentine();
        }
        if self.serpentine_tiles {
            wiring = wiring.serpentine_tiles();
        }
        wiring
    }
}

/// A turn for each tile, in the reading order of the unturned panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turns {
    count: u16,
    /// Two bits for each tile, from the lowest of the first word.
    quarters: [u32; Self::MAX / Self::PER_WORD],
}

impl Turns {
    pub const MAX: usize = 256;
    pub const NONE: Self = Self { count: 0, quarters: [0; _] };
    const PER_WORD: usize = 16;
    const BY_QUARTERS: [Rotation; 4] =
        [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];

    /// Returns `None` if there are more than [`MAX`](Self::MAX).
    pub fn new(rotations: &[Rotation]) -> Option<Self> {
        let mut turns = Self { count: rotations.len().try_into().ok()?, ..Self::NONE };
        for (tile, rotation) in rotations.iter().enumerate() {
            let quarters = Self::BY_QUARTERS.iter().position(|it| it == rotation)? as u32;
            *turns.quarters.get_mut(tile / Self::PER_WORD)? |= quarters << Self::shift(tile);
        }
        Some(turns)
    }

    pub const fn count(&self) -> usize {
        self.count as usize
    }

    pub const fn get(&self, tile: usize) -> Option<Rotation> {
        if tile >= self.count() || tile >= Self::MAX {
            return None;
        }
        let quarters = self.quarters[tile / Self::PER_WORD] >> Self::shift(tile) & 3;
        Some(Self::BY_QUARTERS[quarters as usize])
    }

    const fn shift(tile: usize) -> usize {
        tile % Self::PER_WORD * 2
    }
}
