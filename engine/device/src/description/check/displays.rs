//! The checks of the displays that have a memory of their own.

use super::{DescriptionError, Jobs, check_bus, is_within};
use crate::description::{
    Lcd, LcdChip, LedChain, LedOrder, Max7219, Mounting, NO_LED, Oled, Tiles, Turns,
};

impl Oled {
    pub(super) const fn check(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        let glass = self.mounting.panel_size();
        require!(
            glass.width <= 128
                && is_within(glass.height, 16..=64)
                && glass.height.is_multiple_of(8),
            "an OLED is up to 128 pixels wide, and 16 to 64 high in steps of 8; \
             to stand one on its side, set `rotation` too"
        );
        require!(
            self.first_column() + glass.width <= self.chip_columns(),
            "the `offset` takes the picture past the chip's last column; \
             a picture that is two pixels to the left, with noise at the right, needs `display = \"sh1106\"`"
        );
        require!(
            is_within(self.address as u32, 0x08..=0x77),
            "an I²C `address` is 0x08 to 0x77; a module marked 0x78 has 0x3C, and one marked 0x7A has 0x3D"
        );
        require!(
            is_within(self.bus_hz, 50_000..=1_000_000),
            "an OLED's `bus_hz` is 50000 to 1000000"
        );
        attempt!(jobs.assign(&[(Some(self.sda), "sda"), (Some(self.scl), "scl")]));
        check_bus(&jobs.rules.i2c, [self.sda, self.scl], ["sda", "scl"])
    }
}

impl Lcd {
    pub(super) const fn check(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        let glass = self.mounting.panel_size();
        let memory = self.memory();
        let (fits, sizes) = match self.chip {
            LcdChip::St7789 | LcdChip::Ili9341 => (
                glass.width <= memory.width && glass.height <= memory.height,
                "this LCD is up to 240x320 with a `rotation` of 0 or 180, and up to 320x240 with 90 or 270",
            ),
            LcdChip::St7735 => (
                glass.width <= 132 && glass.height <= 162,
                "an ST7735 is up to 132x162 with a `rotation` of 0 or 180, and up to 162x132 with 90 or 270",
            ),
            LcdChip::Gc9a01 => (
                glass.width == memory.width && glass.height == memory.height,
                "a GC9A01 is 240x240",
            ),
        };
        require!(fits, sizes);
        let [column, row] = self.corner();
        require!(
            column + glass.width <= memory.width && row + glass.height <= memory.height,
            "the `offset` takes the picture past the end of the chip's memory"
        );
        require!(
            is_within(self.bus_hz, 500_000..=75_000_000),
            "an LCD's `bus_hz` is 500000 to 75000000"
        );
        attempt!(jobs.assign(&[
            (Some(self.clock), "clock"),
            (Some(self.data), "data"),
            (Some(self.dc), "dc"),
            (self.cs, "cs"),
            (self.reset, "reset"),
            (self.backlight, "backlight"),
        ]));
        check_bus(&jobs.rules.spi, [self.clock, self.data], ["clock", "data"])
    }
}

impl LedChain<'_> {
    pub(super) const fn check(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        attempt!(jobs.assign(&[(Some(self.data), "data")]));
        let Some(clock) = self.clock else { return Ok(()) };
        require!(self.led_count() <= 4096, "a chain has at most 4096 APA102s");
        require!(!self.color_order.has_white, "APA102s have no white, so `color_order` has no w");
        require!(
            is_within(clock.hz, 100_000..=24_000_000),
            "an APA102's `bus_hz` is 100000 to 24000000"
        );
        attempt!(jobs.assign(&[(Some(clock.pin), "clock")]));
        check_bus(&jobs.rules.spi, [clock.pin, self.data], ["clock", "data"])
    }

    /// Checks that its order suits its size.
    pub const fn check_order(&self) -> Result<(), DescriptionError> {
        let pixels = self.mounting.pixel_count();
        require!(pixels <= NO_LED as usize, "a chain has at most 65535 LEDs");
        match self.order {
            LedOrder::Tiles(tiles) => attempt!(tiles.check(&self.mounting)),
            LedOrder::Map(map) => {
                require!(map.len() == 2 * pixels, "the `ledmap` is not of the panel's size");
                require!(self.led_count() > 0, "the `ledmap` has no LEDs");
            }
        }
        Ok(())
    }
}

impl Max7219 {
    pub(super) const fn check(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        const SIDE: u32 = Max7219::MODULE_SIDE;
        let size = self.mounting.size;
        require!(
            size.width.is_multiple_of(SIDE) && size.height.is_multiple_of(SIDE),
            "MAX7219 modules are 8x8, so each side of the `size` is a multiple of 8"
        );
        require!(
            self.modules.size.width == SIDE && self.modules.size.height == SIDE,
            "MAX7219 modules are 8x8"
        );
        require!(
            self.module_count() <= Self::MAX_MODULES,
            "a chain has at most 256 MAX7219 modules"
        );
        attempt!(self.modules.check(&self.mounting));
        require!(
            is_within(self.bus_hz, 100_000..=10_000_000),
            "a MAX7219's `bus_hz` is 100000 to 10000000"
        );
        attempt!(jobs.assign(&[
            (Some(self.clock), "clock"),
            (Some(self.data), "data"),
            (Some(self.cs), "cs"),
        ]));
        check_bus(&jobs.rules.spi, [self.clock, self.data], ["clock", "data"])
    }
}

impl Tiles {
    pub(super) const fn check(&self, mounting: &Mounting) -> Result<(), DescriptionError> {
        let size = mounting.size;
        let tile = self.size_on(mounting);
        require!(
            size.width.is_multiple_of(tile.width) && size.height.is_multiple_of(tile.height),
            "the `size` is not a whole number of tiles of the `tile_size`"
        );
        let turns = self.turns.count();
        require!(
            turns == 0 || turns == self.count(mounting) && turns <= Turns::MAX,
            "`tile_rotation` is one turn for all the tiles, or a list with a turn for every tile of every row"
        );
        Ok(())
    }
}
