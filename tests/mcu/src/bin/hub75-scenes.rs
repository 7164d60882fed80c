//! The released HUB75 show, as `pico.uf2` plays it.
#![no_std]
#![no_main]

use core::hint::black_box;

use lifelet_device::description::{Display, Hub75};
use lifelet_device::draw::hub75::Painter;
use lifelet_mcu_probes::{entry, exit, probe_scenes};

const SHOW: &str = include_str!("../../../../engine/tests/released/hub75.show");

#[entry]
fn main() -> ! {
    let config = black_box(Hub75::USUAL);
    let mut painter = Painter::new(&config);
    let mut scan = [0; Hub75::USUAL.scan_words()];
    probe_scenes(SHOW, Display::Hub75(config), |frame| {
        painter.draw(frame, black_box(&mut scan[..]));
    });
    exit()
}
