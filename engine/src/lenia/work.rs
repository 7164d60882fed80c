//! How a field's memory is laid out.

use super::growth::{TABLE_WORDS, Table};
use super::kernel::most_orbits;
use super::lanes::BLOCK;

/// The fewest words that potentials are worked out for at a time.
pub(super) const SHORT_SPAN: usize = 16;

/// Four levels share a word, and each row starts a new one.
#[inline(always)]
pub(super) const fn row_words(width: usize) -> usize {
    width.div_ceil(size_of::<u32>())
}

/// The memory that a field has besides its cells.
pub(super) struct Work<'a> {
    pub(super) table: &'a mut Table,
    pub(super) orbits: &'a mut [u32],
    /// The top rows as they were, for when the bottom rows wrap round to them.
    pub(super) top_rows: &'a mut [u32],
    pub(super) ring: &'a mut [u32],
    /// The sum of the levels in each row of the ring.
    pub(super) masses: &'a mut [u32],
    pub(super) folded: &'a mut [u32],
    pub(super) potentials: &'a mut [u32],
}

impl<'a> Work<'a> {
    /// The words of each part, in the order of the fields.
    fn lengths(width: usize, reach: usize) -> [usize; 7] {
        let columns = Columns::new(0, width, reach);
        let ring_rows = 2 * reach + 1;
        [
            TABLE_WORDS,
            most_orbits(reach),
            reach * row_words(width),
            ring_rows * columns.pitch,
            ring_rows,
            (reach + 1) * columns.pitch,
            2 * columns.half,
        ]
    }

    pub(super) fn words(width: usize, reach: usize) -> usize {
        Self::lengths(width, reach).iter().sum()
    }

    /// `memory` has at least [`words`](Self::words) words.
    pub(super) fn divide(mut memory: &'a mut [u32], width: usize, reach: usize) -> Self {
        let [table, orbits, top_rows, ring, masses, folded, potentials] =
            Self::lengths(width, reach).map(|len| memory.split_off_mut(..len).unwrap_or_default());
        Self {
            table: &mut bytemuck::must_cast_slice_mut(table).as_chunks_mut().0[0],
            orbits,
            top_rows,
            ring,
            masses,
            folded,
            potentials,
        }
    }
}

/// The columns that are worked out. They may wrap round.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) first: usize,
    pub(super) len: usize,
    /// The words that hold them.
    pub(super) half: usize,
    /// The words that also hold the columns within reach of them.
    pub(super) pitch: usize,
}

impl Columns {
    pub(super) fn new(first: usize, len: usize, reach: usize) -> Self {
        let half = len.div_ceil(2).next_multiple_of(SHORT_SPAN);
        Self { first, len, half, pitch: (half + 2 * reach).next_multiple_of(BLOCK) }
    }
}
