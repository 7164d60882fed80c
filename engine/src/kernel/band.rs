//! Stepping a board in place, a band of rows at a time.
//!
//! Each band is copied into a window, between the rows above and below it and with the cells
//! beyond the side edges filled in. The circuit then runs down each column of words with no special
//! cases and its running sums in registers, and writes straight back to the board.

use core::hint::black_box;

use super::board::Board;
use super::circuit::{Block, Gates, Row};
use super::row::{columns, copy_row};
use super::word::Word;
use crate::grid::Edges;
use crate::grid::layout::{LEFTMOST, Layout, band_for};

/// The board must be at least `W::LANES` words wide.
#[inline(always)]
pub(super) fn step<W: Word>(
    gates: &impl Gates<W>,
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
    board.read_row::<W>(0, beyond_bottom);
    board.read_row::<W>(layout.height - 1, window.row_mut(0));
    copy_row::<W>(beyond_bottom, window.row_mut(1));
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
        if W::LANES > 1
            && let Some(cells) = board.plain_rows(top + 1, rows - 1)
        {
            window.fill_from::<W>(2, cells);
        } else {
            for row in 1..rows {
                board.read_row::<W>(top + row, window.row_mut(row + 1));
                window.fill_sides(row + 1);
            }
        }
        if top + rows < layout.height {
            board.read_row::<W>(top + rows, window.row_mut(rows + 1));
        } else {
            copy_row::<W>(beyond_bottom, window.row_mut(rows + 1));
        }
        window.fill_sides(rows + 1);

        let next = board.next_rows(top, rows);
        for column in columns::<W>(layout.stride()) {
            if W::LANES > 1 && rows.is_multiple_of(2) {
                window.sweep_pairs(gates, column, next);
            } else {
                window.sweep(gates, column, rows, next);
            }
        }
        layout.clear_padding(next);
        board.commit::<W>(top, rows);
        window.keep_last_two::<W>(rows);
        top += rows;
    }
}

/// Fills in the cells beyond a row's ends, given its first and last word.
#[inline(always)]
fn set_sides(with_sides: &mut [u32], [first, last]: [u32; 2], padding: usize, wrap_mask: u32) {
    let first_cell = first & (wrap_mask & LEFTMOST);
    let last_cell = last >> padding & (wrap_mask & 1);
    let after = with_sides.len() - 1;
    if padding == 0 {
        with_sides[0] = with_sides[0] & LEFTMOST | last_cell;
        with_sides[after] = first_cell;
    } else {
        with_sides[0] = last_cell;
        with_sides[after - 1] = last | first_cell >> (32 - padding);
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

    /// Rows must be filled from the top down.
    #[inline(always)]
    fn fill_sides(&mut self, row: usize) {
        let start = row * self.pitch();
        let stride = self.layout.stride();
        let words = &mut self.words[start..][..stride + 2];
        let ends = [words[1], words[stride]];
        set_sides(words, ends, self.layout.padding(), self.wrap_mask);
    }

    /// Copies whole rows in, from row `top` on. Their sides come from the source, since reading a
    /// word back straight after a wide store stalls.
    #[inline(always)]
    fn fill_from<W: Word>(&mut self, top: usize, cells: &[u32]) {
        let pitch = self.pitch();
        let stride = self.layout.stride();
        let padding = self.layout.padding();
        let mut words = &mut self.words[top * pitch..];
        for row in cells.chunks_exact(stride) {
            let with_sides = &mut words[..stride + 2];
            copy_row::<W>(row, &mut with_sides[1..][..stride]);
            set_sides(with_sides, [row[0], row[stride - 1]], padding, self.wrap_mask);
            words = &mut words[pitch..];
        }
    }

    /// Moves the band's last row and the one below it to the top, for the next band.
    #[inline(always)]
    fn keep_last_two<W: Word>(&mut self, rows: usize) {
        let pitch = self.pitch();
        for row in 0..2 {
            let (upper, lower) = self.words.split_at_mut((rows + row) * pitch);
            copy_row::<W>(lower, &mut upper[row * pitch..][..pitch]);
        }
        self.words[2 * pitch] = self.words[(rows + 2) * pitch];
    }

    /// Steps one column of the band, two rows at a time. Below an odd band the window has a stale
    /// row, whose answer is dropped.
    #[inline(always)]
    fn sweep<W: Word, G: Gates<W>>(&self, gates: &G, column: usize, rows: usize, next: &mut [u32]) {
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
                let lower = &words[(y + 2) * pitch..][..pitch + W::LANES + 2];
                let fresh = [Row::<W>::load(lower), Row::load(&lower[pitch..])];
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

    /// The same for an even band whose size is known only at run time. Every slice in the loop has
    /// a fixed length, so the bounds checks move out of it.
    #[inline(always)]
    fn sweep_pairs<W: Word>(&self, gates: &impl Gates<W>, column: usize, mut next: &mut [u32]) {
        let pitch = self.pitch();
        let stride = self.layout.stride();
        macro_rules! two_rows {
            ($words:expr) => {
                [Row::<W>::load(&$words[column..]), Row::load(&$words[pitch + column..])]
            };
        }
        let mut words = &self.words[2 * pitch..];
        let mut recent = two_rows!(self.words);
        while let Some(answers) = next.split_off_mut(..2 * stride) {
            let fresh = two_rows!(words[..2 * pitch + 1]);
            let [first, second] = Block::pair(&recent[0], &recent[1], &fresh[0], &fresh[1]);
            gates.next(&first).store(&mut answers[column..]);
            gates.next(&second).store(&mut answers[stride + column..]);
            recent = fresh;
            words = &words[2 * pitch..];
        }
    }
}
