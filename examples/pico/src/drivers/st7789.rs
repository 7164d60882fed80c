//! An ST7789 LCD on SPI. Rows go out by DMA while the next is drawn.
//!
//! A driver crate would blank the display with a reset each time that it was set up.

use embassy_rp::gpio::{Level, Output};
use embassy_rp::spi::{self, Phase, Polarity};
use lifelet::show::DynPlayer;
use lifelet_device::description::St7789;
use lifelet_device::draw::lcd::Rows;

use super::Driver;
use crate::buses::SpiBus;
use crate::chip::{Parts, output};
use crate::controls::sleep;

const SOFTWARE_RESET: u8 = 0x01;
const SLEEP_OUT: u8 = 0x11;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const COLUMN_RANGE: u8 = 0x2A;
const ROW_RANGE: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;
const MEMORY_ORDER: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3A;
const SIXTEEN_BITS: u8 = 0x55;

const RESET_MS: u32 = 120;
const WAKE_MS: u32 = 5;

pub struct St7789Driver {
    config: St7789,
    rows: Rows,
    bus: SpiBus,
    dc: Output<'static>,
    cs: Option<Output<'static>>,
    reset: Option<Output<'static>>,
    backlight: Option<Output<'static>>,
    was_reset: bool,
}

impl St7789Driver {
    pub fn new(config: &St7789, parts: Parts) -> Self {
        // Modules with no CS need mode 3, and need the clock to be high before they are reset.
        let mut mode = spi::Config::default();
        mode.frequency = config.bus_hz;
        mode.polarity = Polarity::IdleHigh;
        mode.phase = Phase::CaptureOnSecondTransition;
        Self {
            config: *config,
            rows: Rows::new(config),
            bus: SpiBus::open(parts, config.clock, config.data, mode),
            dc: output(config.dc, Level::Low),
            cs: config.cs.map(|pin| output(pin, Level::High)),
            reset: config.reset.map(|pin| output(pin, Level::Low)),
            backlight: config.backlight.map(|pin| output(pin, Level::Low)),
            was_reset: false,
        }
    }

    async fn reset(&mut self) {
        sleep(1).await;
        match &mut self.reset {
            Some(reset) => reset.set_high(),
            None => self.command(SOFTWARE_RESET, &[]),
        }
        sleep(RESET_MS).await;
        self.was_reset = true;
    }

    /// Leaves the display selected, for more data.
    fn command(&mut self, command: u8, data: &[u8]) {
        set(&mut self.cs, Level::High);
        self.dc.set_low();
        set(&mut self.cs, Level::Low);
        self.bus.write_now(&[command]);
        self.dc.set_high();
        self.bus.write_now(data);
    }
}

impl Driver for St7789Driver {
    async fn set_up(&mut self) {
        if !self.was_reset {
            self.reset().await;
        }
        self.command(SLEEP_OUT, &[]);
        sleep(WAKE_MS).await;
        self.command(PIXEL_FORMAT, &[SIXTEEN_BITS]);
        self.command(MEMORY_ORDER, &[self.config.memory_order()]);
        self.command(if self.config.invert { INVERSION_ON } else { INVERSION_OFF }, &[]);
        let [columns, rows] = self.config.window();
        self.command(COLUMN_RANGE, columns.map(u16::to_be_bytes).as_flattened());
        self.command(ROW_RANGE, rows.map(u16::to_be_bytes).as_flattened());
        self.command(DISPLAY_ON, &[]);
    }

    async fn draw(&mut self, player: &DynPlayer<'_>) {
        self.command(WRITE_MEMORY, &[]);
        let send = async |row: &[u8]| self.bus.write_by_dma(row).await;
        self.rows.send(&player.frame(), send).await;
        // Only now, since the memory starts as noise.
        set(&mut self.backlight, Level::High);
    }
}

fn set(pin: &mut Option<Output<'_>>, level: Level) {
    if let Some(pin) = pin {
        pin.set_level(level);
    }
}
