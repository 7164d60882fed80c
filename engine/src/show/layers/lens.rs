//! The part of a field of Lenia that the display shows, which need not be whole cells.

use embedded_graphics::prelude::*;

use super::shade;
use crate::grid::layout::Layout;

/// Positions are fixed-point numbers with this many fraction bits.
pub(in crate::show) const FRACTION_BITS: u32 = 16;
const CELL: u32 = 1 << FRACTION_BITS;

#[derive(Clone, Copy, Debug)]
pub(in crate::show) struct Lens {
    /// The place that the top left pixel shows. Whole numbers are the middles of cells.
    pub(in crate::show) origin: Point,
    /// From one pixel to the next.
    pub(in crate::show) step: u32,
    display: Size,
    /// The cells that a creature is taken to be across.
    creature: u32,
}

impl Lens {
    /// Each cell is `pixels` pixels wide, or each pixel is `cells` cells. One of the two is 1.
    pub(in crate::show) fn new(display: Size, pixels: u32, cells: u32, creature: u32) -> Self {
        Self { origin: Point::zero(), step: cells * CELL / pixels, display, creature }
    }

    /// The cells in view.
    pub(in crate::show) fn view(&self) -> Size {
        let cells = |pixels: u32| (u64::from(pixels) * u64::from(self.step)).div_ceil(CELL.into());
        Size::new(cells(self.display.width) as u32, cells(self.display.height) as u32)
    }

    /// From the top left pixel to the middle of the display, the short way round the board.
    fn to_middle(self, board: Size) -> Point {
        let along = |axis: usize| {
            let offset = u64::from(self.display[axis] - 1) * u64::from(self.step) / 2;
            (offset % u64::from(board[axis] << FRACTION_BITS)) as i32
        };
        Point::new(along(0), along(1))
    }

    pub(in crate::show) fn centered_on(mut self, board: Size) -> Self {
        let middle = Point::zero() + (board - Size::new_equal(1)) * (CELL / 2);
        self.move_to(middle - self.to_middle(board), board);
        // Between cells, a view at their own size would only be blurred.
        if self.step == CELL {
            self.origin = self.origin / CELL as i32 * CELL as i32;
        }
        self
    }

    fn move_to(&mut self, origin: Point, board: Size) {
        let wrapped = |axis: usize| origin[axis].rem_euclid((board[axis] << FRACTION_BITS) as i32);
        self.origin = Point::new(wrapped(0), wrapped(1));
    }

    /// The place that a pixel shows along one axis, of a board that is `side` cells along it.
    pub(in crate::show) fn place(&self, axis: usize, pixel: usize, side: usize) -> u32 {
        // No display is so large that this overflows: it has 4096 pixels, of 8 cells, at most.
        let place = self.origin[axis] as u32 + pixel as u32 * self.step;
        let length = (side as u32) << FRACTION_BITS;
        // A Cortex-M0 divides in software.
        let place = if place < length { place } else { place - length };
        if place < length { place } else { place % length }
    }

    /// Moves towards the centre of mass, once a creature there would touch the edge of the view.
    pub(in crate::show) fn follow(&mut self, levels: &[u32], layout: Layout) {
        let board = layout.size();
        let middle = (self.origin + self.to_middle(board)) / CELL as i32;
        let Some(offset) = center_of_mass(levels, layout, middle) else { return };
        let fraction = self.origin + self.to_middle(board) - middle * CELL as i32;
        let view = self.view();
        let along = |axis: usize| {
            if board[axis] <= view[axis] {
                return 0;
            }
            let slack = (view[axis].saturating_sub(self.creature + 2) * (CELL / 2)) as i32;
            let offset = offset[axis] - fraction[axis];
            (offset - offset.clamp(-slack, slack)) / 2
        };
        self.move_to(self.origin + Point::new(along(0), along(1)), board);
    }
}

/// Returns the centre of mass as a fixed-point offset from a cell, the short way round.
fn center_of_mass(levels: &[u32], layout: Layout, from: Point) -> Option<Point> {
    let shortest = |place: usize, from: i32, side: usize| {
        (place as i32 - from + side as i32 / 2).rem_euclid(side as i32) - side as i32 / 2
    };
    let first_offset = shortest(0, from.x, layout.width);
    let last_offset = (layout.width as i32 - 1) / 2;
    let mut mass = 0;
    let mut moments = [0; 2];
    for y in 0..layout.height {
        let mut offset = first_offset;
        let mut row_mass = 0;
        let mut row_moment = 0;
        for &level in &shade::row(levels, layout, y)[..layout.width] {
            row_mass += i32::from(level);
            row_moment += i32::from(level) * offset;
            offset += if offset == last_offset { 1 - layout.width as i32 } else { 1 };
        }
        if row_mass > 0 {
            mass += i64::from(row_mass);
            moments[0] += i64::from(row_moment);
            moments[1] += i64::from(row_mass * shortest(y, from.y, layout.height));
        }
    }
    (mass > 0).then(|| moments.map(|moment| ((moment << FRACTION_BITS) / mass) as i32).into())
}
