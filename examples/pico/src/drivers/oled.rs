//! An SSD1306 or SH1106 OLED on I²C. Both are written a page at a time, which is all an SH1106 can do.

use embassy_rp::i2c;
use embassy_time::{Duration, with_timeout};
use lifelet::show::DynPlayer;
use lifelet_device::description::{Oled, OledChip};
use lifelet_device::draw::{current, oled::Pages};

use super::Driver;
use crate::buses::{I2cBus, clear_i2c};
use crate::chip::Parts;
use crate::controls::sleep;

/// A bus that is held low never finishes a transfer.
const TIMEOUT: Duration = Duration::from_millis(500);
const RETRY_MS: u32 = 500;

/// A transfer's first byte says what the rest are.
const COMMANDS: u8 = 0x00;
const PIXELS: u8 = 0x40;

const COLUMN_LOW: u8 = 0x00;
const COLUMN_HIGH: u8 = 0x10;
const ADDRESSING: u8 = 0x20;
const BY_PAGES: u8 = 0x02;
const START_LINE: u8 = 0x40;
const CONTRAST: u8 = 0x81;
const CHARGE_PUMP: u8 = 0x8D;
const COLUMNS_FROM_RIGHT: u8 = 0xA1;
const SHOW_MEMORY: u8 = 0xA4;
const NOT_INVERTED: u8 = 0xA6;
const LAST_ROW: u8 = 0xA8;
const CONVERTER: u8 = 0xAD;
const DISPLAY_ON: u8 = 0xAF;
const PAGE: u8 = 0xB0;
const ROWS_FROM_BOTTOM: u8 = 0xC8;
const ROW_OFFSET: u8 = 0xD3;
const CLOCK: u8 = 0xD5;
const PRECHARGE: u8 = 0xD9;
const ROW_PINS: u8 = 0xDA;
const DESELECT_LEVEL: u8 = 0xDB;

pub struct OledDriver {
    config: Oled,
    parts: Parts,
    pages: Pages<'static>,
    is_set_up: bool,
}

impl OledDriver {
    pub fn new(config: &Oled, parts: Parts, buffer: &'static mut [u32]) -> Self {
        Self { config: *config, parts, pages: Pages::new(config, buffer), is_set_up: false }
    }

    async fn send(&mut self, player: &DynPlayer<'_>) -> Result<(), i2c::Error> {
        let Oled { address, sda, scl, bus_hz, brightness, .. } = self.config;
        if !self.is_set_up {
            clear_i2c(sda, scl);
        }
        let mut bus = I2cBus::open(&mut self.parts, sda, scl, bus_hz);
        if !self.is_set_up {
            bus.write(address, COMMANDS, power_commands(self.config.chip)).await?;
            bus.write(address, COMMANDS, &glass_commands(&self.config)).await?;
        }
        let column = self.config.first_column() as u8;
        for (page, bytes) in (0..).zip(self.pages.draw(&player.frame())) {
            let place = [PAGE + page, COLUMN_LOW + column % 16, COLUMN_HIGH + column / 16];
            bus.write(address, COMMANDS, &place).await?;
            bus.write(address, PIXELS, bytes).await?;
        }
        // Only now, since the memory starts as noise.
        let turn_on = [CONTRAST, current(brightness, player.brightness()), DISPLAY_ON];
        bus.write(address, COMMANDS, &turn_on).await
    }
}

impl Driver for OledDriver {
    async fn set_up(&mut self) {
        self.is_set_up = false;
    }

    /// The show waits for a display that does not answer, so it can be plugged in late.
    async fn draw(&mut self, player: &DynPlayer<'_>) {
        while !matches!(with_timeout(TIMEOUT, self.send(player)).await, Ok(Ok(()))) {
            self.is_set_up = false;
            sleep(RETRY_MS).await;
        }
        self.is_set_up = true;
    }
}

fn power_commands(chip: OledChip) -> &'static [u8] {
    match chip {
        OledChip::Ssd1306 => &[CHARGE_PUMP, 0x14, ADDRESSING, BY_PAGES, PRECHARGE, 0x21],
        OledChip::Sh1106 => &[CONVERTER, 0x8B, PRECHARGE, 0x22],
    }
}

#[rustfmt::skip]
fn glass_commands(config: &Oled) -> [u8; 15] {
    const IN_TURN: u8 = 0x02;
    const INTERLEAVED: u8 = 0x12;
    let glass = config.mounting.panel_size();
    // Of the common glasses, only the long thin ones have their rows wired in turn.
    let row_pins = if glass.width >= 4 * glass.height { IN_TURN } else { INTERLEAVED };
    [
        CLOCK, 0x80,
        LAST_ROW, glass.height as u8 - 1,
        ROW_OFFSET, 0,
        ROW_PINS, row_pins,
        DESELECT_LEVEL, 0x40,
        START_LINE,
        COLUMNS_FROM_RIGHT,
        ROWS_FROM_BOTTOM,
        SHOW_MEMORY,
        NOT_INVERTED,
    ]
}
