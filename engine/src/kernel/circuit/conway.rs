//! B3/S23 in 17 gates a word: 5 for a row's sum, 4 shared by a pair of rows, and 10 of its own.
//! With gates of three inputs it takes 8: 2 for the sum and 6 more.

use super::{Block, Circuit, Gates, Walk};
use crate::kernel::word::Word;

pub(in crate::kernel) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn wire<W: Word>(&self, walk: impl Walk<W>) {
        walk.walk(self);
    }
}

impl<W: Word> Gates<W> for Conway {
    const UNROLL: bool = W::LANES == 1 && !cfg!(optimize_for_least_size);
    const NEEDS_ONLY_SUMS: bool = true;

    /// A cell lives if its block of nine sums to 3, or to 4 and it is alive already.
    #[inline(always)]
    fn next(&self, block: &Block<'_, W>) -> W {
        if W::HAS_ANY_GATE {
            return in_six_gates(block);
        }
        let [a, b, outer] = block.sums;
        let odd = W::parity(b[0], a[0], outer[0]);
        let twos = W::parity(a[1], b[1], outer[1]);
        // Set where the sum is 1 or 2 more than a multiple of 4.
        let wrong_remainder = W::mixed(b[0], a[0], outer[0]) ^ twos;
        // Found by search. Of the sums that remain, it passes 3 and 4 but not 7 or 8.
        let right_size = (W::parity(a[1], b[1], a[0]) | twos).flip(a[1], b[1]);
        (block.centre() | odd) & right_size & !wrong_remainder
    }
}

/// Found by search. It relies on a live centre making its own row's sum at least 1.
#[inline(always)]
fn in_six_gates<W: Word>(block: &Block<'_, W>) -> W {
    const EXACTLY_ONE: i32 = 0b0001_0110;
    /// Clear if the first two are both set, or if all three are clear.
    const NOT_BOTH_NOR_NONE: i32 = 0b0011_1110;
    const EITHER_BUT_NOT_THIRD: i32 = 0b0101_0100;
    let [above, middle, below] = block.rows;
    let odd = W::parity(above.sum[0], middle.sum[0], below.sum[0]);
    let one_or_two_ones = W::mixed(above.sum[0], middle.sum[0], below.sum[0]);
    let one_two = W::gate::<EXACTLY_ONE>(above.sum[1], middle.sum[1], below.sum[1]);
    let too_many = W::majority(above.sum[1], below.sum[1], odd);
    let wrong_sum = W::gate::<NOT_BOTH_NOR_NONE>(one_or_two_ones, one_two, too_many);
    W::gate::<EITHER_BUT_NOT_THIRD>(block.centre(), odd, wrong_sum)
}
