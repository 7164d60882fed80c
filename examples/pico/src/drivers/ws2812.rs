//! A chain of WS2812 or SK6812 LEDs, through PIO and DMA.

use embassy_rp::clocks::clk_sys_freq;
use embassy_rp::dma;
use embassy_rp::peripherals::PIO0;
use embassy_rp::pio::program::pio_asm;
use embassy_rp::pio::{self, Direction, FifoJoin, Pio, ShiftConfig, ShiftDirection, StateMachine};
use embassy_time::Timer;
use lifelet_device::description::LedChain;
use lifelet_device::draw::leds::Chain;
use lifelet_device::driver::Picture;

use super::Driver;
use crate::buses::pio_pin;
use crate::chip::{Irqs, Parts};

const PIO_HZ: u32 = 25_000_000;
/// For the state machine's nine words to drain, and then the 280 µs of quiet that ends a frame.
const LATCH_US: u64 = 700;

pub struct Ws2812Driver {
    chain: Chain<'static>,
    machine: StateMachine<'static, PIO0, 0>,
    channel: dma::Channel<'static>,
}

impl Ws2812Driver {
    pub fn new(config: &LedChain<'_>, parts: Parts, buffer: &'static mut [u32]) -> Self {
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
        let Pio { mut common, sm0: mut machine, .. } = Pio::new(parts.pio, Irqs);
        let data = pio_pin(&mut common, config.data);
        let mut settings = pio::Config::default();
        settings.use_program(&common.load_program(&program.program), &[&data]);
        settings.clock_divider = ((clk_sys_freq() / PIO_HZ) as u8).into();
        settings.fifo_join = FifoJoin::TxOnly;
        let bits_an_led = if config.color_order.has_white { 32 } else { 24 };
        settings.shift_out = ShiftConfig {
            auto_fill: true,
            threshold: bits_an_led,
            direction: ShiftDirection::Left,
        };
        machine.set_config(&settings);
        machine.set_pin_dirs(Direction::Out, &[&data]);
        machine.set_enable(true);

        let channel = dma::Channel::new(parts.dma0, Irqs);
        Self { chain: Chain::new(config, buffer), machine, channel }
    }
}

impl Driver for Ws2812Driver {
    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        let words = self.chain.draw(&picture.colors);
        self.machine.tx().dma_push(&mut self.channel, words, false).await;
        Timer::after_micros(LATCH_US).await;
        true
    }
}
