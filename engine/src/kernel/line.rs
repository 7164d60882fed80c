//! One-dimensional rules, a word of cells at a time.

use core::cell::Cell;

use super::circuit::{add, polynomial};
use super::word::Word;
use crate::grid::layout::LEFTMOST;
use crate::grid::{Edges, GridBase, StorageMut};
use crate::rule::LineRule;
use crate::rule::line::Kind;

/// Eight colours.
const MAX_PLANES: usize = 3;

/// Generations to work out, starting from row `y`.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub(crate) y: usize,
    pub(crate) count: u32,
    /// 1 to write each below the last, or 0 to write it in the last one's place.
    pub(crate) descent: usize,
}

#[inline(always)]
pub(crate) fn step<S: StorageMut>(
    grid: &mut GridBase<S>,
    rows: Rows,
    rule: &LineRule,
    edges: Edges,
) {
    match &rule.0 {
        Kind::Elementary(number) => elementary(grid, rows, *number, edges),
        Kind::Totalistic { colors, digits } => {
            totalistic(grid, rows, &digits[..3 * usize::from(*colors) - 2], edges);
        }
    }
}

#[inline(always)]
fn elementary<S: StorageMut>(grid: &mut GridBase<S>, rows: Rows, number: u8, edges: Edges) {
    // From a truth table to the coefficients of a polynomial.
    let mut coefficients = number ^ (number << 1 & 0xAA);
    coefficients ^= coefficients << 2 & 0xCC;
    coefficients ^= coefficients << 4;
    let mut terms = [0; 8];
    unrolled!(term in [0, 1, 2, 3, 4, 5, 6, 7] {
        terms[term] = u32::from(coefficients >> term & 1).wrapping_neg();
    });
    sweep(grid, rows, edges, |[[west, centre, east]]| {
        [polynomial([east, centre, west], |term| terms[term])]
    });
}

fn totalistic<S: StorageMut>(grid: &mut GridBase<S>, rows: Rows, digits: &[u8], edges: Edges) {
    sweep::<S, MAX_PLANES>(grid, rows, edges, |planes| {
        let [ones, twos, fours] = planes.map(|[west, centre, east]| add(west, centre, east));
        let [bit2, carry] = add(twos[1], fours[0], ones[1] & twos[0]);
        let sum_bits = [ones[0], ones[1] ^ twos[0], bit2, fours[1] ^ carry, fours[1] & carry];
        let mut next = [0; MAX_PLANES];
        for (sum, &digit) in (0_u32..).zip(digits) {
            let cells = (0..).zip(sum_bits).fold(u32::MAX, |cells, (place, bits)| {
                cells & (bits ^ (sum >> place & 1).wrapping_sub(1))
            });
            for (place, plane) in next.iter_mut().enumerate() {
                *plane |= cells & u32::from(digit >> place & 1).wrapping_neg();
            }
        }
        next
    });
}

/// Runs a circuit along each row, on the west, centre and east words of its first `P` planes.
#[inline(always)]
fn sweep<S: StorageMut, const P: usize>(
    grid: &mut GridBase<S>,
    rows: Rows,
    edges: Edges,
    circuit: impl Fn([[u32; 3]; P]) -> [u32; P],
) {
    let layout = grid.layout();
    let stride = layout.stride();
    let planes = layout.planes.min(P);
    let wrap_mask = if edges == Edges::Wrap { u32::MAX } else { 0 };
    let cells = Cell::from_mut(grid.words_mut()).as_slice_of_cells();
    let row = |plane: usize, y: usize| &cells[layout.row_start(plane, y)..][..stride];
    let mut y = rows.y;
    for _ in 0..rows.count {
        let mut before = [0; P];
        let mut beyond = [0; P];
        for plane in 0..planes {
            before[plane] = row(plane, y)[stride - 1].get() >> layout.padding() & wrap_mask;
            beyond[plane] = row(plane, y)[0].get() & LEFTMOST & wrap_mask;
        }
        for word in 0..stride {
            let is_last = word == stride - 1;
            let mut inputs = [[0; 3]; P];
            for plane in 0..planes {
                let centre = row(plane, y)[word].get();
                let east = if is_last {
                    centre << 1 | beyond[plane] >> (31 - layout.padding())
                } else {
                    centre.east(row(plane, y)[word + 1].get())
                };
                inputs[plane] = [centre.west(before[plane]), centre, east];
                before[plane] = centre;
            }
            let next = circuit(inputs);
            let mask = u32::MAX << if is_last { layout.padding() } else { 0 };
            for plane in 0..layout.planes {
                row(plane, y + rows.descent)[word]
                    .set(next.get(plane).map_or(0, |next| next & mask));
            }
        }
        y += rows.descent;
    }
}
