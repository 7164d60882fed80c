//! A frame that is partly an earlier picture, or whose colours are dithered.

use core::cell::Cell;

use super::content::{Content, Indices, Mixing, Outgoing, OutgoingPicture};
use super::encoder::Encoder;
use super::{CAN_COVER, CAN_MIX};
use crate::grid::layout::{LEFTMOST, WORD_BITS};
use crate::render::color::{dither_threshold, mix_hex};
use crate::show::layers::viewport::Viewport;

/// The pixels that are mixed at a time.
const SPAN: usize = 2 * WORD_BITS;
/// A dissolve has two to the power of this many stages.
const DISSOLVE_BITS: u32 = 6;
/// From this level up, one of Lenia's cells is plainly lit.
const LIT_LEVEL: u16 = 64;

impl Content<'_> {
    /// Returns the picture that is on its way out, if there is one.
    #[inline(always)]
    pub(super) fn outgoing(&self) -> Option<OutgoingPicture<'_>> {
        self.outgoing.filter(|_| CAN_MIX)
    }

    /// Returns whether its pixels are more than the colours of their indices.
    #[inline(always)]
    pub(super) fn is_mixed(&self, dithers: bool) -> bool {
        self.outgoing().is_some() || dithers && self.view.is_smooth()
    }

    /// Returns the side of the squares that are one colour in both pictures. Each is mixed only once.
    pub(super) fn grain(&self) -> usize {
        let Some(outgoing) = self.outgoing() else { return 1 };
        let old = outgoing.content().cell_size();
        let smaller = old.min(self.cell_size());
        let larger = old.max(self.cell_size());
        // A Cortex-M0 divides in software, so the common cases come first.
        let fits = smaller == 1 || smaller == larger || larger.is_multiple_of(smaller);
        if fits { smaller } else { 1 }
    }

    /// Writes part of a row of a picture that is mixed.
    #[inline(never)]
    pub(super) fn write_mixed<E: Encoder>(
        &self,
        left: usize,
        top: usize,
        pixels: &mut [E::Pixel],
        buffer: &mut Indices,
        encoder: &E,
    ) {
        let Some(OutgoingPicture { state, words }) = self.outgoing() else {
            return self.write_dithered(left, top, pixels, buffer, encoder);
        };
        let old = state.picture(words);
        let grain = self.grain();
        if grain == 1 {
            return self.write_both(&old, state, [left, top], pixels, buffer, encoder);
        }
        let [view, old_view] = [self.view, old.view].map(|view| shrunk(view, grain));
        let hidden = left % grain;
        let squares = (hidden + pixels.len()).div_ceil(grain).min(pixels.len());
        Content { view: &view, ..*self }.write_both(
            &Content { view: &old_view, ..old },
            state,
            [left / grain, top / grain],
            &mut pixels[..squares],
            buffer,
            encoder,
        );
        widen_in_place(pixels, squares, grain, hidden);
    }

    #[inline(never)]
    fn write_both<E: Encoder>(
        &self,
        old: &Content<'_>,
        state: &Outgoing,
        [left, top]: [usize; 2],
        pixels: &mut [E::Pixel],
        buffer: &mut Indices,
        encoder: &E,
    ) {
        let mut indices = [0; SPAN];
        let mut old_colors = [0; SPAN];
        let is_dissolving = state.mixing == Mixing::Dissolve;
        let share = if is_dissolving { 0 } else { state.share };
        let thresholds =
            if share == 0 { Thresholds::NEAREST } else { Thresholds::starting_at(left, top) };
        let fade =
            Fade { colors: self.colors, old_background: old.colors[0], share, thresholds, encoder };
        for (span, pixels) in pixels.chunks_mut(SPAN).enumerate() {
            let left = left + span * SPAN;
            let indices = &mut indices[..pixels.len()];
            let old_colors = &mut old_colors[..pixels.len()];
            self.write_indices(left, top, indices, buffer);
            old.write_pixels(left, top, old_colors, buffer, |index| old.colors[index]);
            if is_dissolving {
                self.change_over(state.share, [left, top], indices, old_colors);
            }
            if !E::DITHERS && (self.view.is_smooth() || old.view.is_smooth()) {
                fade.write::<true>(old_colors, indices, pixels);
            } else {
                fade.write::<false>(old_colors, indices, pixels);
            }
        }
    }

    #[inline(never)]
    fn write_indices(&self, left: usize, top: usize, indices: &mut [u16], buffer: &mut Indices) {
        self.write_pixels(left, top, indices, buffer, |index| index as u16);
    }

    #[inline(never)]
    fn write_dithered<E: Encoder>(
        &self,
        left: usize,
        top: usize,
        pixels: &mut [E::Pixel],
        buffer: &mut Indices,
        encoder: &E,
    ) {
        let mut levels = [0; SPAN];
        let mut thresholds = Thresholds::starting_at(left, top);
        for (span, pixels) in pixels.chunks_mut(SPAN).enumerate() {
            let levels = &mut levels[..pixels.len()];
            self.write_indices(left + span * SPAN, top, levels, buffer);
            for (pixel, &level) in pixels.iter_mut().zip(&*levels) {
                let sixteenths = thresholds.take();
                *pixel = if level == 0 {
                    encoder.of_index(0)
                } else {
                    let color = self.colors[usize::from(level)];
                    let faint = || encoder.of_faint_color(color, level >= LIT_LEVEL);
                    encoder.of_color(color, sixteenths).unwrap_or_else(faint)
                };
            }
        }
    }

    /// Gives the pixels that have dissolved the colours of the current picture.
    #[inline(never)]
    fn change_over(
        &self,
        share: u32,
        [left, top]: [usize; 2],
        indices: &[u16],
        old_colors: &mut [u32],
    ) {
        let words = indices.chunks(WORD_BITS).zip(old_colors.chunks_mut(WORD_BITS));
        for (word, (indices, old_colors)) in words.enumerate() {
            let mut dissolved = self.dissolved_pixels(share, left + word * WORD_BITS, top);
            for (color, &index) in old_colors.iter_mut().zip(indices) {
                if dissolved & LEFTMOST != 0 {
                    *color = self.colors[usize::from(index)];
                }
                dissolved <<= 1;
            }
        }
    }

    /// Returns the earlier picture that a one-colour display shows part of.
    #[inline(always)]
    pub(super) fn dissolving(&self) -> Option<OutgoingPicture<'_>> {
        self.outgoing().filter(|outgoing| outgoing.state.mixing != Mixing::Blend)
    }

    /// Mixes the earlier picture into 32 lit pixels of the current one.
    #[inline(never)]
    pub(super) fn dissolve_lit(
        &self,
        outgoing: OutgoingPicture<'_>,
        lit: u32,
        left: usize,
        top: usize,
    ) -> u32 {
        let dissolved = self.dissolved_pixels(outgoing.state.share, left, top);
        let mut was_lit = outgoing.content().lit_pixels(left, top);
        if let Some(cover) = self.outgoing_cover.filter(|_| CAN_COVER) {
            was_lit = cover.over_lit(was_lit, left, top);
        }
        lit & dissolved | was_lit & !dissolved
    }

    /// Returns which of 32 pixels a dissolve has changed over. The pixels of a cell go together.
    pub(super) fn dissolved_pixels(&self, share: u32, left: usize, top: usize) -> u32 {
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

/// Returns which of 32 cells have a random number below `share`. The numbers are fixed, so a cell that
/// has changed over stays so.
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

/// Returns the same view, with a pixel for each square of `grain` pixels a side.
fn shrunk(view: &Viewport, grain: usize) -> Viewport {
    let mut view = *view;
    view.cell_size /= grain as u32;
    view
}

/// Makes each of the first `count` pixels `width` wide, less the `hidden` ones of the first.
#[inline(never)]
fn widen_in_place<T: Copy>(pixels: &mut [T], count: usize, width: usize, hidden: usize) {
    let pixels = Cell::from_mut(pixels).as_slice_of_cells();
    // From the right, so that none is covered before it is read.
    let mut narrow = pixels[..count].iter().rev().map(Cell::get);
    let Some(mut color) = narrow.next() else { return };
    let mut repeats = hidden + pixels.len() - (count - 1) * width;
    for pixel in pixels.iter().rev() {
        pixel.set(color);
        repeats -= 1;
        if repeats == 0 {
            let Some(next) = narrow.next() else { return };
            color = next;
            repeats = width;
        }
    }
}

/// The dither's thresholds along a row, which repeat after four. The next is in the low byte.
#[derive(Clone, Copy)]
struct Thresholds(u32);

impl Thresholds {
    /// Every pixel rounds to the nearest level, as the colours in a table do.
    const NEAREST: Self = Self(u32::from_le_bytes([8; _]));

    #[inline(always)]
    fn starting_at(left: usize, top: usize) -> Self {
        let row = [0, 1, 2, 3].map(|x| dither_threshold(x, top));
        Self(u32::from_le_bytes(row).rotate_right(left as u32 % 4 * u8::BITS))
    }

    #[inline(always)]
    fn take(&mut self) -> u8 {
        let next = self.0 as u8;
        self.0 = self.0.rotate_right(u8::BITS);
        next
    }
}

/// A row, part of the way from one picture to another.
struct Fade<'a, E> {
    colors: &'a [u32],
    old_background: u32,
    share: u32,
    thresholds: Thresholds,
    encoder: &'a E,
}

