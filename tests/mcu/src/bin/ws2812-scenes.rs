//! The released WS2812 show, as `pico.uf2` plays it.
#![no_std]
#![no_main]

use core::hint::black_box;

use lifelet_device::description::{Display, Ws2812};
use lifelet_device::draw::leds::Chain;
use lifelet_mcu_probes::{entry, exit, probe_scenes};

const SHOW: &str = include_str!("../../../../engine/tests/released/ws2812.show");

#[entry]
fn main() -> ! {
    let config = black_box(Ws2812::USUAL);
    let mut buffer = [0; Ws2812::USUAL.buffer_words()];
    let mut chain = Chain::new(&config, black_box(&mut buffer[..]));
    probe_scenes(SHOW, Display::Ws2812(config), |frame| {
        black_box(chain.draw(frame));
    });
    exit()
}
