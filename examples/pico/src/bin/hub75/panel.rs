//! Keeping a HUB75 panel lit.
//!
//! The panel has no memory and no shades. Each pair of rows is sent once for each bit of colour, and
//! lit for a time that doubles from bit to bit. DMA feeds all that to PIO, and an interrupt starts
//! it again, so the picture holds steady however long the player takes.

use embassy_executor::InterruptExecutor;
use embassy_rp::gpio::Level;
use embassy_rp::interrupt::InterruptExt;
use embassy_rp::peripherals::{DMA_CH0, PIO0};
use embassy_rp::pio::{
    self, Common, Direction, FifoJoin, Pin, ShiftConfig, ShiftDirection, StateMachine,
    program::pio_asm,
};
use embassy_rp::{Peri, bind_interrupts, dma, interrupt};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embedded_graphics::pixelcolor::Rgb888;
use lifelet::render::format::Hub75Planes;
use lifelet::show::{ColorTable, Frame};
use lifelet_pico_drawing::hub75;
use static_cell::ConstStaticCell;

use crate::SIZE;

const COLOR_PINS: usize = 6;

type Scan = [u32; hub75::scan_words(SIZE)];

static TO_SHOW: Signal<CriticalSectionRawMutex, &'static mut Scan> = Signal::new();
static SPARE: Signal<CriticalSectionRawMutex, &'static mut Scan> = Signal::new();
static REFRESHER: InterruptExecutor = InterruptExecutor::new();

bind_interrupts!(pub struct Irqs {
    PIO0_IRQ_0 => pio::InterruptHandler<PIO0>;
    DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>;
});

#[interrupt]
unsafe fn SWI_IRQ_0() {
    // SAFETY: this is the interrupt that the executor was started on.
    unsafe { REFRESHER.on_interrupt() }
}

pub struct Panel(());

impl Panel {
    pub fn start(
        common: &mut Common<'static, PIO0>,
        mut machine: StateMachine<'static, PIO0, 0>,
        channel: Peri<'static, DMA_CH0>,
        data: &[Pin<'static, PIO0>; 11],
        control: &[Pin<'static, PIO0>; 3],
    ) -> Self {
        // The side-set bits are OE (low to light), LAT and CLK. It waits for data only while dark.
        let program = pio_asm!(
            ".side_set 3",
            "    out exec, 16    side 0b100",
            "    out x, 16       side 0b100",
            "column:",
            "    out pins, 8     side 0b100 [1]",
            "    jmp x-- column  side 0b101 [1]",
            "    out y, 32       side 0b100",
            "    nop             side 0b110 [3]",
            "    nop             side 0b100 [3]",
            "lit:",
            "    jmp y-- lit     side 0b000",
        );
        let mut config = pio::Config::default();
        config.use_program(&common.load_program(&program.program), &control.each_ref());
        let data = data.each_ref();
        let (color_pins, address_pins) = data.split_at(COLOR_PINS);
        config.set_out_pins(color_pins);
        config.set_set_pins(address_pins);
        config.clock_divider = 2_u8.into();
        config.fifo_join = FifoJoin::TxOnly;
        config.shift_out =
            ShiftConfig { auto_fill: true, threshold: 32, direction: ShiftDirection::Right };
        machine.set_config(&config);
        machine.set_pins(Level::High, &[&control[2]]);
        machine.set_pin_dirs(Direction::Out, &data);
        machine.set_pin_dirs(Direction::Out, &control.each_ref());
        machine.set_enable(true);

        static SCANS: ConstStaticCell<[Scan; 2]> = ConstStaticCell::new([[0; _]; 2]);
        let [first, second] = SCANS.take();
        hub75::prepare(first, SIZE);
        hub75::prepare(second, SIZE);
        SPARE.signal(first);
        interrupt::SWI_IRQ_0.set_priority(interrupt::Priority::P2);
        if let Ok(task) = refresh(machine, channel, second) {
            REFRESHER.start(interrupt::SWI_IRQ_0).spawn(task);
        }
        Self(())
    }

    pub async fn show(&mut self, frame: &Frame<'_, Rgb888>, colors: &mut ColorTable<Hub75Planes>) {
        let scan = SPARE.wait().await;
        hub75::draw(frame, colors, scan);
        TO_SHOW.signal(scan);
    }
}

/// Swaps scans only between refreshes, so that no frame is torn.
#[embassy_executor::task]
async fn refresh(
    mut machine: StateMachine<'static, PIO0, 0>,
    channel: Peri<'static, DMA_CH0>,
    spare: &'static mut Scan,
) {
    let mut channel = dma::Channel::new(channel, Irqs);
    let mut showing = TO_SHOW.wait().await;
    SPARE.signal(spare);
    loop {
        machine.tx().dma_push(&mut channel, showing.as_slice(), false).await;
        if let Some(next) = TO_SHOW.try_take() {
            SPARE.signal(core::mem::replace(&mut showing, next));
        }
    }
}
