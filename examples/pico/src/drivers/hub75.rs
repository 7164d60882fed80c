//! Keeping a chain of HUB75 panels lit, or a Unicorn.
//!
//! The panel has no memory. One state machine shifts in the columns of a pass while another keeps the
//! pass before it lit. DMA feeds both and restarts itself, so the picture holds steady however long
//! the player takes, and however slow the flash is.

use core::sync::atomic::AtomicU32;

use embassy_rp::clocks::clk_sys_freq;
use embassy_rp::gpio::{Level, Output, Pull};
use embassy_rp::peripherals::PIO0;
use embassy_rp::pio::program::pio_asm;
use embassy_rp::pio::{
    self, Common, Direction, FifoJoin, PinConfig, Pio, ShiftConfig, ShiftDirection, StateMachine,
};
use embassy_time::{Duration, Timer, block_for};
use lifelet_device::description::{Hub75, Pin};
use lifelet_device::draw::hub75::{Painter, TICK_HZ};
use lifelet_device::driver::Picture;

use super::Driver;
use crate::buses::pio_pin;
use crate::chip::{Irqs, Parts, output};
use crate::looping_dma::LoopingDma;

type Shifter = StateMachine<'static, PIO0, 0>;
type Lighter = StateMachine<'static, PIO0, 1>;

/// For the passes that are on their way from DMA to the panel to have been lit.
const DRAIN_US: u64 = 200;

static SCAN_ADDRESS: AtomicU32 = AtomicU32::new(0);
static SCHEDULE_ADDRESS: AtomicU32 = AtomicU32::new(0);

pub struct Hub75Driver {
    painter: Painter,
    /// The scan that was drawn last, and the one to draw next.
    scans: [&'static mut [u32]; 2],
    scan_dma: LoopingDma,
    has_drawn: bool,
    /// Dropping the state machines would stop them.
    _machines: (Shifter, Lighter),
}

impl Hub75Driver {
    pub fn new(config: &Hub75, parts: Parts, buffer: &'static mut [u32]) -> Self {
        // OE is low to light.
        let dark = output(config.oe, Level::High);
        wake_column_drivers(config);
        // Dropping it would let go of the pin before PIO has it.
        core::mem::forget(dark);

        let Pio { mut common, sm0: mut shifter, sm1: mut lighter, .. } = Pio::new(parts.pio, Irqs);
        start_lighter(&mut lighter, &mut common, config);
        start_shifter(&mut shifter, &mut common, config);

        let ([first, second], schedule) = config.prepare(buffer);
        let scan_dma =
            LoopingDma::new((parts.dma0, parts.dma1), &shifter, first.len(), &SCAN_ADDRESS);
        let channels = (parts.dma2, parts.dma3);
        LoopingDma::new(channels, &lighter, schedule.len(), &SCHEDULE_ADDRESS).send(schedule);
        Self {
            painter: Painter::new(config),
            scans: [first, second],
            scan_dma,
            has_drawn: false,
            _machines: (shifter, lighter),
        }
    }

    /// Waits until DMA has gone on to the last scan. Until then it is reading the other.
    async fn wait_for_last_scan(&self) {
        while self.has_drawn && !self.scan_dma.is_sending(self.scans[0]) {
            Timer::after_micros(200).await;
        }
    }

    /// Has DMA go on to the next scan. It does so only between refreshes, so no frame is torn.
    fn send_next_scan(&mut self) {
        self.scan_dma.send(self.scans[1]);
        self.scans.swap(0, 1);
        self.has_drawn = true;
    }
}

impl Driver for Hub75Driver {
    async fn draw(&mut self, picture: &Picture<'_>) -> bool {
        self.wait_for_last_scan().await;
        self.painter.draw(&picture.colors, self.scans[1]);
        self.send_next_scan();
        true
    }

