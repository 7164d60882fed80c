//! The colours that a device's display has, and a frame as its firmware holds it.

use embedded_graphics::pixelcolor::{BinaryColor, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use lifelet::show::{DynPlayer, FrameColor};
use lifelet_device::description::{Display, Light};

use super::{Device, Hardware, RECEIVERS_LIGHT};
use crate::export::canvas::Canvas;

impl Device {
    pub(super) fn is_two_color(&self) -> bool {
        matches!(self.display(), Some(Display::Oled(_) | Display::Max7219(_)))
    }

    pub(super) fn display(&self) -> Option<Display<'_>> {
        self.description().map(|description| description.display)
    }

    /// What is done to colours on their way to a colour display.
    pub(super) fn light(&self) -> Option<Light> {
        match &self.hardware {
            Hardware::Microbit(_) => None,
            Hardware::Receiver(_) => Some(RECEIVERS_LIGHT),
            Hardware::Pico(description) => match &description.display {
                Display::Oled(_) | Display::Max7219(_) => None,
                Display::St7789(lcd) => Some(lcd.light()),
                Display::Ws2812(leds) => Some(leds.light),
                Display::Hub75(panel) => Some(panel.light),
            },
        }
    }

    /// In the firmware's own colour type, before gamma, brightness and the current limit.
    pub(super) fn draw_raw(&self, player: &DynPlayer<'_>, canvas: &mut Canvas) {
        match (&self.hardware, self.display()) {
            (Hardware::Microbit(_), _) => draw_as::<Gray8>(player, canvas),
            (_, Some(Display::St7789(_))) => draw_as::<Rgb565>(player, canvas),
            _ if self.is_two_color() => draw_as::<BinaryColor>(player, canvas),
            _ => draw_as::<Rgb888>(player, canvas),
        }
    }
}

fn draw_as<C: FrameColor + Into<Rgb888>>(player: &DynPlayer<'_>, canvas: &mut Canvas) {
    let Ok(()) = player.frame::<C>().draw(&mut canvas.color_converted());
}
