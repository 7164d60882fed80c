//! The memory that a [`Player`](super::Player) owns.

use embedded_graphics::prelude::*;

use super::buffers::{Buffers, Shown};
use super::screen::Limits;
use crate::grid::storage::Plane;
use crate::grid::width::Words;
use crate::grid::{Grid, GridBase, SupportedWidth, Width};
use crate::show::layers::ants::{Slot, VACANT};
use crate::{Edges, Rule};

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
    use crate::grid::width::Words;
    use crate::show::frame::MAX_COLORS;

    pub trait Sealed {
        type Shades<Row: Words, const H: usize>: Rows;
        type Colors<const PLANES: usize>: Rows;
    }

    pub trait Rows: Send + Sync {
        const ZEROS: Self;
        fn words(&self) -> &[u32];
        fn words_mut(&mut self) -> &mut [u32];
    }

    impl<Row: Words, const N: usize> Rows for [Row; N] {
        const ZEROS: Self = [Row::ZEROS; N];

        fn words(&self) -> &[u32] {
            Row::flatten(self)
        }

        fn words_mut(&mut self) -> &mut [u32] {
            Row::flatten_mut(self)
        }
    }

    impl Sealed for super::Trails {
        type Shades<Row: Words, const H: usize> = [Row; H];
        type Colors<const PLANES: usize> = [[u32; MAX_COLORS]; 1];
    }

    impl Sealed for super::NoTrails {
        type Shades<Row: Words, const H: usize> = [Row; 0];
        // A colour for each state and one for ants. 33 a plane is enough for up to eight planes.
        type Colors<const PLANES: usize> = [[u32; 33]; PLANES];
    }
}

use sealed::Rows;

type Shades<T, const W: usize, const H: usize> =
    <T as sealed::Sealed>::Shades<<Width<W> as SupportedWidth>::ByteRow, H>;

pub(super) struct Memory<
    const W: usize,
    const H: usize,
    const PLANES: usize,
    const ANTS: usize,
    T: TrailMemory,
> where
    Width<W>: SupportedWidth,
{
    grid: Grid<W, H, PLANES>,
    ants: [Slot; ANTS],
    shades: Shades<T, W, H>,
    colors: T::Colors<PLANES>,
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
            has_shades: size_of::<Shades<T, W, H>>() > 0,
            #[cfg(feature = "effects")]
            has_spare: false,
        }
    };

    pub(super) const fn new() -> Self {
        Self {
            grid: Grid::new(),
            ants: [VACANT; ANTS],
            shades: Rows::ZEROS,
            colors: Rows::ZEROS,
            snapshot_cells: [[Words::ZEROS; H]; PLANES],
            snapshot_ants: [VACANT; ANTS],
        }
    }

    pub(super) fn shown(&self) -> Shown<'_> {
        Shown {
            cells: self.grid.words(),
            ants: &self.ants,
            shades: self.shades.words(),
            colors: self.colors.words(),
            #[cfg(feature = "effects")]
            earlier: &[],
        }
    }

    pub(super) fn buffers(&mut self) -> Buffers<'_> {
        let (cells, scratch) = self.grid.cells_and_scratch();
        Buffers {
            cells,
            scratch,
            ants: &mut self.ants,
            shades: self.shades.words_mut(),
            colors: self.colors.words_mut(),
            snapshot_cells: Words::flatten_mut(self.snapshot_cells.as_flattened_mut()),
            snapshot_ants: &mut self.snapshot_ants,
            #[cfg(feature = "effects")]
            earlier: &mut [],
            #[cfg(feature = "effects")]
            spare: &mut [],
            full_size_life: Some((Self::LIMITS.board, Self::step_life_at_full_size)),
        }
    }

    /// Only of a function's arguments does the compiler know that they cannot overlap.
    #[inline(never)]
    fn step_life_at_full_size(cells: &mut [u32], scratch: &mut [u32], edges: Edges) {
        GridBase { storage: Plane::<W, H>(cells, scratch) }.step_with_edges(&Rule::LIFE, edges);
    }
}