    /// DMA goes on refreshing the panel from RAM, so no row is left on.
    async fn go_dark(&mut self) {
        self.wait_for_last_scan().await;
        self.scans[1].fill(0);
        self.send_next_scan();
        self.wait_for_last_scan().await;
        Timer::after_micros(DRAIN_US).await;
    }
}

/// Returns the lowest of the pins that carry colours, and how many there are.
fn color_pins(config: &Hub75) -> (Pin, u8) {
    config.serial_data.map_or((config.first_color_pin(), 6), |pin| (pin, 1))
}

/// Writes the registers without which FM6126A chips stay dark, and a Unicorn's are dim. Other chips
/// ignore this.
fn wake_column_drivers(config: &Hub75) {
    const HALF_PERIOD: Duration = Duration::from_micros(1);
    // Each value, and the last clocks for which the latch is high, which choose its register.
    const FULL_BRIGHTNESS: (u16, usize) = (0x7FFF, 11);
    const OUTPUTS_ON: (u16, usize) = (0x0040, 12);
    const UNICORNS_FULL_CURRENT: (u16, usize) = (0xFFCE, 11);
    const CHIP_BITS: usize = 16;

    let (registers, bits): (&[_], _) = match config.serial_data {
        None => (&[FULL_BRIGHTNESS, OUTPUTS_ON], config.chain_columns()),
        Some(_) => (&[UNICORNS_FULL_CURRENT], 3 * config.chain_columns()),
    };
    let bits = bits.next_multiple_of(CHIP_BITS);
    let low = |pin| -> Output<'_> { output(pin, Level::Low) };
    let (first, count) = color_pins(config);
    let mut colors = [0, 1, 2, 3, 4, 5].map(|index| (index < count).then(|| low(first + index)));
    let mut clock = low(config.clock);
    let mut latch = low(config.latch);
    for &(value, latched_clocks) in registers {
        for bit in 0..bits {
            let is_set = value << (bit % CHIP_BITS) & 0x8000 != 0;
            colors.iter_mut().flatten().for_each(|pin| pin.set_level(is_set.into()));
            latch.set_level((bit >= bits - latched_clocks).into());
            block_for(HALF_PERIOD);
            clock.set_high();
            block_for(HALF_PERIOD);
            clock.set_low();
        }
        latch.set_low();
    }
}

/// `irq 4` says that a pass has been shifted in, and `irq 5` that it has been latched.
fn start_shifter(machine: &mut Shifter, common: &mut Common<'static, PIO0>, config: &Hub75) {
    const CYCLES_A_CLOCK: u32 = 2;
    // The side-set pin is CLK, and `y` is the number of columns less one.
    let parallel = pio_asm!(
        ".side_set 1",
        "    out y, 32       side 0",
        ".wrap_target",
        "    mov x, y        side 0",
        "column:",
        "    out pins, 8     side 0",
        "    jmp x-- column  side 1",
        "    irq 4           side 0",
        "    wait 1 irq 5    side 0",
        ".wrap",
    );
    // This sends the three low bits of each byte in turn.
    let serial = pio_asm!(
        ".side_set 1",
        "    out y, 32       side 0",
        ".wrap_target",
        "    mov x, y        side 0",
        "column:",
        "    out pins, 1     side 0",
        "    nop             side 1",
        "    out pins, 1     side 0",
        "    nop             side 1",
        "    out pins, 6     side 0",
        "    jmp x-- column  side 1",
        "    irq 4           side 0",
        "    wait 1 irq 5    side 0",
        ".wrap",
    );
    let program = if config.is_unicorn() { serial.program } else { parallel.program };
    let clock = pio_pin(common, config.clock);
    let mut settings = word_by_word(CYCLES_A_CLOCK * config.bus_hz);
    settings.use_program(&common.load_program(&program), &[&clock]);
    let (out_base, out_count) = color_pins(config);
    // SAFETY: these are this machine's own pins.
    unsafe { settings.set_pins(PinConfig { out_base, out_count, ..settings.get_pins() }) };
    machine.set_config(&settings);
    for pin in out_base..out_base + out_count {
        machine.set_pin_dirs(Direction::Out, &[&pio_pin(common, pin)]);
    }
    machine.set_pin_dirs(Direction::Out, &[&clock]);
    machine.tx().push(config.scan_columns() as u32 - 1);
    machine.set_enable(true);
}

fn start_lighter(machine: &mut Lighter, common: &mut Common<'static, PIO0>, config: &Hub75) {
    // The side-set pin is OE, and `set` drives LAT. The panel is dark for 16 ticks before the address
    // changes and for 16 after the latch, or a ghost of one row would show on the next. A row
    // driver that is a shift register gets several words, 16 ticks apart.
    let program = pio_asm!(
        ".side_set 1",
        "    wait 1 irq 4    side 1 [15]",
        "step:",
        "    out pins, 31    side 1",
        "    out x, 1        side 1",
        "    jmp !x latch    side 1",
        "    jmp step        side 1 [12]",
        "latch:",
        "    set pins, 1     side 1 [3]",
        "    set pins, 0     side 1 [1]",
        "    irq 5           side 1 [12]",
        "    out x, 32       side 1",
        "lit:",
        "    jmp x-- lit     side 0",
    );
    let mut oe = pio_pin(common, config.oe);
    oe.set_pull(Pull::Up);
    let latch = pio_pin(common, config.latch);

    let mut settings = word_by_word(TICK_HZ);
    settings.use_program(&common.load_program(&program.program), &[&oe]);
    settings.set_set_pins(&[&latch]);
    let all_pins = PinConfig { out_base: 0, out_count: 30, ..settings.get_pins() };
    // SAFETY: the address goes to all 30 pins, so that its own can be anywhere. That touches only
    // the pins that PIO has. The shifter is waiting at that moment, and side-set wins on OE.
    unsafe { settings.set_pins(all_pins) };
    machine.set_config(&settings);
    machine.set_pins(Level::High, &[&oe]);
    machine.set_pin_dirs(Direction::Out, &[&oe, &latch]);
    for &pin in config.address.iter().flatten() {
        machine.set_pin_dirs(Direction::Out, &[&pio_pin(common, pin)]);
    }
    machine.set_enable(true);
}

/// For a machine that takes its bits from whole words, at no more than `hz` cycles a second.
fn word_by_word(hz: u32) -> pio::Config<'static, PIO0> {
    let mut settings = pio::Config::default();
    settings.clock_divider = (clk_sys_freq().div_ceil(hz) as u8).into();
    settings.fifo_join = FifoJoin::TxOnly;
    settings.shift_out =
        ShiftConfig { auto_fill: true, threshold: 32, direction: ShiftDirection::Right };
    settings
}
