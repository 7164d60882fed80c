//! The released show of the Pico's WS2812 firmware.
#![no_std]
#![no_main]

use core::hint::black_box;

use lifelet::render::format::{ChannelOrder, LedWords};
use lifelet::render::{Leds, Wiring};
use lifelet::show::ColorTable;
use lifelet::show::devices::ws2812::{Player, SIZE};
use lifelet_mcu_probes::{entry, exit, probe_scenes};

const SHOW: &str = include_str!("../../../../engine/tests/released/ws2812.show");
const LEDS: Leds = Leds::new(Wiring::new(SIZE).serpentine()).with_gamma(true).with_peak(32);

#[entry]
fn main() -> ! {
    let mut colors = ColorTable::new(LedWords::new(LEDS, ChannelOrder::Grb));
    let mut words = [0; LEDS.wiring().led_count()];
    probe_scenes(&mut Player::new(), SHOW, SIZE, |frame| {
        frame.write_leds(&mut colors, &mut words);
        black_box(&words);
    });
    exit()
}
