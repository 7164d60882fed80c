//! A frame that is partly an earlier picture, or whose colours are dithered.

use super::content::{Content, Indices};
use crate::grid::layout::{LEFTMOST, WORD_BITS};
use crate::render::color::{dither_threshold, mix_hex};
use crate::render::format::Rounding;
use crate::show::player::mixer::{Crossing, Mixing};

/// A dissolve has two to the power of this many stages.
const DISSOLVE_BITS: u32 = 6;
/// From this level up, one of Lenia's cells is plainly lit.
const LIT_LEVEL: u16 = 64;

/// An earlier picture, with the buffer that it is in.
#[derive(Clone, Copy)]
pub(in crate::show) struct Earlier<'a> {
    pub(in crate::show) crossing: &'a Crossing,
    pub(in crate::show) words: &'a [u32],
}

/// What makes a display's pixels from colours.
pub(super) trait Encoder {
    type Pixel: Copy;
    const DITHERS: bool;

    /// For one of the current scene's colours.
    fn of_index(&self, index: usize) -> Self::Pixel;

    /// For any colour, as `0xRRGGBB`.
    fn of_color(&mut self, color: u32, rounding: Option<Rounding>) -> Self::Pixel;
}

impl Content<'_> {
    /// Whether its pixels are more than the colours of their indices.
    #[inline(always)]
    pub(super) fn is_mixed(&self, dithers: bool) -> bool {
        self.earlier.is_some() || dithers && self.view.is_smooth()
    }

    /// Like `write_pixels`, for content that is mixed.
    #[inline(never)]
    pub(super) fn write_mixed<E: Encoder>(
        &self,
        left: usize,
        top: usize,
        pixels: &mut [E::Pixel],
        buffer: &mut Indices,
        encoder: &mut E,
    ) {
        let mut indices = [0; WORD_BITS];
        let mut old_colors = [0; WORD_BITS];
        for (span, pixels) in pixels.chunks_mut(WORD_BITS).enumerate() {
            let left = left + span * WORD_BITS;
            let indices = &mut indices[..pixels.len()];
            self.write_pixels(left, top, indices, buffer, |index| index as u16);
            let Some(Earlier { crossing, words }) = self.earlier else {
                self.dither(indices, left, top, pixels, encoder);
                continue;
            };
            let old = crossing.picture(words);
            let old_colors = &mut old_colors[..pixels.len()];
            old.write_pixels(left, top, old_colors, buffer, |index| old.colors[index]);
            let mut share = crossing.share;
            if crossing.mixing == Mixing::Dissolve {
                self.change_over(self.dissolved_pixels(share, left, top), indices, old_colors);
                share = 0;
            }
            Fade { colors: self.colors, share, left, top }
                .write(old_colors, indices, pixels, encoder);
        }
    }

    fn dither<E: Encoder>(
        &self,
        levels: &[u16],
        left: usize,
        top: usize,
        pixels: &mut [E::Pixel],
        encoder: &mut E,
    ) {
        for (x, (pixel, &level)) in (left..).zip(pixels.iter_mut().zip(levels)) {
            *pixel = if level == 0 {
                encoder.of_index(0)
            } else {
                let rounding = Rounding {
                    sixteenths: dither_threshold(x, top),
                    stays_lit: level >= LIT_LEVEL,
                };
                encoder.of_color(self.colors[usize::from(level)], Some(rounding))
            };
        }
    }

    /// Gives some pixels of the earlier picture the colours of the current one.
    #[inline(never)]
    fn change_over(&self, mut chosen: u32, indices: &[u16], old_colors: &mut [u32]) {
        for (color, &index) in old_colors.iter_mut().zip(indices) {
            if chosen & LEFTMOST != 0 {
                *color = self.colors[usize::from(index)];
            }
            chosen <<= 1;
        }
    }

    /// The earlier picture that a one-colour display shows part of.
    #[inline(always)]
    pub(super) fn dissolving(&self) -> Option<Earlier<'_>> {
        self.earlier.filter(|earlier| earlier.crossing.mixing != Mixing::Blend)
    }

    /// Mixes the earlier picture into 32 lit pixels of the current one.
    #[inline(never)]
    pub(super) fn dissolve_lit(
        &self,
        earlier: Earlier<'_>,
        lit: u32,
        left: usize,
        top: usize,
    ) -> u32 {
        let dissolved = self.dissolved_pixels(earlier.crossing.share, left, top);
        let was_lit = earlier.crossing.picture(earlier.words).lit_pixels(left, top);
        lit & dissolved | was_lit & !dissolved
    }

    /// Which of 32 pixels a dissolve has changed over. The pixels of a cell go together.
    fn dissolved_pixels(&self, share: u32, left: usize, top: usize) -> u32 {
        let (column, hidden) = self.cell_of(left);
        let (row, _) = self.cell_of(top);
        let word = column / WORD_BITS;
        let skipped = column % WORD_BITS;
        let mut cells = dissolved_word(share, word, row) << skipped;
        if skipped > 0 {
            cells |= dissolved_word(share, word + 1, row) >> (WORD_BITS - skipped);
        }
        self.widen(cells, hidden)
    }
}

/// Each of 32 cells has a random number, in bit planes. These are the cells whose number is below
/// `share`, so a cell that has changed over stays so.
fn dissolved_word(share: u32, word: usize, row: usize) -> u32 {
    const MULTIPLIER: u32 = 0x9E37_79B1;
    let mut random = ((row << 8 | word) as u32 + 1).wrapping_mul(MULTIPLIER);
    let mut below = 0;
    for place in u8::BITS - DISSOLVE_BITS..u8::BITS {
        random = (random ^ random >> 15).wrapping_mul(MULTIPLIER);
        let plane = random ^ random >> 16;
        below = if share >> place & 1 == 0 { below & plane } else { below | plane };
    }
    below
}

/// Part of a row, part of the way from one picture to another.
struct Fade<'a> {
    colors: &'a [u32],
    share: u32,
    left: usize,
    top: usize,
}

impl Fade<'_> {
    #[inline(never)]
    fn write<E: Encoder>(
        &self,
        old_colors: &[u32],
        indices: &[u16],
        pixels: &mut [E::Pixel],
        encoder: &mut E,
    ) {
        let old_colors = &old_colors[..pixels.len()];
        let indices = &indices[..pixels.len()];
        let mut x = 0;
        while x < pixels.len() {
            let old = old_colors[x];
            let index = indices[x];
            let new = self.colors[usize::from(index)];
            if E::DITHERS && old != new && self.share > 0 {
                let sixteenths = dither_threshold(self.left + x, self.top);
                let rounding = Rounding { sixteenths, stays_lit: old != 0 && new != 0 };
                pixels[x] = encoder.of_color(mix_hex(old, new, self.share), Some(rounding));
                x += 1;
                continue;
            }
            let pixel = if old == new {
                encoder.of_index(index.into())
            } else {
                encoder.of_color(mix_hex(old, new, self.share), None)
            };
            // Most pixels are like the one before.
            while x < pixels.len() && old_colors[x] == old && indices[x] == index {
                pixels[x] = pixel;
                x += 1;
            }
        }
    }
}
