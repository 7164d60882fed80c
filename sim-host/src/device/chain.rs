//! The order of a device's LEDs, for a receiver that knows only a strip.

use lifelet_device::description::Display;

use super::Device;

#[derive(Debug)]
pub struct Chain {
    /// For each pixel, in reading order.
    places: Vec<u16>,
    pub led_count: usize,
}

impl Device {
    /// Returns whether its display is a chain of WS2812s.
    pub fn is_chain(&self) -> bool {
        matches!(self.display(), Some(Display::Ws2812(_)))
    }

    /// Only WS2812s are a chain.
    pub fn chain(&self) -> Option<Chain> {
        let Display::Ws2812(leds) = self.drawable_display()? else { return None };
        let mut places = vec![0; leds.mounting.pixel_count()];
        leds.order.write_places(&leds.mounting, &mut places);
        Some(Chain { places, led_count: leds.led_count() })
    }
}

impl Chain {
    /// From RGB bytes in reading order to the same in the chain's.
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
