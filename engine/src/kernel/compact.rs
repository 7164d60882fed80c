//! Stepping with the least code, for the show player, which has to carry every circuit.
//!
//! Inlining each circuit into its own walk of the board takes 27 KB on a Cortex-M0. Here they share
//! one walk, which copies a band of rows aside and calls the circuit for each column of its words.

use super::aging::Aging;
use super::board::copy_row;
use super::circuit::{Block, Circuit, Conway, Gates, Row, Walk};
use crate::grid::layout::{LEFTMOST, Layout};
use crate::grid::{Edges, GridViewMut};
use crate::rule::Rule;
use crate::rule::life::plan::Plan;

/// Steps a column of a band, from a copy that has one more row at each end, into the answers.
type Sweep<'a> = &'a dyn Fn(&Column, &[u32], &mut [u32]);

/// One generation. The grid's planes must be able to hold `states`.
#[inline(always)]
pub(crate) fn step(mut grid: GridViewMut<'_>, rule: &Rule, states: u16, edges: Edges) {
    if matches!(rule.plan(), Plan::Conway) && grid.planes() == 1 {
        return super::across::step(&mut grid, edges);
    }
    with_circuit!(rule, circuit => circuit.wire(Compact { grid, states, edges }));
}

struct Compact<'a> {
    grid: GridViewMut<'a>,
    states: u16,
    edges: Edges,
}

impl Walk<u32> for Compact<'_> {
    fn walk(mut self, gates: &impl Gates<u32>) {
        self.walk_shared(&|column, copy, answers| column.sweep(gates, copy, answers));
    }
}

impl Compact<'_> {
    #[inline(never)]
    fn walk_shared(&mut self, sweep: Sweep<'_>) {
        let layout = self.grid.layout();
        let stride = layout.stride();
        let (cells, scratch) = self.grid.cells_and_scratch();
        let mut board = Aging::new(layout, cells, self.states);
        let (beyond_bottom, scratch) = scratch.split_at_mut(stride);
        // With one plane the answers are the next cells, so they need no room of their own.
        let spare_rows = scratch.len() / stride - 2;
        let band_len = stride * if layout.planes == 1 { spare_rows } else { spare_rows / 2 };
        let (copy, answers) = scratch.split_at_mut(band_len + 2 * stride);
        if self.edges == Edges::Wrap {
            read_alive(&board, 0, beyond_bottom);
            read_alive(&board, layout.plane_len() - stride, &mut copy[..stride]);
        } else {
            beyond_bottom.fill(0);
            copy[..stride].fill(0);
        }

        let mut start = 0;
        loop {
            let len = band_len.min(layout.plane_len() - start);
            let is_last = start + len == layout.plane_len();
            let copy = &mut copy[..len + 2 * stride];
            if is_last {
                read_alive(&board, start, &mut copy[stride..][..len]);
                copy[stride + len..].copy_from_slice(beyond_bottom);
            } else {
                read_alive(&board, start, &mut copy[stride..]);
            }
            let next =
                if layout.planes == 1 { board.words_mut(start, len) } else { &mut answers[..len] };
            for index in 0..stride {
                sweep(&Column::new(layout, index, self.edges), copy, next);
            }
            if layout.planes > 1 {
                commit(&mut board, start, &answers[..len]);
            }
            if is_last {
                return;
            }
            let (first_rows, last_two_rows) = copy.split_at_mut(len);
            copy_row(last_two_rows, &mut first_rows[..stride]);
            start += len;
        }
    }
}

#[inline(never)]
fn read_alive(board: &Aging<'_>, start: usize, to: &mut [u32]) {
    board.read_alive(start, to);
}

#[inline(never)]
fn commit(board: &mut Aging<'_>, start: usize, answers: &[u32]) {
    board.commit::<u32>(start, answers);
}

/// One word of each row, and where the cells on either side of it are.
struct Column {
    stride: usize,
    index: usize,
    west: Side,
    east: Side,
    /// All but the padding.
    cells: u32,
}

/// A word of a row, and how to bring one of its cells to where a neighbour is missing.
struct Side {
    index: usize,
    rotation: u32,
    /// That place, or nothing beyond a dead edge.
    mask: u32,
}

impl Side {
    #[inline(always)]
    fn cell_from(&self, word: u32) -> u32 {
        word.rotate_right(self.rotation) & self.mask
    }
}

impl Column {
    #[inline(never)]
    fn new(layout: Layout, index: usize, edges: Edges) -> Self {
        let stride = layout.stride();
        let padding = layout.padding() as u32;
        let wrap_mask = if edges == Edges::Wrap { u32::MAX } else { 0 };
        let west = match index.checked_sub(1) {
            Some(index) => Side { index, rotation: 1, mask: LEFTMOST },
            None => Side { index: stride - 1, rotation: 1 + padding, mask: LEFTMOST & wrap_mask },
        };
        if index + 1 < stride {
            let east = Side { index: index + 1, rotation: 31, mask: 1 };
            return Self { stride, index, west, east, cells: u32::MAX };
        }
        let east = Side { index: 0, rotation: 31 - padding, mask: 1 << padding & wrap_mask };
        Self { stride, index, west, east, cells: u32::MAX << padding }
    }

    /// The column's cells with their neighbours to the west and east, as a function of how many
    /// words after `skipped` their row starts.
    #[inline(always)]
    fn reader(&self, copy: &[u32], skipped: usize, len: usize) -> impl Fn(usize) -> [u32; 3] {
        let centres = &copy[skipped + self.index..][..len];
        let wests = &copy[skipped + self.west.index..][..len];
        let easts = &copy[skipped + self.east.index..][..len];
        #[inline(always)]
        move |at| {
            let west = centres[at] >> 1 | self.west.cell_from(wests[at]);
            let east = centres[at] << 1 | self.east.cell_from(easts[at]);
            [west, centres[at], east]
        }
    }

    #[inline(never)]
    fn read(&self, copy: &[u32], row_start: usize) -> [u32; 3] {
        self.reader(copy, row_start, 1)(0)
    }

    #[inline(always)]
    fn sweep(&self, gates: &impl Gates<u32>, copy: &[u32], answers: &mut [u32]) {
        let mut above = Row::of_cells(self.read(copy, 0));
        let mut middle = Row::of_cells(self.read(copy, self.stride));
        // With every slice of one length, the loop needs no bounds checks.
        let len = answers.len() - self.stride + 1;
        let answers = &mut answers[self.index..][..len];
        let read_below = self.reader(copy, 2 * self.stride, len);
        let mut at = 0;
        while at < len {
            let below = Row::of_cells(read_below(at));
            answers[at] = gates.next(&Block::new(&above, &middle, &below)) & self.cells;
            above = middle;
            middle = below;
            at += self.stride;
        }
    }
}
