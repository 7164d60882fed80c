//! Lenia's levels at each pixel, interpolated between the four nearest cells.

use super::Content;
use crate::grid::layout::{LEFTMOST, WORD_BITS};
use crate::render::color::dither_threshold;
use crate::render::row::paint;
use crate::show::layers::lens::{FRACTION_BITS, Lens};
use crate::show::layers::shade;

/// The 256ths of the way from a cell to the next.
#[inline(always)]
fn fraction(place: u32) -> i32 {
    (place >> (FRACTION_BITS - 8) & 0xFF) as i32
}

impl Content<'_> {
    /// Gives part of a row of pixels the colours of their levels.
    #[inline(never)]
    pub(super) fn write_levels<T: Copy>(
        &self,
        lens: &Lens,
        left: usize,
        top: usize,
        pixels: &mut [T],
        color: impl Fn(usize) -> T + Copy,
    ) {
        const SPAN: usize = 64;
        let mut levels = [0; SPAN];
        for (span, pixels) in pixels.chunks_mut(SPAN).enumerate() {
            let levels = &mut levels[..pixels.len()];
            self.read_levels(lens, left + span * SPAN, top, levels);
            paint(levels, 1, 0, pixels, move |level| color(level.into()));
        }
    }

    /// Returns which of 32 pixels are lit. A level lights a share of them, in a regular pattern.
    pub(super) fn dither_levels(&self, lens: &Lens, left: usize, top: usize) -> u32 {
        let mut levels = [0; WORD_BITS];
        self.read_levels(lens, left, top, &mut levels);
        let mut lit = 0;
        for (offset, level) in levels.into_iter().enumerate() {
            if level > 16 * dither_threshold(left + offset, top) + 8 {
                lit |= LEFTMOST >> offset;
            }
        }
        lit
    }

    #[inline(never)]
    fn read_levels(&self, lens: &Lens, left: usize, top: usize, levels: &mut [u8]) {
        let board = self.view.board;
        let next = |cell: usize, side: usize| if cell + 1 == side { 0 } else { cell + 1 };
        let down = lens.place(1, top, board.height);
        let y = (down >> FRACTION_BITS) as usize;
        let upper = shade::row(self.shades, board, y);
        let lower = shade::row(self.shades, board, next(y, board.height));
        if is_empty(upper) && is_empty(lower) {
            return levels.fill(0);
        }
        let upper = &upper[..board.width];
        let lower = &lower[..board.width];
        let column = |x: usize| {
            i32::from(upper[x]) * 256 + (i32::from(lower[x]) - i32::from(upper[x])) * fraction(down)
        };

        let mut across = lens.place(0, left, board.width);
        let mut levels = levels;
        // One turn for each cell, with an inner one for each of its pixels.
        while !levels.is_empty() {
            let mut x = (across >> FRACTION_BITS) as usize;
            while x >= board.width {
                x -= board.width;
                across -= (board.width as u32) << FRACTION_BITS;
            }
            let here = column(x);
            let slope = column(next(x, board.width)) - here;
            let start = (x as u32) << FRACTION_BITS;
            let mut offset = across - start;
            levels = interpolate(here * 256, slope, &mut offset, lens.step, levels);
            across = start + offset;
        }
    }
}

/// Returns whether a row of levels, which is whole words, has only zeros.
#[inline(always)]
fn is_empty(row: &[u8]) -> bool {
    bytemuck::try_cast_slice(row).is_ok_and(|words: &[u32]| words.iter().all(|&word| word == 0))
}

/// Fills levels from an `offset` into a cell until its end, and returns those that are left.
#[inline(always)]
fn interpolate<'a>(
    base: i32,
    slope: i32,
    offset: &mut u32,
    step: u32,
    mut levels: &'a mut [u8],
) -> &'a mut [u8] {
    while let [level, rest @ ..] = levels {
        *level = ((base + slope * (*offset >> (FRACTION_BITS - 8)) as i32) >> 16) as u8;
        levels = rest;
        *offset += step;
        if *offset >> FRACTION_BITS != 0 {
            return levels;
        }
    }
    &mut []
}
