//! Telling how a creature moves, and whether it is like another.

use std::fmt;

use crate::{Field, LeniaRule};

/// A way of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gait {
    /// It neither moves nor changes.
    Sitter,
    /// It stays in its place, and its mass rises and falls.
    Pulser,
    /// It stays in its place and keeps its mass, but its cells move.
    Spinner,
    /// It travels in a straight line.
    Swimmer,
    /// It travels in curves.
    Wanderer,
}

/// Prints the name in lower case.
impl fmt::Display for Gait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// What a creature was seen to do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Behavior {
    /// Its kind.
    pub gait: Gait,
    /// The cells that its centre moves in a step.
    pub speed: f32,
    /// How much its channels differ: 0 if they are the same, and 1 if they never all overlap.
    pub color: f32,
}

/// A gait, and classes of mass, speed and colour. Creatures that share them look alike.
pub(super) type Class = (Gait, [i32; 3]);

/// What happened in some steps.
pub(super) struct Sample {
    mass: f32,
    /// The centre's movement in each step.
    velocity: [f32; 2],
    /// How much the cells changed, as a share of the mass.
    change: f32,
}

impl Sample {
    pub(super) fn of(before: &Field, after: &Field, steps: u64) -> Self {
        let mass = after.mass() as f32;
        let centers = before.center().zip(after.center());
        let offset = centers.map_or([0.0; 2], |(from, to)| after.offset_between(from, to));
        let change: f32 =
            before.cells().iter().zip(after.cells()).map(|(a, b)| (a - b).abs()).sum();
        Self { mass, velocity: offset.map(|cells| cells / steps as f32), change: change / mass }
    }
}

impl Behavior {
    pub(super) fn of(samples: &[Sample], cells: &Field, rule: &LeniaRule) -> Self {
        /// A slower creature does not travel, in radii for each unit of time.
        const SLOWEST: f32 = 0.02;
        let mean = |value: &dyn Fn(&Sample) -> f32| {
            samples.iter().map(value).sum::<f32>() / samples.len() as f32
        };
        let speed = mean(&|it| it.velocity[0].hypot(it.velocity[1]));
        let headway = mean(&|it| it.velocity[0]).hypot(mean(&|it| it.velocity[1]));
        let mass = mean(&|it| it.mass);
        let travels = pace(headway, rule) > SLOWEST;
        let gait = match () {
            () if travels && headway > 0.85 * speed => Gait::Swimmer,
            () if travels && headway > 0.25 * speed => Gait::Wanderer,
            () if mean(&|it| (it.mass - mass).abs()) > 0.015 * mass => Gait::Pulser,
            () if mean(&|it| it.change) > 0.1 => Gait::Spinner,
            () => Gait::Sitter,
        };
        Self { gait, speed, color: color_of(cells) }
    }

    pub(super) fn class(&self, cells: &Field, rule: &LeniaRule) -> Class {
        let area = rule.radius().powi(2) * cells.channels() as f64;
        let mass = 2.5 * (cells.mass() / area).ln() as f32;
        let pace = 4.0 * pace(self.speed, rule).sqrt();
        (self.gait, [mass, pace, 5.0 * self.color].map(|class| class.floor() as i32))
    }
}

/// Returns a speed in radii for each unit of time.
fn pace(cells_a_step: f32, rule: &LeniaRule) -> f32 {
    cells_a_step * (rule.time_scale() / rule.radius()) as f32
}

fn color_of(cells: &Field) -> f32 {
    let total_of = |pick: fn(f32, f32) -> f32| {
        let mut picked = cells.channel(0).to_vec();
        for channel in 1..cells.channels() {
            picked.iter_mut().zip(cells.channel(channel)).for_each(|(a, &b)| *a = pick(*a, b));
        }
        picked.iter().sum::<f32>()
    };
    1.0 - total_of(f32::min) / total_of(f32::max).max(f32::MIN_POSITIVE)
}
