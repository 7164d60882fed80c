//! How the cells of two-state and Generations boards reach a circuit and come back.

use super::row::{columns, copy_row};
use super::word::Word;
use crate::grid::layout::{Layout, band_for, scratch_len};

pub(super) trait Board {
    fn layout(&self) -> Layout;

    /// Copies out the cells of a row that count as neighbours.
    fn read_row<W: Word>(&self, y: usize, to: &mut [u32]);

    /// The same for several rows, if they are stored just so.
    #[inline(always)]
    fn plain_rows(&self, _top: usize, _rows: usize) -> Option<&[u32]> {
        None
    }

    /// Where the circuit writes its answers for a band.
    fn next_rows(&mut self, top: usize, rows: usize) -> &mut [u32];

    /// Applies those answers.
    fn commit<W: Word>(&mut self, top: usize, rows: usize);
}

/// One plane, which the circuit overwrites directly.
pub(super) struct TwoState<'a> {
    pub(super) layout: Layout,
    pub(super) cells: &'a mut [u32],
}

impl Board for TwoState<'_> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn read_row<W: Word>(&self, y: usize, to: &mut [u32]) {
        copy_row::<W>(&self.cells[self.layout.row_start(0, y)..][..to.len()], to);
    }

    #[inline(always)]
    fn plain_rows(&self, top: usize, rows: usize) -> Option<&[u32]> {
        Some(&self.cells[self.layout.row_start(0, top)..][..rows * self.layout.stride()])
    }

    #[inline(always)]
    fn next_rows(&mut self, top: usize, rows: usize) -> &mut [u32] {
        &mut self.cells[self.layout.row_start(0, top)..][..rows * self.layout.stride()]
    }

    #[inline(always)]
    fn commit<W: Word>(&mut self, _top: usize, _rows: usize) {}
}

/// Planes that hold each cell's state in binary, for Generations.
pub(super) struct Aging<'a> {
    layout: Layout,
    cells: &'a mut [u32],
    answers: &'a mut [u32],
    oldest: u8,
}

impl<'a> Aging<'a> {
    /// Takes room for half a band of answers from the scratch, and returns the rest.
    #[inline(always)]
    pub(super) fn new(
        layout: Layout,
        cells: &'a mut [u32],
        scratch: &'a mut [u32],
        states: u16,
    ) -> (Self, &'a mut [u32]) {
        let band = band_for(layout.stride(), scratch.len()) / 2;
        let (scratch, answers) = scratch.split_at_mut(scratch_len(layout.stride(), band));
        (Self { layout, cells, answers, oldest: (states - 1) as u8 }, scratch)
    }

    #[inline(always)]
    fn plane<W: Word>(&self, plane: usize, index: usize) -> W {
        W::load(&self.cells[plane * self.layout.plane_len() + index..])
    }

    /// The cells of state 2 or more.
    #[inline(always)]
    fn dying<W: Word>(&self, index: usize) -> W {
        let mut dying = W::splat(0);
        for plane in 1..self.layout.planes {
            dying = dying | self.plane(plane, index);
        }
        dying
    }

    /// Every change is one step up: a birth, a failure to survive, or ageing. The oldest go to 0.
    #[inline(always)]
    fn age<W: Word>(&mut self, index: usize, answer: W) {
        let mut oldest = W::splat(u32::MAX);
        for plane in 0..self.layout.planes {
            let bit = self.plane(plane, index);
            oldest = if self.oldest >> plane & 1 == 1 { oldest & bit } else { oldest | bit };
        }
        let mut carry = self.dying::<W>(index) | (self.plane::<W>(0, index) ^ answer);
        let kept = !(carry & oldest);
        for plane in 0..self.layout.planes {
            let bit = self.plane::<W>(plane, index);
            ((bit ^ carry) & kept)
                .store(&mut self.cells[plane * self.layout.plane_len() + index..]);
            carry = carry & bit;
        }
    }
}

impl Board for Aging<'_> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn read_row<W: Word>(&self, y: usize, to: &mut [u32]) {
        for column in columns::<W>(to.len()) {
            let index = self.layout.row_start(0, y) + column;
            (self.plane::<W>(0, index) & !self.dying::<W>(index)).store(&mut to[column..]);
        }
    }

    #[inline(always)]
    fn next_rows(&mut self, _top: usize, rows: usize) -> &mut [u32] {
        &mut self.answers[..rows * self.layout.stride()]
    }

    #[inline(always)]
    fn commit<W: Word>(&mut self, top: usize, rows: usize) {
        let start = self.layout.row_start(0, top);
        let len = rows * self.layout.stride();
        for word in 0..len / W::LANES {
            self.age(start + word * W::LANES, W::load(&self.answers[word * W::LANES..]));
        }
        for index in len - len % W::LANES..len {
            self.age(start + index, self.answers[index]);
        }
    }
}
