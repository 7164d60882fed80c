//! Keeping a HUB75 panel lit.
//!
//! The panel has no memory. One state machine shifts in the columns of a pass while another keeps the
//! pass before it lit. DMA feeds both, and an interrupt starts it again, so the picture holds steady
//! however long the player takes.

use embassy_futures::join::join;
use embassy_rp::clocks::clk_sys_freq;
use embassy_rp::dma;
use embassy_rp::gpio::{Level, Output, Pull};
use embassy_rp::peripherals::PIO0;
use embassy_rp::pio::program::pio_asm;
use embassy_rp::pio::{
    self, Common, Direction, FifoJoin, PinConfig, Pio, ShiftConfig, ShiftDirection, StateMachine,
};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::{Duration, block_for};
use lifelet::show::DynPlayer;
use lifelet_device::description::Hub75;
use lifelet_device::draw::hub75::{Painter, TICK_HZ};

use super::Driver;
use crate::buses::pio_pin;
use crate::chip::{Irqs, Parts, output};

type Scan = &'static mut [u32];
type Shifter = StateMachine<'static, PIO0, 0>;
type Lighter = StateMachine<'static, PIO0, 1>;

static TO_SHOW: Signal<CriticalSectionRawMutex, Scan> = Signal::new();
static SPARE: Signal<CriticalSectionRawMutex, Scan> = Signal::new();

pub struct Hub75Driver {
    painter: Painter,
}

impl Hub75Driver {
    pub fn new(config: &Hub75, parts: Parts, buffer: &'static mut [u32]) -> Self {
        // OE is low to light.
        let dark = output(config.oe, Level::High);
        wake_fm6126a(config);
        // Dropping it would let go of the pin before PIO has it.
        core::mem::forget(dark);

        let Pio { mut common, sm0: mut shifter, sm1: mut lighter, .. } = Pio::new(parts.pio, Irqs);
        start_lighter(&mut lighter, &mut common, config);
        start_shifter(&mut shifter, &mut common, config);

        let ([first, second], schedule) = config.prepare(buffer);
        SPARE.signal(first);
        let channels = [dma::Channel::new(parts.dma0, Irqs), dma::Channel::new(parts.dma1, Irqs)];
        if let Ok(task) = refresh(shifter, lighter, channels, schedule, second) {
            parts.urgent.spawn(task);
        }
        Self { painter: Painter::new(config) }
    }
}

impl Driver for Hub75Driver {
    async fn draw(&mut self, player: &DynPlayer<'_>) {
        let scan = SPARE.wait().await;
        self.painter.draw(&player.frame(), scan);
        TO_SHOW.signal(scan);
    }
}

/// Panels with FM6126A chips stay dark until two registers are written. Other chips ignore this.
fn wake_fm6126a(config: &Hub75) {
    const HALF_PERIOD: Duration = Duration::from_micros(1);
    // Each value, and the last clocks for which the latch is high, which choose its register.
    const FULL_BRIGHTNESS: (u16, u32) = (0x7FFF, 11);
    const OUTPUTS_ON: (u16, u32) = (0x0040, 12);

    let low = |pin| -> Output<'_> { output(pin, Level::Low) };
    let mut colors = config.rgb.map(low);
    let mut clock = low(config.clock);
    let mut latch = low(config.latch);
    let columns = config.mounting.panel_size().width.next_multiple_of(u16::BITS);
    for (value, latched_clocks) in [FULL_BRIGHTNESS, OUTPUTS_ON] {
        for column in 0..columns {
            let is_set = value << (column % u16::BITS) & 0x8000 != 0;
            colors.iter_mut().for_each(|pin| pin.set_level(is_set.into()));
            latch.set_level((column >= columns - latched_clocks).into());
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
    const CYCLES_A_COLUMN: u32 = 2;
    // The side-set pin is CLK, and `y` is the number of columns less one.
    let program = pio_asm!(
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
    let clock = pio_pin(common, config.clock);
    let first = config.first_color_pin();
    let colors: [_; 6] = core::array::from_fn(|index| pio_pin(common, first + index as u8));

    let mut settings = word_by_word(CYCLES_A_COLUMN * config.bus_hz);
    settings.use_program(&common.load_program(&program.program), &[&clock]);
    settings.set_out_pins(&colors.each_ref());
    machine.set_config(&settings);
    machine.set_pin_dirs(Direction::Out, &colors.each_ref());
    machine.set_pin_dirs(Direction::Out, &[&clock]);
    machine.tx().push(config.scan_columns() as u32 - 1);
    machine.set_enable(true);
}

fn start_lighter(machine: &mut Lighter, common: &mut Common<'static, PIO0>, config: &Hub75) {
    // The side-set pin is OE, and `set` drives LAT. The panel is dark for 16 ticks before the address
    // changes and for 16 after the latch, or a ghost of one row would show on the next.
    let program = pio_asm!(
        ".side_set 1",
        "    wait 1 irq 4    side 1 [15]",
        "    out pins, 32    side 1",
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

/// Swaps scans only between refreshes, so that no frame is torn.
#[embassy_executor::task]
async fn refresh(
    mut shifter: Shifter,
    mut lighter: Lighter,
    channels: [dma::Channel<'static>; 2],
    schedule: &'static [u32],
    spare: Scan,
) {
    let [mut scan_channel, mut schedule_channel] = channels;
    let mut showing = TO_SHOW.wait().await;
    SPARE.signal(spare);
    loop {
        let columns = shifter.tx().dma_push(&mut scan_channel, showing, false);
        let rows = lighter.tx().dma_push(&mut schedule_channel, schedule, false);
        join(columns, rows).await;
        if let Some(next) = TO_SHOW.try_take() {
            SPARE.signal(core::mem::replace(&mut showing, next));
        }
    }
}
