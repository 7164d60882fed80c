//! What displays want a colour to look like on the wire.
//!
//! A [`ColorTable`](crate::show::ColorTable) keeps a scene's colours in one of these formats, so
//! that drawing a cell is one lookup.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::ToBytes};
use embedded_graphics::prelude::*;

use super::{Leds, Wiring};

/// A way to turn a colour into what a display is sent.
///
/// It is called once for each colour of a scene, not for each pixel, so it may be slow.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
/// use lifelet::render::format::PixelFormat;
///
/// /// Three bits of red, three of green and two of blue.
/// struct Rgb332;
///
/// impl PixelFormat for Rgb332 {
///     type Pixel = u8;
///     const BLANK: u8 = 0;
///
///     fn encode(&self, color: Rgb888) -> u8 {
///         color.r() & 0xE0 | color.g() >> 5 << 2 | color.b() >> 6
///     }
/// }
/// assert_eq!(Rgb332.encode(Rgb888::GREEN), 0b000_111_00);
/// ```
pub trait PixelFormat {
    /// One pixel, as it is sent.
    type Pixel: Copy;

    /// What an unused pixel holds. All zeros keeps a table in a `static` out of flash.
    const BLANK: Self::Pixel;

    /// The pixel that shows a colour.
    fn encode(&self, color: Rgb888) -> Self::Pixel;

    /// Set this to `true` if [`encode_dithered`](Self::encode_dithered) makes a difference.
    const DITHERS: bool = false;

    /// The same for a pixel of a fade or of Lenia, where a display with few levels would show bands.
    /// This one may be called for each pixel.
    fn encode_dithered(&self, color: Rgb888, rounding: Rounding) -> Self::Pixel {
        _ = rounding;
        self.encode(color)
    }
}

/// How one pixel rounds a colour that is between two of a display's levels. Its neighbours round
/// differently, so that together they give the right amount of light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rounding {
    /// The sixteenths of a level to add before rounding down: 0 to 15.
    pub sixteenths: u8,
    /// Whether the pixel must not go dark.
    pub stays_lit: bool,
}

/// Two bytes a pixel, for colour LCDs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Rgb565Bytes {
    /// The byte with red first, as the ST7789 and most others on SPI want it.
    BigEndian,
    /// The byte with blue first.
    LittleEndian,
}

impl PixelFormat for Rgb565Bytes {
    type Pixel = [u8; 2];
    const BLANK: [u8; 2] = [0; 2];

    fn encode(&self, color: Rgb888) -> [u8; 2] {
        let color = Rgb565::from(color);
        match self {
            Self::BigEndian => color.to_be_bytes(),
            Self::LittleEndian => color.to_le_bytes(),
        }
    }
}

/// The order in which red, green and blue are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "each name spells its order")]
pub enum ChannelOrder {
    Rgb,
    Rbg,
    Grb,
    Gbr,
    Brg,
    Bgr,
}

impl ChannelOrder {
    fn arrange(self, color: Rgb888) -> [u8; 3] {
        let red = color.r();
        let green = color.g();
        let blue = color.b();
        match self {
            Self::Rgb => [red, green, blue],
            Self::Rbg => [red, blue, green],
            Self::Grb => [green, red, blue],
            Self::Gbr => [green, blue, red],
            Self::Brg => [blue, red, green],
            Self::Bgr => [blue, green, red],
        }
    }
}

/// Three bytes a pixel, in some order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rgb888Bytes(pub ChannelOrder);

impl PixelFormat for Rgb888Bytes {
    type Pixel = [u8; 3];
    const BLANK: [u8; 3] = [0; 3];

    fn encode(&self, color: Rgb888) -> [u8; 3] {
        self.0.arrange(color)
    }
}

/// A word for each LED of a chain such as the WS2812, after gamma and the peak.
///
/// The channels are in the top three bytes, the first one highest, ready to be shifted out.
/// Use it with [`Frame::write_leds`](crate::show::Frame::write_leds) or
/// [`Frame::write_mapped_leds`](crate::show::Frame::write_mapped_leds): nothing else applies the
/// current limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LedWords {
    pub(crate) leds: Leds,
    order: ChannelOrder,
    has_white: bool,
}

impl LedWords {
    /// The WS2812's order is [`ChannelOrder::Grb`].
    pub const fn new(leds: Leds, order: ChannelOrder) -> Self {
        Self { leds, order, has_white: false }
    }

    /// For RGBW LEDs such as the SK6812. The light that all three colours share moves to the white
    /// channel, which is the low byte.
    #[must_use]
    pub const fn with_white(self, has_white: bool) -> Self {
        Self { has_white, ..self }
    }

    fn word(&self, levels: Rgb888) -> u32 {
        let [first, second, third] = self.order.arrange(levels);
        let white = if self.has_white { first.min(second).min(third) } else { 0 };
        u32::from_be_bytes([first - white, second - white, third - white, white])
    }
}

impl PixelFormat for LedWords {
    type Pixel = u32;
    const BLANK: u32 = 0;
    const DITHERS: bool = true;

    fn encode(&self, color: Rgb888) -> u32 {
        self.word(self.leds.correct(color))
    }

    fn encode_dithered(&self, color: Rgb888, rounding: Rounding) -> u32 {
        self.word(self.leds.correct_dithered(color, rounding))
    }
}

/// The eight bit planes of a HUB75 panel, for [`Frame::write_hub75`](crate::show::Frame::write_hub75).
///
/// There is no current limit: at a peak of 255, a white panel takes several amps. How a pixel holds
/// its planes may change from release to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hub75Planes {
    /// For its gamma and its peak.
    leds: Leds,
    order: ChannelOrder,
}

impl Hub75Planes {
    /// No gamma, and a peak of 255. `order` is that of the panel's three colour pins.
    pub const fn new(order: ChannelOrder) -> Self {
        Self { leds: Leds::new(Wiring::new(Size::zero())), order }
    }

    /// Makes colours look as they do on a screen.
    #[must_use]
    pub const fn with_gamma(self, gamma: bool) -> Self {
        Self { leds: self.leds.with_gamma(gamma), ..self }
    }

    /// Any gamma from 1.0 to 3.0, as 10 to 30. A screen's is 22.
    #[must_use]
    pub const fn with_gamma_tenths(self, gamma_tenths: u8) -> Self {
        Self { leds: self.leds.with_gamma_tenths(gamma_tenths), ..self }
    }

    /// The value that a full channel becomes.
    #[must_use]
    pub const fn with_peak(self, peak: u8) -> Self {
        Self { leds: self.leds.with_peak(peak), ..self }
    }

    /// Byte `n` has the channels of plane `n` in bits 0 to 2, and of plane `n + 4` in 3 to 5.
    fn planes(&self, levels: Rgb888) -> u32 {
        // The multiplication makes four copies of four bits, each seven places above the last.
        let one_to_a_byte = |four: u8| (u32::from(four) * 0x0020_4081) & 0x0101_0101;
        let spread = |level: u8| one_to_a_byte(level & 0x0F) | one_to_a_byte(level >> 4) << 3;
        let [first, second, third] = self.order.arrange(levels);
        spread(first) | spread(second) << 1 | spread(third) << 2
    }
}

impl PixelFormat for Hub75Planes {
    type Pixel = u32;
    const BLANK: u32 = 0;
    const DITHERS: bool = true;

    fn encode(&self, color: Rgb888) -> u32 {
        self.planes(self.leds.correct(color))
    }

    fn encode_dithered(&self, color: Rgb888, rounding: Rounding) -> u32 {
        self.planes(self.leds.correct_dithered(color, rounding))
    }
}
