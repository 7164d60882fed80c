//! Stepping a world while watching for it to repeat.

use anyhow::Result;
use lifelet::CycleDetector;

use crate::world::World;

/// In a hurry, a world is compared with its past only at the multiples of this many generations.
const GLANCE_EVERY: u64 = 256;

#[derive(Debug)]
pub enum Watch {
    /// The world has not been stepped since it was last changed by hand.
    Idle,
    /// Finds that the world repeats, but only a multiple of its period.
    Glancing(CycleDetector<World>),
    /// Looks at every step. Once a world is known to repeat, hurrying no longer stops that.
    Staring {
        detector: CycleDetector<World>,
        is_known_to_repeat: bool,
    },
    Settled {
        period: u32,
    },
}

impl Watch {
    pub fn period(&self) -> Option<u32> {
        if let Self::Settled { period } = *self { Some(period) } else { None }
    }

    pub fn step(&mut self, world: &mut World, mut steps: u64, is_hurried: bool) -> Result<()> {
        // Watching Lenia would bring its cells back from the GPU.
        if world.rule().lenia().is_some() {
            return world.step(steps);
        }
        self.suit_to(world, is_hurried);
        while steps > 0 {
            steps -= self.step_once(world, steps)?;
        }
        Ok(())
    }

    fn suit_to(&mut self, world: &World, is_hurried: bool) {
        match self {
            Self::Idle | Self::Staring { is_known_to_repeat: false, .. } if is_hurried => {
                *self = Self::Glancing(CycleDetector::new(world.clone()));
            }
            Self::Idle | Self::Glancing(_) if !is_hurried => *self = Self::staring(world, false),
            _ => {}
        }
    }

    fn staring(world: &World, is_known_to_repeat: bool) -> Self {
        Self::Staring { detector: CycleDetector::new(world.clone()), is_known_to_repeat }
    }

    /// Goes as far as the next look, and returns how many of the steps offered that took.
    fn step_once(&mut self, world: &mut World, offered: u64) -> Result<u64> {
        let until_look = match self {
            Self::Idle | Self::Settled { .. } => u64::MAX,
            Self::Glancing(_) => GLANCE_EVERY - world.generation() % GLANCE_EVERY,
            Self::Staring { .. } => 1,
        };
        world.step(offered.min(until_look))?;
        if offered < until_look {
            return Ok(offered);
        }
        match self {
            Self::Idle | Self::Settled { .. } => {}
            Self::Glancing(detector) => {
                if detector.observe(world).is_some() {
                    *self = Self::staring(world, true);
                }
            }
            Self::Staring { detector, .. } => {
                if let Some(period) = detector.observe(world) {
                    *self = Self::Settled { period };
                }
            }
        }
        Ok(until_look)
    }
}
