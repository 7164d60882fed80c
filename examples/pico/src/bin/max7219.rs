//! A chain of MAX7219 8×8 LED modules on SPI.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_rp::gpio::{Level, Output};
use embassy_rp::spi::{self, Spi};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use lifelet::render::{Rotation, Wiring};
use lifelet::show::devices::max7219::{DEFAULT_SHOW, Player};
use lifelet_pico::Badge;
use static_cell::ConstStaticCell;

// ---- Settings ----
/// The common four-in-one "FC-16" board, with DIN on the right. The first module is the furthest
/// from DIN. Separate modules often need a `Rotation`.
const WIRING: Wiring = Wiring::new(Size::new(8, 8)).rotated(Rotation::None).tiled(4, 1);
/// 0 to 15. High values can draw more than a USB port gives.
const INTENSITY: u16 = 4;
macro_rules! pins {
    ($p:ident) => {
        // CS, CLK, DIN, buttons A and B
        ($p.PIN_17, $p.PIN_18, $p.PIN_19, [$p.PIN_14.into(), $p.PIN_15.into()])
    };
}
// ------------------

const MODULES: usize = WIRING.led_count() / 64;

const FIRST_ROW: u8 = 0x01;
const DECODE_MODE: u8 = 0x09;
const BRIGHTNESS: u8 = 0x0A;
const LAST_ROW_SCANNED: u8 = 0x0B;
const POWER: u8 = 0x0C;
const DISPLAY_TEST: u8 = 0x0F;

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    static PLAYER: ConstStaticCell<Player> = ConstStaticCell::new(Player::new());
    let p = embassy_rp::init(Default::default());
    let (cs, clock, data, buttons) = pins!(p);
    let mut badge = Badge::new(PLAYER.take(), WIRING.size(), DEFAULT_SHOW, buttons);

    let mut bus = Spi::new_blocking_txonly(p.SPI0, clock, data, spi::Config::default());
    let mut cs = Output::new(cs, Level::High);
    let mut send = |register: u8, values: [u8; MODULES]| {
        cs.set_low();
        _ = bus.blocking_write(values.map(|value| [register, value]).as_flattened());
        cs.set_high();
    };
    loop {
        let frame = badge.frame::<BinaryColor>();
        let mut rows = [[0; MODULES]; 8];
        let pixels =
            frame.bounding_box().points().zip((0..WIRING.size().height).flat_map(|y| frame.row(y)));
        for led in
            pixels.filter(|(_, pixel)| pixel.is_on()).filter_map(|(point, _)| WIRING.index(point))
        {
            rows[led / 8 % 8][led / 64] |= 0x80 >> (led % 8);
        }
        (FIRST_ROW..).zip(rows).for_each(|(register, row)| send(register, row));

        // The modules cannot answer, so their set-up goes with every frame. One that is plugged in
        // late, or upset by a glitch, then comes right at once.
        let intensity =
            (INTENSITY * u16::from(badge.brightness()).pow(2).div_ceil(255) / 255) as u8;
        for (register, value) in [
            (DISPLAY_TEST, 0),
            (DECODE_MODE, 0),
            (LAST_ROW_SCANNED, 7),
            (BRIGHTNESS, intensity),
            (POWER, 1),
        ] {
            send(register, [value; MODULES]);
        }
        badge.next_frame().await;
    }
}
