//! From an image to the values that addressable LEDs are sent.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use super::Wiring;

/// What a WS2812 draws for one colour at full, and when dark.
const CHANNEL_MILLIAMPS: u64 = 20;
const IDLE_MILLIAMPS: u32 = 1;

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
    gamma: bool,
    peak: u8,
    limit: u32,
}

impl Leds {
    /// No gamma, and a limit of 450 mA, which leaves a microcontroller its share of a USB port.
    pub const fn new(wiring: Wiring) -> Self {
        Self { wiring, gamma: false, peak: u8::MAX, limit: 450 }
    }

    /// Makes colours look as they do on a screen. Leave it off if the driver applies gamma too.
    #[must_use]
    pub const fn with_gamma(self, gamma: bool) -> Self {
        Self { gamma, ..self }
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
        let Ok(()) = image.draw(&mut Chain { leds: self, chain });
        let spare = self.limit.saturating_sub((chain.len() as u32).saturating_mul(IDLE_MILLIAMPS));
        let wanted = channel_sum(chain);
        let allowed = u64::from(spare) * 255 / CHANNEL_MILLIAMPS;
        if wanted > allowed {
            let share = (allowed.saturating_mul(1 << 16) / wanted) as u32;
            for led in chain {
                *led = each_channel(*led, |value| (value * share) >> 16);
            }
        }
    }

    /// An estimate of what a chain draws: 20 mA for each full channel, and 1 mA for each LED.
    pub fn milliamps(chain: &[Rgb888]) -> u64 {
        (channel_sum(chain) * CHANNEL_MILLIAMPS).div_ceil(255)
            + chain.len() as u64 * u64::from(IDLE_MILLIAMPS)
    }

    /// One colour after gamma and the peak, before the current limit.
    pub fn correct(&self, color: Rgb888) -> Rgb888 {
        each_channel(color, |value| {
            // In 255ths of 255. Three parts square to one part cube is within 1% of a gamma of 2.2.
            let light = if self.gamma {
                value * value * (3 * 255 + value) / (4 * 255)
            } else {
                value * 255
            };
            (light * u32::from(self.peak) + 255 * 255 / 2) / (255 * 255)
        })
    }
}

fn each_channel(color: Rgb888, change: impl Fn(u32) -> u32) -> Rgb888 {
    let [red, green, blue] =
        [color.r(), color.g(), color.b()].map(|value| change(value.into()) as u8);
    Rgb888::new(red, green, blue)
}

fn channel_sum(chain: &[Rgb888]) -> u64 {
    chain.iter().map(|led| u64::from(led.r()) + u64::from(led.g()) + u64::from(led.b())).sum()
}

struct Chain<'a> {
    leds: &'a Leds,
    chain: &'a mut [Rgb888],
}

impl OriginDimensions for Chain<'_> {
    fn size(&self) -> Size {
        self.leds.wiring.size()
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
            if let Some(led) =
                self.leds.wiring.index(point).and_then(|index| self.chain.get_mut(index))
            {
                *led = self.leds.correct(color);
            }
        }
        Ok(())
    }
}
