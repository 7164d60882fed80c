//! From words that hold one bit of 32 cells to bytes that hold eight bits of one cell.

use crate::grid::layout::WORD_BITS;

/// Gives byte `x` bit `y` from column `x` of word `y`, counting columns from the top bit.
///
/// With bit planes as the words, the bytes are the cells' states. With rows, they are a display's
/// page. It turns four 8×8 blocks at once, by swapping halves, then quarters, then single bits.
#[inline(never)]
pub(crate) fn transpose(words: &[u32; 8], bytes: &mut [u8; WORD_BITS]) {
    let mut words = *words;
    macro_rules! swap {
        ($distance:literal, $mask:literal, $($row:literal)+) => {$(
            let differing = (words[$row] >> $distance ^ words[$row + $distance]) & $mask;
            words[$row] ^= differing << $distance;
            words[$row + $distance] ^= differing;
        )+};
    }
    swap!(4, 0x0F0F_0F0F, 0 1 2 3);
    swap!(2, 0x3333_3333, 0 1 4 5);
    swap!(1, 0x5555_5555, 0 2 4 6);
    unrolled!(index in [0, 1, 2, 3, 4, 5, 6, 7] {
        let word = words[index];
        unrolled!(block in [0, 1, 2, 3] {
            bytes[8 * block + 7 - index] = (word >> (24 - 8 * block)) as u8;
        });
    });
}
