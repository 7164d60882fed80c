//! A still life, an oscillator or a spaceship, whichever way round and in whichever phase it was seen.

use embedded_graphics::prelude::*;
use lifelet::Rule;

use super::apgcode::{Canonical, canonical};
use super::names::common_name;
use super::orbit::Orbit;
use crate::world::gait::Gait;

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub apgcode: String,
    /// The cells that the apgcode stands for, counted from their top left.
    pub cells: Vec<Point>,
    /// That of those cells.
    pub gait: Gait,
    /// Whether it goes through the same phases under Life's rule.
    pub works_in_life: bool,
}

impl Object {
    pub(super) fn of(orbit: &Orbit) -> Self {
        let Canonical { apgcode, shape, shift } = canonical(orbit);
        let in_life = Orbit::find(&orbit.phases[0].shape, &Rule::LIFE, orbit.period());
        Self {
            apgcode,
            cells: shape,
            gait: Gait { shift, ..orbit.gait() },
            works_in_life: in_life.as_ref() == Some(orbit),
        }
    }

    pub fn name(&self) -> Option<&'static str> {
        common_name(&self.apgcode)
    }

    /// Its name, or else its apgcode.
    pub fn label(&self) -> &str {
        self.name().unwrap_or(&self.apgcode)
    }
}
