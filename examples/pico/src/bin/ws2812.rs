//! A matrix of WS2812 LEDs.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use lifelet::prelude::Size;
use lifelet_device::description::{
    ButtonPins, Description, Display, LedOrder, Mounting, Tiles, Ws2812,
};
use lifelet_device::kind::WS2812;
use lifelet_pico::drivers::Ws2812Driver;
use lifelet_pico::{Parts, memory_words, play};
use static_cell::ConstStaticCell;

const CONFIG: Ws2812<'_> = Ws2812 {
    mounting: Mounting::upright(Size::new(16, 16)),
    order: LedOrder::Tiles(Tiles { serpentine: true, ..Tiles::ROWS }),
    data: 16,
    ..Ws2812::USUAL
};
const BUTTONS: ButtonPins = [Some(14), Some(15)];

const WORDS: usize =
    memory_words(&Description { buttons: BUTTONS, display: Display::Ws2812(CONFIG) });
static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (buffer, memory) = MEMORY.take().split_at_mut(CONFIG.buffer_words());
    let mut driver = Ws2812Driver::new(&CONFIG, Parts::start(BUTTONS), buffer);
    play(&mut driver, WS2812, (WS2812.screen)(CONFIG.mounting.size), memory).await
}
