//! Sharing work among a given number of threads.

use rayon::prelude::*;

/// Hands `work` each numbered chunk, on up to `threads` threads that each have their own buffer.
pub(crate) fn for_each_chunk<T: Send, B>(
    threads: usize,
    chunks: impl Iterator<Item = T>,
    buffer: impl Fn() -> B + Sync,
    work: impl Fn(&mut B, usize, T) + Sync,
) {
    if threads == 1 {
        let mut buffer = buffer();
        return chunks.enumerate().for_each(|(index, chunk)| work(&mut buffer, index, chunk));
    }
    let mut chunks = Vec::from_iter(chunks.enumerate());
    let len = chunks.len().div_ceil(threads).max(1);
    let mut shares = Vec::new();
    while !chunks.is_empty() {
        shares.push(chunks.split_off(chunks.len().saturating_sub(len)));
    }
    shares.into_par_iter().for_each(|share| {
        let mut buffer = buffer();
        share.into_iter().for_each(|(index, chunk)| work(&mut buffer, index, chunk));
    });
}
