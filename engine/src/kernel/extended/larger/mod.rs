//! Larger than Life, at a cost that does not follow the neighbourhood's area.
//!
//! There are two ways to count. `bends` takes any neighbourhood, and suits a small processor. `columns`
//! takes squares, and is several times quicker where there are lanes to work in.

mod bends;
#[cfg(all(target_pointer_width = "64", target_endian = "little"))]
mod columns;

use super::halo::Halo;
use crate::grid::Edges;
use crate::grid::layout::Layout;
use crate::kernel::aging::Aging;
use crate::rule::LargerRule;
use bends::Bends;

pub(crate) const fn workspace_words(layout: Layout, rule: &LargerRule) -> usize {
    let range = rule.neighborhood().range();
    let halo = Halo::new(layout, range);
    halo.len() + layout.stride() + Bends::len(halo, range as usize)
}

/// Counts the neighbours of one row's cells, from the live cells of the rows round it. Rows come as the
/// halo has them.
trait Counter {
    fn clear(&mut self);

    /// Adds one row and takes away another, for a window that reaches so far to each side.
    fn exchange(&mut self, added: &[u32], removed: &[u32], reach: usize);

    /// Which cells of the row are alive next, given those on the board that are now.
    fn decide(&self, rule: &LargerRule, alive: &[u32], answers: &mut [u32]);
}

pub(crate) fn step(
    rule: &LargerRule,
    layout: Layout,
    cells: &mut [u32],
    edges: Edges,
    workspace: &mut [u32],
) {
    let range = rule.neighborhood().range();
    let halo = Halo::new(layout, range);
    let board = Aging::new(layout, cells, rule.states());
    let (alive, rest) = workspace.split_at_mut(halo.len());
    let (answers, for_counter) = rest.split_at_mut(layout.stride());
    halo.fill(alive, edges, |start, row| board.read_alive(start, row));
    let mut walk = Walk { rule, layout, edges, halo, alive, answers, board };

    #[cfg(all(target_pointer_width = "64", target_endian = "little"))]
    if columns::fit(rule.neighborhood()) {
        return walk.down(columns::Columns::new(for_counter, halo, range as usize));
    }
    walk.down(Bends::new(for_counter, halo, range as usize));
}

struct Walk<'a> {
    rule: &'a LargerRule,
    layout: Layout,
    edges: Edges,
    halo: Halo,
    /// The halo's copy of the cells of state 1.
    alive: &'a [u32],
    answers: &'a mut [u32],
    board: Aging<'a>,
}

impl Walk<'_> {
    fn down(&mut self, mut counter: impl Counter) {
        let Self { rule, layout, edges, halo, alive, .. } = *self;
        let neighborhood = rule.neighborhood();
        let range = neighborhood.range() as isize;
        let row = |y: isize| &alive[halo.row_start(y, edges)..][..halo.stride()];
        let empty_row = &alive[halo.row_start(-1, Edges::Dead)..];
        for y in 0..layout.height as isize {
            // A square's rows all have the same window, so only two of them change, whatever the range.
            if y > 0 && neighborhood.is_square() {
                counter.exchange(row(y + range), row(y - range - 1), range as usize);
            } else {
                counter.clear();
                for dy in -range..=range {
                    let reach = neighborhood.reach_in_row(dy.unsigned_abs() as u32);
                    counter.exchange(row(y + dy), empty_row, reach as usize);
                }
            }
            counter.decide(rule, &row(y)[halo.margin_words()..], self.answers);
            layout.clear_padding(self.answers);
            self.board.commit::<u32>(y as usize * layout.stride(), self.answers);
        }
    }
}

/// `within` gives the cells of a word whose count is in a span.
#[inline(always)]
fn next_cells(rule: &LargerRule, alive: u32, within: impl Fn([u32; 2]) -> u32) -> u32 {
    let mut next = 0;
    if alive != 0 {
        next |= rule.survivals_with_middle().fold(0, |cells, span| cells | within(span)) & alive;
    }
    if alive != u32::MAX {
        next |= rule.births().fold(0, |cells, span| cells | within(span)) & !alive;
    }
    next
}

/// For a word whose cells all have the same count, as in empty space.
#[inline(always)]
fn next_cells_if_level(rule: &LargerRule, alive: u32, count: u32) -> u32 {
    next_cells(
        rule,
        alive,
        |[first, last]| if (first..=last).contains(&count) { u32::MAX } else { 0 },
    )
}
