//! Trails and colours by age for a picture of any board. They follow the same curves as in shows.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use lifelet::render::CellSource;
use serde::{Deserialize, Serialize};

use super::theme::{Theme, gradient, mix};
use crate::formats::WorldRule;
use crate::world::World;

pub const LONGEST_TRAIL: u8 = 100;
const AGES: u16 = 128;
/// A trail starts well below a live cell, so that the two are never confused.
const TRAIL_SHARE: f32 = 5.0 / 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shading {
    /// The frames that a dead cell takes to fade.
    pub trail: u8,
    pub colors_by_age: bool,
}

impl Shading {
    /// How many earlier frames have a say in a picture.
    pub(super) fn frames_remembered(self) -> u64 {
        if self.colors_by_age { AGES.into() } else { self.trail.into() }
    }
}

/// A colour's index for each square of cells. 0 is the background, then come the states or the
/// ages of the living, and then the trail.
#[derive(Debug)]
pub struct Shades {
    colors_by_age: bool,
    trail: std::ops::Range<u16>,
    area: Rectangle,
    /// The cells along a square's side.
    block: u32,
    indices: Vec<u8>,
}

impl Shades {
    /// A rule with so many states that it leaves too few indices gets a shorter trail.
    pub(super) fn new(shading: Shading, rule: &WorldRule, area: Rectangle, block: u32) -> Self {
        let colors_by_age = shading.colors_by_age && rule.lenia().is_none();
        let first = if colors_by_age { AGES + 1 } else { rule.states() };
        let trail = first..(first + u16::from(shading.trail)).min(256);
        let squares = |cells: u32| cells.div_ceil(block) as usize;
        let indices = vec![0; squares(area.size.width) * squares(area.size.height)];
        Self { colors_by_age, trail, area, block, indices }
    }

    fn columns(&self) -> usize {
        self.area.size.width.div_ceil(self.block) as usize
    }

    /// That of the square that a cell is in.
    pub(super) fn index_at(&self, cell: Point) -> u8 {
        if !self.area.contains(cell) {
            return 0;
        }
        let square = (cell - self.area.top_left) / self.block as i32;
        self.indices[square.y as usize * self.columns() + square.x as usize]
    }

    /// Moves on by a frame, in which the area starts at `top_left`.
    pub(super) fn update(&mut self, world: &World, top_left: Point) {
        let columns = self.columns().max(1);
        let mut indices = vec![0; self.indices.len()];
        for (row, squares) in (0..).zip(indices.chunks_mut(columns)) {
            let start = top_left + Size::new(0, row * self.block);
            world.board().read_row(start, self.block, squares);
            for (column, square) in (0..).zip(squares) {
                let before = self.index_at(start + Size::new(column * self.block, 0));
                *square = self.next_index(before.into(), *square) as u8;
            }
        }
        self.area.top_left = top_left;
        self.indices = indices;
    }

    fn next_index(&self, before: u16, state: u8) -> u16 {
        let was_alive = (1..self.trail.start).contains(&before);
        if state > 0 {
            return match (self.colors_by_age, was_alive) {
                (false, _) => u16::from(state).min(self.trail.start - 1),
                (true, true) => (before + 1).min(AGES),
                (true, false) => 1,
            };
        }
        let faded = if was_alive { self.trail.start } else { before + 1 };
        if before > 0 && self.trail.contains(&faded) { faded } else { 0 }
    }

    pub(super) fn palette(&self, theme: &Theme, rule: &WorldRule) -> Vec<Rgb888> {
        let mut palette = theme.palette(rule);
        if self.colors_by_age {
            let stops = [&[theme.cell], &theme.accents[..]].concat();
            // Most cells die young, so most of the gradient goes to the first few frames.
            let color = |age: f32| gradient(&stops, (1.0625 * age / (age + 4.0)).min(1.0));
            palette.truncate(1);
            palette.extend((0..AGES).map(|age| color(age.into())));
        }
        let last_live = palette[palette.len() - 1];
        let length = self.trail.len() as u16;
        let share = |left: u16| TRAIL_SHARE * f32::from(left) / f32::from(length);
        palette
            .extend((1..=length).rev().map(|left| mix(theme.background, last_live, share(left))));
        palette
    }
}

impl Dimensions for Shades {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl CellSource for Shades {
    fn read_row(&self, top_left: Point, block: u32, states: &mut [u8]) {
        for (column, state) in (0..).zip(states) {
            *state = self.index_at(top_left + Size::new(column * block, 0));
        }
    }
}
