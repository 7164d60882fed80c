//! A chain of MAX7219 8×8 LED modules on SPI.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use lifelet::prelude::Size;
use lifelet_device::description::{ButtonPins, Description, Display, Max7219, Mounting};
use lifelet_device::kind::MAX7219;
use lifelet_pico::drivers::Max7219Driver;
use lifelet_pico::{Parts, memory_words, play};
use static_cell::ConstStaticCell;

const CONFIG: Max7219 = Max7219 {
    mounting: Mounting::upright(Size::new(32, 8)),
    clock: 18,
    data: 19,
    cs: 17,
    ..Max7219::USUAL
};
const BUTTONS: ButtonPins = [Some(14), Some(15)];

const WORDS: usize =
    memory_words(&Description { buttons: BUTTONS, display: Display::Max7219(CONFIG) });
static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (buffer, memory) = MEMORY.take().split_at_mut(CONFIG.buffer_words());
    let mut driver = Max7219Driver::new(&CONFIG, Parts::start(BUTTONS), buffer);
    play(&mut driver, MAX7219, (MAX7219.screen)(CONFIG.mounting.size), memory).await
}
