//! Arithmetic on an LED's levels, held in a word with a byte for each channel.
//!
//! All channels are treated alike, so their order does not matter.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use super::color::from_hex;

/// Every other channel, with room above each for a carry or a product.
const EVEN_CHANNELS: u32 = 0x00FF_00FF;

/// One LED of a chain.
pub(crate) trait Led: Copy {
    fn to_word(self) -> u32;
    fn from_word(word: u32) -> Self;
}

impl Led for u32 {
    #[inline(always)]
    fn to_word(self) -> u32 {
        self
    }

    #[inline(always)]
    fn from_word(word: u32) -> Self {
        word
    }
}

impl Led for Rgb888 {
    #[inline(always)]
    fn to_word(self) -> u32 {
        self.into_storage()
    }

    #[inline(always)]
    fn from_word(word: u32) -> Self {
        from_hex(word)
    }
}

/// Adds up the channels.
#[inline(always)]
pub(super) fn sum(word: u32) -> u32 {
    let pairs = (word & EVEN_CHANNELS) + (word >> 8 & EVEN_CHANNELS);
    pairs.wrapping_mul(0x0001_0001) >> 16
}

/// Returns the least light that suggests the hue: level 1 in each channel that is over three
/// quarters of the brightest.
#[inline(always)]
pub(super) fn lowest_level(word: u32) -> u32 {
    const CARRIES: u32 = 0x0100_0100;
    let [a, b, c, d] = word.to_le_bytes().map(u32::from);
    let threshold = a.max(b).max(c).max(d) * 3 / 4;
    // Adding this carries out of exactly the channels that are over the threshold.
    let addend = (255 - threshold) * 0x0001_0001;
    let even = ((word & EVEN_CHANNELS) + addend) & CARRIES;
    let odd = ((word >> 8 & EVEN_CHANNELS) + addend) & CARRIES;
    even >> 8 | odd
}

/// Keeps the lowest level, and `gain` 256ths of the light above it.
#[inline(always)]
pub(super) fn dimmed(word: u32, gain: u32) -> u32 {
    let lowest = lowest_level(word);
    let above = word - lowest;
    let even = ((above & EVEN_CHANNELS) * gain) >> 8 & EVEN_CHANNELS;
    let odd = ((above >> 8 & EVEN_CHANNELS) * gain) & !EVEN_CHANNELS;
    lowest + (even | odd)
}
