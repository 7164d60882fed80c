//! Virtual boards, which run the firmware's own player, and packing shows for real ones.

mod colors;
mod running;
pub mod show_file;
#[cfg(test)]
mod tests;
pub mod uf2;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_graphics_simulator::{OutputSettings, OutputSettingsBuilder};
use lifelet::show::{Screen, devices};

pub use running::{ACTIONS, Running};

use crate::export::canvas::{Canvas, pixels};
use crate::export::theme::mix;
use colors::Colors;

/// A virtual display is drawn about this large.
pub const WINDOW: Size = Size::new(900, 480);

#[derive(Debug)]
pub struct Device {
    pub name: &'static str,
    pub description: &'static str,
    pub size: Size,
    pub default_show: &'static str,
    /// Whether its firmware is for the Pico, and so reads a packed show.
    pub takes_uf2: bool,
    colors: Colors,
    /// How a pixel looks when it is off and, on a one-colour display, when it is on.
    dark: Rgb888,
    lit: Option<Rgb888>,
    /// The share of a pixel's pitch that is the gap to the next, in 16ths.
    gap: u32,
    screen: fn(Size) -> Screen,
}

macro_rules! device {
    ($name:ident, $description:literal, $colors:ident, uf2 $takes_uf2:literal, dark $dark:expr, lit $lit:expr, gap $gap:literal) => {
        Device {
            name: stringify!($name),
            description: $description,
            size: devices::$name::SIZE,
            default_show: devices::$name::DEFAULT_SHOW,
            takes_uf2: $takes_uf2,
            colors: Colors::$colors,
            dark: $dark,
            lit: $lit,
            gap: $gap,
            screen: devices::$name::Player::screen,
        }
    };
}

const RED_LED: Option<Rgb888> = Some(Rgb888::new(255, 56, 40));
const UNLIT_RED: Rgb888 = Rgb888::new(34, 14, 12);
const UNLIT_RGB: Rgb888 = Rgb888::new(16, 16, 18);

pub static DEVICES: [Device; 6] = [
    device!(microbit, "BBC micro:bit, red LEDs with 8 levels", Gray, uf2 false, dark UNLIT_RED, lit RED_LED, gap 7),
    device!(ssd1306, "monochrome OLED", Binary, uf2 true, dark Rgb888::new(4, 8, 14), lit Some(Rgb888::new(170, 228, 255)), gap 3),
    device!(st7789, "colour LCD", Rgb565, uf2 true, dark Rgb888::BLACK, lit None, gap 0),
    device!(ws2812, "matrix of addressable RGB LEDs", Rgb888, uf2 true, dark UNLIT_RGB, lit None, gap 4),
    device!(max7219, "chain of 8x8 red LED modules", Binary, uf2 true, dark UNLIT_RED, lit RED_LED, gap 4),
    device!(hub75, "RGB LED panel", Rgb888, uf2 true, dark UNLIT_RGB, lit None, gap 4),
];

impl Device {
    /// The size of pixels and of the gaps between them, for a panel of some size to fill `room`.
    pub fn output_settings(&self, size: Size, room: Size) -> OutputSettings {
        let pitch = (room.width / size.width).min(room.height / size.height).clamp(1, 64);
        let gap = pitch * self.gap / 16;
        OutputSettingsBuilder::new().scale(pitch - gap).pixel_spacing(gap).build()
    }

    /// What the eye sees of a frame: the LEDs' own colour, and those that are off.
    fn tint(&self, frame: &Canvas, brightness: u8) -> Canvas {
        // Other frames have been dimmed already.
        let brightness =
            if self.colors == Colors::Binary { f32::from(brightness) / 255.0 } else { 1.0 };
        let seen = |pixel: Rgb888| match self.lit {
            Some(lit) => mix(self.dark, lit, f32::from(pixel.g()) / 255.0 * brightness),
            None => Rgb888::new(
                pixel.r().max(self.dark.r()),
                pixel.g().max(self.dark.g()),
                pixel.b().max(self.dark.b()),
            ),
        };
        let mut panel = frame.clone();
        let Ok(()) = panel.fill_contiguous(&frame.bounding_box(), pixels(frame).map(seen));
        panel
    }

    /// A panel of some size, with the limits of the firmware's player.
    pub fn screen(&self, size: Size) -> Screen {
        (self.screen)(size)
    }
}
