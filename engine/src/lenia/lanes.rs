//! Sums of cells, two to a word.
//!
//! The low half of a word is a cell of a row's left half, and the high half is the cell in the same
//! place in its right half. So the neighbours of both are in the next word along.

use super::kernel::CELLS_AN_ORBIT;

const LANE_BITS: u32 = 16;
/// Loops take so many words at a time, since a turn of a loop costs more than a sum.
pub(super) const BLOCK: usize = 8;
/// The cells of so many orbits add up to no more than a lane holds.
pub(super) const MOST_ORBITS: usize = (u16::MAX as u32 / 255 / CELLS_AN_ORBIT) as usize;

/// Fills `words` from a row that wraps, starting at the columns `left` and `right`.
#[inline(never)]
pub(super) fn pack(row: &[u8], mut left: usize, mut right: usize, mut words: &mut [u32]) {
    while !words.is_empty() {
        let len = words.len().min(row.len() - left.max(right));
        let (these, rest) = words.split_at_mut(len);
        let lows = &row[left..][..len];
        let highs = &row[right..][..len];
        for x in 0..len {
            these[x] = u32::from(lows[x]) | u32::from(highs[x]) << LANE_BITS;
        }
        words = rest;
        left = wrapped(left + len, row.len());
        right = wrapped(right + len, row.len());
    }
}

/// A place that is less than twice round a ring. A Cortex-M0 divides in software.
#[inline(always)]
pub(super) fn wrapped(place: usize, len: usize) -> usize {
    if place >= len { place - len } else { place }
}

/// Adds two rows that are at least as long as `sums`, which is whole blocks.
#[inline(never)]
pub(super) fn fold(sums: &mut [u32], above: &[u32], below: &[u32]) {
    let mut above = above[..sums.len()].as_chunks::<BLOCK>().0;
    let mut below = below[..sums.len()].as_chunks::<BLOCK>().0;
    for sums in sums.as_chunks_mut::<BLOCK>().0 {
        let Some(above) = above.split_off_first() else { return };
        let Some(below) = below.split_off_first() else { return };
        unrolled!(x in [0, 1, 2, 3, 4, 5, 6, 7] {
            sums[x] = above[x] + below[x];
        });
    }
}

/// Runs a block for each of the first 32 words that an array has, with no loop.
macro_rules! each_word {
    ($x:ident in $len:ident $body:block) => {
        unrolled!($x in [
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
            16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        ] {
            if $x < $len $body
        })
    };
}

/// Adds up four rows of up to 32 words, either in place of `sums` or on top of them. Nearly all of a
/// step is spent here, so it has no loop and no lengths to check.
#[inline(never)]
pub(super) fn add_four<const N: usize, const IS_FIRST: bool>(
    sums: &mut [u32; N],
    a: &[u32; N],
    b: &[u32; N],
    c: &[u32; N],
    d: &[u32; N],
) {
    each_word!(x in N {
        let so_far = if IS_FIRST { 0 } else { sums[x] };
        sums[x] = so_far + a[x] + b[x] + c[x] + d[x];
    });
}

/// Adds `sums`, times a weight, to the potentials of both halves of the row. A word is multiplied
/// whole, so `lows` also gets what [`low_potential`] takes out again.
#[inline(never)]
pub(super) fn weigh<const N: usize>(
    sums: &[u32; N],
    weight: u32,
    lows: &mut [u32; N],
    highs: &mut [u32; N],
) {
    each_word!(x in N {
        highs[x] += (sums[x] >> LANE_BITS) * weight;
        lows[x] = lows[x].wrapping_add(sums[x].wrapping_mul(weight));
    });
}

/// The sum of some levels, four to a word.
#[inline(never)]
pub(super) fn mass(levels: &[u32]) -> u32 {
    const EVEN_BYTES: u32 = 0x00FF_00FF;
    let mut mass = 0;
    for four in levels {
        let pairs = (four & EVEN_BYTES) + (four >> 8 & EVEN_BYTES);
        mass += pairs.wrapping_mul(1 << LANE_BITS | 1) >> LANE_BITS;
    }
    mass
}

#[inline(always)]
pub(super) fn low_potential(low: u32, high: u32) -> u32 {
    low.wrapping_sub(high << LANE_BITS)
}
