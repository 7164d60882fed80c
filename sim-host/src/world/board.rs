//! The cells of any world: a finite grid, a growing board or Lenia's field.

use anyhow::{Context, Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::Edges;
use lifelet::grid::planes_for;
use lifelet::pattern::Run;
use lifelet::render::CellSource;
use lifelet_gpu::Field;

use super::area::merge_runs;
use super::finite::FiniteBoard;
use super::heap_grid::new_grid;
use super::lenia::LeniaCells;
use super::tile_map::TileMap;
use super::value::{Value, live_values};
use crate::formats::{WorldRule, live_levels};

/// The extent of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Finite(Size, Edges),
    Growing,
}

impl Shape {
    /// Returns the size, if the edges wrap.
    pub fn torus(self) -> Option<Size> {
        match self {
            Self::Finite(size, Edges::Wrap) => Some(size),
            Self::Finite(..) | Self::Growing => None,
        }
    }
}

/// The cells that a rule runs on.
#[derive(Clone, Debug, PartialEq)]
pub enum Board {
    Finite(FiniteBoard),
    Growing(TileMap),
    /// Lenia's field, whose states are levels from 0 to 255.
    Lenia(LeniaCells),
}

impl Board {
    /// Makes an empty board of a shape that the rule can run on.
    pub(super) fn new(rule: &WorldRule, shape: Shape) -> Result<Self> {
        let planes = planes_for(rule.states());
        Ok(match (rule, shape) {
            (WorldRule::Lenia(rule), _) => {
                let size = shape.torus().context("Lenia runs on a torus; use wrapped edges")?;
                rule.check_fits(size)?;
                Self::Lenia(LeniaCells::new(size, rule.channels())?)
            }
            (WorldRule::Discrete(_), Shape::Finite(size, edges)) => {
                ensure!(
                    rule.allows(edges),
                    "an ant would walk off dead edges; use wrapped or growing ones"
                );
                Self::Finite(FiniteBoard::new(new_grid(size, planes)?, edges))
            }
            (WorldRule::Discrete(_), Shape::Growing) => {
                ensure!(
                    !rule.lights_empty_space(),
                    "{rule} lights up empty space, so it cannot run on a growing board; use wrapped or dead edges"
                );
                Self::Growing(TileMap::new(planes))
            }
        })
    }

    /// Gives a run's state, which may be 0, to those of its cells that are on the board.
    pub(super) fn paint(&mut self, run: Run) -> Result<()> {
        match self {
            Self::Growing(tiles) => tiles.paint(run),
            _ => self.fill(Rectangle::new(run.start, Size::new(run.len, 1)), run.state.into()),
        }
    }

    pub(super) fn set(&mut self, cell: Point, value: Value) -> Result<()> {
        match self {
            Self::Growing(tiles) => tiles.paint(Run { start: cell, len: 1, state: value.state() }),
            _ => self.fill(Rectangle::new(cell, Size::new_equal(1)), value),
        }
    }

    pub(super) fn fill(&mut self, area: Rectangle, value: Value) -> Result<()> {
        match self {
            Self::Finite(board) => board.grid_mut().fill_rect_state(&area, value.state()),
            Self::Growing(tiles) => tiles.fill(area, value.state())?,
            Self::Lenia(cells) => cells.fill(area, value),
        }
        Ok(())
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Finite(board) => Shape::Finite(board.grid().size(), board.edges()),
            Self::Growing(_) => Shape::Growing,
            Self::Lenia(cells) => Shape::Finite(cells.field().size(), Edges::Wrap),
        }
    }

    pub fn field(&self) -> Option<&Field> {
        match self {
            Self::Lenia(cells) => Some(cells.field()),
            Self::Finite(..) | Self::Growing(_) => None,
        }
    }

    /// Returns the middle, which is where saved positions count from.
    pub fn center(&self) -> Point {
        match self.shape() {
            Shape::Finite(size, _) => Point::zero() + size / 2,
            Shape::Growing => Point::zero(),
        }
    }

    pub fn state(&self, point: Point) -> u8 {
        match self {
            Self::Finite(board) => board.grid().state(point),
            Self::Growing(tiles) => tiles.state(point),
            Self::Lenia(cells) => cells.field().level(point),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Finite(board) => size_of_val(board.grid().words()),
            Self::Growing(tiles) => tiles.bytes(),
            Self::Lenia(cells) => size_of_val(cells.field().cells()),
        }
    }

    pub fn population(&self) -> u64 {
        match self {
            Self::Finite(board) => board.grid().population().into(),
            Self::Growing(tiles) => tiles.population(),
            Self::Lenia(cells) => live_levels(cells.field()).count() as u64,
        }
    }

    /// Returns Lenia's mass, or else the population.
    pub fn amount(&self) -> f64 {
        self.field().map_or_else(|| self.population() as f64, Field::mass)
    }

    pub fn live_bounds(&self) -> Option<Rectangle> {
        match self {
            Self::Finite(board) => board.grid().live_bounds(),
            Self::Growing(tiles) => tiles.live_bounds(),
            Self::Lenia(cells) => cells.field().live_bounds(),
        }
    }

    /// Visits the live cells in reading order.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point, u8)) {
        match self {
            Self::Finite(board) => {
                let grid = board.grid();
                grid.live_cells().for_each(|cell| visit(cell, grid.state(cell)));
            }
            Self::Growing(tiles) => tiles.for_each_cell(visit),
            Self::Lenia(cells) => {
                live_levels(cells.field()).for_each(|(cell, level)| visit(cell, level));
            }
        }
    }

    /// Visits them with all that they hold.
    pub fn for_each_value(&self, mut visit: impl FnMut(Point, Value)) {
        match self.field() {
            Some(field) => live_values(field).for_each(|(cell, value)| visit(cell, value)),
            None => self.for_each_cell(|cell, state| visit(cell, state.into())),
        }
    }

    /// Visits them as the longest possible runs.
    pub fn for_each_run<E>(&self, visit: impl FnMut(Run) -> Result<(), E>) -> Result<(), E> {
        merge_runs(|each| self.for_each_cell(each), visit)
    }
}

/// The whole of a finite board, or the live part of a growing one.
impl Dimensions for Board {
    fn bounding_box(&self) -> Rectangle {
        match self {
            Self::Finite(board) => board.grid().bounding_box(),
            Self::Growing(tiles) => tiles.bounding_box(),
            Self::Lenia(cells) => cells.field().bounding_box(),
        }
    }
}

impl CellSource for Board {
    fn read_row(&self, top_left: Point, block: u32, states: &mut [u8]) {
        match self {
            Self::Finite(board) => board.grid().read_row(top_left, block, states),
            Self::Growing(tiles) => tiles.read_row(top_left, block, states),
            Self::Lenia(cells) => cells.field().read_row(top_left, block, states),
        }
    }
}
