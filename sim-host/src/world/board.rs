//! The cells of a world: a finite grid, the infinite plane or Lenia's field, behind one interface.

use anyhow::Result;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::Edges;
use lifelet::pattern::Run;
use lifelet::render::CellSource;
use lifelet_gpu::Field;

use super::heap_grid::{HeapGrid, new_grid};
use super::lenia::LeniaCells;
use super::plane::Plane;

/// The extent of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Finite(Size, Edges),
    Growing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board(pub(super) Cells);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cells {
    Finite(HeapGrid, Edges),
    Growing(Plane),
    /// Its states are levels, from 0 to 255.
    Lenia(LeniaCells),
}

impl Board {
    pub fn new(shape: Shape, planes: usize) -> Result<Self> {
        Ok(Self(match shape {
            Shape::Finite(size, edges) => Cells::Finite(new_grid(size, planes)?, edges),
            Shape::Growing => Cells::Growing(Plane::new(planes)),
        }))
    }

    pub fn shape(&self) -> Shape {
        match &self.0 {
            Cells::Finite(grid, edges) => Shape::Finite(grid.size(), *edges),
            Cells::Growing(_) => Shape::Growing,
            Cells::Lenia(cells) => Shape::Finite(cells.field().size(), Edges::Wrap),
        }
    }

    pub fn field(&self) -> Option<&Field> {
        match &self.0 {
            Cells::Lenia(cells) => Some(cells.field()),
            _ => None,
        }
    }

    /// The middle, which is where saved positions count from.
    pub fn center(&self) -> Point {
        match self.shape() {
            Shape::Finite(size, _) => Point::zero() + size / 2,
            Shape::Growing => Point::zero(),
        }
    }

    pub fn state(&self, point: Point) -> u8 {
        match &self.0 {
            Cells::Finite(grid, _) => grid.state(point),
            Cells::Growing(plane) => plane.state(point),
            Cells::Lenia(cells) => cells.field().level(point),
        }
    }

    /// Gives a run's state, which may be 0, to those of its cells that are on the board.
    pub fn paint(&mut self, run: Run) -> Result<()> {
        match &mut self.0 {
            Cells::Growing(plane) => plane.paint(run),
            _ => self.fill(Rectangle::new(run.start, Size::new(run.len, 1)), run.state),
        }
    }

    pub fn fill(&mut self, area: Rectangle, state: u8) -> Result<()> {
        match &mut self.0 {
            Cells::Finite(grid, _) => grid.fill_rect_state(&area, state),
            Cells::Growing(plane) => plane.fill(area, state)?,
            Cells::Lenia(cells) => cells.fill(area, state),
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        match &self.0 {
            Cells::Finite(grid, _) => size_of_val(grid.words()),
            Cells::Growing(plane) => plane.bytes(),
            Cells::Lenia(cells) => size_of_val(cells.field().cells()),
        }
    }

    /// Adds the live cells of a grid.
    pub fn paste(&mut self, grid: &HeapGrid, top_left: Point) -> Result<()> {
        let cells = |visit: &mut dyn FnMut(Point, u8)| {
            grid.live_cells().for_each(|cell| visit(cell + top_left, grid.state(cell)));
        };
        merge_runs(cells, |run| self.paint(run))
    }

    pub fn population(&self) -> u64 {
        match &self.0 {
            Cells::Finite(grid, _) => grid.population().into(),
            Cells::Growing(plane) => plane.population(),
            Cells::Lenia(cells) => live_levels(cells.field()).count() as u64,
        }
    }

    /// Lenia's mass, or else the population.
    pub fn amount(&self) -> f64 {
        self.field().map_or_else(|| self.population() as f64, Field::mass)
    }

    pub fn live_bounds(&self) -> Option<Rectangle> {
        match &self.0 {
            Cells::Finite(grid, _) => grid.live_bounds(),
            Cells::Growing(plane) => plane.live_bounds(),
            Cells::Lenia(cells) => cells.field().live_bounds(),
        }
    }

    /// Visits the live cells in reading order.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point, u8)) {
        match &self.0 {
            Cells::Finite(grid, _) => {
                grid.live_cells().for_each(|cell| visit(cell, grid.state(cell)));
            }
            Cells::Growing(plane) => plane.for_each_cell(visit),
            Cells::Lenia(cells) => {
                live_levels(cells.field()).for_each(|(cell, level)| visit(cell, level));
            }
        }
    }

    /// Visits them as the longest possible runs.
    pub fn for_each_run<E>(&self, visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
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
    let (mut pending, mut result) = (None::<Run>, Ok(()));
    cells(&mut |start, state| match &mut pending {
        Some(run) if run.state == state && run.start + Size::new(run.len, 0) == start => {
            run.len += 1;
        }
        _ => {
            if let (Some(run), Ok(())) = (pending.replace(Run { start, len: 1, state }), &result) {
                result = visit(run);
            }
        }
    });
    result.and_then(|()| pending.map_or(Ok(()), visit))
}

/// The whole of a finite board, or the live part of a growing one.
impl Dimensions for Board {
    fn bounding_box(&self) -> Rectangle {
        match &self.0 {
            Cells::Finite(grid, _) => grid.bounding_box(),
            Cells::Growing(plane) => plane.bounding_box(),
            Cells::Lenia(cells) => cells.field().bounding_box(),
        }
    }
}

impl CellSource for Board {
    fn read_row(&self, top_left: Point, block: u32, states: &mut [u8]) {
        match &self.0 {
            Cells::Finite(grid, _) => grid.read_row(top_left, block, states),
            Cells::Growing(plane) => plane.read_row(top_left, block, states),
            Cells::Lenia(cells) => cells.field().read_row(top_left, block, states),
        }
    }
}
