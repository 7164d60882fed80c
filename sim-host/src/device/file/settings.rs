//! The keys of a device file, and the part of a description that each one sets.

use lifelet_device::description::{
    Description, Display, Hub75, LedOrder, Light, Max7219, Mounting, Oled, St7789, Tiles, Ws2812,
};

use super::value::{Brightness, Column, Gamma, I2cAddress, Milliamps, RgbOrBgr, Value};
use crate::device::Options;

/// Where in the file a key goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Top,
    Pins,
}

pub struct Setting<'a> {
    pub section: Section,
    pub key: &'static str,
    pub help: &'static str,
    pub value: Box<dyn Value + 'a>,
}

/// In the order of a printed file.
#[derive(Default)]
struct Settings<'a>(Vec<Setting<'a>>);

pub(in crate::device) fn of<'a>(
    description: &'a mut Description<'_>,
    options: &'a mut Options,
) -> Vec<Setting<'a>> {
    let mut settings = Settings::default();
    let limit_help = match description.display {
        Display::Ws2812(_) | Display::Max7219(_) => Some("the mA of your supply, if it is not USB"),
        Display::Hub75(_) => Some("the mA of the panel's supply"),
        Display::Oled(_) | Display::St7789(_) => None,
    };
    match &mut description.display {
        Display::Oled(oled) => settings.oled(oled),
        Display::St7789(lcd) => settings.st7789(lcd),
        Display::Ws2812(leds) => settings.ws2812(leds),
        Display::Max7219(modules) => settings.max7219(modules),
        Display::Hub75(panel) => settings.hub75(panel),
    }
    if let Some(help) = limit_help {
        settings.top("current_limit", Milliamps(&mut options.current_limit), help);
    }
    settings.top(
        "quad_flash",
        &mut options.quad_flash,
        "quicker; only for W25Q flash, as on a real Pico",
    );
    settings.pin("buttons", &mut description.buttons, "A and B, each to ground; [] for none");
    settings.0.sort_by_key(|setting| setting.section == Section::Pins);
    settings.0
}

impl<'a> Settings<'a> {
    fn top(&mut self, key: &'static str, value: impl Value + 'a, help: &'static str) {
        self.0.push(Setting { section: Section::Top, key, help, value: Box::new(value) });
    }

    fn pin(&mut self, key: &'static str, value: impl Value + 'a, help: &'static str) {
        self.0.push(Setting { section: Section::Pins, key, help, value: Box::new(value) });
    }

    fn mounting(&mut self, mounting: &'a mut Mounting) {
        self.top("size", &mut mounting.size, "in pixels, as you see it");
        self.top("rotation", &mut mounting.rotation, "how far the panel is turned clockwise");
        self.top("mirror", &mut mounting.mirror, "change it if writing is mirrored");
    }

    fn light(&mut self, light: &'a mut Light) {
        self.top("brightness", Brightness(&mut light.brightness), "1 to 255");
        self.top("gamma", Gamma(&mut light.gamma_tenths), "1.0 to 3.0; 2.2 looks like a screen");
    }

    fn bus(&mut self, hz: &'a mut u32) {
        self.top("bus_hz", hz, "lower it for long wires");
    }

    fn oled(&mut self, oled: &'a mut Oled) {
        self.mounting(&mut oled.mounting);
        self.top("offset", Column(&mut oled.offset), "the first column, if the picture is shifted");
        self.top(
            "brightness",
            Brightness(&mut oled.brightness),
            "1 to 255; over half wears it out",
        );
        self.top("address", I2cAddress(&mut oled.address), "0x3C or 0x3D");
        self.bus(&mut oled.bus_hz);
        self.pin("sda", &mut oled.sda, "an even GPIO");
        self.pin("scl", &mut oled.scl, "usually the next one");
    }

