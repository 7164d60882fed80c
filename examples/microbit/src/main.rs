//! Plays a show on the micro:bit's LEDs. Its only setting is the show: see `build.rs`.
#![no_std]
#![no_main]

use core::cell::RefCell;

use cortex_m::interrupt::{Mutex, free};
use embedded_graphics::{pixelcolor::Gray8, prelude::*};
use embedded_hal::digital::InputPin;
use lifelet::show::devices::microbit::{Player, SIZE};
use lifelet::show::{Buttons, Frame, Show};
use microbit::display::nonblocking::{Display, GreyscaleImage, MAX_BRIGHTNESS};
use microbit::hal::{Rng, Timer};
use microbit::pac::{self, TIMER1, interrupt};
use panic_reset as _;

const SHOW: &str = include_str!(concat!(env!("OUT_DIR"), "/built-in.show"));

/// The LEDs are lit a row at a time, from a timer's interrupt.
static DISPLAY: Mutex<RefCell<Option<Display<TIMER1>>>> = Mutex::new(RefCell::new(None));

#[cortex_m_rt::entry]
fn main() -> ! {
    // `entry` turns this into a safe `&'static mut`.
    static mut PLAYER: Player = Player::new();

    let mut board = microbit::Board::take().expect("the board is taken only here");
    let show = Show::parse(SHOW).expect("the build checked the show");
    PLAYER.start(show, SIZE, Rng::new(board.RNG).random_u64()).expect("the build checked the show");

    free(|lock| DISPLAY.borrow(lock).replace(Some(Display::new(board.TIMER1, board.display_pins))));
    // SAFETY: this is outside any critical section.
    unsafe { pac::NVIC::unmask(pac::Interrupt::TIMER1) };

    let mut timer = Timer::periodic(board.TIMER0);
    timer.start(u32::MAX);
    let mut buttons = Buttons::new();
    let mut now_ms = 0_u32;
    loop {
        // The timer counts microseconds, so it wraps long before the milliseconds do.
        now_ms = now_ms.wrapping_add(timer.read().wrapping_sub(now_ms.wrapping_mul(1000)) / 1000);
        let Ok(a) = board.buttons.button_a.is_low();
        let Ok(b) = board.buttons.button_b.is_low();
        if let Some(action) = buttons.update(now_ms, a, b) {
            PLAYER.act(action);
        }
        if PLAYER.tick(now_ms).changed {
            let image = to_image(&PLAYER.frame());
            with_display(|display| display.show(&image));
        }
        // The display's interrupt ends this every few milliseconds.
        cortex_m::asm::wfi();
    }
}

/// The display's levels are already evenly spaced to the eye, so there is no gamma to apply.
/// Level 1 is skipped: it lasts 32 µs, which a v1's interrupt sometimes misses, so it flickers.
fn to_image(frame: &Frame<'_, Gray8>) -> GreyscaleImage {
    let mut levels = [[0; 5]; 5];
    for (y, row) in (0..).zip(&mut levels) {
        for (level, pixel) in row.iter_mut().zip(frame.row(y)) {
            let above_dimmest =
                (u16::from(pixel.luma()) * u16::from(MAX_BRIGHTNESS - 1)).div_ceil(255) as u8;
            *level = above_dimmest + u8::from(above_dimmest > 0);
        }
    }
    GreyscaleImage::new(&levels)
}

fn with_display(action: impl FnOnce(&mut Display<TIMER1>)) {
    free(|lock| DISPLAY.borrow(lock).borrow_mut().as_mut().map(action));
}

#[interrupt]
fn TIMER1() {
    with_display(Display::handle_display_event);
}
