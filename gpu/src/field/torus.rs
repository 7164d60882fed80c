//! Where the cells are on a field whose edges wrap.

use std::f32::consts::TAU;

use embedded_graphics::prelude::*;

use super::Field;

/// Some neighbouring rows or columns, which may wrap round the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) len: usize,
}

impl Span {
    /// Returns the shortest span that has all the live lines, by leaving out the longest gap.
    pub(crate) fn around(is_live: &[bool]) -> Self {
        let side = is_live.len();
        let Some(last) = is_live.iter().rposition(|&is_live| is_live) else {
            return Self::default();
        };
        let mut previous = last;
        let mut shortest = Self { start: 0, len: usize::MAX };
        for start in (0..side).filter(|&line| is_live[line]) {
            let len = if previous < start { previous + side } else { previous } - start + 1;
            if len < shortest.len {
                shortest = Self { start, len };
            }
            previous = start;
        }
        shortest
    }

    /// Returns the lines before the edge, and those after it.
    pub(crate) fn pieces(self, side: usize) -> [std::ops::Range<usize>; 2] {
        let end = self.start + self.len;
        [self.start..end.min(side), 0..end.saturating_sub(side)]
    }
}

impl Field {
    /// Cells that are no higher than this are not part of a creature's body.
    pub const FAINT: f32 = 0.1;

    /// Returns the centre of mass, for a creature that may lie across an edge. Cell 0 is at 0.0.
    pub fn center(&self) -> Option<[f32; 2]> {
        let [columns, rows] = self.profiles(|sum, value| sum + value);
        Some([center_of(&columns)?, center_of(&rows)?])
    }

    /// Returns the size of the smallest box, which may wrap, round the cells that are above a value.
    pub fn extent(&self, faintest: f32) -> Size {
        let highest = self.profiles(|a, b| if a > b { a } else { b });
        let live_len = |lines: Vec<f32>| {
            Span::around(&Vec::from_iter(lines.iter().map(|&value| value > faintest))).len as u32
        };
        highest.map(live_len).into()
    }

    /// Folds each column, and each row.
    fn profiles(&self, fold: impl Fn(f32, f32) -> f32) -> [Vec<f32>; 2] {
        let mut columns = vec![0.0; self.size.width as usize];
        let mut rows = vec![0.0; self.size.height as usize];
        for (y, row) in self.numbered_rows() {
            columns.iter_mut().zip(row).for_each(|(column, &value)| *column = fold(*column, value));
            rows[y] = row.iter().copied().fold(rows[y], &fold);
        }
        [columns, rows]
    }

    /// Returns the shortest way from one place to another, round the edges or not.
    pub fn offset_between(&self, from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| shortest(to[axis] - from[axis], self.size[axis] as f32))
    }

    /// Returns how far the centre of mass is from the middle, to the nearest cell.
    pub fn offset_from_middle(&self) -> Point {
        let offset = |[x, y]: [f32; 2]| {
            Point::new(x.round() as i32, y.round() as i32) - self.bounding_box().center()
        };
        self.center().map_or(Point::zero(), offset)
    }

    /// Returns a copy in which the cell at `offset` has come to the top left, and the rest have gone round
    /// with it.
    #[must_use]
    pub fn rolled(&self, offset: Point) -> Self {
        let mut rolled = self.clone();
        if self.cells.is_empty() {
            return rolled;
        }
        let width = self.size.width as usize;
        let [x, y] = [0, 1].map(|axis| offset[axis].rem_euclid(self.size[axis] as i32) as usize);
        rolled.cells.chunks_mut(self.area()).for_each(|channel| channel.rotate_left(y * width));
        rolled.cells.chunks_mut(width).for_each(|row| row.rotate_left(x));
        rolled
    }

    /// Returns a copy with its centre of mass in the middle.
    #[must_use]
    pub fn centered(&self) -> Self {
        self.rolled(self.offset_from_middle())
    }
}

/// Returns the centre of some masses round a circle.
fn center_of(masses: &[f32]) -> Option<f32> {
    let side = masses.len() as f32;
    let weighted = |by: &dyn Fn(f32) -> f32| -> f32 {
        masses.iter().enumerate().map(|(at, mass)| mass * by(at as f32)).sum()
    };
    let total = Some(weighted(&|_| 1.0)).filter(|&total| total > 0.0)?;
    // The mean angle is close, and tells where to cut the circle for the exact mean.
    let sine = weighted(&|at| (TAU * at / side).sin());
    let cosine = weighted(&|at| (TAU * at / side).cos());
    let rough = sine.atan2(cosine) / TAU * side;
    Some((rough + weighted(&|at| shortest(at - rough, side)) / total).rem_euclid(side))
}

fn shortest(offset: f32, side: f32) -> f32 {
    (offset + side / 2.0).rem_euclid(side) - side / 2.0
}
