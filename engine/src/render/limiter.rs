//! Choosing how far to dim each frame, so that a display stays within its current limit.

/// How far a frame is dimmed to meet a current limit.
///
/// Each lit LED first goes down towards its lowest level, as [`gain`](Self::gain) falls to 0. If
/// that is still too much, only the share that it [`keeps`](Self::keeps) stays lit.
///
/// ```
/// use lifelet::render::Dimming;
///
/// assert_eq!(Dimming::NONE.gain(), 256);
/// assert!((0..1000).all(|place| Dimming::NONE.keeps(place)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dimming {
    /// Fixed point. Below 1.0 it is the share of LEDs that are lit, and from there it is 1 + gain.
    light: u32,
}

const FRACTION_BITS: u32 = 23;

impl Dimming {
    /// Leaves a frame as it is.
    pub const NONE: Self = Self { light: 257 << FRACTION_BITS };

    /// Returns how much an LED keeps of its light above the lowest level, in 256ths.
    pub const fn gain(self) -> u32 {
        (self.light >> FRACTION_BITS).saturating_sub(1)
    }

    /// Returns whether some LEDs are turned off.
    pub const fn is_thinned(self) -> bool {
        self.light >> FRACTION_BITS == 0
    }

    /// Returns whether the LED at `place` in the chain may be lit.
    ///
    /// The LEDs that are kept are evenly spread, and a larger share includes every smaller one.
    #[inline]
    pub const fn keeps(self, place: usize) -> bool {
        // Multiples of the golden ratio fall evenly between 0 and 1, in any run of them.
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        let rank = (place as u32).wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - FRACTION_BITS);
        rank < self.light
    }

    fn raised(self, rise: u32) -> Self {
        Self { light: self.light.saturating_add(rise).min(Self::NONE.light) }
    }
}

/// The state of a current limit from frame to frame.
///
/// It dims at once when a frame needs that. It brightens only after two seconds with current to
/// spare, and then by an eighth each second, so the picture does not pump.
///
/// ```
/// use lifelet::render::{Dimming, Limiter};
///
/// let lit = |count: u64| move |dimming: Dimming| count * u64::from(1 + dimming.gain());
/// let mut limiter = Limiter::new();
/// assert_eq!(limiter.update(0, 1000, &lit(100)).gain(), 9);
/// assert_eq!(limiter.update(100, 1000, &lit(10)).gain(), 9); // it waits before it brightens
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limiter {
    dimming: Dimming,
    updated_at_ms: u32,
    /// The time since a frame was last near the limit.
    quiet_ms: u32,
}

impl Limiter {
    /// A gap between frames after which the limiter starts afresh.
    pub(crate) const RESET_MS: u32 = 1 << 13;
    const HOLD_MS: u32 = 2000;

    /// Creates a limiter that has seen no frame.
    pub const fn new() -> Self {
        Self { dimming: Dimming::NONE, updated_at_ms: 0, quiet_ms: 0 }
    }

    /// Returns the dimming for the frame at `now_ms`. The clock may wrap.
    ///
    /// `load` gives what the frame would draw with some dimming, in the same unit as `budget`. A
    /// frame that has any load keeps some, if the budget covers one LED at its lowest level.
    pub fn update(&mut self, now_ms: u32, budget: u64, load: &dyn Fn(Dimming) -> u64) -> Dimming {
        self.recover(now_ms);
        let mut drawn = load(self.dimming);
        if drawn == 0 && self.dimming.is_thinned() && load(Dimming::NONE) > 0 {
            // None of the lit LEDs is in the share that is kept.
            self.dimming = Dimming::NONE;
            drawn = load(self.dimming);
        }
        if drawn > budget {
            self.dimming = brightest_within(budget, self.dimming, load);
        }
        // The look ahead finds a coarse display's next level, which may draw several times as much.
        let ahead = self.dimming.raised(self.dimming.light / 64);
        if ahead != self.dimming {
            drawn = drawn.max(load(ahead));
        }
        if drawn > budget - budget / 8 {
            self.quiet_ms = 0;
        }
        self.dimming
    }

    /// Brightens as far as the time since the last frame allows.
    fn recover(&mut self, now_ms: u32) {
        let elapsed_ms = now_ms.wrapping_sub(self.updated_at_ms);
        self.updated_at_ms = now_ms;
        if elapsed_ms >= Self::RESET_MS {
            self.dimming = Dimming::NONE;
            return;
        }
        self.quiet_ms = self.quiet_ms.saturating_add(elapsed_ms);
        let rising_ms = elapsed_ms.min(self.quiet_ms.saturating_sub(Self::HOLD_MS));
        let rise = self.dimming.light.div_ceil(Self::RESET_MS) * rising_ms;
        self.dimming = self.dimming.raised(rise);
    }
}

impl Default for Limiter {
    fn default() -> Self {
        Self::new()
    }
}

/// Bisects for the least dimming whose load is within the budget. `too_bright` is over it.
fn brightest_within(budget: u64, too_bright: Dimming, load: &dyn Fn(Dimming) -> u64) -> Dimming {
    let mut low = 0;
    let mut high = too_bright.light;
    let mut is_dark = true;
    // A 256th is close enough, once something is lit.
    while high - low > 1 && (is_dark || high - low > low / 256) {
        let light = low + (high - low) / 2;
        let drawn = load(Dimming { light });
        if drawn > budget {
            high = light;
        } else {
            low = light;
            is_dark = drawn == 0;
        }
    }
    Dimming { light: low }
}
