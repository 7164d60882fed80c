//! The pixels of colours that are in no scene's table.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use super::CAN_MIX;
use crate::render::color::from_hex;
use crate::render::format::PixelFormat;
use crate::render::{Leds, Wiring};

/// What makes a display's pixels from colours, which are `0xRRGGBB`.
pub(super) trait Encoder {
    type Pixel: Copy;
    /// Whether `of_color` heeds its `sixteenths`.
    const DITHERS: bool;

    /// Encodes one of the current scene's colours.
    fn of_index(&self, index: usize) -> Self::Pixel;

    /// Encodes any colour, unless it rounds to black. `sixteenths` of a level are added before
    /// rounding down.
    fn of_color(&self, color: u32, sixteenths: u8) -> Option<Self::Pixel>;

    /// Encodes a colour that has rounded to black.
    fn of_faint_color(&self, color: u32, stays_lit: bool) -> Self::Pixel;
}

/// A format's gamma and peak, worked out for each value of a channel.
// With `levels` first, a Cortex-M0 looks one up in a single instruction.
#[repr(C)]
pub(super) struct Curve {
    /// The levels, in sixteenths. They are whole for a format that does not dither.
    levels: [u16; if CAN_MIX { 256 } else { 0 }],
    /// What they were made from.
    correction: Option<Leds>,
}

impl Curve {
    pub(super) const UNFILLED: Self = Self { levels: [0; _], correction: None };

    #[inline(always)]
    pub(super) fn filled_for<F: PixelFormat>(&mut self, format: &F) -> &Self {
        if self.correction.is_none() {
            self.fill(format.correction(), F::DITHERS);
        }
        self
    }

    #[cold]
    fn fill(&mut self, correction: Option<Leds>, dithers: bool) {
        let leds = correction.unwrap_or(Leds::new(Wiring::new(Size::zero())));
        for (value, level) in (0..=u8::MAX).zip(&mut self.levels) {
            *level =
                if dithers { leds.fine_level(value) } else { u16::from(leds.level(value)) << 4 };
        }
        self.correction = Some(leds);
    }

    #[inline(always)]
    fn level(&self, value: u8, sixteenths: u8) -> u8 {
        ((u32::from(self.levels[usize::from(value)]) + u32::from(sixteenths)) >> 4) as u8
    }
}

/// Encodes for a display.
pub(super) struct Encoded<'a, F: PixelFormat> {
    pub(super) table: &'a [F::Pixel],
    pub(super) curve: &'a Curve,
    pub(super) format: &'a F,
}

impl<F: PixelFormat> Encoder for Encoded<'_, F> {
    type Pixel = F::Pixel;
    const DITHERS: bool = F::DITHERS;

    #[inline(always)]
    fn of_index(&self, index: usize) -> F::Pixel {
        self.table[index]
    }

    #[inline(always)]
    fn of_color(&self, color: u32, sixteenths: u8) -> Option<F::Pixel> {
        let sixteenths = if F::DITHERS { sixteenths } else { 0 };
        let red = self.curve.level((color >> 16) as u8, sixteenths);
        let green = self.curve.level((color >> 8) as u8, sixteenths);
        let blue = self.curve.level(color as u8, sixteenths);
        (red | green | blue != 0).then(|| self.format.encode(Rgb888::new(red, green, blue)))
    }

    #[inline(always)]
    fn of_faint_color(&self, color: u32, stays_lit: bool) -> F::Pixel {
        match self.curve.correction {
            Some(leds) if stays_lit || !F::DITHERS => {
                self.format.encode(leds.kept_lit(from_hex(color), Rgb888::BLACK))
            }
            _ => self.format.encode(Rgb888::BLACK),
        }
    }
}

/// Leaves colours as they are. It holds those of the scene.
pub(super) struct Unencoded<'a>(pub(super) &'a [u32]);

impl Encoder for Unencoded<'_> {
    type Pixel = Rgb888;
    const DITHERS: bool = false;

    fn of_index(&self, index: usize) -> Rgb888 {
        from_hex(self.0[index])
    }

    fn of_color(&self, color: u32, _: u8) -> Option<Rgb888> {
        Some(from_hex(color))
    }

    fn of_faint_color(&self, color: u32, _: bool) -> Rgb888 {
        from_hex(color)
    }
}
