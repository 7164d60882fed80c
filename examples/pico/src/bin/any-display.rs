//! Drives whichever display the description in flash names. This is `pico.uf2` and `pico2.uf2`.
#![no_std]
#![no_main]

use core::hint::black_box;

use embassy_executor::Spawner;
use embassy_rp::gpio::{Level, Output};
use embassy_time::Timer;
use lifelet::show::DynPlayer;
use lifelet_device::description::{Description, Display, StoredError};
use lifelet_pico::drivers::{
    Driver, Hub75Driver, Max7219Driver, OledDriver, St7789Driver, Ws2812Driver,
};
use lifelet_pico::{BOARD, Parts, description_region, play};
use static_cell::ConstStaticCell;

static MEMORY: ConstStaticCell<[u32; BOARD.spec().working_words]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    // This keeps the label in flash.
    black_box(BOARD.spec().firmware_label);
    let description = match read_description() {
        Ok(description) => description,
        Err(code) => blink(code).await,
    };
    let display = &description.display;
    let (buffer, memory) = MEMORY.take().split_at_mut(display.buffer_words());
    let mut driver = AnyDriver::new(display, Parts::start(description.buttons), buffer);
    play(&mut driver, &description, memory).await
}

/// Why there is no description to follow, as a number of blinks.
#[derive(Clone, Copy)]
enum Code {
    Missing = 2,
    Damaged = 3,
    TooNew = 4,
    Unsuitable = 5,
}

fn read_description() -> Result<Description<'static>, Code> {
    let description = Description::parse(description_region()).map_err(|error| match error {
        StoredError::Missing => Code::Missing,
        StoredError::Damaged => Code::Damaged,
        StoredError::UnknownVersion => Code::TooNew,
    })?;
    description.check(BOARD).map_err(|_| Code::Unsuitable)?;
    Ok(description)
}

/// Anything may be wired to the other pins, so only the board's own LED is driven.
async fn blink(code: Code) -> ! {
    let mut led = Output::new(embassy_rp::init(Default::default()).PIN_25, Level::Low);
    loop {
        for _ in 0..code as u8 {
            led.set_high();
            Timer::after_millis(150).await;
            led.set_low();
            Timer::after_millis(250).await;
        }
        Timer::after_millis(1200).await;
    }
}

#[expect(clippy::large_enum_variant, reason = "there is one, and no allocator")]
enum AnyDriver {
    Oled(OledDriver),
    St7789(St7789Driver),
    Ws2812(Ws2812Driver),
    Max7219(Max7219Driver),
    Hub75(Hub75Driver),
}

impl AnyDriver {
    fn new(display: &Display<'_>, parts: Parts, buffer: &'static mut [u32]) -> Self {
        match display {
            Display::Oled(config) => Self::Oled(OledDriver::new(config, parts, buffer)),
            Display::St7789(config) => Self::St7789(St7789Driver::new(config, parts)),
            Display::Ws2812(config) => Self::Ws2812(Ws2812Driver::new(config, parts, buffer)),
            Display::Max7219(config) => Self::Max7219(Max7219Driver::new(config, parts, buffer)),
            Display::Hub75(config) => Self::Hub75(Hub75Driver::new(config, parts, buffer)),
        }
    }
}

impl Driver for AnyDriver {
    async fn set_up(&mut self) {
        match self {
            Self::Oled(driver) => driver.set_up().await,
            Self::St7789(driver) => driver.set_up().await,
            Self::Ws2812(driver) => driver.set_up().await,
            Self::Max7219(driver) => driver.set_up().await,
            Self::Hub75(driver) => driver.set_up().await,
        }
    }

    async fn draw(&mut self, player: &DynPlayer<'_>) {
        match self {
            Self::Oled(driver) => driver.draw(player).await,
            Self::St7789(driver) => driver.draw(player).await,
            Self::Ws2812(driver) => driver.draw(player).await,
            Self::Max7219(driver) => driver.draw(player).await,
            Self::Hub75(driver) => driver.draw(player).await,
        }
    }
}
