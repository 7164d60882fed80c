//! Larger than Life, at a cost that follows the runs of live cells and not the neighbourhood's area.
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
//! the row gives each cell's count. A square's rows all have the same window, so going down a row only
//! adds one row's bends and takes away another's, whatever the range.

use core::cell::Cell;

use super::halo::Halo;
use crate::grid::Edges;
use crate::grid::layout::{LEFTMOST, Layout, WORD_BITS};
use crate::kernel::aging::Aging;
use crate::rule::LargerRule;

/// Bends are added with wrapping, so this one takes away.
const MINUS_ONE: u32 = u32::MAX;

pub(crate) const fn workspace_words(layout: Layout, rule: &LargerRule) -> usize {
    let range = rule.neighborhood().range();
    let halo = Halo::new(layout, range);
    halo.len() + layout.stride() + Bends::len(halo, range as usize)
}

pub(crate) fn step(
    rule: &LargerRule,
    layout: Layout,
    cells: &mut [u32],
    edges: Edges,
    workspace: &mut [u32],
) {
    let neighborhood = rule.neighborhood();
    let range = neighborhood.range() as usize;
    let halo = Halo::new(layout, neighborhood.range());
    let mut board = Aging::new(layout, cells, rule.states());
    let (alive, rest) = workspace.split_at_mut(halo.len());
    let (answers, bends) = rest.split_at_mut(layout.stride());
    halo.fill(alive, edges, |start, row| board.read_alive(start, row));
    let row = |y: isize| &alive[halo.row_start(y, edges)..][..halo.stride()];
    let mut bends = Bends { bends, range, margin: halo.margin_words() * WORD_BITS };

    let rows = range as isize;
    for y in 0..layout.height as isize {
        if y > 0 && neighborhood.is_square() {
            bends.add(row(y + rows), range, 1);
            bends.add(row(y - rows - 1), range, MINUS_ONE);
        } else {
            bends.bends.fill(0);
            for dy in -rows..=rows {
                let reach = neighborhood.reach_in_row(dy.unsigned_abs() as u32);
                bends.add(row(y + dy), reach as usize, 1);
            }
        }
        bends.decide(rule, &row(y)[halo.margin_words()..], answers);
        layout.clear_padding(answers);
        board.commit::<u32>(y as usize * layout.stride(), answers);
    }
}

struct Bends<'a> {
    /// One for each cell of a row of the halo, with `range` more before them and some after.
    bends: &'a mut [u32],
    range: usize,
    /// The cells of the halo before the board's first.
    margin: usize,
}

impl Bends<'_> {
    const fn len(halo: Halo, range: usize) -> usize {
        (halo.stride() + 1) * WORD_BITS + 2 * range + 1
    }

    /// For a window that reaches so far to each side. `weight` is 1 or [`MINUS_ONE`].
    #[inline(never)]
    fn add(&mut self, row: &[u32], reach: usize, weight: u32) {
        let bends = Cell::from_mut(&mut *self.bends).as_slice_of_cells();
        let mut before = 0;
        for (index, &word) in row.iter().enumerate() {
            let west = word >> 1 | before << 31;
            before = word;
            if word == west {
                continue;
            }
            let place = index * WORD_BITS + self.range;
            let enters = bends[place - reach..].first_chunk();
            let leaves = bends[place + reach + 1..].first_chunk();
            if let Some((enters, leaves)) = enters.zip(leaves) {
                bend(word & !west, enters, leaves, weight);
                bend(west & !word, enters, leaves, weight.wrapping_neg());
            }
        }
        // A run that goes on to the end of the halo would end out of every cell's reach.
    }

    /// Which cells of a row are alive next, given those that are now.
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
            let is_level = slope == 0 && is_straight(bends);
            if is_level {
                let all_if = |[first, last]: [u32; 2]| {
                    if (first..=last).contains(&count) { u32::MAX } else { 0 }
                };
                *answer = next_cells(rule, alive, all_if);
                continue;
            }
            for (slot, &bend) in counts.iter_mut().zip(bends) {
                slope = slope.wrapping_add(bend);
                count = count.wrapping_add(slope);
                *slot = count;
            }
            *answer = next_cells(rule, alive, |span| cells_within(&counts, span));
        }
    }
}

type WordOfBends = [Cell<u32>; WORD_BITS];

/// Adds the bends for where the window comes to each of some cells, and where it leaves them behind.
#[inline(always)]
fn bend(mut cells: u32, enters: &WordOfBends, leaves: &WordOfBends, weight: u32) {
    while cells != 0 {
        let x = WORD_BITS - 1 - cells.trailing_zeros() as usize;
        enters[x].set(enters[x].get().wrapping_add(weight));
        leaves[x].set(leaves[x].get().wrapping_sub(weight));
        cells &= cells - 1;
    }
}

/// A large processor looks at them all at once, and a small one stops at the first bend.
#[inline(always)]
fn is_straight(bends: &[u32; WORD_BITS]) -> bool {
    if cfg!(target_pointer_width = "64") {
        bends.iter().fold(0, |any, bend| any | bend) == 0
    } else {
        bends.iter().all(|&bend| bend == 0)
    }
}

/// `within` gives the cells whose count is in a span.
#[inline(always)]
fn next_cells(rule: &LargerRule, alive: u32, within: impl Fn([u32; 2]) -> u32) -> u32 {
    let mut next = 0;
    if alive != 0 {
        next |= rule.survivals_with_middle().fold(0, |cells, span| cells | within(span)) & alive;
    }
    if alive != u32::MAX {
        next |= rule.births().iter().fold(0, |cells, &span| cells | within(span)) & !alive;
    }
    next
}

#[inline(never)]
fn cells_within(counts: &[u32; WORD_BITS], [first, last]: [u32; 2]) -> u32 {
    // From a table, since SSE2 cannot shift each lane by its own amount.
    const CELLS: [u32; WORD_BITS] = {
        let mut cells = [0; WORD_BITS];
        let mut x = 0;
        while x < WORD_BITS {
            cells[x] = LEFTMOST >> x;
            x += 1;
        }
        cells
    };
    let cell_if_within = |(&count, &cell): (&u32, &u32)| {
        if count.wrapping_sub(first) <= last - first { cell } else { 0 }
    };
    counts.iter().zip(&CELLS).map(cell_if_within).fold(0, |cells, cell| cells | cell)
}
