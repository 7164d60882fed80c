//! A player's buffers, and the check that a scene fits them.

use embedded_graphics::prelude::*;

use crate::grid::layout::Layout;
use crate::grid::storage::Plane;
use crate::grid::width::Words;
use crate::grid::{Grid, GridBase, GridViewMut, SupportedWidth, Width, planes_for};
use crate::rule::life::plan::Plan;
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::show::script::{Coloring, Key, Scene, Start};
use crate::{Ant, Edges, Rule, kernel};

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

pub(super) type Ants = heapless::vec::VecView<Ant>;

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
    pub(super) ants: heapless::Vec<Ant, ANTS>,
    shades: T::Shades<W, H>,
    snapshot: [[<Width<W> as SupportedWidth>::Row; H]; PLANES],
    snapshot_ants: heapless::Vec<Ant, ANTS>,
}

/// [`Memory`] with its capacities erased, so that a player's logic is compiled once.
pub(super) struct Buffers<'a> {
    cells: (&'a mut [u32], &'a mut [u32]),
    pub(super) ants: &'a mut Ants,
    pub(super) shades: &'a mut [u8],
    pub(super) snapshot: &'a mut [u32],
    pub(super) snapshot_ants: &'a mut Ants,
    pub(super) capacity: Capacity,
    step_life_at_full_size: fn(&mut [u32], &mut [u32], Edges),
}

impl Buffers<'_> {
    pub(super) fn grid(&mut self, layout: Layout) -> GridViewMut<'_> {
        GridViewMut::within((self.cells.0, self.cells.1), layout)
    }

    pub(super) fn step(&mut self, layout: Layout, rule: &Rule, states: u16, edges: Edges) {
        // The usual case on a badge is worth a kernel that knows its size.
        if matches!(rule.plan(), Plan::Conway)
            && states == 2
            && layout.planes == 1
            && layout.size() == self.capacity.board
        {
            (self.step_life_at_full_size)(self.cells.0, self.cells.1, edges);
        } else {
            kernel::compact::step(self.grid(layout), rule, states, edges);
        }
    }

    /// The cells, the ants, and the shades if there are any.
    pub(super) fn parts(&mut self, layout: Layout) -> (GridViewMut<'_>, &mut Ants, &mut [u8]) {
        let shades = self.shades.get_mut(..layout.width * layout.height).unwrap_or_default();
        (GridViewMut::within((self.cells.0, self.cells.1), layout), self.ants, shades)
    }

    pub(super) fn equals_snapshot(&self, layout: Layout) -> bool {
        let cells = &self.cells.0[..layout.cells_len()];
        self.ants == self.snapshot_ants
            && cells.iter().zip(&*self.snapshot).all(|(now, then)| now == then)
    }

    pub(super) fn take_snapshot(&mut self, layout: Layout) {
        self.snapshot[..layout.cells_len()].copy_from_slice(&self.cells.0[..layout.cells_len()]);
        self.snapshot_ants.clear();
        _ = self.snapshot_ants.extend_from_slice(self.ants);
    }
}

impl<const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory>
    Memory<W, H, PLANES, ANTS, T>
where
    Width<W>: SupportedWidth,
{
    pub(super) const CAPACITY: Capacity = Capacity {
        board: Size::new(W as u32, H as u32),
        planes: PLANES,
        ants: ANTS,
        has_shades: size_of::<T::Shades<W, H>>() > 0,
    };

    pub(super) const fn new() -> Self {
        Self {
            grid: Grid::new(),
            ants: heapless::Vec::new(),
            shades: Bytes::ZEROS,
            snapshot: [[Words::ZEROS; H]; PLANES],
            snapshot_ants: heapless::Vec::new(),
        }
    }

    pub(super) fn shades(&self) -> &[u8] {
        self.shades.bytes()
    }

    pub(super) fn buffers(&mut self) -> Buffers<'_> {
        Buffers {
            cells: self.grid.cells_and_scratch(),
            ants: &mut self.ants,
            shades: self.shades.bytes_mut(),
            snapshot: Words::flatten_mut(self.snapshot.as_flattened_mut()),
            snapshot_ants: &mut self.snapshot_ants,
            capacity: Self::CAPACITY,
            step_life_at_full_size: |cells, scratch, edges| {
                GridBase { storage: Plane::<W, H>(cells, scratch) }
                    .step_with_edges(&Rule::LIFE, edges);
            },
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Capacity {
    board: Size,
    planes: usize,
    ants: usize,
    has_shades: bool,
}

impl Capacity {
    /// A scene's board and cell size on a display.
    pub(super) fn fit(&self, scene: &Scene<'_>, display: Size) -> Result<(Layout, u32), ShowError> {
        let covering =
            |cell: u32| Size::new(display.width.div_ceil(cell), display.height.div_ceil(cell));
        let cell = scene.cell_size.unwrap_or_else(|| match scene.size {
            Some(board) => (display.width / board.width).min(display.height / board.height).max(1),
            None => display
                .width
                .div_ceil(self.board.width)
                .max(display.height.div_ceil(self.board.height)),
        });
        let board = scene.size.unwrap_or(covering(cell));
        let too_large =
            |size: Size, room: Size| size.width > room.width || size.height > room.height;
        let planes = planes_for(scene.states());
        let no_shades = Cause::Said("the device has no memory for trails or colour by age");
        Err(match scene.start {
            _ if too_large(board, self.board) => {
                let key = if scene.size.is_some() { Key::Size } else { Key::CellSize };
                scene.fault(key, Cause::Size("board", board, "the device has room for", self.board))
            }
            Start::Pattern(pattern) if too_large(pattern.size(), board) => scene
                .fault(Key::Start, Cause::Size("pattern", pattern.size(), "the board is", board)),
            _ if planes > self.planes => {
                scene.rule_fault(Cause::Count("states", scene.states().into(), 1 << self.planes))
            }
            _ if matches!(scene.rule, crate::AnyRule::Turmite(_))
                && scene.ants as usize > self.ants =>
            {
                scene.fault(Key::Ants, Cause::Count("ants", scene.ants, self.ants as u32))
            }
            _ if scene.trail > 0 && !self.has_shades => scene.fault(Key::Trail, no_shades),
            _ if scene.coloring == Coloring::Age && !self.has_shades => {
                scene.fault(Key::Color, no_shades)
            }
            _ => {
                return Ok((
                    Layout { width: board.width as usize, height: board.height as usize, planes },
                    cell,
                ));
            }
        })
    }
}
