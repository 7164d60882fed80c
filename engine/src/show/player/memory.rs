//! The memory that a [`Player`](super::Player) owns.

use embedded_graphics::prelude::*;

use super::ants::{Slot, VACANT};
use super::buffers::Buffers;
use super::screen::Limits;
use crate::grid::storage::Plane;
use crate::grid::width::Words;
use crate::grid::{Grid, GridBase, GridViewMut, SupportedWidth, Width};
use crate::{Edges, Rule, kernel};

/// Whether a [`Player`](super::Player) has a byte for each cell, which trails and colour by age need.
pub trait TrailMemory: sealed::Sealed {}

/// A [`Player`](super::Player) with room for trails and colour by age.
#[derive(Debug)]
pub enum Trails {}

/// A [`Player`](super::Player) without.
#[derive(Debug)]
pub enum NoTrails {}

impl TrailMemory for Trails {}
impl TrailMemory for NoTrails {}

mod sealed {
    pub trait Sealed {
        type Shades<const W: usize, const H: usize>: Bytes;
    }

    pub trait Bytes: Send + Sync {
        const ZEROS: Self;
        fn bytes(&self) -> &[u8];
        fn bytes_mut(&mut self) -> &mut [u8];
    }

    impl<const W: usize, const H: usize> Bytes for [[u8; W]; H] {
        const ZEROS: Self = [[0; W]; H];

        fn bytes(&self) -> &[u8] {
            self.as_flattened()
        }

        fn bytes_mut(&mut self) -> &mut [u8] {
            self.as_flattened_mut()
        }
    }

    impl Sealed for super::Trails {
        type Shades<const W: usize, const H: usize> = [[u8; W]; H];
    }

    impl Sealed for super::NoTrails {
        type Shades<const W: usize, const H: usize> = [[u8; W]; 0];
    }
}

use sealed::Bytes;

pub(super) struct Memory<
    const W: usize,
    const H: usize,
    const PLANES: usize,
    const ANTS: usize,
    T: TrailMemory,
> where
    Width<W>: SupportedWidth,
{
    pub(super) grid: Grid<W, H, PLANES>,
    pub(super) ants: [Slot; ANTS],
    shades: T::Shades<W, H>,
    snapshot_cells: [[<Width<W> as SupportedWidth>::Row; H]; PLANES],
    snapshot_ants: [Slot; ANTS],
}

impl<const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory>
    Memory<W, H, PLANES, ANTS, T>
where
    Width<W>: SupportedWidth,
{
    pub(super) const LIMITS: Limits = {
        // An impossible size fails the build here too, where no player is ever made.
        _ = Grid::<W, H, PLANES>::new();
        Limits {
            board: Size::new(W as u32, H as u32),
            planes: PLANES,
            ants: ANTS,
            has_shades: size_of::<T::Shades<W, H>>() > 0,
        }
    };

    pub(super) const fn new() -> Self {
        Self {
            grid: Grid::new(),
            ants: [VACANT; ANTS],
            shades: Bytes::ZEROS,
            snapshot_cells: [[Words::ZEROS; H]; PLANES],
            snapshot_ants: [VACANT; ANTS],
        }
    }

    pub(super) fn shades(&self) -> &[u8] {
        self.shades.bytes()
    }

    pub(super) fn buffers(&mut self) -> Buffers<'_> {
        let (cells, scratch) = self.grid.cells_and_scratch();
        Buffers {
            cells,
            scratch,
            ants: &mut self.ants,
            shades: self.shades.bytes_mut(),
            snapshot_cells: Words::flatten_mut(self.snapshot_cells.as_flattened_mut()),
            snapshot_ants: &mut self.snapshot_ants,
            step_life: Self::step_life,
        }
    }

    /// A board of the full size gets a kernel that was compiled for that size.
    fn step_life(mut grid: GridViewMut<'_>, edges: Edges) {
        if grid.size() == Self::LIMITS.board {
            let (cells, scratch) = grid.cells_and_scratch();
            Self::step_life_at_full_size(cells, scratch, edges);
        } else {
            kernel::compact::step(grid, &Rule::LIFE, 2, edges);
        }
    }

    /// Only of a function's arguments does the compiler know that they cannot overlap.
    #[inline(never)]
    fn step_life_at_full_size(cells: &mut [u32], scratch: &mut [u32], edges: Edges) {
        GridBase { storage: Plane::<W, H>(cells, scratch) }.step_with_edges(&Rule::LIFE, edges);
    }
}
