//! A driver for each kind of display.
//!
//! Each takes settings from a checked description, and a buffer of their `buffer_words`.

mod bus_displays;
mod hub75;
mod ws2812;

use lifelet_device::driver::Picture;

pub use bus_displays::{Apa102Driver, LcdDriver, Max7219Driver, OledDriver};
pub use hub75::Hub75Driver;
pub use ws2812::Ws2812Driver;

/// Puts frames on a display.
#[expect(async_fn_in_trait, reason = "drivers stay on the executor that made them")]
pub trait Driver {
    /// Sets the display up, before the first frame and then every few seconds. It must not blank it.
    async fn set_up(&mut self) {}

    /// Draws a frame, and returns whether the display took it.
    async fn draw(&mut self, picture: &Picture<'_>) -> bool;

    /// Turns off a display that has no memory of its own, until the next frame.
    async fn go_dark(&mut self) {}
}