impl<E: Encoder> Fade<'_, E> {
    /// Mixes some pixels. With `HAS_RUNS`, a run of the same two colours is mixed only once, which rules out
    /// a dither.
    #[inline(never)]
    fn write<const HAS_RUNS: bool>(
        &self,
        old_colors: &[u32],
        indices: &[u16],
        pixels: &mut [E::Pixel],
    ) {
        let mut thresholds = self.thresholds;
        let old_colors = &old_colors[..pixels.len()];
        let indices = &indices[..pixels.len()];
        let mut x = 0;
        while x < pixels.len() {
            let old = old_colors[x];
            let index = indices[x];
            let new = self.colors[usize::from(index)];
            let sixteenths = thresholds.take();
            let pixel = if old == new {
                self.encoder.of_index(index.into())
            } else {
                let pixel = self.encoder.of_color(mix_hex(old, new, self.share), sixteenths);
                pixel.unwrap_or_else(|| self.faint_pixel(old, new))
            };
            pixels[x] = pixel;
            x += 1;
            while HAS_RUNS && x < pixels.len() && old_colors[x] == old && indices[x] == index {
                pixels[x] = pixel;
                x += 1;
            }
        }
    }

    /// Encodes a mixture that rounded to black. It may stay so only on its way to or from the background.
    #[inline(never)]
    fn faint_pixel(&self, old: u32, new: u32) -> E::Pixel {
        let stays_lit = old != self.old_background && (new != self.colors[0] || self.share == 0);
        self.encoder.of_faint_color(mix_hex(old, new, self.share), stays_lit)
    }
}
