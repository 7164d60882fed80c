//! The keys of a device file, and the part of a description that each one sets.

use lifelet::render::format::ChannelOrder;
use lifelet_device::description::{
    Display, Hub75, Lcd, LedChain, LedOrder, Light, Max7219, Mounting, Oled, Unicorn,
};

use super::value::*;
use crate::device::{Device, DisplayConfig};

/// Where in the file a key goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Top,
    Pins,
}

/// A key that a device has, with its value.
pub struct Setting<'a> {
    pub section: Section,
    pub key: &'static str,
    pub help: &'static str,
    pub value: Value<'a>,
}

#[derive(Default)]
struct Settings<'a>(Vec<Setting<'a>>);

/// Lists a device's settings in the order of a printed file. Only a Pico has any.
pub fn of(device: &mut Device) -> Vec<Setting<'_>> {
    let DisplayConfig::Pico(description) = &mut device.config else { return Vec::new() };
    let mut settings = Settings::default();
    let limit = optional_quantity(&mut device.current_limit);
    match &mut description.display {
        Display::Oled(oled) => settings.oled(oled),
        Display::Lcd(lcd) => settings.lcd(lcd),
        Display::LedChain(leds) => settings.led_chain(leds, limit),
        Display::Max7219(modules) => settings.max7219(modules, limit),
        Display::Hub75(panel) => {
            settings.hub75(panel, optional_quantity(&mut device.hub75_hz), limit);
        }
        Display::Unicorn(board) => settings.unicorn(board, limit),
    }
    let quad_flash = switch(&mut device.quad_flash);
    settings.top("quad_flash", quad_flash, "quicker; only for W25Q flash, as on a real Pico");
    let buttons = optional_pins(&mut description.buttons, ["Button A", "Button B"]);
    settings.pin("buttons", buttons, "A and B, each to ground; [] for none");
    let clock = optional_pins(&mut description.ds3231, ["Clock SDA", "Clock SCL"]);
    settings.pin("ds3231", clock, "SDA and SCL of a clock module; [] for none");
    settings.0.sort_by_key(|setting| setting.section == Section::Pins);
    settings.0
}

impl<'a> Settings<'a> {
    fn top(&mut self, key: &'static str, value: Value<'a>, help: &'static str) {
        self.0.push(Setting { section: Section::Top, key, help, value });
    }

    fn pin(&mut self, key: &'static str, value: Value<'a>, help: &'static str) {
        self.0.push(Setting { section: Section::Pins, key, help, value });
    }

    fn mounting(&mut self, panel: &'a mut Mounting) {
        self.top("size", size(&mut panel.size), "in pixels, as you see it");
        self.top(
            "rotation",
            rotation(&mut panel.rotation),
            "how far the panel is turned clockwise",
        );
        self.top("mirror", switch(&mut panel.mirror), "change it if writing is mirrored");
    }

    fn light(&mut self, light: &'a mut Light) {
        self.top("brightness", brightness(&mut light.brightness), "1 to 255");
        self.top("gamma", gamma(&mut light.gamma_tenths), "1.0 to 3.0; 2.2 looks like a screen");
    }

    fn bus(&mut self, hz: Value<'a>) {
        self.top("bus_hz", hz, "lower it for long wires");
    }

    fn channel_order(&mut self, order: &'a mut ChannelOrder) {
        self.top("color_order", channel_order(order), "r, g and b in any order");
    }

    fn tiles(&mut self, turns: Value<'a>, serpentine: &'a mut bool) {
        self.top(
            "tile_rotation",
            turns,
            "how far the tiles are turned clockwise, or each one, as in [0, 180]",
        );
        self.top("serpentine_tiles", switch(serpentine), "the rows of tiles zigzag");
    }

    fn oled(&mut self, oled: &'a mut Oled) {
        self.mounting(&mut oled.mounting);
        let offset = oled_offset(&mut oled.offset);
        self.top("offset", offset, "the first column, if the picture is shifted");
        let brightness = brightness(&mut oled.brightness);
        self.top("brightness", brightness, "1 to 255; over half wears it out");
        self.top("address", i2c_address(&mut oled.address), "0x3C or 0x3D");
        self.bus(hertz(&mut oled.bus_hz));
        self.pin("sda", pin(&mut oled.sda, "SDA"), "an even GPIO");
        self.pin("scl", pin(&mut oled.scl, "SCL"), "usually the next one");
    }

