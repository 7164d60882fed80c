//! Counting at a cost that follows the runs of live cells.
//!
//! Slide a window along a row, over one run of live cells. The count in it rises, stays level and
//! falls, so it bends in just four places. Here the window is three cells wide:
//!
//! ```text
//! cells   .  .  #  #  #  #  .  .  .
//! count   0  1  2  3  3  2  1  0  0
//! bends   . +1  .  . -1 -1  .  . +1
//! ```
//!
//! The bends of all the runs in all the neighbourhood's rows are added up. Summing those twice along
//! the row gives each cell's count.

use core::cell::Cell;
use core::num::NonZeroU32;

use super::{Counter, Halo, next_cells, next_cells_if_level};
use crate::grid::layout::WORD_BITS;
use crate::rule::LargerRule;

pub(super) struct Bends<'a> {
    /// One for each cell of a row of the halo, with `range` more before them and some after. They wrap
    /// below 0.
    bends: &'a mut [u32],
    range: usize,
    /// The cells of the halo before the board's first.
    margin: usize,
}

impl<'a> Bends<'a> {
    pub(super) const fn len(halo: Halo, range: usize) -> usize {
        (halo.stride() + 1) * WORD_BITS + 2 * range + 1
    }

    pub(super) fn new(bends: &'a mut [u32], halo: Halo, range: usize) -> Self {
        Self { bends, range, margin: halo.margin_words() * WORD_BITS }
    }
}

impl Counter for Bends<'_> {
    fn clear(&mut self) {
        self.bends.fill(0);
    }

    #[inline(never)]
    fn exchange(&mut self, added: &[u32], removed: &[u32], reach: usize) {
        let bends = Cell::from_mut(&mut *self.bends).as_slice_of_cells();
        let mut added_before = 0;
        let mut removed_before = 0;
        for (index, (&added, &removed)) in added.iter().zip(removed).enumerate() {
            let (added_starts, added_ends) = edges_of_runs(added, &mut added_before);
            let (removed_starts, removed_ends) = edges_of_runs(removed, &mut removed_before);
            // An edge that both rows have cancels out.
            let starts = added_starts ^ removed_starts;
            let ends = added_ends ^ removed_ends;
            if starts | ends == 0 {
                continue;
            }
            let place = index * WORD_BITS + self.range;
            let enters = bends[place - reach..].first_chunk();
            let leaves = bends[place + reach + 1..].first_chunk();
            if let Some((enters, leaves)) = enters.zip(leaves) {
                bend(starts & added_starts, enters, leaves);
                bend(ends & removed_ends, enters, leaves);
                bend(starts & removed_starts, leaves, enters);
                bend(ends & added_ends, leaves, enters);
            }
        }
        // A run that goes on to the end of the halo would end out of every cell's reach.
    }

    #[inline(never)]
    fn decide(&self, rule: &LargerRule, alive: &[u32], answers: &mut [u32]) {
        let mut slope = 0_u32;
        let mut count = 0_u32;
        let (lead_in, on_board) = self.bends.split_at(self.margin + self.range);
        for &bend in &lead_in[self.margin - self.range..] {
            slope = slope.wrapping_add(bend);
            count = count.wrapping_add(slope);
        }
        let mut counts = [0; WORD_BITS];
        let words = on_board.as_chunks::<WORD_BITS>().0.iter().zip(alive).zip(answers);
        for ((bends, &alive), answer) in words {
            let is_level = slope == 0 && bends.iter().all(|&bend| bend == 0);
            if is_level {
                *answer = next_cells_if_level(rule, alive, count);
                continue;
            }
            let eights = counts.as_chunks_mut::<8>().0.iter_mut().zip(bends.as_chunks::<8>().0);
            for (counts, bends) in eights {
                unrolled!(x in [0, 1, 2, 3, 4, 5, 6, 7] {
                    slope = slope.wrapping_add(bends[x]);
                    count = count.wrapping_add(slope);
                    counts[x] = count;
                });
            }
            *answer = next_cells(rule, alive, |span| cells_within(&counts, span));
        }
    }
}

/// The first cell of each run in a word, and the cell after each. `before` is the word before it, and
/// becomes this one.
#[inline(always)]
fn edges_of_runs(word: u32, before: &mut u32) -> (u32, u32) {
    let west = word >> 1 | core::mem::replace(before, word) << 31;
    (word & !west, west & !word)
}

type WordOfBends = [Cell<u32>; WORD_BITS];

/// For each of some cells, adds a bend up in one place and a bend down in another.
#[inline(always)]
fn bend(mut cells: u32, up: &WordOfBends, down: &WordOfBends) {
    while let Some(left) = NonZeroU32::new(cells) {
        let x = WORD_BITS - 1 - left.trailing_zeros() as usize;
        up[x].set(up[x].get().wrapping_add(1));
        down[x].set(down[x].get().wrapping_sub(1));
        cells &= cells - 1;
    }
}

#[inline(never)]
fn cells_within(counts: &[u32; WORD_BITS], [first, last]: [u32; 2]) -> u32 {
    let mut cells = 0;
    for counts in counts.as_chunks::<8>().0 {
        cells <<= 8;
        unrolled!(x in [0, 1, 2, 3, 4, 5, 6, 7] {
            if counts[x].wrapping_sub(first) <= last - first {
                cells += 0x80 >> x;
            }
        });
    }
    cells
}
