//! A HUB75 RGB panel with 8 bits a colour, on Pimoroni's Interstate 75 or a Pico wired like it.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use lifelet::prelude::Size;
use lifelet_device::description::{ButtonPins, Description, Display, Hub75, Mounting};
use lifelet_device::kind::HUB75;
use lifelet_pico::drivers::Hub75Driver;
use lifelet_pico::{Parts, memory_words, play};
use static_cell::ConstStaticCell;

const CONFIG: Hub75 = Hub75 {
    mounting: Mounting::upright(Size::new(64, 32)),
    rgb: [0, 1, 2, 3, 4, 5],
    address: [Some(6), Some(7), Some(8), Some(9), Some(10)],
    clock: 11,
    latch: 12,
    oe: 13,
    ..Hub75::USUAL
};
const BUTTONS: ButtonPins = [Some(14), Some(15)];

const WORDS: usize =
    memory_words(&Description { buttons: BUTTONS, display: Display::Hub75(CONFIG) });
static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (buffer, memory) = MEMORY.take().split_at_mut(CONFIG.buffer_words());
    let mut driver = Hub75Driver::new(&CONFIG, Parts::start(BUTTONS), buffer);
    play(&mut driver, HUB75, (HUB75.screen)(CONFIG.mounting.size), memory).await
}
