//! The displays on I²C and SPI: the drivers of `lifelet-device`, on this chip's buses.

use embassy_rp::gpio::{Level, Output};
use embassy_rp::spi::{self, Phase, Polarity};
use embassy_time::{Delay, Duration, with_timeout};
use lifelet_device::description::{ChainClock, Lcd, LedChain, Max7219, Oled, Pin};
use lifelet_device::driver::{self, LcdPins, Picture};

use super::Driver;
use crate::buses::{I2cBus, SpiSender, clear_i2c};
use crate::chip::{Parts, output};

/// An I²C bus that is held low never finishes a transfer.
const TIMEOUT: Duration = Duration::from_millis(500);

pub struct OledDriver {
    config: Oled,
    display: driver::OledDriver<'static>,
}

impl OledDriver {
    pub fn new(config: &Oled, _: Parts, buffer: &'static mut [u32]) -> Self {
        Self { config: *config, display: driver::OledDriver::new(config, buffer) }
    }
}

impl Driver for OledDriver {
    async fn set_up(&mut self) {
        self.display.is_set_up = false;
    }

    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        let Oled { sda, scl, bus_hz, .. } = self.config;
        if !self.display.is_set_up {
            clear_i2c(sda, scl);
        }
        let mut bus = I2cBus::open(sda, scl, bus_hz);
        with_timeout(TIMEOUT, self.display.draw(&mut bus, picture)).await == Ok(Ok(()))
    }
}

pub struct LcdDriver(driver::LcdDriver<SpiSender, Output<'static>>);

impl LcdDriver {
    pub fn new(config: &Lcd, parts: Parts) -> Self {
        let mut mode = spi::Config::default();
        mode.frequency = config.bus_hz;
        mode.polarity = Polarity::IdleHigh;
        mode.phase = Phase::CaptureOnSecondTransition;
        // Modules with no CS need the clock to be high before they are reset.
        let device = SpiSender::open(parts, config.clock, config.data, config.cs, mode);
        let low = |pin: Pin| output(pin, Level::Low);
        let pins = LcdPins {
            dc: low(config.dc),
            reset: config.reset.map(low),
            backlight: config.backlight.map(low),
        };
        Self(driver::LcdDriver::new(config, device, pins))
    }
}

impl Driver for LcdDriver {
    async fn set_up(&mut self) {
        // Sending on SPI cannot fail.
        _ = self.0.set_up(&mut Delay).await;
    }

    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        self.0.draw(picture).await.is_ok()
    }
}

pub struct Max7219Driver(driver::Max7219Driver<'static, SpiSender>);

impl Max7219Driver {
    pub fn new(config: &Max7219, parts: Parts, buffer: &'static mut [u32]) -> Self {
        let mut mode = spi::Config::default();
        mode.frequency = config.bus_hz;
        let device = SpiSender::open(parts, config.clock, config.data, Some(config.cs), mode);
        Self(driver::Max7219Driver::new(config, device, buffer))
    }
}

impl Driver for Max7219Driver {
    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        self.0.draw(picture).await.is_ok()
    }
}

pub struct Apa102Driver(driver::Apa102Driver<'static, SpiSender>);

impl Apa102Driver {
    pub fn new(
        config: &LedChain<'_>,
        clock: ChainClock,
        parts: Parts,
        buffer: &'static mut [u32],
    ) -> Self {
        let mut mode = spi::Config::default();
        mode.frequency = clock.hz;
        let device = SpiSender::open(parts, clock.pin, config.data, None, mode);
        Self(driver::Apa102Driver::new(config, device, buffer))
    }
}

impl Driver for Apa102Driver {
    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        self.0.draw(picture).await.is_ok()
    }
}
