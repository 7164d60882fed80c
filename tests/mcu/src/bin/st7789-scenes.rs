//! The released show of the Pico's ST7789 firmware, on a bus that takes no time.
#![no_std]
#![no_main]

use core::hint::black_box;

use embassy_futures::block_on;
use lifelet::render::format::Rgb565Bytes;
use lifelet::show::ColorTable;
use lifelet::show::devices::st7789::{Player, SIZE};
use lifelet_mcu_probes::{entry, exit, probe_scenes};
use lifelet_pico_drawing::lcd::send_rows;

const SHOW: &str = include_str!("../../../../engine/tests/released/st7789.show");

#[entry]
fn main() -> ! {
    let mut colors = ColorTable::new(Rgb565Bytes::BigEndian);
    probe_scenes(&mut Player::new(), SHOW, SIZE, |frame| {
        let send = async |row: &[u8]| _ = black_box(row);
        block_on(send_rows::<{ SIZE.width as usize }>(frame, &mut colors, send));
    });
    exit()
}
