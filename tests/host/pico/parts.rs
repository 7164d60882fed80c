//! Displays as they are on the bench. Nothing here is worked out by lifelet's own code.

use serde_json::{Value, json};

use crate::support::Rgb;

pub struct Part {
    pub kind: &'static str,
    /// As `tests/rp2040/wire.js` describes it.
    pub model: Value,
    /// Where a pixel of the picture is among those that the model gives.
    pub place: Place,
    /// The colour that the model's pixel means.
    pub decode: fn(u32) -> Rgb,
    /// The level of a full channel, on LEDs.
    pub brightness: u8,
}

pub fn rgb(pixel: u32) -> Rgb {
    let [_, red, green, blue] = pixel.to_be_bytes();
    [red, green, blue]
}

pub fn grb(pixel: u32) -> Rgb {
    let [green, red, blue] = rgb(pixel);
    [red, green, blue]
}

fn on_or_off(pixel: u32) -> Rgb {
    [255 * pixel as u8; 3]
}

fn rgb565(pixel: u32) -> Rgb {
    let widen = |value: u32, max: u32| (((value & max) * 255 + max / 2) / max) as u8;
    [widen(pixel >> 11, 31), widen(pixel >> 5, 63), widen(pixel, 31)]
}

/// The place of a pixel in a chain whose lines of `len` LEDs run to and fro.
pub fn zigzag(line: usize, along: usize, len: usize) -> usize {
    line * len + if line.is_multiple_of(2) { along } else { len - 1 - along }
}

pub type Place = fn(usize, usize) -> Option<usize>;

impl Part {
    pub fn oled(
        kind: &'static str,
        size: [u32; 2],
        column: u32,
        address: u8,
        [sda, scl]: [u8; 2],
        place: Place,
    ) -> Self {
        let pins = json!({ "sda": sda, "scl": scl });
        let model =
            json!({ "size": size, "corner": [column, 0], "address": address, "pins": pins });
        Self { kind, model, place, decode: on_or_off, brightness: 255 }
    }

    pub fn st7789(size: [u32; 2], corner: [u32; 2], pins: Value, place: Place) -> Self {
        let model = json!({ "size": size, "memory": [240, 320], "corner": corner, "pins": pins });
        Self { kind: "st7789", model, place, decode: rgb565, brightness: 255 }
    }

    /// Returns the part with more facts about it.
    pub fn with(mut self, facts: Value) -> Self {
        self.model.as_object_mut().unwrap().extend(facts.as_object().unwrap().clone());
        self
    }

    pub fn ws2812(leds: u32, data: u8, place: Place) -> Self {
        let model = json!({ "size": [leds, 1], "bytes": 3, "pins": { "data": data } });
        Self { kind: "ws2812", model, place, decode: grb, brightness: 32 }
    }

    pub fn max7219(modules: u32, [clock, data, cs]: [u8; 3], place: Place) -> Self {
        let pins = json!({ "clock": clock, "data": data, "cs": cs });
        let model = json!({ "size": [8 * modules, 8], "pins": pins });
        Self { kind: "max7219", model, place, decode: on_or_off, brightness: 255 }
    }

    /// The pins are the colours, CLK, LAT, OE, and then as many address lines as there are.
    pub fn hub75(size: [u32; 2], pins: &[u8], place: Place) -> Self {
        let names = "r0 g0 b0 r1 g1 b1 clock latch oe a b c d e".split(' ');
        let pins: Value = names.zip(pins.iter().copied()).collect();
        Self {
            kind: "hub75",
            model: json!({ "size": size, "pins": pins }),
            place,
            decode: rgb,
            brightness: 128,
        }
    }

    /// How the preview should draw a pixel that is sent some levels. No two levels look the same.
    pub fn look(&self, levels: Option<Rgb>) -> Rgb {
        let no_pixel = if self.kind == "gc9a01" { [24, 24, 28] } else { [0; 3] };
        let Some(levels) = levels else { return no_pixel };
        let is_on = levels != [0; 3];
        let on_screen = |channel: usize| {
            let light = f32::from(levels[channel]) / f32::from(self.brightness);
            ((255.0 * light.powf(1.0 / 2.2)).round() as u8).max([16, 16, 18][channel])
        };
        match self.kind {
            "ssd1306" | "sh1106" if is_on => [170, 228, 255],
            "ssd1306" | "sh1106" => [4, 8, 14],
            "max7219" if is_on => [255, 56, 40],
            "max7219" => [34, 14, 12],
            "st7789" | "st7735" | "ili9341" | "gc9a01" => levels,
            _ => std::array::from_fn(on_screen),
        }
    }

    /// Returns a kind of display with its default size and wiring.
    pub fn default_for(kind: &str) -> Self {
        match kind {
            "ssd1306" => {
                Self::oled("ssd1306", [128, 64], 0, 0x3C, [4, 5], |x, y| Some(y * 128 + x))
            }
            "st7789" => Self::st7789([240, 240], [0, 0], waveshare_lcd_pins(), |x, y| {
                Some(x * 240 + 239 - y)
            }),
            "ws2812" => Self::ws2812(256, 16, |x, y| Some(zigzag(y, x, 16))),
            "max7219" => Self::max7219(4, [18, 19, 17], |x, y| Some(x / 8 * 64 + y * 8 + x % 8)),
            _ => Self::hub75([64, 32], INTERSTATE_75, |x, y| Some(y * 64 + x)),
        }
    }
}

pub const INTERSTATE_75: &[u8] = &[0, 1, 2, 3, 4, 5, 11, 12, 13, 6, 7, 8, 9, 10];

pub fn waveshare_lcd_pins() -> Value {
    json!({ "dc": 8, "cs": 9, "clock": 10, "data": 11, "reset": 12, "backlight": 13 })
}
