//! From a row of cells to a row of pixels: each cell's state as a byte, and a colour for each byte.

use crate::grid::layout::{MAX_PLANES, WORD_BITS};
use crate::grid::transpose::transpose;

/// The states of 32 cells. They start `skipped` cells into the first of `words`, which runs from
/// there to the end of the last plane. Any that are past their row's end are meaningless.
#[inline(never)]
pub(crate) fn read_states(
    words: &[u32],
    plane_len: usize,
    skipped: usize,
    states: &mut [u8; WORD_BITS],
) {
    let word = |at: usize| if at < words.len() { words[at] } else { 0 };
    let mut planes = [0; MAX_PLANES];
    unrolled!(plane in [0, 1, 2, 3, 4, 5, 6, 7] {
        planes[plane] = word(plane * plane_len);
    });
    if skipped > 0 {
        unrolled!(plane in [0, 1, 2, 3, 4, 5, 6, 7] {
            let Some(next) = words.get(plane * plane_len + 1) else {
                planes[plane] <<= skipped;
                return transpose(&planes, states);
            };
            planes[plane] = planes[plane] << skipped | next >> (WORD_BITS - skipped);
        });
    }
    transpose(&planes, states);
}

/// Gives each cell `cell_size` pixels in the colour of its index, but leaves out the first `hidden`.
/// It stops when the cells or the pixels run out.
#[inline(always)]
pub(crate) fn paint<T: Copy>(
    indices: &[u8],
    cell_size: usize,
    hidden: usize,
    pixels: &mut [T],
    color: impl Fn(u8) -> T + Copy,
) {
    match (cell_size, hidden) {
        (1, _) => paint_small::<1, T>(indices, pixels, color),
        (2, 0) if pixels.len().is_multiple_of(2) => paint_small::<2, T>(indices, pixels, color),
        _ => paint_any(indices, cell_size, hidden, pixels, color),
    }
}

/// Eight cells at a time, since a loop costs more than a lookup.
#[inline(never)]
fn paint_small<const SIZE: usize, T: Copy>(
    mut indices: &[u8],
    pixels: &mut [T],
    color: impl Fn(u8) -> T,
) {
    let mut cells = pixels.as_chunks_mut::<SIZE>().0;
    indices = &indices[..indices.len().min(cells.len())];
    while let Some((eight, rest)) = indices.split_first_chunk::<8>() {
        let Some(eight_cells) = cells.split_off_mut(..8) else { return };
        unrolled!(x in [0, 1, 2, 3, 4, 5, 6, 7] {
            eight_cells[x] = [color(eight[x]); SIZE];
        });
        indices = rest;
    }
    for (cell, &index) in cells.iter_mut().zip(indices) {
        *cell = [color(index); SIZE];
    }
}

#[inline(never)]
fn paint_any<T: Copy>(
    indices: &[u8],
    cell_size: usize,
    hidden: usize,
    mut pixels: &mut [T],
    color: impl Fn(u8) -> T,
) {
    let mut width = cell_size - hidden;
    for &index in indices {
        let Some(cell) = pixels.split_off_mut(..width) else { return pixels.fill(color(index)) };
        cell.fill(color(index));
        width = cell_size;
    }
}
