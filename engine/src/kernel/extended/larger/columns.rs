//! Counting in a square, with a 16-bit lane for each cell.
//!
//! Each column's live cells are kept count of. Going one cell right adds a column and drops another.
//! One multiplication sums four such changes at once, since each lane is added to all that follow it:
//!
//! ```text
//! changes   +2  -1   0  +3
//! × ONES    +2  +1  +1  +4
//! ```

use core::array::from_fn;

use bytemuck::{must_cast, must_cast_slice_mut};
use wide::i16x16;

use super::{Counter, Halo, next_cells, next_cells_if_level};
use crate::grid::layout::WORD_BITS;
use crate::rule::{LargerRule, Neighborhood};

/// Four lanes that each hold 1.
const ONES: u64 = 0x0001_0001_0001_0001;
/// Empty columns before the halo's, for the first cell's window to drop.
const LEAD: usize = 8;

/// Each eight cells as eight lanes.
static SPREAD: [[u16; 8]; 256] = {
    let mut spread = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        spread[at / 8][at % 8] = (at / 8) as u16 >> (7 - at % 8) & 1;
        at += 1;
    }
    spread
};

/// Whether a count, and one more, fit a lane.
pub(super) fn fit(neighborhood: Neighborhood) -> bool {
    neighborhood.is_square() && (2 * neighborhood.range() + 1).pow(2) < i16::MAX as u32 - 1
}

pub(super) struct Columns<'a> {
    columns: &'a mut [u16],
    range: usize,
    /// Where the board's first column is.
    first: usize,
}

impl<'a> Columns<'a> {
    /// The words that bends would need are enough.
    pub(super) fn new(words: &'a mut [u32], halo: Halo, range: usize) -> Self {
        let first = LEAD + halo.margin_words() * WORD_BITS;
        Self { columns: must_cast_slice_mut(words), range, first }
    }
}

impl Counter for Columns<'_> {
    fn clear(&mut self) {
        self.columns.fill(0);
    }

    fn exchange(&mut self, added: &[u32], removed: &[u32], _reach: usize) {
        let words = self.columns[LEAD..].as_chunks_mut::<8>().0.as_chunks_mut::<4>().0;
        for ((eights, added), removed) in words.iter_mut().zip(added).zip(removed) {
            if added == removed {
                continue;
            }
            let bytes = added.to_be_bytes().into_iter().zip(removed.to_be_bytes());
            for (columns, (added, removed)) in eights.iter_mut().zip(bytes) {
                let ups = SPREAD[usize::from(added)];
                let downs = SPREAD[usize::from(removed)];
                *columns = from_fn(|x| columns[x] + ups[x] - downs[x]);
            }
        }
    }

    fn decide(&self, rule: &LargerRule, alive: &[u32], answers: &mut [u32]) {
        let dropped = &self.columns[self.first - self.range - 1..];
        let (first_window, added) = dropped.split_at(2 * self.range + 1);
        let first_count: u16 = first_window.iter().sum();
        // The count of the cell before, in every lane.
        let mut before = u64::from(first_count) * ONES;
        let columns =
            added.as_chunks::<WORD_BITS>().0.iter().zip(dropped.as_chunks::<WORD_BITS>().0);
        for (((added, dropped), &alive), answer) in columns.zip(alive).zip(answers) {
            let added: [u64; 8] = must_cast(*added);
            let dropped: [u64; 8] = must_cast(*dropped);
            // A change below 0 borrows from the next lane, and the sum pays that back.
            let changes: [u64; 8] = from_fn(|four| added[four].wrapping_sub(dropped[four]));
            if changes.iter().fold(0, |any, change| any | change) == 0 {
                *answer = next_cells_if_level(rule, alive, (before as u16).into());
                continue;
            }
            let counts = changes.map(|changes| {
                let counts = changes.wrapping_mul(ONES).wrapping_add(before);
                before = (counts >> 48) * ONES;
                counts
            });
            *answer = next_cells(rule, alive, |span| cells_within(must_cast(counts), span));
        }
    }
}

#[inline(always)]
fn cells_within(counts: [i16x16; 2], [first, last]: [u32; 2]) -> u32 {
    let below = i16x16::splat(first as i16 - 1);
    let above = i16x16::splat(last as i16 + 1);
    let [left, right] =
        counts.map(|counts| (counts.simd_gt(below) & above.simd_gt(counts)).to_bitmask());
    (left | right << 16).reverse_bits()
}
