//! Drives whichever display the description in flash names. This is `pico.uf2` and `pico2.uf2`.
#![no_std]
#![no_main]

use core::hint::black_box;

use embassy_executor::Spawner;
use lifelet_device::description::Display;
use lifelet_device::driver::Picture;
use lifelet_pico::drivers::{
    Apa102Driver, Driver, Hub75Driver, LcdDriver, Max7219Driver, OledDriver, Ws2812Driver,
};
use lifelet_pico::{BOARD, Parts, play, stored_description};
use static_cell::ConstStaticCell;

static MEMORY: ConstStaticCell<[u32; BOARD.spec().working_words]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    // This keeps the label in flash.
    black_box(BOARD.spec().firmware_label);
    let description = stored_description();
    let mut parts = Parts::start(description.map_or([None; 2], |it| it.buttons));
    parts.start_usb();
    let display = description.as_ref().map(|it| &it.display);
    let (buffer, memory) = MEMORY.take().split_at_mut(display.map_or(0, Display::buffer_words));
    play(&mut AnyDriver::new(display, parts, buffer), description.as_ref(), memory).await
}

#[expect(clippy::large_enum_variant, reason = "there is one, and no allocator")]
enum AnyDriver {
    /// Anything may be wired to a board that has no description, so no pin is driven.
    None,
    Oled(OledDriver),
    Lcd(LcdDriver),
    Ws2812(Ws2812Driver),
    Apa102(Apa102Driver),
    Max7219(Max7219Driver),
    Hub75(Hub75Driver),
}

impl AnyDriver {
    fn new(display: Option<&Display<'_>>, parts: Parts, buffer: &'static mut [u32]) -> Self {
        let Some(display) = display else { return Self::None };
        match display {
            Display::Oled(config) => Self::Oled(OledDriver::new(config, parts, buffer)),
            Display::Lcd(config) => Self::Lcd(LcdDriver::new(config, parts)),
            Display::LedChain(config) => match config.clock {
                Some(clock) => Self::Apa102(Apa102Driver::new(config, clock, parts, buffer)),
                None => Self::Ws2812(Ws2812Driver::new(config, parts, buffer)),
            },
            Display::Max7219(config) => Self::Max7219(Max7219Driver::new(config, parts, buffer)),
            Display::Hub75(_) | Display::Unicorn(_) => display
                .scanned_panel()
                .map_or(Self::None, |panel| Self::Hub75(Hub75Driver::new(&panel, parts, buffer))),
        }
    }
}

impl Driver for AnyDriver {
    async fn set_up(&mut self) {
        match self {
            Self::None => {}
            Self::Oled(driver) => driver.set_up().await,
            Self::Lcd(driver) => driver.set_up().await,
            Self::Ws2812(driver) => driver.set_up().await,
            Self::Apa102(driver) => driver.set_up().await,
            Self::Max7219(driver) => driver.set_up().await,
            Self::Hub75(driver) => driver.set_up().await,
        }
    }

    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        match self {
            Self::None => false,
            Self::Oled(driver) => driver.draw(picture).await,
            Self::Lcd(driver) => driver.draw(picture).await,
            Self::Ws2812(driver) => driver.draw(picture).await,
            Self::Apa102(driver) => driver.draw(picture).await,
            Self::Max7219(driver) => driver.draw(picture).await,
            Self::Hub75(driver) => driver.draw(picture).await,
        }
    }

    async fn go_dark(&mut self) {
        if let Self::Hub75(driver) = self {
            driver.go_dark().await;
        }
    }
}
