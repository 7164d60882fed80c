//! A colour LCD on SPI. Each row is drawn while the one before it goes out.
//!
//! A driver crate would blank the display with a reset each time that it was set up.

use core::convert::Infallible;

use embedded_hal::digital::OutputPin;
use embedded_hal_async::{delay::DelayNs, spi::SpiDevice};

use super::{Picture, lcd_tuning};
use crate::description::{Lcd, LcdChip};
use crate::draw::lcd::Rows;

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

/// An LCD's pins, besides those of its bus. All start low.
#[derive(Debug)]
pub struct LcdPins<P> {
    pub dc: P,
    pub reset: Option<P>,
    pub backlight: Option<P>,
}

/// Draws a player's frames on an LCD. The bus is in mode 3, which modules with no CS need.
#[derive(Debug)]
pub struct LcdDriver<D, P> {
    config: Lcd,
    rows: Rows,
    device: D,
    pins: LcdPins<P>,
    was_reset: bool,
}

impl<D: SpiDevice, P: OutputPin<Error = Infallible>> LcdDriver<D, P> {
    pub fn new(config: &Lcd, device: D, pins: LcdPins<P>) -> Self {
        Self { config: *config, rows: Rows::new(config), device, pins, was_reset: false }
    }

    /// Sets the display up. Only the first call resets it, so later ones do not blank it.
    pub async fn set_up(&mut self, delay: &mut impl DelayNs) -> Result<(), D::Error> {
        let is_first = !core::mem::replace(&mut self.was_reset, true);
        if is_first {
            delay.delay_ms(1).await;
            match &mut self.pins.reset {
                Some(reset) => _ = reset.set_high(),
                None => self.command(SOFTWARE_RESET, &[]).await?,
            }
            delay.delay_ms(RESET_MS).await;
        }
        for setting in lcd_tuning::of(self.config.chip) {
            self.command(setting[0], &setting[1..]).await?;
        }
        self.command(SLEEP_OUT, &[]).await?;
        let wakes_slowly = is_first && self.config.chip != LcdChip::St7789;
        delay.delay_ms(if wakes_slowly { RESET_MS } else { WAKE_MS }).await;
        let [columns, rows] = self.config.window().map(|range| range.map(u16::to_be_bytes));
        let settings: [(u8, &[u8]); 6] = [
            (PIXEL_FORMAT, &[SIXTEEN_BITS]),
            (MEMORY_ORDER, &[self.config.memory_order()]),
            (if self.config.invert { INVERSION_ON } else { INVERSION_OFF }, &[]),
            (COLUMN_RANGE, columns.as_flattened()),
            (ROW_RANGE, rows.as_flattened()),
            (DISPLAY_ON, &[]),
        ];
        for (command, data) in settings {
            self.command(command, data).await?;
        }
        Ok(())
    }

    /// Sends a frame.
    pub async fn draw(&mut self, picture: &Picture<'_>) -> Result<(), D::Error> {
        self.command(WRITE_MEMORY, &[]).await?;
        self.rows.send(&picture.colors, async |row| self.device.write(row).await).await?;
        // The light goes on only now, since the memory starts as noise. Black would still glow.
        if let Some(backlight) = &mut self.pins.backlight {
            _ = backlight.set_state((picture.brightness > 0).into());
        }
        Ok(())
    }

    /// Sends a command, and leaves the display ready for more of its data.
    async fn command(&mut self, command: u8, data: &[u8]) -> Result<(), D::Error> {
        _ = self.pins.dc.set_low();
        self.device.write(&[command]).await?;
        _ = self.pins.dc.set_high();
        if data.is_empty() { Ok(()) } else { self.device.write(data).await }
    }
}
