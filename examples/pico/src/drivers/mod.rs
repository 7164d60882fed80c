//! A driver for each kind of display.
//!
//! Each takes settings from a checked description, and a buffer of their `buffer_words`.

mod hub75;
mod max7219;
mod oled;
mod st7789;
mod ws2812;

use lifelet::show::DynPlayer;

pub use hub75::Hub75Driver;
pub use max7219::Max7219Driver;
pub use oled::OledDriver;
pub use st7789::St7789Driver;
pub use ws2812::Ws2812Driver;

#[expect(async_fn_in_trait, reason = "drivers stay on the executor that made them")]
pub trait Driver {
    /// Called before the first frame and then every few seconds, so it must not blank the display.
    async fn set_up(&mut self) {}

    async fn draw(&mut self, player: &DynPlayer<'_>);
}
