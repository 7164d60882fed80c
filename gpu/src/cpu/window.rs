//! The part of a field that a step can change, and the tiles that cover it.

use std::sync::LazyLock;

use embedded_graphics::prelude::*;

use super::convolver::STRIP;
use super::fft::radices;
use crate::field::torus::Span;
use crate::tiles::Axis;
use crate::{Field, LeniaRule};

/// The lengths of transforms, from the shortest.
static LENGTHS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let lengths = (STRIP..=1024).step_by(STRIP).filter(|&len| radices(len).is_some());
    lengths.map(|len| len as u32).collect()
});

/// The columns, or the rows, of a window.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) span: Span,
    pub(super) axis: Axis,
}

/// A window's columns and rows.
pub(super) type Window = [Side; 2];

pub(super) fn whole(field: &Field, rule: &LeniaRule) -> Window {
    [0, 1].map(|axis| Side::whole(field.size()[axis], rule.reach()))
}

/// Returns the cells that the next step can change, or `None` if there are none. All the live ones are
/// known to be in `last`, if there is one.
///
/// It depends on the cells alone, so that their future does not depend on how they came to be.
pub(super) fn active(field: &Field, rule: &LeniaRule, last: Option<Window>) -> Option<Window> {
    if !rule.keeps_space_empty() {
        return Some(whole(field, rule));
    }
    let size = field.size();
    let all = [size.width, size.height].map(|len| Span { start: 0, len: len as usize });
    let live = live_spans(field, last.map_or(all, |sides| sides.map(|side| side.span)));
    (live[0].len > 0).then(|| [0, 1].map(|axis| Side::around(live[axis], size[axis], rule.reach())))
}

impl Side {
    fn whole(len: u32, reach: u32) -> Self {
        let axis = Axis::cheapest(len, reach, LENGTHS.iter().copied());
        Self { span: Span { start: 0, len: len as usize }, axis }
    }

    /// Returns the lines within reach of the live ones, or all the lines if that is no more work.
    fn around(live: Span, side: u32, reach: u32) -> Self {
        let whole = Self::whole(side, reach);
        let len = live.len as u32 + 2 * reach;
        if len >= side {
            return whole;
        }
        // One tile needs no halo, since only empty cells wrap round it.
        let axis = match LENGTHS.iter().find(|&&tile| tile >= len) {
            Some(&tile) if tile <= side => Axis::whole(len, tile),
            Some(_) => return whole,
            None => Axis::cheapest(len, reach, LENGTHS.iter().copied()),
        };
        let start = (live.start + (side - reach) as usize) % side as usize;
        let cropped = Self { span: Span { start, len: len as usize }, axis };
        if axis.covered() < whole.axis.covered() { cropped } else { whole }
    }

    /// Returns the field's line at which a tile starts, halo included.
    pub(super) fn tile_start(&self, tile: usize, side: usize) -> usize {
        let Self { span, axis } = self;
        (span.start + tile * axis.stride() as usize + side - axis.halo as usize) % side
    }
}

fn live_spans(field: &Field, [columns, rows]: [Span; 2]) -> [Span; 2] {
    let Size { width, height } = field.size();
    let width = width as usize;
    // A cell is live if any of its bits is set, which vector instructions are quick to find.
    let mut column_bits = vec![0_u32; width];
    let mut live_rows = vec![false; height as usize];
    for channel in 0..field.channels() {
        let cells: &[u32] = bytemuck::cast_slice(field.channel(channel));
        for y in rows.pieces(height as usize).into_iter().flatten() {
            for piece in columns.pieces(width) {
                let row = &cells[y * width..][piece.clone()];
                let mut row_bits = 0;
                for (column, &bits) in column_bits[piece].iter_mut().zip(row) {
                    *column |= bits;
                    row_bits |= bits;
                }
                live_rows[y] |= row_bits != 0;
            }
        }
    }
    let live_columns = Vec::from_iter(column_bits.iter().map(|&bits| bits != 0));
    [Span::around(&live_columns), Span::around(&live_rows)]
}
