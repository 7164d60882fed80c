//! An example to copy: a matrix of WS2812 LEDs, with its settings in the code.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use lifelet::prelude::Size;
use lifelet_device::description::{Description, Display, LedChain, LedOrder, Mounting, Tiles};
use lifelet_pico::drivers::Ws2812Driver;
use lifelet_pico::{BOARD, Parts, play};
use static_cell::ConstStaticCell;

const CONFIG: LedChain<'_> = LedChain {
    mounting: Mounting::upright(Size::new(16, 16)),
    order: LedOrder::Tiles(Tiles { serpentine: true, ..Tiles::ROWS }),
    data: 16,
    ..LedChain::WS2812
};
const DESCRIPTION: Description<'_> = Description {
    buttons: [Some(14), Some(15)],
    display: Display::LedChain(CONFIG),
    ds3231: [None; 2],
};

// A wrong pin or size fails the build.
const _: () = if let Err(error) = DESCRIPTION.check(BOARD) {
    panic!("{}", error.reason());
};

static MEMORY: ConstStaticCell<[u32; BOARD.spec().working_words]> = ConstStaticCell::new([0; _]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let (buffer, memory) = MEMORY.take().split_at_mut(CONFIG.buffer_words());
    let mut driver = Ws2812Driver::new(&CONFIG, Parts::start(DESCRIPTION.buttons), buffer);
    play(&mut driver, Some(&DESCRIPTION), memory).await
}
