//! Reading cells.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::layout::{LEFTMOST, WORD_BITS};
use super::{GridBase, Storage};

impl<S: Storage> GridBase<S> {
    /// Returns whether a cell is alive, which with several planes means any state but 0.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        self.state(point) != 0
    }

    /// Returns the state of a cell.
    #[inline]
    pub fn state(&self, point: Point) -> u8 {
        self.layout().locate(point).map_or(0, |(x, y)| self.state_at(x, y))
    }

    /// Returns the number of live cells.
    pub fn population(&self) -> u32 {
        match self.planes() {
            1 => self.words().iter().map(|word| word.count_ones()).sum(),
            _ => (0..self.layout().plane_len()).map(|at| self.live_word(at).count_ones()).sum(),
        }
    }

    /// Returns whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    /// Returns the bounding box of the live cells, or `None` if there are none.
    ///
    /// The name keeps it apart from embedded-graphics' `bounding_box`, which is the whole grid.
    pub fn live_bounds(&self) -> Option<Rectangle> {
        let layout = self.layout();
        let mut top_left = Point::new_equal(i32::MAX);
        let mut bottom_right = Point::new_equal(-1);
        for plane in self.words().chunks_exact(layout.plane_len()) {
            for (y, row) in (0..).zip(plane.chunks_exact(layout.stride())) {
                let Some(first) = row.iter().position(|&word| word != 0) else { continue };
                let last = row.iter().rposition(|&word| word != 0).unwrap_or(first);
                let left = (first * WORD_BITS) as u32 + row[first].leading_zeros();
                let right = (last * WORD_BITS) as u32 + 31 - row[last].trailing_zeros();
                top_left = top_left.component_min(Point::new(left as i32, y));
                bottom_right = bottom_right.component_max(Point::new(right as i32, y));
            }
        }
        (bottom_right.x >= 0).then(|| Rectangle::with_corners(top_left, bottom_right))
    }

    /// Lists the live cells, row by row from the top left.
    ///
    /// ```
    /// use lifelet::prelude::*;
    ///
    /// let mut grid = Grid::<40, 4>::new();
    /// grid.place(&rle!("bo$o!"), Point::new(32, 2));
    /// assert!(grid.live_cells().eq([Point::new(33, 2), Point::new(32, 3)]));
    /// ```
    pub fn live_cells(&self) -> impl Iterator<Item = Point> {
        let layout = self.layout();
        (0..layout.height).flat_map(move |y| {
            (0..layout.stride()).flat_map(move |word| {
                let mut rest = self.live_word(layout.row_start(0, y) + word);
                core::iter::from_fn(move || {
                    let bit = rest.leading_zeros();
                    rest ^= LEFTMOST.checked_shr(bit)?;
                    Some(Point::new((word * WORD_BITS) as i32 + bit as i32, y as i32))
                })
            })
        })
    }

    #[inline(always)]
    pub(crate) fn state_at(&self, x: usize, y: usize) -> u8 {
        let layout = self.layout();
        let mut state = 0;
        for plane in 0..layout.planes {
            let word = self.words()[layout.row_start(plane, y) + x / WORD_BITS];
            state |= ((word << (x % WORD_BITS) >> 31) as u8) << plane;
        }
        state
    }

    /// The live cells of the word at an index into a plane.
    #[inline(always)]
    pub(crate) fn live_word(&self, index: usize) -> u32 {
        let layout = self.layout();
        (0..layout.planes)
            .fold(0, |live, plane| live | self.words()[plane * layout.plane_len() + index])
    }
}
