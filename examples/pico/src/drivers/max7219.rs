//! A chain of MAX7219 8×8 LED modules on SPI.

use embassy_rp::gpio::{Level, Output};
use embassy_rp::spi;
use lifelet::show::DynPlayer;
use lifelet_device::description::Max7219;
use lifelet_device::draw::max7219::{Modules, Registers};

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
    /// The intensity that the chips have now.
    intensity: u8,
    modules: Modules<'static>,
    bus: SpiBus,
    cs: Output<'static>,
}

impl Max7219Driver {
    pub fn new(config: &Max7219, parts: Parts, buffer: &'static mut [u32]) -> Self {
        let mut mode = spi::Config::default();
        mode.frequency = config.bus_hz;
        Self {
            intensity: 0,
            modules: Modules::new(config, buffer),
            cs: output(config.cs, Level::High),
            bus: SpiBus::open(parts, config.clock, config.data, mode),
        }
    }
}

impl Driver for Max7219Driver {
    async fn draw(&mut self, player: &DynPlayer<'_>) {
        let Registers { modules, intensity } =
            self.modules.draw(&player.frame(), player.brightness());
        let mut send = |register: u8, value: &dyn Fn(&[u8; 8]) -> u8| {
            self.cs.set_low();
            for rows in modules {
                self.bus.write_now(&[register, value(rows)]);
            }
            self.cs.set_high();
        };
        // Dim first, so that the new rows are never lit at the old intensity, past the current limit.
        if intensity < core::mem::replace(&mut self.intensity, intensity) {
            send(INTENSITY, &|_| intensity);
        }
        for row in 0..8 {
            send(FIRST_ROW + row, &|rows| rows[usize::from(row)]);
        }
        // The set-up is short, so it goes with every frame. It comes last, since the rows start as noise.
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
