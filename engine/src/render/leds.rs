//! From an image to the values that addressable LEDs are sent.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

use super::Wiring;

/// What a WS2812 draws for one colour at full, and when dark.
const CHANNEL_MILLIAMPS: u64 = 20;
const IDLE_MILLIAMPS: u32 = 1;

/// Gammas, in tenths.
const NO_GAMMA: u8 = 10;
const SCREEN_GAMMA: u8 = 22;
const STEEPEST_GAMMA: u8 = 30;

/// Wiring, gamma and a current limit for a chain of RGB LEDs.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
/// use lifelet::{prelude::*, render::{Leds, Wiring}};
///
/// const LEDS: Leds = Leds::new(Wiring::new(Size::new(16, 16)).serpentine());
/// let (grid, white) = (Grid::<16, 16>::new(), [Rgb888::WHITE]);
/// let mut chain = [Rgb888::BLACK; 256];
/// LEDS.render(&Picture::new(&grid, &white), &mut chain);
/// assert!(Leds::milliamps(&chain) <= 450); // not the 15 amps that full white would take
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leds {
    wiring: Wiring,
    gamma_tenths: u8,
    peak: u8,
    limit: u32,
}

impl Leds {
    /// No gamma, and a limit of 450 mA, which leaves a microcontroller its share of a USB port.
    pub const fn new(wiring: Wiring) -> Self {
        Self { wiring, gamma_tenths: NO_GAMMA, peak: u8::MAX, limit: 450 }
    }

    /// Makes colours look as they do on a screen. Leave it off if the driver applies gamma too.
    #[must_use]
    pub const fn with_gamma(self, gamma: bool) -> Self {
        self.with_gamma_tenths(if gamma { SCREEN_GAMMA } else { NO_GAMMA })
    }

    /// Any gamma from 1.0 to 3.0, as 10 to 30. A screen's is 22.
    #[must_use]
    pub const fn with_gamma_tenths(self, gamma_tenths: u8) -> Self {
        Self { gamma_tenths, ..self }
    }

    /// The value that a full channel becomes. Set it so low that usual frames are under the current
    /// limit, or their brightness will change with the number of live cells.
    #[must_use]
    pub const fn with_peak(self, peak: u8) -> Self {
        Self { peak, ..self }
    }

    /// The most that the chain may draw. Each LED takes 1 mA of it even when dark.
    #[must_use]
    pub const fn with_current_limit(self, milliamps: u32) -> Self {
        Self { limit: milliamps, ..self }
    }

    /// The order of the LEDs.
    pub const fn wiring(&self) -> &Wiring {
        &self.wiring
    }

    /// Fills `chain` with the image, first LED first.
    pub fn render(&self, image: &impl ImageDrawable<Color = Rgb888>, chain: &mut [Rgb888]) {
        chain.fill(Rgb888::BLACK);
        let Ok(()) = image.draw(&mut Chain { leds: self, chain, levels: [None; _] });
        self.limit_current(chain);
    }

    /// Dims the whole chain as far as the limit needs.
    pub(crate) fn limit_current<L: Led>(&self, chain: &mut [L]) {
        let spare = self.limit.saturating_sub((chain.len() as u32).saturating_mul(IDLE_MILLIAMPS));
        let allowed = u64::from(spare) * 255 / CHANNEL_MILLIAMPS;
        let mut wanted = channel_sum(chain);
        // The LEDs that are kept lit may take the chain over the limit again. In the end it wins.
        for keeps_lit in [L::KEEPS_LIT, L::KEEPS_LIT, false] {
            if wanted <= allowed {
                return;
            }
            let share = (allowed.saturating_mul(1 << 16) / wanted) as u32;
            let has_kept_any = dim(chain, share, keeps_lit);
            wanted = if has_kept_any { channel_sum(chain) } else { 0 };
        }
    }

    /// An estimate of what a chain draws: 20 mA for each full channel, and 1 mA for each LED.
    pub fn milliamps(chain: &[Rgb888]) -> u64 {
        (channel_sum(chain) * CHANNEL_MILLIAMPS).div_ceil(255)
            + chain.len() as u64 * u64::from(IDLE_MILLIAMPS)
    }

    /// One colour after gamma and the peak, before the current limit.
    pub fn correct(&self, color: Rgb888) -> Rgb888 {
        Rgb888::new(self.level(color.r()), self.level(color.g()), self.level(color.b()))
    }

    /// What a channel becomes, in sixteenths of a level.
    #[cfg(feature = "effects")]
    pub(crate) fn fine_level(&self, channel: u8) -> u16 {
        ((self.light(channel) * u32::from(self.peak) * 16 + 255 * 255 / 2) / (255 * 255)) as u16
    }

    /// The `levels` of a colour, unless they are black and it is not.
    #[inline]
    pub(crate) fn kept_lit(&self, color: Rgb888, levels: Rgb888) -> Rgb888 {
        if levels == Rgb888::BLACK && self.peak > 0 { color.faintest() } else { levels }
    }

    pub(crate) fn level(&self, channel: u8) -> u8 {
        ((self.light(channel) * u32::from(self.peak) + 255 * 255 / 2) / (255 * 255)) as u8
    }

    /// In 255ths of 255.
    fn light(&self, channel: u8) -> u32 {
        let value = u32::from(channel);
        let [linear, square, cube] = blend_of_powers(self.gamma_tenths);
        value * (linear * 255 * 255 + value * (square * 255 + value * cube)) / (32 * 255)
    }
}

