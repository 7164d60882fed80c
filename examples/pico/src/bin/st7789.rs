//! A colour badge with an ST7789 LCD on SPI, such as Waveshare's Pico-LCD-1.3.
//!
//! Rows go out by DMA while the next is drawn. The bus cannot tell whether a display is there, so
//! the set-up is repeated now and then, without the reset that a driver crate would blank it with.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use embassy_rp::gpio::{Level, Output};
use embassy_rp::peripherals::{DMA_CH0, SPI1};
use embassy_rp::spi::{self, Async, Spi};
use embassy_rp::{bind_interrupts, dma};
use embassy_time::{Duration, Instant, Timer};
use embedded_graphics::pixelcolor::Rgb888;
use lifelet::prelude::Size;
use lifelet::render::format::Rgb565Bytes;
use lifelet::show::devices::st7789::{DEFAULT_SHOW, Player};
use lifelet::show::{ColorTable, Frame};
use lifelet_pico::Badge;
use lifelet_pico_drawing::lcd::send_rows;
use static_cell::ConstStaticCell;

// ---- Settings ----
const SIZE: Size = Size::new(240, 240);
/// The panel's top left in the controller's memory.
const OFFSET: [u16; 2] = [0, 0];
/// MADCTL. 0x60 has the buttons on the right; add 0x08 if red and blue are swapped.
const ORIENTATION: u8 = 0x60;
/// IPS panels need their colours inverted.
const INVERTED: bool = true;
const BUS_HZ: u32 = 62_500_000;
macro_rules! pins {
    ($p:ident) => {
        // DC, CS, CLK, DIN, RST, BL, buttons A and B
        (
            $p.PIN_8,
            $p.PIN_9,
            $p.PIN_10,
            $p.PIN_11,
            $p.PIN_12,
            $p.PIN_13,
            [$p.PIN_15.into(), $p.PIN_17.into()],
        )
    };
}
// ------------------

const SET_UP_EVERY: Duration = Duration::from_secs(5);

const SLEEP_OUT: u8 = 0x11;
const INVERSION_OFF: u8 = 0x20;
const DISPLAY_ON: u8 = 0x29;
const COLUMN_RANGE: u8 = 0x2A;
const ROW_RANGE: u8 = 0x2B;
const WRITE_MEMORY: u8 = 0x2C;
const MEMORY_ORDER: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3A;
const SIXTEEN_BITS: u8 = 0x55;

bind_interrupts!(struct Irqs { DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>; });

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    static PLAYER: ConstStaticCell<Player> = ConstStaticCell::new(Player::new());
    let p = embassy_rp::init(Default::default());
    let (dc, cs, clock, data, reset, backlight, buttons) = pins!(p);

    let mut config = spi::Config::default();
    config.frequency = BUS_HZ;
    let bus = Spi::new_txonly(p.SPI1, clock, data, p.DMA_CH0, Irqs, config);
    let mut lcd = Lcd { bus, dc: Output::new(dc, Level::Low), cs: Output::new(cs, Level::High) };
    let mut reset = Output::new(reset, Level::Low);
    let mut backlight = Output::new(backlight, Level::Low);
    Timer::after_millis(1).await;
    reset.set_high();
    Timer::after_millis(120).await;

    let mut badge = Badge::new(PLAYER.take(), SIZE, DEFAULT_SHOW, buttons);
    let mut colors = ColorTable::new(Rgb565Bytes::BigEndian);
    loop {
        lcd.set_up().await;
        let again = Instant::now() + SET_UP_EVERY;
        while Instant::now() < again {
            lcd.draw(&badge.frame(), &mut colors).await;
            // Only now, since the memory starts as noise.
            backlight.set_high();
            badge.next_frame().await;
        }
    }
}

struct Lcd {
    bus: Spi<'static, SPI1, Async>,
    dc: Output<'static>,
    cs: Output<'static>,
}

impl Lcd {
    /// Leaves the display selected, for more data.
    fn command(&mut self, command: u8, data: &[u8]) {
        self.cs.set_high();
        self.dc.set_low();
        self.cs.set_low();
        _ = self.bus.blocking_write(&[command]);
        self.dc.set_high();
        _ = self.bus.blocking_write(data);
    }

    async fn set_up(&mut self) {
        self.command(SLEEP_OUT, &[]);
        Timer::after_millis(5).await;
        self.command(PIXEL_FORMAT, &[SIXTEEN_BITS]);
        self.command(MEMORY_ORDER, &[ORIENTATION]);
        self.command(INVERSION_OFF + u8::from(INVERTED), &[]);
        for (command, first, len) in
            [(COLUMN_RANGE, OFFSET[0], SIZE.width), (ROW_RANGE, OFFSET[1], SIZE.height)]
        {
            self.command(
                command,
                [first, first + len as u16 - 1].map(u16::to_be_bytes).as_flattened(),
            );
        }
        self.command(DISPLAY_ON, &[]);
    }

    async fn draw(&mut self, frame: &Frame<'_, Rgb888>, colors: &mut ColorTable<Rgb565Bytes>) {
        self.command(WRITE_MEMORY, &[]);
        let send = async |row: &[u8]| _ = self.bus.write(row).await;
        send_rows::<{ SIZE.width as usize }>(frame, colors, send).await;
    }
}
