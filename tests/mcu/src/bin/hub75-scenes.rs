//! The released show of the Pico's HUB75 firmware.
#![no_std]
#![no_main]

use core::hint::black_box;

use lifelet::render::format::{ChannelOrder, Hub75Planes};
use lifelet::show::ColorTable;
use lifelet::show::devices::hub75::{Player, SIZE};
use lifelet_mcu_probes::{entry, exit, probe_scenes};
use lifelet_pico_drawing::hub75;

const SHOW: &str = include_str!("../../../../engine/tests/released/hub75.show");
const FORMAT: Hub75Planes = Hub75Planes::new(ChannelOrder::Rgb).with_gamma(true).with_peak(128);

#[entry]
fn main() -> ! {
    let mut colors = ColorTable::new(FORMAT);
    let mut scan = [0; hub75::scan_words(SIZE)];
    probe_scenes(&mut Player::new(), SHOW, SIZE, |frame| {
        hub75::draw(frame, &mut colors, &mut scan);
        black_box(&scan);
    });
    exit()
}