/// The 32nds of x, x² and x³ that add up to nearly x to the power of a gamma. For 2.2, three parts
/// square to one part cube is within 1%.
fn blend_of_powers(gamma_tenths: u8) -> [u32; 3] {
    let tenths = u32::from(gamma_tenths.clamp(NO_GAMMA, STEEPEST_GAMMA));
    let (linear, cube) = match tenths {
        ..=20 => ((20 - tenths) * 32 / 10, 0),
        21 | 22 => (0, (tenths - 20) * 4),
        _ => (0, 8 + (tenths - 22) * 3),
    };
    [linear, 32 - linear - cube, cube]
}

/// One LED of a chain. The current limit treats its channels alike, so their order is its own.
pub(crate) trait Led: Copy + PartialEq {
    const OFF: Self;
    /// Whether the current limit leaves it lit if it can, as a show's cells are.
    const KEEPS_LIT: bool;

    fn brightest_channel(self) -> u32;
    fn channel_sum(self) -> u32;
    fn map_channels(self, change: impl Fn(u32) -> u32) -> Self;

    /// The least light that has something of its hue: level 1 in each of its main channels.
    #[cold]
    fn faintest(self) -> Self {
        let brightest = self.brightest_channel();
        self.map_channels(|channel| u32::from(4 * channel > 3 * brightest))
    }
}

impl Led for Rgb888 {
    const OFF: Self = Self::BLACK;
    const KEEPS_LIT: bool = false;

    fn brightest_channel(self) -> u32 {
        self.r().max(self.g()).max(self.b()).into()
    }

    #[inline(always)]
    fn channel_sum(self) -> u32 {
        u32::from(self.r()) + u32::from(self.g()) + u32::from(self.b())
    }

    #[inline(always)]
    fn map_channels(self, change: impl Fn(u32) -> u32) -> Self {
        let changed = |channel: u8| change(channel.into()) as u8;
        Self::new(changed(self.r()), changed(self.g()), changed(self.b()))
    }
}

/// As [`LedWords`](super::format::LedWords) makes them.
impl Led for u32 {
    const OFF: Self = 0;
    const KEEPS_LIT: bool = true;

    fn brightest_channel(self) -> u32 {
        self.to_ne_bytes().into_iter().fold(0, u8::max).into()
    }

    #[inline(always)]
    fn channel_sum(self) -> u32 {
        (self >> 24) + (self >> 16 & 0xFF) + (self >> 8 & 0xFF) + (self & 0xFF)
    }

    #[inline(always)]
    fn map_channels(self, change: impl Fn(u32) -> u32) -> Self {
        let changed = |shift: u32| change(self >> shift & 0xFF) << shift;
        changed(24) | changed(16) | changed(8) | changed(0)
    }
}

#[inline(never)]
fn channel_sum<L: Led>(chain: &[L]) -> u64 {
    let of_led = |led: &L| led.channel_sum();
    // A part's sum fits 32 bits, which a small processor adds much sooner.
    chain.chunks(1 << 20).map(|part| u64::from(part.iter().map(of_led).sum::<u32>())).sum()
}

/// Leaves `share` 65,536ths of each channel. Returns whether any LED had to be kept lit.
#[inline(never)]
fn dim<L: Led>(chain: &mut [L], share: u32, keeps_lit: bool) -> bool {
    let mut has_kept_any = false;
    for led in chain.iter_mut().filter(|led| **led != L::OFF) {
        let dimmed = led.map_channels(|channel| (channel * share) >> 16);
        if dimmed == L::OFF && keeps_lit {
            *led = led.faintest();
            has_kept_any = true;
        } else {
            *led = dimmed;
        }
    }
    has_kept_any
}

/// The pixels of a row that are wired at a time.
const SPAN: usize = 32;

struct Chain<'a> {
    leds: &'a Leds,
    chain: &'a mut [Rgb888],
    /// The level of each channel value met so far. Working one out takes two slow divisions.
    levels: [Option<u8>; 256],
}

impl Chain<'_> {
    #[inline(always)]
    fn correct(&mut self, color: Rgb888) -> Rgb888 {
        let mut channels = [color.r(), color.g(), color.b()];
        unrolled!(index in [0, 1, 2] {
            let value = channels[index];
            let level = &mut self.levels[usize::from(value)];
            channels[index] = *level.get_or_insert_with(|| self.leds.level(value));
        });
        let [red, green, blue] = channels;
        Rgb888::new(red, green, blue)
    }
}

impl OriginDimensions for Chain<'_> {
    fn size(&self) -> Size {
        // embedded-graphics refuses an area that does not fit an `i32`.
        self.leds.wiring.size().component_min(Size::new_equal(1 << 30))
    }
}

impl DrawTarget for Chain<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            let color = self.correct(color);
            let index = self.leds.wiring.index(point);
            if let Some(led) = index.and_then(|index| self.chain.get_mut(index)) {
                *led = color;
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb888>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let mut colors = colors.into_iter();
        let Point { x: left @ 0.., y: 0.. } = area.top_left else {
            return self.draw_iter(area.points().zip(colors).map(|(at, color)| Pixel(at, color)));
        };
        let mut span = [Rgb888::BLACK; SPAN];
        let mut buffer = span;
        for y in area.rows() {
            for offset in (0..area.size.width).step_by(SPAN) {
                let wanted = SPAN.min((area.size.width - offset) as usize);
                let mut len = 0;
                while len < wanted
                    && let Some(color) = colors.next()
                {
                    span[len] = self.correct(color);
                    len += 1;
                }
                let first = offset.saturating_add(left as u32);
                let read = |x: u32, leds: &mut [Rgb888]| {
                    leds.copy_from_slice(&span[(x - first) as usize..][..leds.len()]);
                };
                let columns = first..first.saturating_add(len as u32);
                self.leds.wiring.fill_row(columns, y as u32, self.chain, &mut buffer, read);
                if len < wanted {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
