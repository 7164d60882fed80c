//! A badge with an SSD1306 OLED on I²C.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use lifelet::prelude::Size;
use lifelet_device::description::{ButtonPins, Description, Display, Mounting, Oled};
use lifelet_device::kind::SSD1306;
use lifelet_pico::drivers::OledDriver;
use lifelet_pico::{Parts, memory_words, play};
use static_cell::ConstStaticCell;

const CONFIG: Oled = Oled {
    mounting: Mounting::upright(Size::new(128, 64)),
    address: 0x3C,
    sda: 4,
    scl: 5,
    ..Oled::USUAL
};
const BUTTONS: ButtonPins = [Some(14), Some(15)];

const WORDS: usize =
    memory_words(&Description { buttons: BUTTONS, display: Display::Oled(CONFIG) });
static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (buffer, memory) = MEMORY.take().split_at_mut(CONFIG.buffer_words());
    let mut driver = OledDriver::new(&CONFIG, Parts::start(BUTTONS), buffer);
    play(&mut driver, SSD1306, (SSD1306.screen)(CONFIG.mounting.size), memory).await
}
