//! What a cell holds, on any board.

use embedded_graphics::prelude::*;
use lifelet_gpu::{Field, LeniaRule};

/// A state, or a level in each of Lenia's channels. A state counts as that level in every channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value([u8; LeniaRule::MAX_CHANNELS]);

impl Value {
    pub fn of(field: &Field, cell: Point) -> Self {
        match field.channels() {
            1 => field.level(cell).into(),
            _ => Self(std::array::from_fn(|channel| field.level_in(channel, cell))),
        }
    }

    /// Returns the state, which is the highest level.
    pub fn state(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    pub(super) fn write(self, field: &mut Field, cell: Point) {
        for channel in 0..field.channels() {
            let level = if field.channels() == 1 { self.state() } else { self.0[channel] };
            field.set_in(channel, cell, f32::from(level) / 255.0);
        }
    }
}

impl From<u8> for Value {
    fn from(state: u8) -> Self {
        Self([state; _])
    }
}

/// Iterates over the live cells of a field, in reading order.
pub fn live_values(field: &Field) -> impl Iterator<Item = (Point, Value)> {
    crate::formats::live_levels(field).map(|(cell, _)| (cell, Value::of(field, cell)))
}
