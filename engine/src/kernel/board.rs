//! How the cells of two-state and Generations boards reach a circuit and come back.

use super::aging::Aging;
use super::word::Word;
use crate::grid::layout::{Layout, band_for, scratch_len};

pub(super) trait Board {
    fn layout(&self) -> Layout;

    /// Copies out the cells of a row that count as neighbours.
    fn read_row(&self, y: usize, to: &mut [u32]);

    /// Where the circuit writes its answers for a band.
    fn next_rows(&mut self, top: usize, rows: usize) -> &mut [u32];

    /// Applies those answers.
    fn commit(&mut self, top: usize, rows: usize);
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
    fn read_row(&self, y: usize, to: &mut [u32]) {
        copy_row(&self.cells[self.layout.row_start(0, y)..][..to.len()], to);
    }

    #[inline(always)]
    fn next_rows(&mut self, top: usize, rows: usize) -> &mut [u32] {
        &mut self.cells[self.layout.row_start(0, top)..][..rows * self.layout.stride()]
    }

    #[inline(always)]
    fn commit(&mut self, _top: usize, _rows: usize) {}
}

/// Several planes, to which a band's answers are applied afterwards.
pub(super) struct ManyStates<'a> {
    layout: Layout,
    planes: Aging<'a>,
    answers: &'a mut [u32],
}

impl<'a> ManyStates<'a> {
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
        (Self { layout, planes: Aging::new(layout, cells, states), answers }, scratch)
    }
}

impl Board for ManyStates<'_> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn read_row(&self, y: usize, to: &mut [u32]) {
        self.planes.read_alive(self.layout.row_start(0, y), to);
    }

    #[inline(always)]
    fn next_rows(&mut self, _top: usize, rows: usize) -> &mut [u32] {
        &mut self.answers[..rows * self.layout.stride()]
    }

    #[inline(always)]
    fn commit(&mut self, top: usize, rows: usize) {
        let answers = &self.answers[..rows * self.layout.stride()];
        self.planes.commit::<u32>(self.layout.row_start(0, top), answers);
    }
}

/// `memcpy` takes longer to start than a row takes to copy.
#[inline(always)]
pub(super) fn copy_row(from: &[u32], to: &mut [u32]) {
    for column in 0..to.len() {
        u32::load(&from[column..]).store(&mut to[column..]);
    }
}