    fn st7789(&mut self, lcd: &'a mut St7789) {
        self.mounting(&mut lcd.mounting);
        self.top("offset", &mut lcd.offset, "[column, row], if the picture is shifted");
        self.top("color_order", RgbOrBgr(&mut lcd.bgr), "rgb or bgr");
        self.top("invert", &mut lcd.invert, "change it if black is white");
        self.top("brightness", Brightness(&mut lcd.brightness), "1 to 255");
        self.bus(&mut lcd.bus_hz);
        self.pin("clock", &mut lcd.clock, "marked CLK, SCK or SCL");
        self.pin("data", &mut lcd.data, "marked DIN, MOSI or SDA");
        self.pin("dc", &mut lcd.dc, "");
        self.pin("cs", &mut lcd.cs, "or \"none\"");
        self.pin("reset", &mut lcd.reset, "or \"none\"");
        self.pin("backlight", &mut lcd.backlight, "or \"none\"");
    }

    fn ws2812(&mut self, leds: &'a mut Ws2812<'_>) {
        self.mounting(&mut leds.mounting);
        if let LedOrder::Tiles(tiles) = &mut leds.order {
            self.top("columns", &mut tiles.columns, "the LEDs run down, and not across");
            self.top("serpentine", &mut tiles.serpentine, "they zigzag");
            self.top(
                "tile_size",
                &mut tiles.size,
                "the pixels of each matrix in a chain, such as \"8x8\"",
            );
            self.tiles(&mut tiles.rotation, &mut tiles.serpentine_tiles);
        }
        self.top("color_order", &mut leds.color_order, "add w for RGBW LEDs, as in grbw");
        self.light(&mut leds.light);
        self.pin("data", &mut leds.data, "marked DIN");
    }

    fn tiles(&mut self, rotation: impl Value + 'a, serpentine: &'a mut bool) {
        self.top("tile_rotation", rotation, "how far each tile is turned clockwise");
        self.top("serpentine_tiles", serpentine, "the rows of tiles zigzag");
    }

    fn max7219(&mut self, chain: &'a mut Max7219) {
        self.mounting(&mut chain.mounting);
        let Tiles { columns, rotation, serpentine_tiles, .. } = &mut chain.modules;
        self.top("columns", columns, "change it if each module is mirrored");
        self.tiles(rotation, serpentine_tiles);
        self.top("brightness", Brightness(&mut chain.brightness), "1 to 255, in steps of 16");
        self.bus(&mut chain.bus_hz);
        self.pin("clock", &mut chain.clock, "marked CLK");
        self.pin("data", &mut chain.data, "marked DIN");
        self.pin("cs", &mut chain.cs, "marked CS or LOAD");
    }

    fn hub75(&mut self, panel: &'a mut Hub75) {
        self.mounting(&mut panel.mounting);
        self.top("color_order", &mut panel.color_order, "r, g and b in any order");
        self.light(&mut panel.light);
        self.bus(&mut panel.bus_hz);
        self.pin("rgb", &mut panel.rgb, "R0 G0 B0 R1 G1 B1, on six neighbouring GPIOs");
        self.pin("address", &mut panel.address, "A to E; only 64 rows need E");
        self.pin("clock", &mut panel.clock, "marked CLK");
        self.pin("latch", &mut panel.latch, "marked LAT or STB");
        self.pin("oe", &mut panel.oe, "");
    }
}

/// The key that a typed one stands for. Pins may go by what is printed on the part.
pub fn plain_key(typed: &str, section: Section) -> String {
    let key = typed.to_lowercase().replace(['-', ' '], "_").replace("colour", "color");
    let plain = match (section, key.as_str()) {
        (Section::Top, "mirrored") => "mirror",
        (Section::Top, "i2c_address") => "address",
        (Section::Pins, "din" | "mosi") => "data",
        (Section::Pins, "clk" | "sck") => "clock",
        (Section::Pins, "lat" | "stb") => "latch",
        (Section::Pins, "rst" | "res") => "reset",
        (Section::Pins, "bl" | "blk") => "backlight",
        _ => return key,
    };
    plain.to_owned()
}

/// The board or display that a product's name stands for. It has only lower-case letters and digits.
pub fn plain_name(typed: &str) -> &str {
    match typed {
        "picow" | "rp2040" => "pico",
        "pico2w" | "rp2350" => "pico2",
        "ws2812b" | "sk6812" | "neopixel" => "ws2812",
        "hub75e" => "hub75",
        _ => typed,
    }
}
