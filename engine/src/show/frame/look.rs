//! The colours of a scene, and the index that each cell finds its own by.

use embedded_graphics::pixelcolor::{Gray8, Rgb888};
use embedded_graphics::prelude::*;

use crate::render::color::{FULL, gradient, mix};
use crate::show::player::shade::Shade;
use crate::show::script::{Coloring, Palette, Resolved};

/// The most colours that a scene can have: the shades of the dead, 256 states, and ants.
pub(in crate::show) const MAX_COLORS: usize = Shade::ALIVE as usize + 256 + 1;

/// What a cell's index is. Index 0 is always the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Indexing {
    State,
    Shade,
    /// Its shade if it is dead, and otherwise [`Shade::ALIVE`] plus its state.
    TrailOrState,
}

/// All that decides the colour of each index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::show) struct Look {
    palette: Palette,
    coloring: Coloring,
    trail: u8,
    states: u16,
    brightness: u8,
    pub(super) indexing: Indexing,
}

impl Look {
    pub(in crate::show) fn new(resolved: &Resolved<'_>, brightness: u8) -> Self {
        let coloring = resolved.scene.coloring;
        let trail = resolved.scene.trail;
        let states = resolved.states();
        let indexing = match coloring {
            Coloring::State if trail == 0 => Indexing::State,
            Coloring::State if states > 2 => Indexing::TrailOrState,
            Coloring::State | Coloring::Age => Indexing::Shade,
        };
        Self { palette: resolved.palette.clone(), coloring, trail, states, brightness, indexing }
    }

    /// Whether some cell's index may not fit a byte.
    #[inline(always)]
    pub(super) fn has_high_states(&self) -> bool {
        self.states > Shade::ALIVE.into() && self.indexing == Indexing::TrailOrState
    }

    /// Ants come after every index that a cell can have.
    pub(super) fn ant_index(&self) -> usize {
        match self.indexing {
            Indexing::State => self.states.into(),
            Indexing::Shade => usize::from(u8::MAX) + 1,
            Indexing::TrailOrState => usize::from(Shade::ALIVE) + usize::from(self.states),
        }
    }

    pub(in crate::show) fn color_count(&self) -> usize {
        self.ant_index() + 1
    }

    /// Fills the start of a table that has room for all the colours, as `0xRRGGBB`.
    pub(in crate::show) fn write_colors(&self, table: &mut [u32]) {
        for (index, entry) in table.iter_mut().take(self.color_count()).enumerate() {
            *entry = self.dimmed(self.color(index)).into_storage();
        }
    }

    fn color(&self, index: usize) -> Rgb888 {
        if index == self.ant_index() {
            return self.ant_color();
        }
        let shade = Shade(index as u8);
        let first_live = usize::from(Shade::ALIVE);
        match self.indexing {
            Indexing::State => self.state_color(index),
            _ if index < first_live => self.trail_color(shade.age()),
            Indexing::Shade if self.coloring == Coloring::Age => self.age_color(shade.age()),
            Indexing::Shade => self.state_color(1),
            Indexing::TrailOrState => self.state_color(index - first_live),
        }
    }

    fn background(&self) -> Rgb888 {
        self.palette.colors()[0]
    }

    fn live_colors(&self) -> &[Rgb888] {
        &self.palette.colors()[1..]
    }

    fn ant_color(&self) -> Rgb888 {
        let is_on_dark = Gray8::from(self.background()).luma() < 128;
        if is_on_dark { Rgb888::WHITE } else { Rgb888::BLACK }
    }

    /// With more states than colours, the live states are spread over a gradient.
    fn state_color(&self, state: usize) -> Rgb888 {
        let colors = self.palette.colors();
        if state == 0 || usize::from(self.states) <= colors.len() {
            return colors[state];
        }
        gradient(self.live_colors(), (state as u32 - 1) * FULL / (u32::from(self.states) - 2))
    }

    /// Most cells die young, so most of the gradient goes to the first few frames.
    fn age_color(&self, age: u8) -> Rgb888 {
        let age = u32::from(age);
        gradient(self.live_colors(), (FULL + 16) * age / (age + 4))
    }

    /// A trail starts well below a live cell, so that the two are never confused.
    fn trail_color(&self, frames_dead: u8) -> Rgb888 {
        let frames_left = self.trail.saturating_sub(frames_dead);
        if frames_left == 0 {
            return self.background();
        }
        let live = self.live_colors();
        let share = u32::from(frames_left) * (FULL * 5 / 8) / u32::from(self.trail);
        mix(self.background(), live[live.len() - 1], share)
    }

    fn dimmed(&self, color: Rgb888) -> Rgb888 {
        if self.brightness == u8::MAX {
            return color;
        }
        mix(Rgb888::BLACK, color, self.brightness.into())
    }
}
