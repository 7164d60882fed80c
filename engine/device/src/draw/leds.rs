//! The words for a chain of addressable LEDs.

use embedded_graphics::pixelcolor::Rgb888;
use lifelet::render::format::LedWords;
use lifelet::show::{ColorTable, Frame};

use super::{make_places, place_words};
use crate::description::LedChain;

impl LedChain<'_> {
    pub const fn buffer_words(&self) -> usize {
        place_words(&self.mounting) + self.led_count()
    }
}

#[derive(Debug)]
pub struct Chain<'a> {
    colors: ColorTable<LedWords>,
    places: &'a [u16],
    words: &'a mut [u32],
}

impl<'a> Chain<'a> {
    pub fn new(config: &LedChain<'_>, buffer: &'a mut [u32]) -> Self {
        let leds = config.light.leds().with_current_limit(config.limit_milliamps);
        let order = config.color_order;
        let format = LedWords::new(leds, order.colors).with_white(order.has_white);
        let (places, words) = make_places(&config.order, &config.mounting, buffer);
        words.fill(0);
        Self { colors: ColorTable::new(format), places, words }
    }

    /// Returns each pixel's place in the chain, in reading order.
    pub fn places(&self) -> &'a [u16] {
        self.places
    }

    /// Draws a frame as a word for each LED, with its first channel in the top byte.
    pub fn draw(&mut self, frame: &Frame<'_, Rgb888>) -> &[u32] {
        frame.write_mapped_leds(&mut self.colors, self.places, self.words);
        self.words
    }
}
