//! What every Pico firmware shares: finding the show, the buttons, and sleeping between frames.
#![no_std]

use core::future::pending;
use core::ops::Deref;

use embassy_futures::select::select3;
use embassy_rp::Peri;
use embassy_rp::clocks::RoscRng;
use embassy_rp::gpio::{AnyPin, Input, Pull};
use embassy_time::{Instant, Timer};
use lifelet::grid::{SupportedWidth, Width};
use lifelet::prelude::Size;
use lifelet::show::{Buttons, Player, Show, TrailMemory, devices, packed};
use panic_reset as _;

/// A player wired to the clock and to two buttons. It derefs to the player, for drawing.
pub struct Badge<P: 'static> {
    player: &'static mut P,
    pins: [Input<'static>; 2],
    buttons: Buttons,
}

impl<const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory>
    Badge<Player<'static, W, H, PLANES, ANTS, T>>
where
    Width<W>: SupportedWidth,
{
    /// Starts the packed show, or `built_in` if that is missing, damaged or too big for the player.
    /// The first frame is ready at once. Each button connects its pin to ground.
    pub fn new(
        player: &'static mut Player<'static, W, H, PLANES, ANTS, T>,
        size: Size,
        built_in: &'static str,
        buttons: [Peri<'static, AnyPin>; 2],
    ) -> Self {
        let seed = RoscRng.next_u64();
        // The test card fits a panel of any size.
        for text in [packed::text(show_region()), Some(built_in), Some(devices::TEST_CARD_SHOW)]
            .into_iter()
            .flatten()
        {
            if Show::parse(text).and_then(|show| player.start(show, size, seed)).is_ok() {
                break;
            }
        }
        player.tick(now_ms());
        Self { player, pins: buttons.map(|pin| Input::new(pin, Pull::Up)), buttons: Buttons::new() }
    }

    /// Sleeps until there is a new frame to draw.
    pub async fn next_frame(&mut self) {
        loop {
            let [a, b] = &mut self.pins;
            if let Some(action) = self.buttons.update(now_ms(), a.is_low(), b.is_low()) {
                self.player.act(action);
            }
            let tick = self.player.tick(now_ms());
            if tick.changed {
                return;
            } else if self.buttons.is_idle() {
                select3(sleep(tick.next_in_ms), a.wait_for_low(), b.wait_for_low()).await;
            } else {
                sleep(Some(tick.next_in_ms.unwrap_or(u32::MAX).min(Buttons::POLL_MS))).await;
            }
        }
    }
}

impl<P> Deref for Badge<P> {
    type Target = P;

    fn deref(&self) -> &P {
        self.player
    }
}

fn show_region() -> &'static [u8] {
    // SAFETY: flash is mapped at this address, and nothing writes to it while the firmware runs.
    unsafe { core::slice::from_raw_parts(packed::PICO_ADDRESS as *const u8, packed::PICO_LEN) }
}

/// It wraps after 49 days, which the player allows for.
fn now_ms() -> u32 {
    Instant::now().as_millis() as u32
}

async fn sleep(ms: Option<u32>) {
    match ms {
        Some(ms) => Timer::after_millis(ms.into()).await,
        None => pending().await,
    }
}
