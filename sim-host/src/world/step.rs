//! Advancing a world, by handing each family and kind of board to the engine.

use anyhow::{Result, bail};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::grid::planes_for;
use lifelet::pattern::MAX_COORDINATE;
use lifelet::{Edges, GenerationsRule, LineCursor, LineRule, TurmiteRule};

use super::board::Cells;
use super::heap_grid::new_grid;
use super::{World, finite, plane};
use crate::files::WorldRule;

/// Rows of a growing line that are worked out at a time.
const LINE_BATCH: u32 = 256;
const WRONG_BOARD: &str = "the board is not of the kind that the rule runs on";

impl World {
    /// If a limit is reached, the world stops at the last generation that fitted.
    pub fn step(&mut self, generations: u64) -> Result<()> {
        match self.rule {
            WorldRule::Lenia(_) if generations == 0 => Ok(()),
            WorldRule::Lenia(ref rule) => {
                let Cells::Lenia(cells) = &mut self.board.0 else { bail!(WRONG_BOARD) };
                cells.step(rule, generations)?;
                self.generation = self.generation.saturating_add(generations);
                Ok(())
            }
            WorldRule::Life(rule) => {
                self.step_neighbourhood(&GenerationsRule::new(rule, 2)?, generations)
            }
            WorldRule::Generations(rule) => self.step_neighbourhood(&rule, generations),
            WorldRule::Line(rule) => {
                self.in_batches(generations, |world, rows| world.step_line(&rule, rows))
            }
            WorldRule::Turmite(rule) => {
                self.in_batches(generations, |world, steps| world.step_ants(&rule, steps))
            }
        }
    }

    /// `step` takes as many of the steps offered as it likes, and returns how many.
    fn in_batches(
        &mut self,
        mut left: u64,
        mut step: impl FnMut(&mut Self, u32) -> Result<u32>,
    ) -> Result<()> {
        while left > 0 {
            let done = u64::from(step(self, left.try_into().unwrap_or(u32::MAX))?);
            (left, self.generation) = (left - done, self.generation.saturating_add(done));
        }
        Ok(())
    }

    fn step_neighbourhood(&mut self, rule: &GenerationsRule, generations: u64) -> Result<()> {
        match &mut self.board.0 {
            Cells::Lenia(_) => bail!(WRONG_BOARD),
            Cells::Growing(plane) => plane.step(rule, generations, &mut self.generation)?,
            Cells::Finite(grid, edges) => {
                finite::step(grid, *edges, rule, generations)?;
                self.generation = self.generation.saturating_add(generations);
            }
        }
        Ok(())
    }

    fn step_line(&mut self, rule: &LineRule, rows: u32) -> Result<u32> {
        let plane = match &mut self.board.0 {
            Cells::Lenia(_) => bail!(WRONG_BOARD),
            Cells::Growing(plane) => plane,
            Cells::Finite(grid, edges) => {
                let mut line = LineCursor::from_row(self.newest_row as usize).with_edges(*edges);
                line.step(grid, rule, rows)?;
                self.newest_row = line.newest_row() as i32;
                return Ok(rows);
            }
        };
        let rows = rows.min(LINE_BATCH);
        plane::check_point(Point::new(0, self.newest_row.saturating_add_unsigned(rows)))?;
        let mut cells = Vec::new();
        let whole_row = Rectangle::new(
            Point::new(-MAX_COORDINATE - 100, self.newest_row),
            Size::new(u32::MAX, 1),
        );
        plane.for_each_cell_in(&whole_row, |cell, state| cells.push((cell.x, state)));
        cells.sort_unstable();

        // Cells too far apart to meet are stepped apart, so that gaps cost nothing.
        for group in cells.chunk_by(|a, b| b.0.abs_diff(a.0) <= 2 * rows + 2) {
            let left = group[0].0 - rows as i32;
            let size = Size::new(group[group.len() - 1].0.abs_diff(left) + rows + 1, rows + 1);
            let mut grid = new_grid(size, planes_for(rule.colors()))?;
            group.iter().for_each(|&(x, state)| grid.set_state(Point::new(x - left, 0), state));
            LineCursor::new().with_edges(Edges::Dead).step(&mut grid, rule, rows)?;
            self.board.paste(&grid, Point::new(left, self.newest_row))?;
        }
        self.newest_row += rows as i32;
        Ok(rows)
    }

    fn step_ants(&mut self, rule: &TurmiteRule, steps: u32) -> Result<u32> {
        let taken = self.move_ants(rule, steps);
        self.ants.retain(|ant| ant.state != TurmiteRule::DEAD);
        taken
    }

    fn move_ants(&mut self, rule: &TurmiteRule, steps: u32) -> Result<u32> {
        let plane = match &mut self.board.0 {
            Cells::Lenia(_) => bail!(WRONG_BOARD),
            Cells::Growing(plane) => plane,
            Cells::Finite(grid, _) => {
                return Ok(grid.step_ants(&mut self.ants, rule, steps).map(|()| steps)?);
            }
        };
        match &mut self.ants[..] {
            [] => Ok(steps),
            [ant] => plane.walk(ant, rule, steps),
            ants => {
                ants.iter_mut().try_for_each(|ant| plane.walk(ant, rule, 1).map(drop)).map(|()| 1)
            }
        }
    }
}
