//! The pixels of colours that are in no scene's table.

use embedded_graphics::pixelcolor::Rgb888;

use super::crossing::Encoder;
use crate::render::color::from_hex;
use crate::render::format::{PixelFormat, Rounding};

const SLOT_BITS: u32 = 7;
const SLOTS: usize = 1 << SLOT_BITS;

/// Recent colours with their pixels, since a fade has few different ones and encoding is slow.
pub(super) struct Memo<F: PixelFormat> {
    /// A colour, with how it was rounded in the top byte. That byte is 0 only in an unused slot.
    keys: [u32; SLOTS],
    pixels: [F::Pixel; SLOTS],
}

impl<F: PixelFormat> Memo<F> {
    pub(super) const fn new() -> Self {
        Self { keys: [0; _], pixels: [F::BLANK; _] }
    }
}

/// Encodes for a display.
pub(super) struct Encoded<'a, F: PixelFormat> {
    pub(super) table: &'a [F::Pixel],
    pub(super) memo: &'a mut Memo<F>,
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
    fn of_color(&mut self, color: u32, rounding: Option<Rounding>) -> F::Pixel {
        let manner = rounding.map_or(0x40, |it| 0x20 | u8::from(it.stays_lit) << 4 | it.sixteenths);
        let key = u32::from(manner) << 24 | color;
        let slot = (key.wrapping_mul(0x9E37_79B1) >> (u32::BITS - SLOT_BITS)) as usize;
        if self.memo.keys[slot] != key {
            self.memo.keys[slot] = key;
            self.memo.pixels[slot] = match rounding {
                Some(rounding) => self.format.encode_dithered(from_hex(color), rounding),
                None => self.format.encode(from_hex(color)),
            };
        }
        self.memo.pixels[slot]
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

    fn of_color(&mut self, color: u32, _: Option<Rounding>) -> Rgb888 {
        from_hex(color)
    }
}