    fn lcd(&mut self, lcd: &'a mut Lcd) {
        self.mounting(&mut lcd.mounting);
        self.top("offset", lcd_offset(&mut lcd.offset), "[column, row], if the picture is shifted");
        self.top("color_order", rgb_or_bgr(&mut lcd.bgr), "rgb or bgr");
        self.top("invert", switch(&mut lcd.invert), "change it if black is white");
        self.top("brightness", brightness(&mut lcd.brightness), "1 to 255");
        self.bus(hertz(&mut lcd.bus_hz));
        self.pin("clock", pin(&mut lcd.clock, "CLK"), "marked CLK, SCK or SCL");
        self.pin("data", pin(&mut lcd.data, "DIN"), "marked DIN, MOSI or SDA");
        self.pin("dc", pin(&mut lcd.dc, "DC"), "");
        self.pin("cs", optional_pin(&mut lcd.cs, "CS"), "or \"none\"");
        self.pin("reset", optional_pin(&mut lcd.reset, "RST"), "or \"none\"");
        self.pin("backlight", optional_pin(&mut lcd.backlight, "BL"), "or \"none\"");
    }

    fn led_chain(&mut self, leds: &'a mut LedChain<'_>, limit: Value<'a>) {
        self.mounting(&mut leds.mounting);
        if let LedOrder::Tiles(tiles) = &mut leds.order {
            self.top("columns", switch(&mut tiles.columns), "the LEDs run down, and not across");
            self.top("serpentine", switch(&mut tiles.serpentine), "they zigzag");
            let size = size(&mut tiles.size);
            self.top("tile_size", size, "the pixels of each matrix in a chain, such as \"8x8\"");
            self.tiles(
                tile_rotation(&mut tiles.rotation, &mut tiles.turns),
                &mut tiles.serpentine_tiles,
            );
        }
        if leds.clock.is_some() {
            self.channel_order(&mut leds.color_order.colors);
        } else {
            let order = color_order(&mut leds.color_order);
            self.top("color_order", order, "add w for RGBW LEDs, as in grbw");
        }
        self.light(&mut leds.light);
        self.top("current_limit", limit, "the mA of your supply, if it is not USB");
        self.pin("data", pin(&mut leds.data, "DIN"), "marked DIN");
        if let Some(clock) = &mut leds.clock {
            self.bus(hertz(&mut clock.hz));
            self.pin("clock", pin(&mut clock.pin, "CLK"), "marked CI or CLK");
        }
    }

    fn max7219(&mut self, chain: &'a mut Max7219, limit: Value<'a>) {
        self.mounting(&mut chain.mounting);
        let modules = &mut chain.modules;
        self.top("columns", switch(&mut modules.columns), "change it if each module is mirrored");
        self.tiles(
            tile_rotation(&mut modules.rotation, &mut modules.turns),
            &mut modules.serpentine_tiles,
        );
        self.top("brightness", brightness(&mut chain.brightness), "1 to 255, in steps of 16");
        self.bus(hertz(&mut chain.bus_hz));
        self.top("current_limit", limit, "the mA of your supply, if it is not USB");
        self.pin("clock", pin(&mut chain.clock, "CLK"), "marked CLK");
        self.pin("data", pin(&mut chain.data, "DIN"), "marked DIN");
        self.pin("cs", pin(&mut chain.cs, "CS"), "marked CS or LOAD");
    }

    fn unicorn(&mut self, board: &'a mut Unicorn, limit: Value<'a>) {
        self.mounting(&mut board.mounting);
        self.light(&mut board.light);
        self.top("current_limit", limit, "the mA of your supply, if it is not USB");
    }

    fn hub75(&mut self, panel: &'a mut Hub75, hz: Value<'a>, limit: Value<'a>) {
        let Hub75 { tiles, scanning, .. } = panel;
        self.mounting(&mut panel.mounting);
        let size = size(&mut tiles.size);
        self.top("tile_size", size, "the pixels of each panel in a chain, such as \"64x32\"");
        self.tiles(
            tile_rotation(&mut tiles.rotation, &mut tiles.turns),
            &mut tiles.serpentine_tiles,
        );
        let order = tile_order(&mut scanning.tile_order);
        self.top("tile_order", order, "each panel's number from the board, as in [4, 3, 1, 2]");
        self.top("scan", scan(&mut scanning.scan), "8 for 1/8 scan, if it is an outdoor panel");
        let map = multiplex(&mut scanning.multiplex);
        self.top("multiplex", map, "an outdoor panel's map, which the test card tells");
        let row_driver = row_driver(&mut scanning.row_driver);
        self.top("row_driver", row_driver, "binary, sm5266p, sm5368 or abcd: the row chips");
        self.channel_order(&mut panel.color_order);
        self.light(&mut panel.light);
        self.bus(hz);
        self.top("current_limit", limit, "the mA of the panel's supply");
        let rgb = pins(&mut panel.rgb, ["R0", "G0", "B0", "R1", "G1", "B1"]);
        self.pin("rgb", rgb, "R0 G0 B0 R1 G1 B1, on six neighbouring GPIOs");
        let address = optional_pins(&mut panel.address, ["A", "B", "C", "D", "E"]);
        self.pin("address", address, "A to E; only 64 rows need E");
        self.pin("clock", pin(&mut panel.clock, "CLK"), "marked CLK");
        self.pin("latch", pin(&mut panel.latch, "LAT"), "marked LAT or STB");
        self.pin("oe", pin(&mut panel.oe, "OE"), "");
    }
}
