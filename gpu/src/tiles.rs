//! Cutting a side of a field into overlapping tiles, each of a length that can be transformed.

use bytemuck::{Pod, Zeroable};

/// How some rows or columns are covered. `common.wgsl` has the same struct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Axis {
    /// The cells to cover.
    pub(crate) len: u32,
    /// A tile's length.
    pub(crate) tile: u32,
    /// The cells at each end of a tile that only serve as neighbours.
    pub(crate) halo: u32,
    pub(crate) tiles: u32,
}

impl Axis {
    /// Covers cells with one tile that wraps, as the torus does.
    pub(crate) fn whole(len: u32, tile: u32) -> Self {
        Self { len, tile, halo: 0, tiles: 1 }
    }

    /// Covers cells with tiles of some length, if that leaves room inside the halo.
    pub(crate) fn tiled(len: u32, tile: u32, reach: u32) -> Option<Self> {
        if tile == len {
            return Some(Self::whole(len, tile));
        }
        let stride = tile.checked_sub(2 * reach).filter(|&stride| stride > 0)?;
        Some(Self { len, tile, halo: reach, tiles: len.div_ceil(stride) })
    }

    /// Chooses the length that does the least work. One of them is longer than twice the reach.
    pub(crate) fn cheapest(len: u32, reach: u32, lengths: impl Iterator<Item = u32>) -> Self {
        // The constant stands for the passes through memory that come on top of the butterflies.
        let work = |axis: &Self| axis.covered() * u64::from(axis.tile.ilog2() + 16);
        let choices = lengths.filter_map(|tile| Self::tiled(len, tile, reach));
        choices.min_by_key(work).expect("the longest transform holds the widest kernel")
    }

    /// Returns the distance from one tile to the next.
    pub(crate) fn stride(&self) -> u32 {
        self.tile - 2 * self.halo
    }

    /// Returns the length of all the tiles.
    pub(crate) fn covered(&self) -> u64 {
        u64::from(self.tiles) * u64::from(self.tile)
    }
}
