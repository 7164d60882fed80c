//! Soft shapes: brush marks, soups and turned copies.

use std::f32::consts::PI;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::Soup;
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Field;
use crate::{Error, LeniaRule};

impl Field {
    /// Adds `amount`, which may be negative, at `center`, and less further out until nothing at
    /// `radius`. It paints every channel, and returns the area that may have changed.
    pub fn dab(&mut self, center: Point, radius: f32, amount: f32) -> Rectangle {
        let areas = (0..self.channels).map(|channel| self.dab_in(channel, center, radius, amount));
        areas.fold(Rectangle::zero(), |_, area| area)
    }

    /// Makes a [`dab`](Self::dab) in one channel.
    pub fn dab_in(&mut self, channel: usize, center: Point, radius: f32, amount: f32) -> Rectangle {
        let reach = (radius as u32).min(Self::MAX_CELLS);
        let corner = [center.x, center.y].map(|middle| middle.saturating_sub_unsigned(reach));
        let area = self.clip(&Rectangle::new(corner.into(), Size::new_equal(2 * reach + 1)));
        for cell in area.points() {
            let softness = falloff(cell - center, radius).powi(2);
            self.set_in(channel, cell, self.get_in(channel, cell) + amount * softness);
        }
        area
    }

    /// Replaces the cells with soft, grainy discs about the size of the rule's kernel. Their area is
    /// the soup's density times the field's, and they may overlap.
    pub fn fill_soup(&mut self, soup: Soup, rule: &LeniaRule) {
        self.cells.fill(0.0);
        let mut generator = Xoshiro128PlusPlus::seed_from_u64(soup.seed());
        let mut random = || (generator.next_u32() >> 8) as f32 / (1 << 24) as f32;
        let mut bare = f64::from(soup.density().fraction()) * self.area() as f64;
        let [width, height] = [self.size.width as i32, self.size.height as i32];
        // A disc whose average is a little above the growth centre neither fades nor burns out.
        let peak = (4.0 * rule.kernel().growth().center() as f32).clamp(0.4, 1.5);
        while bare > 0.0 {
            let center = Point::from([width, height].map(|side| (random() * side as f32) as i32));
            let radius = rule.radius() as f32 * (0.8 + 0.7 * random());
            let around =
                Rectangle::with_center(Point::zero(), Size::new_equal(2 * radius as u32 + 1));
            for offset in around.points() {
                let Point { x, y } = center + offset;
                let cell = Point::new(x.rem_euclid(width), y.rem_euclid(height));
                for channel in 0..self.channels {
                    let value = peak * random() * (2.0 * falloff(offset, radius)).min(1.0);
                    self.set_in(channel, cell, self.get_in(channel, cell).max(value));
                }
            }
            bare -= f64::from(PI * radius * radius);
        }
    }

    /// Returns a copy turned clockwise, on a field just large enough. Quarter turns are exact.
    ///
    /// # Errors
    ///
    /// If that field would be too large.
    pub fn rotated(&self, degrees: f32) -> Result<Self, Error> {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let [sin, cos] = [sin, cos].map(|ratio| ((ratio * 1e9).round() / 1e9) as f32);
        let [width, height] = [self.size.width as f32, self.size.height as f32];
        let size = [(width, height), (height, width)]
            .map(|(along, across)| (along * cos.abs() + across * sin.abs()).ceil());
        Self::from_channels_fn(
            size.map(|side| side as u32).into(),
            self.channels,
            |channel, cell| {
                let [x, y] = [0, 1].map(|axis| cell[axis] as f32 - (size[axis] - 1.0) / 2.0);
                self.sample(
                    channel,
                    x * cos + y * sin + (width - 1.0) / 2.0,
                    y * cos - x * sin + (height - 1.0) / 2.0,
                )
            },
        )
    }

    /// Interpolates between the four nearest cells.
    fn sample(&self, channel: usize, x: f32, y: f32) -> f32 {
        let mix = |from: f32, to: f32, place: f32| from + (to - from) * (place - place.floor());
        let [upper, lower] = [0, 1].map(|down| {
            let cell = Point::new(x.floor() as i32, y.floor() as i32 + down);
            mix(self.get_in(channel, cell), self.get_in(channel, cell + Point::new(1, 0)), x)
        });
        mix(upper, lower, y)
    }
}

/// 1 in the middle of a disc, and 0 from its edge outwards.
fn falloff(offset: Point, radius: f32) -> f32 {
    let [x, y] = [offset.x as f32, offset.y as f32];
    (1.0 - (x * x + y * y) / (radius * radius)).max(0.0)
}
