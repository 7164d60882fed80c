//! Stepping a board in place with plain words, a band of rows at a time.
//!
//! Each band is copied into a window, between the rows above and below it and with the cells
//! beyond the side edges filled in. The circuit then runs down each column of words with no special
//! cases and its running sums in registers, and writes straight back to the board.

use core::hint::black_box;

use super::board::{Board, copy_row};
use super::circuit::{Block, Gates, Row};
use super::word::Word;
use crate::grid::Edges;
use crate::grid::layout::{LEFTMOST, Layout, band_for};

#[inline(always)]
pub(super) fn step(
    gates: &impl Gates<u32>,
    board: &mut impl Board,
    scratch: &mut [u32],
    edges: Edges,
) {
    let layout = board.layout();
    let band = band_for(layout.stride(), scratch.len());
    let (beyond_bottom, words) = scratch.split_at_mut(layout.stride());
    let wrap_mask = if edges == Edges::Wrap { u32::MAX } else { 0 };
    let mut window = Window { words, layout, wrap_mask };

    // The first row is overwritten long before the last one needs it.
    board.read_row(0, beyond_bottom);
    board.read_row(layout.height - 1, window.row_mut(0));
    copy_row(beyond_bottom, window.row_mut(1));
    if edges != Edges::Wrap {
        beyond_bottom.fill(0);
        window.row_mut(0).fill(0);
    }
    window.fill_sides(0);
    window.fill_sides(1);

    let mut top = 0;
    while top < layout.height {
        // The first test lets a fixed grid know its band's height at compile time.
        let rows =
            if layout.height.is_multiple_of(band) { band } else { band.min(layout.height - top) };
        for row in 1..rows {
            board.read_row(top + row, window.row_mut(row + 1));
            window.fill_sides(row + 1);
        }
        if top + rows < layout.height {
            board.read_row(top + rows, window.row_mut(rows + 1));
        } else {
            copy_row(beyond_bottom, window.row_mut(rows + 1));
        }
        window.fill_sides(rows + 1);

        let next = board.next_rows(top, rows);
        for column in 0..layout.stride() {
            window.sweep(gates, column, rows, next);
        }
        layout.clear_padding(next);
        board.commit(top, rows);
        window.keep_last_two(rows);
        top += rows;
    }
}

/// Rows with one word between each pair. Its top bit is the cell east of the row before, and its
/// bottom bit the cell west of the row after.
struct Window<'a> {
    words: &'a mut [u32],
    layout: Layout,
    wrap_mask: u32,
}

impl Window<'_> {
    #[inline(always)]
    fn pitch(&self) -> usize {
        self.layout.stride() + 1
    }

    #[inline(always)]
    fn row_mut(&mut self, row: usize) -> &mut [u32] {
        let start = row * self.pitch() + 1;
        &mut self.words[start..][..self.layout.stride()]
    }

    /// Fills in the cells beyond a row's ends. Rows must be filled from the top down.
    #[inline(always)]
    fn fill_sides(&mut self, row: usize) {
        let start = row * self.pitch();
        let stride = self.layout.stride();
        let words = &mut self.words[start..][..stride + 2];
        let padding = self.layout.padding();
        let first_cell = words[1] & (self.wrap_mask & LEFTMOST);
        let last_cell = words[stride] >> padding & (self.wrap_mask & 1);
        if padding == 0 {
            words[0] = words[0] & LEFTMOST | last_cell;
            words[stride + 1] = first_cell;
        } else {
            words[0] = last_cell;
            words[stride] |= first_cell >> (32 - padding);
        }
    }

    /// Moves the band's last row and the one below it to the top, for the next band.
    #[inline(always)]
    fn keep_last_two(&mut self, rows: usize) {
        let pitch = self.pitch();
        for row in 0..2 {
            let (upper, lower) = self.words.split_at_mut((rows + row) * pitch);
            copy_row(lower, &mut upper[row * pitch..][..pitch]);
        }
        self.words[2 * pitch] = self.words[(rows + 2) * pitch];
    }

    /// Steps one column of the band, two rows at a time. Below an odd band the window has a stale
    /// row, whose answer is dropped.
    #[inline(always)]
    fn sweep<G: Gates<u32>>(&self, gates: &G, column: usize, rows: usize, next: &mut [u32]) {
        let pitch = self.pitch();
        let stride = self.layout.stride();
        // Left to itself, LLVM aims a pointer at the middle of an unrolled column. A Cortex-M0 has
        // no negative offsets, and would pay two instructions for each load above it.
        let column = if G::UNROLL { black_box(column).min(stride - 1) } else { column };
        let words = &self.words[column..];
        let next = &mut next[column..];
        let mut recent = [Row::load(words), Row::load(&words[pitch..])];
        let mut y = 0;
        macro_rules! step_two_rows {
            () => {
                let lower = &words[(y + 2) * pitch..][..pitch + 3];
                let fresh = [Row::load(lower), Row::load(&lower[pitch..])];
                let [first, second] = Block::pair(&recent[0], &recent[1], &fresh[0], &fresh[1]);
                gates.next(&first).store(&mut next[y * stride..]);
                if y + 1 < rows {
                    gates.next(&second).store(&mut next[(y + 1) * stride..]);
                }
                recent = fresh;
                y += 2;
            };
        }
        if G::UNROLL {
            while y + 8 <= rows {
                unrolled!(_pair in [0, 1, 2, 3] { step_two_rows!(); });
            }
        }
        while y < rows {
            step_two_rows!();
        }
    }
}
