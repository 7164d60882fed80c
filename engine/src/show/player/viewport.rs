//! The part of a board that the display shows, and following the action with it.

use embedded_graphics::prelude::*;

use super::shade::Shade;
use crate::grid::{GridBase, Storage};

/// Cells older than this are scenery, not action.
const ACTIVE_FRAMES: u8 = 2;
/// The pull of a cell that is in view. It falls to an eighth with each half view further out.
const FULL_WEIGHT: i32 = 1024;
// Within these, the sum of the pulls fits an `i32`.
const MAX_OFFSET: i32 = 1023;
const MAX_TOTAL_WEIGHT: i32 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(in crate::show) struct Viewport {
    /// The cell at the top left. It is negative where the board is smaller than the display.
    pub(in crate::show) origin: Point,
    /// In cells.
    pub(in crate::show) size: Size,
    pub(in crate::show) cell_size: u32,
    /// Frames since it last moved.
    rested: u8,
}

impl Viewport {
    pub(super) const NONE: Self =
        Self { origin: Point::zero(), size: Size::zero(), cell_size: 1, rested: 0 };

    pub(super) fn centered(board: Size, size: Size, cell_size: u32) -> Self {
        Self { origin: Point::zero() + board / 2 - size / 2, size, cell_size, rested: 0 }
    }

    /// Heads for the young cells, of which near ones pull much harder than far ones. With no shades
    /// every live cell counts.
    pub(super) fn follow_cells<S: Storage>(
        &mut self,
        grid: &GridBase<S>,
        shades: &[u8],
        wraps: bool,
    ) {
        let board = grid.size();
        let half_view = (self.size.width.min(self.size.height) as i32 / 2).max(1);
        let mut pull = Point::zero();
        let mut total = 0;
        for cell in grid.live_cells() {
            let shade = shades.get(cell.y as usize * board.width as usize + cell.x as usize);
            let age = shade.and_then(|&shade| Shade(shade).age());
            if age.is_some_and(|age| age > ACTIVE_FRAMES) {
                continue;
            }
            let offset = self
                .offset_to(cell, board, wraps)
                .component_max(Point::new_equal(-MAX_OFFSET))
                .component_min(Point::new_equal(MAX_OFFSET));
            let distance = offset.x.abs().max(offset.y.abs());
            let halvings = 3 * ((distance - 1).max(0) / half_view);
            let weight = FULL_WEIGHT >> halvings.min(FULL_WEIGHT.ilog2() as i32);
            pull += offset * weight;
            total += weight;
            if total >= MAX_TOTAL_WEIGHT {
                break;
            }
        }
        if total > 0 {
            self.head_for(pull / total, board, wraps);
        }
    }

    /// Keeps one point in view, however fast it moves.
    pub(super) fn follow_point(&mut self, point: Point, board: Size) {
        let offset = self.offset_to(point, board, true);
        let beyond =
            |offset: i32, side: u32| offset - offset.clamp(-(side as i32 / 3), side as i32 / 3);
        self.shift(
            Point::new(beyond(offset.x, self.size.width), beyond(offset.y, self.size.height)),
            board,
            true,
        );
    }

    /// From the middle of the view, the short way round.
    fn offset_to(&self, cell: Point, board: Size, wraps: bool) -> Point {
        let offset = cell - (self.origin + self.size / 2);
        let shortest = |offset: i32, side: i32| {
            if wraps { (offset + side / 2).rem_euclid(side) - side / 2 } else { offset }
        };
        Point::new(shortest(offset.x, board.width as i32), shortest(offset.y, board.height as i32))
    }

    /// One cell at a time, and with rests while the target is in sight, so that the eye can keep up.
    fn head_for(&mut self, offset: Point, board: Size, wraps: bool) {
        let step = |offset: i32, side: u32| {
            if offset.unsigned_abs() > side / 6 { offset.signum() } else { 0 }
        };
        let in_sight = offset.x.unsigned_abs() <= self.size.width / 2
            && offset.y.unsigned_abs() <= self.size.height / 2;
        self.rested = self.rested.saturating_add(1);
        if self.rested >= 3 || !in_sight {
            self.shift(
                Point::new(step(offset.x, self.size.width), step(offset.y, self.size.height)),
                board,
                wraps,
            );
            self.rested = 0;
        }
    }

    fn shift(&mut self, by: Point, board: Size, wraps: bool) {
        let along = |origin: i32, by: i32, board: u32, view: u32| {
            if board <= view {
                origin
            } else if wraps {
                (origin + by).rem_euclid(board as i32)
            } else {
                (origin + by).clamp(0, (board - view) as i32)
            }
        };
        self.origin.x = along(self.origin.x, by.x, board.width, self.size.width);
        self.origin.y = along(self.origin.y, by.y, board.height, self.size.height);
    }
}
