//! Cells that hold whole-number states, on a board with edges or without.

use anyhow::Result;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::pattern::Run;

use super::board::{Board, Shape, merge_runs};
use super::finite::FiniteBoard;
use super::heap_grid::{HeapGrid, new_grid};
use super::tile_map::TileMap;

#[derive(Clone, Debug, PartialEq)]
pub enum Cells {
    Finite(FiniteBoard),
    Growing(TileMap),
}

impl Cells {
    pub fn new(shape: Shape, planes: usize) -> Result<Self> {
        Ok(match shape {
            Shape::Finite(size, edges) => {
                Self::Finite(FiniteBoard::new(new_grid(size, planes)?, edges))
            }
            Shape::Growing => Self::Growing(TileMap::new(planes)),
        })
    }

    pub fn board(&self) -> Board<'_> {
        match self {
            Self::Finite(board) => Board::Finite(board.grid(), board.edges()),
            Self::Growing(tiles) => Board::Growing(tiles),
        }
    }

    /// Gives a run's state, which may be 0, to those of its cells that are on the board.
    pub fn paint(&mut self, run: Run) -> Result<()> {
        match self {
            Self::Finite(_) => self.fill(area_of(run), run.state),
            Self::Growing(tiles) => tiles.paint(run),
        }
    }

    pub fn fill(&mut self, area: Rectangle, state: u8) -> Result<()> {
        match self {
            Self::Finite(board) => board.grid_mut().fill_rect_state(&area, state),
            Self::Growing(tiles) => tiles.fill(area, state)?,
        }
        Ok(())
    }
}

pub fn area_of(run: Run) -> Rectangle {
    Rectangle::new(run.start, Size::new(run.len, 1))
}

impl TileMap {
    /// Adds the live cells of a grid.
    pub fn paste(&mut self, grid: &HeapGrid, top_left: Point) -> Result<()> {
        let cells = |visit: &mut dyn FnMut(Point, u8)| {
            grid.live_cells().for_each(|cell| visit(cell + top_left, grid.state(cell)));
        };
        merge_runs(cells, |run| self.paint(run))
    }
}
