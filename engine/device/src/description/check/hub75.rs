//! The checks of HUB75 panels, and of Unicorns, which are driven like them.

use super::{DescriptionError, Jobs, is_within};
use crate::description::{Hub75, Pin, RowDriver, Unicorn};

impl Unicorn {
    pub(super) const fn check(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        let size = self.mounting.panel_size();
        require!(
            matches!((size.width, size.height), (53, 11) | (32, 32) | (16, 16)),
            "the `size` is 53x11 for a Galactic Unicorn, 32x32 for a Cosmic and 16x16 for a Stellar; \
             to stand one on its side, set `rotation` too"
        );
        let panel = self.panel();
        attempt!(jobs.assign(&[(panel.serial_data, "data")]));
        panel.assign_control_pins(jobs)
    }
}

impl Hub75 {
    pub(super) const fn check(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        require!(
            self.mounting.pixel_count() <= Self::MAX_PIXELS,
            "HUB75 panels have at most 16384 pixels in all, such as 128x128 or 256x64"
        );
        attempt!(self.check_tiles());
        attempt!(self.check_tile_order());
        attempt!(self.check_scan());
        require!(
            is_within(self.bus_hz, 1_000_000..=30_000_000),
            "a HUB75 panel's `bus_hz` is 1000000 to 30000000"
        );
        attempt!(self.assign_color_pins(jobs));
        attempt!(self.assign_control_pins(jobs));
        self.check_address_pins()
    }

    const fn check_tiles(&self) -> Result<(), DescriptionError> {
        attempt!(self.tiles.check(&self.mounting));
        let mut count = self.tiles.count(&self.mounting);
        require!(count <= Self::MAX_TILES, "a chain has at most 32 HUB75 panels");
        let size = self.tile_size();
        while count > 0 {
            count -= 1;
            require!(
                self.tiles.tile(&self.mounting, count).panel_size().width == size.width,
                "panels that are not square are all turned 0 or 180, or else all 90 or 270"
            );
        }
        require!(
            size.height as usize <= Self::MAX_ROWS && size.height.is_multiple_of(2),
            "a HUB75 panel has an even number of rows, up to 64; for several panels, give their \
             `tile_size`, and to stand one on its side, set `rotation` too"
        );
        Ok(())
    }

    const fn check_tile_order(&self) -> Result<(), DescriptionError> {
        let mut listed = 0;
        let mut seen: u64 = 0;
        let mut numbers: &[_] = &self.scanning.tile_order;
        while let [Some(number), rest @ ..] = numbers {
            seen |= 1_u64.unbounded_shl(number.get() as u32 - 1);
            listed += 1;
            numbers = rest;
        }
        while let [None, rest @ ..] = numbers {
            numbers = rest;
        }
        let is_whole = listed == self.tiles.count(&self.mounting) && seen == (1 << listed) - 1;
        require!(
            numbers.is_empty() && (listed == 0 || is_whole),
            "`tile_order` has a different number for each panel, from 1 for the one at the board"
        );
        require!(
            listed == 0 || !self.tiles.serpentine_tiles,
            "`tile_order` gives the whole order, so leave out `serpentine_tiles`"
        );
        Ok(())
    }

    const fn check_scan(&self) -> Result<(), DescriptionError> {
        require!(
            self.addresses() == self.half_rows() || self.is_multiplexed(),
            "`scan` is half or a quarter of one panel's rows, such as 16 or 8 for 32 rows; \
             for several panels, give their `tile_size`"
        );
        require!(
            self.scanning.multiplex.is_none() || self.is_multiplexed(),
            "`multiplex` is for a panel whose `scan` is a quarter of its rows"
        );
        require!(
            self.multiplex().is_some() || !self.is_multiplexed(),
            "this `multiplex` does not suit panels of this size; leave it out, and the test card \
             shows those that do"
        );
        require!(
            self.addresses() <= 4 || !matches!(self.scanning.row_driver, RowDriver::Abcd),
            "the `row_driver` abcd is for a `scan` of 4"
        );
        Ok(())
    }

    const fn assign_color_pins(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        let mut pins: &[Pin] = &self.rgb;
        while let [pin, rest @ ..] = pins {
            attempt!(jobs.assign(&[(Some(*pin), "rgb")]));
            if (*pin - self.first_color_pin()) as usize >= self.rgb.len() {
                let reason = "the six colour pins must be neighbouring GPIOs, in any order";
                return Err(DescriptionError::WrongPin(*pin, "rgb", reason));
            }
            pins = rest;
        }
        Ok(())
    }

    const fn assign_control_pins(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        let [a, b, c, d, e] = self.address;
        jobs.assign(&[
            (a, "address"),
            (b, "address"),
            (c, "address"),
            (d, "address"),
            (e, "address"),
            (Some(self.clock), "clock"),
            (Some(self.latch), "latch"),
            (Some(self.oe), "oe"),
        ])
    }

    const fn check_address_pins(&self) -> Result<(), DescriptionError> {
        let mut count = 0;
        while count < self.address.len() && self.address[count].is_some() {
            count += 1;
        }
        require!(
            count >= self.scanning.row_driver.pin_count(self.addresses()),
            "there are too few `address` pins: a `scan` of 8 needs A to C, 16 needs A to D, and 32 \
             needs A to E; for a panel with fewer, set its `scan` or its `row_driver`"
        );
        Ok(())
    }
}
