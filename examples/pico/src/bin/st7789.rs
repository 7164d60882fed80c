//! A colour badge with an ST7789 LCD on SPI, such as Waveshare's Pico-LCD-1.3.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use lifelet::prelude::Size;
use lifelet::render::Rotation;
use lifelet_device::description::{ButtonPins, Description, Display, Mounting, St7789};
use lifelet_device::kind::ST7789;
use lifelet_pico::drivers::St7789Driver;
use lifelet_pico::{Parts, memory_words, play};
use static_cell::ConstStaticCell;

const CONFIG: St7789 = St7789 {
    mounting: Mounting {
        size: Size::new(240, 240),
        rotation: Rotation::ThreeQuarters,
        mirror: false,
    },
    clock: 10,
    data: 11,
    dc: 8,
    cs: Some(9),
    reset: Some(12),
    backlight: Some(13),
    ..St7789::USUAL
};
const BUTTONS: ButtonPins = [Some(15), Some(17)];

const WORDS: usize =
    memory_words(&Description { buttons: BUTTONS, display: Display::St7789(CONFIG) });
static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let memory = MEMORY.take();
    let mut driver = St7789Driver::new(&CONFIG, Parts::start(BUTTONS));
    play(&mut driver, ST7789, (ST7789.screen)(CONFIG.mounting.size), memory).await
}
