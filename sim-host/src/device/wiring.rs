//! What a drawing of a device shows: the order of its LEDs, and the job of each pin.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet_device::description::{Display, LedOrder, NO_LED, Pin};

use super::Device;

const MODULE_SIDE: u32 = 8;

impl Device {
    /// The LEDs or the modules of a chain, from the first. Other displays have none.
    pub fn links(&self) -> Vec<Rectangle> {
        let (order, mounting, side) = match self.checked_description().map(|it| it.display) {
            Some(Display::Ws2812(leds)) => (leds.order, leds.mounting, 1),
            Some(Display::Max7219(chain)) => {
                (LedOrder::Tiles(chain.modules), chain.mounting, MODULE_SIDE)
            }
            _ => return Vec::new(),
        };
        let corners =
            Rectangle::new(Point::zero(), self.size() / side).points().map(|at| at * side as i32);
        let placed = corners.map(|at| (order.place(&mounting, at.x as usize, at.y as usize), at));
        let mut placed: Vec<(u16, Point)> = placed.filter(|&(place, _)| place != NO_LED).collect();
        placed.sort_by_key(|&(place, _)| place);
        placed.into_iter().map(|(_, at)| Rectangle::new(at, Size::new_equal(side))).collect()
    }

    /// Each GPIO that is used, with what is printed beside the pin that it goes to.
    pub fn pins(&self) -> Vec<(Pin, &'static str)> {
        let Some(description) = self.description() else { return Vec::new() };
        let mut pins: Vec<(Option<Pin>, &str)> = match description.display {
            Display::Oled(oled) => vec![(Some(oled.sda), "SDA"), (Some(oled.scl), "SCL")],
            Display::Ws2812(leds) => vec![(Some(leds.data), "DIN")],
            Display::Max7219(chain) => [chain.clock, chain.data, chain.cs]
                .map(Some)
                .into_iter()
                .zip(["CLK", "DIN", "CS"])
                .collect(),
            Display::St7789(lcd) => {
                let pins = [
                    Some(lcd.clock),
                    Some(lcd.data),
                    Some(lcd.dc),
                    lcd.cs,
                    lcd.reset,
                    lcd.backlight,
                ];
                pins.into_iter().zip(["CLK", "DIN", "DC", "CS", "RST", "BL"]).collect()
            }
            Display::Hub75(panel) => {
                let colors =
                    panel.rgb.map(Some).into_iter().zip(["R0", "G0", "B0", "R1", "G1", "B1"]);
                let address = panel.address.into_iter().zip(["A", "B", "C", "D", "E"]);
                let timing = [panel.clock, panel.latch, panel.oe]
                    .map(Some)
                    .into_iter()
                    .zip(["CLK", "LAT", "OE"]);
                colors.chain(address).chain(timing).collect()
            }
        };
        pins.extend(description.buttons.into_iter().zip(["Button A", "Button B"]));
        pins.into_iter().filter_map(|(pin, job)| Some((pin?, job))).collect()
    }
}
