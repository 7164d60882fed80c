//! A matrix of WS2812 LEDs, through PIO and DMA.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_rp::peripherals::{DMA_CH0, PIO0};
use embassy_rp::pio::{
    self, Direction, FifoJoin, Pio, ShiftConfig, ShiftDirection, program::pio_asm,
};
use embassy_rp::{bind_interrupts, dma};
use embassy_time::Timer;
use lifelet::prelude::Size;
use lifelet::render::format::{ChannelOrder, LedWords};
use lifelet::render::{Leds, Rotation, Wiring};
use lifelet::show::ColorTable;
use lifelet::show::devices::ws2812::{DEFAULT_SHOW, Player};
use lifelet_pico::Badge;
use static_cell::ConstStaticCell;

// ---- Settings ----
const WIRING: Wiring = Wiring::new(Size::new(16, 16)).serpentine().rotated(Rotation::None);
/// The limit suits a USB port. Raise it and the peak only with a power supply of the matrix's own.
const LEDS: Leds = Leds::new(WIRING).with_gamma(true).with_peak(32).with_current_limit(450);
const COLOR_ORDER: ChannelOrder = ChannelOrder::Grb;
macro_rules! pins {
    ($p:ident) => {
        // DIN, buttons A and B
        ($p.PIN_16, [$p.PIN_14.into(), $p.PIN_15.into()])
    };
}
// ------------------

/// For the state machine's queue to drain, and then the 280 µs of quiet that ends a frame.
const LATCH_US: u64 = 600;

bind_interrupts!(struct Irqs {
    PIO0_IRQ_0 => pio::InterruptHandler<PIO0>;
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    static PLAYER: ConstStaticCell<Player> = ConstStaticCell::new(Player::new());
    let p = embassy_rp::init(Default::default());
    let (data, buttons) = pins!(p);
    let mut badge = Badge::new(PLAYER.take(), WIRING.size(), DEFAULT_SHOW, buttons);

    // At 40 ns a cycle, a 0 is high for 320 ns and a 1 for 680 ns, of 1280. That is within the limits
    // of both the first WS2812B and its V5, where embassy's driver has a 0 right on the lower one.
    let program = pio_asm!(
        ".side_set 1",
        "bit:",
        "    out x, 1      side 0 [14]",
        "    jmp !x zero   side 1 [7]",
        "    jmp bit       side 1 [8]",
        "zero:",
        "    nop           side 0 [8]",
    );
    let Pio { mut common, mut sm0, .. } = Pio::new(p.PIO0, Irqs);
    let data = common.make_pio_pin(data);
    let mut config = pio::Config::default();
    config.use_program(&common.load_program(&program.program), &[&data]);
    config.clock_divider = 5_u8.into();
    config.fifo_join = FifoJoin::TxOnly;
    config.shift_out =
        ShiftConfig { auto_fill: true, threshold: 24, direction: ShiftDirection::Left };
    sm0.set_config(&config);
    sm0.set_pin_dirs(Direction::Out, &[&data]);
    sm0.set_enable(true);

    let mut channel = dma::Channel::new(p.DMA_CH0, Irqs);
    let mut colors = ColorTable::new(LedWords::new(LEDS, COLOR_ORDER));
    let mut words = [0; WIRING.led_count()];
    loop {
        badge.frame().write_leds(&mut colors, &mut words);
        sm0.tx().dma_push(&mut channel, &words, false).await;
        Timer::after_micros(LATCH_US).await;
        badge.next_frame().await;
    }
}
