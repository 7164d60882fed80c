//! A HUB75 RGB panel with 8 bits a colour, on Pimoroni's Interstate 75 or a Pico wired like it.
#![no_std]
#![no_main]

mod panel;

use embassy_executor::Spawner;
use embassy_rp::pio::Pio;
use lifelet::prelude::Size;
use lifelet::render::format::{ChannelOrder, Hub75Planes};
use lifelet::show::ColorTable;
use lifelet::show::devices::hub75::{DEFAULT_SHOW, Player};
use lifelet_pico::Badge;
use static_cell::ConstStaticCell;

// ---- Settings ----
/// Up to 64 rows, lit two at a time. Chained panels count as one wide one.
const SIZE: Size = Size::new(64, 32);
/// At a peak of 255 a white panel takes several amps.
const FORMAT: Hub75Planes = Hub75Planes::new(COLOR_ORDER).with_gamma(true).with_peak(128);
const COLOR_ORDER: ChannelOrder = ChannelOrder::Rgb;
macro_rules! pins {
    ($p:ident, $pio:ident) => {(
        // R0 G0 B0 R1 G1 B1 A B C D E, which must be consecutive
        pins!($p, $pio: PIN_0 PIN_1 PIN_2 PIN_3 PIN_4 PIN_5 PIN_6 PIN_7 PIN_8 PIN_9 PIN_10),
        // CLK LAT OE, likewise
        pins!($p, $pio: PIN_11 PIN_12 PIN_13),
        // The buttons marked A and BOOT
        [$p.PIN_14.into(), $p.PIN_23.into()],
    )};
    ($p:ident, $pio:ident: $($pin:ident)+) => { [$($pio.make_pio_pin($p.$pin)),+] };
}
// ------------------

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    static PLAYER: ConstStaticCell<Player> = ConstStaticCell::new(Player::new());
    let p = embassy_rp::init(Default::default());
    let Pio { mut common, sm0, .. } = Pio::new(p.PIO0, panel::Irqs);
    let (data, control, buttons) = pins!(p, common);
    let mut panel = panel::Panel::start(&mut common, sm0, p.DMA_CH0, &data, &control);

    let mut badge = Badge::new(PLAYER.take(), SIZE, DEFAULT_SHOW, buttons);
    let mut colors = ColorTable::new(FORMAT);
    loop {
        panel.show(&badge.frame(), &mut colors).await;
        badge.next_frame().await;
    }
}
