//! Reading the cells of any world: a finite grid, a growing board or Lenia's field.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::Edges;
use lifelet::pattern::Run;
use lifelet::render::CellSource;
use lifelet_gpu::Field;

use super::heap_grid::HeapGrid;
use super::tile_map::TileMap;

/// The extent of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Finite(Size, Edges),
    Growing,
}

impl Shape {
    /// The size, if the edges wrap.
    pub fn torus(self) -> Option<Size> {
        match self {
            Self::Finite(size, Edges::Wrap) => Some(size),
            Self::Finite(..) | Self::Growing => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Board<'a> {
    Finite(&'a HeapGrid, Edges),
    Growing(&'a TileMap),
    /// Its states are levels, from 0 to 255.
    Lenia(&'a Field),
}

impl<'a> Board<'a> {
    pub fn shape(self) -> Shape {
        match self {
            Self::Finite(grid, edges) => Shape::Finite(grid.size(), edges),
            Self::Growing(_) => Shape::Growing,
            Self::Lenia(field) => Shape::Finite(field.size(), Edges::Wrap),
        }
    }

    pub fn field(self) -> Option<&'a Field> {
        match self {
            Self::Lenia(field) => Some(field),
            Self::Finite(..) | Self::Growing(_) => None,
        }
    }

    /// The middle, which is where saved positions count from.
    pub fn center(self) -> Point {
        match self.shape() {
            Shape::Finite(size, _) => Point::zero() + size / 2,
            Shape::Growing => Point::zero(),
        }
    }

    pub fn state(self, point: Point) -> u8 {
        match self {
            Self::Finite(grid, _) => grid.state(point),
            Self::Growing(tiles) => tiles.state(point),
            Self::Lenia(field) => field.level(point),
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Finite(grid, _) => size_of_val(grid.words()),
            Self::Growing(tiles) => tiles.bytes(),
            Self::Lenia(field) => size_of_val(field.cells()),
        }
    }

    pub fn population(self) -> u64 {
        match self {
            Self::Finite(grid, _) => grid.population().into(),
            Self::Growing(tiles) => tiles.population(),
            Self::Lenia(field) => live_levels(field).count() as u64,
        }
    }

    /// Lenia's mass, or else the population.
    pub fn amount(self) -> f64 {
        self.field().map_or_else(|| self.population() as f64, Field::mass)
    }

    pub fn live_bounds(self) -> Option<Rectangle> {
        match self {
            Self::Finite(grid, _) => grid.live_bounds(),
            Self::Growing(tiles) => tiles.live_bounds(),
            Self::Lenia(field) => field.live_bounds(),
        }
    }

    /// Visits the live cells in reading order.
    pub fn for_each_cell(self, mut visit: impl FnMut(Point, u8)) {
        match self {
            Self::Finite(grid, _) => {
                grid.live_cells().for_each(|cell| visit(cell, grid.state(cell)));
            }
            Self::Growing(tiles) => tiles.for_each_cell(visit),
            Self::Lenia(field) => live_levels(field).for_each(|(cell, level)| visit(cell, level)),
        }
    }

    /// Visits them as the longest possible runs.
    pub fn for_each_run<E>(self, visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        merge_runs(|each| self.for_each_cell(each), visit)
    }
}

pub fn live_levels(field: &Field) -> impl Iterator<Item = (Point, u8)> {
    field
        .bounding_box()
        .points()
        .map(|cell| (cell, field.level(cell)))
        .filter(|&(_, level)| level != 0)
}

/// Joins cells that come in reading order into runs. After an error, the rest are passed over.
pub fn merge_runs<E>(
    cells: impl FnOnce(&mut dyn FnMut(Point, u8)),
    mut visit: impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let mut pending = None::<Run>;
    let mut result = Ok(());
    cells(&mut |start, state| {
        if let Some(run) = &mut pending
            && run.state == state
            && run.start + Size::new(run.len, 0) == start
        {
            run.len += 1;
        } else if let Some(finished) = pending.replace(Run { start, len: 1, state })
            && result.is_ok()
        {
            result = visit(finished);
        }
    });
    result?;
    pending.map_or(Ok(()), visit)
}

/// The whole of a finite board, or the live part of a growing one.
impl Dimensions for Board<'_> {
    fn bounding_box(&self) -> Rectangle {
        match self {
            Self::Finite(grid, _) => grid.bounding_box(),
            Self::Growing(tiles) => tiles.bounding_box(),
            Self::Lenia(field) => field.bounding_box(),
        }
    }
}

impl CellSource for Board<'_> {
    fn read_row(&self, top_left: Point, block: u32, states: &mut [u8]) {
        match self {
            Self::Finite(grid, _) => grid.read_row(top_left, block, states),
            Self::Growing(tiles) => tiles.read_row(top_left, block, states),
            Self::Lenia(field) => field.read_row(top_left, block, states),
        }
    }
}
