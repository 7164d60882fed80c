//! A frame as a device's firmware has it, and as its display is sent it.

use embedded_graphics::pixelcolor::{BinaryColor, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use lifelet::render::Leds;
use lifelet::render::format::{ChannelOrder, PixelFormat};
use lifelet::show::{ColorTable, DynPlayer, FrameColor};
use lifelet_device::description::{ColorOrder, Display, Light, Ws2812};
use lifelet_device::draw::leds::Chain;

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

    /// The level of each channel of each pixel, after all of those.
    pub(super) fn draw_levels(&self, player: &DynPlayer<'_>, canvas: &mut Canvas) {
        let Some(light) = self.light() else { return self.draw_raw(player, canvas) };
        let frame = player.frame::<Rgb888>();
        let corrected = || {
            let mut table = ColorTable::new(Corrected(light.leds()));
            let mut levels = vec![Rgb888::BLACK; frame.bounding_box().points().count()];
            for (y, row) in (0..).zip(levels.chunks_mut(frame.size().width as usize)) {
                frame.write_row(y, &mut table, row);
            }
            levels
        };
        let levels = match self.checked_description().map(|description| description.display) {
            Some(Display::Ws2812(leds)) => levels_of_chain(&leds, player),
            Some(Display::St7789(_)) => {
                let rows = (0..frame.size().height).flat_map(|y| frame.row(y));
                rows.map(|color| Rgb565::from(light.leds().correct(color)).into()).collect()
            }
            _ => corrected(),
        };
        let Ok(()) = canvas.fill_contiguous(&frame.bounding_box(), levels);
    }
}

/// The levels of an LED panel.
struct Corrected(Leds);

impl PixelFormat for Corrected {
    type Pixel = Rgb888;
    const BLANK: Rgb888 = Rgb888::BLACK;
    const DITHERS: bool = true;

    fn encode(&self, color: Rgb888) -> Rgb888 {
        self.0.correct(color)
    }

    fn correction(&self) -> Option<Leds> {
        Some(self.0)
    }

    fn encode_levels(&self, levels: Rgb888) -> Rgb888 {
        levels
    }
}

fn draw_as<C: FrameColor + Into<Rgb888>>(player: &DynPlayer<'_>, canvas: &mut Canvas) {
    let Ok(()) = player.frame::<C>().draw(&mut canvas.color_converted());
}

/// Draws the chain as the firmware does, and reads each pixel back from it.
fn levels_of_chain(leds: &Ws2812<'_>, player: &DynPlayer<'_>) -> Vec<Rgb888> {
    let color_order = ColorOrder { colors: ChannelOrder::Rgb, ..leds.color_order };
    let mut buffer = vec![0; leds.buffer_words()];
    let mut chain = Chain::new(&Ws2812 { color_order, ..*leds }, &mut buffer);
    let places = chain.places();
    let words = chain.draw(&player.frame());
    let level = |&place: &u16| {
        let word = words.get(usize::from(place)).unwrap_or(&0);
        let [red, green, blue, white] = word.to_be_bytes();
        Rgb888::new(red + white, green + white, blue + white)
    };
    places.iter().map(level).collect()
}
