//! A chain of MAX7219 8×8 LED modules on SPI.

use embassy_rp::gpio::{Level, Output};
use embassy_rp::spi;
use lifelet::show::DynPlayer;
use lifelet_device::description::Max7219;
use lifelet_device::draw::{current, max7219::Modules};

use super::Driver;
use crate::buses::SpiBus;
use crate::chip::{Parts, output};

const FIRST_ROW: u8 = 0x01;
const DECODE_MODE: u8 = 0x09;
const INTENSITY: u8 = 0x0A;
const LAST_ROW_SCANNED: u8 = 0x0B;
const POWER: u8 = 0x0C;
const DISPLAY_TEST: u8 = 0x0F;

pub struct Max7219Driver {
    brightness: u8,
    modules: Modules<'static>,
    bus: SpiBus,
    cs: Output<'static>,
}

impl Max7219Driver {
    pub fn new(config: &Max7219, parts: Parts, buffer: &'static mut [u32]) -> Self {
        let mut mode = spi::Config::default();
        mode.frequency = config.bus_hz;
        Self {
            brightness: config.brightness,
            modules: Modules::new(config, buffer),
            cs: output(config.cs, Level::High),
            bus: SpiBus::open(parts, config.clock, config.data, mode),
        }
    }
}

impl Driver for Max7219Driver {
    async fn draw(&mut self, player: &DynPlayer<'_>) {
        let modules = self.modules.draw(&player.frame());
        let mut send = |register: u8, value: &dyn Fn(&[u8; 8]) -> u8| {
            self.cs.set_low();
            for rows in modules {
                self.bus.write_now(&[register, value(rows)]);
            }
            self.cs.set_high();
        };
        for row in 0..8 {
            send(FIRST_ROW + row, &|rows| rows[usize::from(row)]);
        }
        // The set-up is short, so it goes with every frame. It comes last, since the rows start as noise.
        let intensity = current(self.brightness, player.brightness()) / 16;
        for (register, value) in [
            (DISPLAY_TEST, 0),
            (DECODE_MODE, 0),
            (LAST_ROW_SCANNED, 7),
            (INTENSITY, intensity),
            (POWER, 1),
        ] {
            send(register, &|_| value);
        }
    }
}
