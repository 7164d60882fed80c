//! Going along a row in words of any width.

use core::hint::black_box;

use super::word::Word;

/// Where each wide word of a row starts. The last may overlap the one before.
#[inline(always)]
pub(super) fn columns<W: Word>(stride: usize) -> impl Iterator<Item = usize> {
    (0..stride.div_ceil(W::LANES)).map(move |column| (column * W::LANES).min(stride - W::LANES))
}

/// `memcpy` takes longer to start than a row takes to copy.
#[inline(always)]
pub(super) fn copy_row<W: Word>(from: &[u32], to: &mut [u32]) {
    if W::LANES == 1 {
        for column in 0..to.len() {
            W::load(&from[column..]).store(&mut to[column..]);
        }
        return;
    }
    let from = &from[..to.len()];
    let last = to.len() - W::LANES;
    for (to, from) in to.chunks_exact_mut(W::LANES).zip(from.chunks_exact(W::LANES)) {
        W::load(from).store(to);
        // Keeps LLVM from turning the loop back into that call.
        black_box(());
    }
    if !to.len().is_multiple_of(W::LANES) {
        W::load(&from[last..]).store(&mut to[last..]);
    }
}
