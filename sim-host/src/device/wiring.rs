//! How a device is wired: the order of its LEDs, and the job of each pin.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use itertools::Itertools;
use lifelet_device::description::{Display, Hub75, LedOrder, Max7219, Mounting, NO_LED, Pin, Tile};

use super::Device;
use super::file::settings;

/// The order of a device's LEDs, for a receiver that knows only a strip.
#[derive(Debug)]
pub struct ChainOrder {
    /// Each pixel's place in the chain, in reading order.
    places: Vec<u16>,
    pub led_count: usize,
}

impl ChainOrder {
    /// Puts a frame's RGB bytes in the chain's order.
    pub fn reorder(&self, frame: &[u8]) -> Vec<u8> {
        let mut leds = vec![[0; 3]; self.led_count];
        for (&place, &pixel) in self.places.iter().zip(frame.as_chunks().0) {
            if let Some(led) = leds.get_mut(usize::from(place)) {
                *led = pixel;
            }
        }
        leds.into_flattened()
    }
}

/// Lists the pixels of each panel, from the one that is wired to the board.
pub(super) fn panels_from_board(chain: &Hub75) -> Vec<Rectangle> {
    let area =
        |Tile { corner: (x, y), size, .. }| Rectangle::new(Point::new(x as i32, y as i32), size);
    chain.tiles().sorted_by_key(|tile| tile.place).rev().map(area).collect()
}

impl Device {
    /// Returns the order of its LEDs, if they are addressable ones.
    pub fn chain(&self) -> Option<ChainOrder> {
        let Display::LedChain(leds) = self.drawable_display()? else { return None };
        let mut places = vec![0; leds.mounting.pixel_count()];
        leds.order.write_places(&leds.mounting, &mut places);
        Some(ChainOrder { places, led_count: leds.led_count() })
    }

    /// Lists the LEDs, the modules or the panels of a chain, from the one that is wired to the board. Other
    /// displays have none.
    pub fn links(&self) -> Vec<Rectangle> {
        match self.checked_description().map(|it| it.display) {
            Some(Display::LedChain(leds)) => self.in_sending_order(&leds.order, &leds.mounting, 1),
            Some(Display::Max7219(chain)) => {
                let order = LedOrder::Tiles(chain.modules);
                let mut modules =
                    self.in_sending_order(&order, &chain.mounting, Max7219::MODULE_SIDE);
                // The chain is one shift register, so what is sent first goes furthest.
                modules.reverse();
                modules
            }
            Some(Display::Hub75(chain)) if chain.tiles().count() > 1 => panels_from_board(&chain),
            _ => Vec::new(),
        }
    }

    /// Lists the picture's squares of `side` pixels, in the order that the firmware sends them.
    fn in_sending_order(
        &self,
        order: &LedOrder<'_>,
        mounting: &Mounting,
        side: u32,
    ) -> Vec<Rectangle> {
        let corners =
            Rectangle::new(Point::zero(), self.size() / side).points().map(|at| at * side as i32);
        let placed = corners.map(|at| (order.place(mounting, at.x as usize, at.y as usize), at));
        let mut placed: Vec<(u16, Point)> = placed.filter(|&(place, _)| place != NO_LED).collect();
        placed.sort_by_key(|&(place, _)| place);
        placed.into_iter().map(|(_, at)| Rectangle::new(at, Size::new_equal(side))).collect()
    }

    /// Lists each GPIO that is used, with the label of the pin that it goes to.
    pub fn pins(&self) -> Vec<(Pin, &'static str)> {
        settings::of(&mut self.clone()).into_iter().flat_map(|setting| setting.value.pins).collect()
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::BinaryColor;
    use lifelet::show::{DynPlayer, Show};
    use lifelet_device::draw::max7219::Modules;

    use super::*;
    use crate::device::file;

    /// The driver sends the modules in the order that `Modules` gives, so the last stays at DIN.
    #[test]
    fn a_max7219_chain_starts_at_the_module_that_is_sent_last() {
        for (settings, first) in [
            ("size = '32x8'", Point::new(24, 0)),
            ("size = '24x16'", Point::new(16, 8)),
            ("size = '24x16'\nserpentine_tiles = true", Point::new(0, 8)),
            ("size = '32x8'\nrotation = 180", Point::new(0, 0)),
        ] {
            let text = format!("board = 'pico'\ndisplay = 'max7219'\n{settings}");
            let device = file::parse("test", &text, &|_| unreachable!()).unwrap().device;
            let Display::Max7219(chain) = device.description().unwrap().display else { panic!() };
            let show = Show::parse("lifelet show 1\nscene\nsoup 50%").unwrap();
            let mut memory = vec![0; show.needs(device.size()).unwrap().words()];
            let player = DynPlayer::new(&mut memory, show, device.size(), 1).unwrap();
            let frame = player.frame::<BinaryColor>();

            let mut buffer = vec![0; chain.buffer_words()];
            let mut modules = Modules::new(&chain, &mut buffer);
            let sent = modules.draw(&frame, u8::MAX).modules.iter().rev();
            let lit_from_din: Vec<usize> =
                sent.map(|rows| u64::from_be_bytes(*rows).count_ones() as usize).collect();

            let is_lit =
                |at: &Point| frame.row(at.y as u32).nth(at.x as usize) == Some(BinaryColor::On);
            let links = device.links();
            let lit_in_links: Vec<usize> =
                links.iter().map(|link| link.points().filter(is_lit).count()).collect();
            assert_eq!(lit_in_links, lit_from_din, "{settings}");
            assert_eq!(links[0].top_left, first, "{settings}");
        }
    }
}
