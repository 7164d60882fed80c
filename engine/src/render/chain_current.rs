//! The current that a chain of addressable LEDs draws, and dimming one to a limit.

use core::cell::LazyCell;

use super::led_word::{self, Led};
use super::{Dimming, Limiter};

/// What a WS2812 draws for one channel at level 255.
const CHANNEL_MILLIAMPS: u64 = 20;
/// What it draws when dark.
const IDLE_MILLIAMPS: u64 = 1;

/// Estimates what a chain draws.
pub(super) fn milliamps<L: Led>(chain: &[L]) -> u64 {
    let light = total(chain, |_, word| led_word::sum(word));
    (light * CHANNEL_MILLIAMPS).div_ceil(255) + chain.len() as u64 * IDLE_MILLIAMPS
}

/// Dims a chain so that it draws at most `limit` mA.
pub(super) fn limit<L: Led>(chain: &mut [L], limit: u32, limiter: &mut Limiter, now_ms: u32) {
    let spare = u64::from(limit).saturating_sub(chain.len() as u64 * IDLE_MILLIAMPS);
    // The budget and the loads are sums of levels. A level is 4/51 mA.
    const _: () = assert!(255 * 4 == CHANNEL_MILLIAMPS * 51);
    let budget = spare * 51 / 4;
    let lowest_load = |word: u32| led_word::sum(led_word::lowest_level(word));
    let full = total(chain, |_, word| led_word::sum(word));
    let lowest = LazyCell::new(|| {
        let mut lowest_load = cached(lowest_load);
        total(chain, |_, word| lowest_load(word))
    });
    let load = |dimming: Dimming| {
        if dimming == Dimming::NONE {
            full
        } else if dimming.is_thinned() {
            let mut lowest_load = cached(lowest_load);
            total(chain, |place, word| if dimming.keeps(place) { lowest_load(word) } else { 0 })
        } else {
            *lowest + (full - *lowest) * u64::from(dimming.gain()) / 256
        }
    };
    let dimming = limiter.update(now_ms, budget, &load);
    if dimming != Dimming::NONE {
        dim(chain, dimming);
    }
}

/// Adds up `load(place, word)` over the LEDs that are lit.
#[inline(never)]
fn total<L: Led>(chain: &[L], mut load: impl FnMut(usize, u32) -> u32) -> u64 {
    let mut total = 0;
    for (place, led) in chain.iter().enumerate() {
        if led.to_word() != 0 {
            total += u64::from(load(place, led.to_word()));
        }
    }
    total
}

#[inline(never)]
fn dim<L: Led>(chain: &mut [L], dimming: Dimming) {
    let mut dimmed = cached(|word| led_word::dimmed(word, dimming.gain()));
    for led in chain.iter_mut().filter(|led| led.to_word() != 0) {
        *led = L::from_word(dimmed(led.to_word()));
    }
    if dimming.is_thinned() {
        for (_, led) in chain.iter_mut().enumerate().filter(|&(place, _)| !dimming.keeps(place)) {
            *led = L::from_word(0);
        }
    }
}

/// Adds a small cache to a function of a lit LED's word, since a frame has few colours.
#[inline(always)]
fn cached(function: impl Fn(u32) -> u32) -> impl FnMut(u32) -> u32 {
    const INDEX_BITS: u32 = 4;
    let mut entries = [(0, 0); 1 << INDEX_BITS];
    move |word| {
        let hash = word.wrapping_mul(0x9E37_79B9) >> (u32::BITS - INDEX_BITS);
        let entry = &mut entries[hash as usize];
        if entry.0 != word {
            *entry = (word, function(word));
        }
        entry.1
    }
}
