//! The released ST7789 show, as `pico.uf2` plays it, on a bus that takes no time.
#![no_std]
#![no_main]

use core::hint::black_box;

use embassy_futures::block_on;
use lifelet_device::description::{Display, St7789};
use lifelet_device::draw::lcd::Rows;
use lifelet_mcu_probes::{entry, exit, probe_scenes};

const SHOW: &str = include_str!("../../../../engine/tests/released/st7789.show");

#[entry]
fn main() -> ! {
    let config = black_box(St7789::USUAL);
    let mut rows = Rows::new(&config);
    probe_scenes(SHOW, Display::St7789(config), |frame| {
        block_on(rows.send(frame, async |row: &[u8]| _ = black_box(row)));
    });
    exit()
}
