//! A step, in the form that both backends run it.
//!
//! Each kernel makes a pass, which adds its share of a mean bump to a sum for the channel that it feeds.
//! An [`Update`] then turns each cell and its sum into the new cell.

use super::{Growth, LeniaRule};
use crate::field::clip;

/// One kernel's part in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pass {
    /// The index among the rule's kernels.
    pub(crate) kernel: usize,
    pub(crate) source: usize,
    pub(crate) target: usize,
    pub(crate) growth: Growth,
    /// The shares of a target's passes add up to 1.
    pub(crate) share: f32,
    /// Whether the source has yet to be transformed, and whether the next pass reads it too.
    pub(crate) is_first_reader: bool,
    pub(crate) is_last_reader: bool,
    pub(crate) is_first_feeder: bool,
    pub(crate) is_last_feeder: bool,
}

/// A new cell is `clip(keep × cell + gain × mean bump + bias)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Update {
    pub(crate) keep: f32,
    pub(crate) gain: f32,
    pub(crate) bias: f32,
    /// `T`, if the clip is soft.
    pub(crate) sharpness: Option<f32>,
}

impl LeniaRule {
    /// Lists the passes by source, so that each channel is transformed once. A kernel of no weight has none.
    pub(crate) fn passes(&self) -> Vec<Pass> {
        let mut used = Vec::from_iter(self.kernels.iter().enumerate());
        used.retain(|(_, kernel)| kernel.weight > 0.0);
        used.sort_by_key(|(_, kernel)| kernel.source);
        let pass = |at: usize| {
            let (index, kernel) = used[at];
            let (earlier, later) = (&used[..at], &used[at + 1..]);
            let feeders = used.iter().filter(|(_, other)| other.target == kernel.target);
            let total: f64 = feeders.map(|(_, other)| other.weight).sum();
            Pass {
                kernel: index,
                source: kernel.source,
                target: kernel.target,
                growth: kernel.growth,
                share: (kernel.weight / total) as f32,
                is_first_reader: earlier.iter().all(|(_, other)| other.source != kernel.source),
                is_last_reader: later.iter().all(|(_, other)| other.source != kernel.source),
                is_first_feeder: earlier.iter().all(|(_, other)| other.target != kernel.target),
                is_last_feeder: later.iter().all(|(_, other)| other.target != kernel.target),
            }
        };
        (0..used.len()).map(pass).collect()
    }

    pub(crate) fn update(&self) -> Update {
        let dt = self.time_scale.recip() as f32;
        let sharpness = self.has_soft_clip.then_some(self.time_scale as f32);
        if self.is_asymptotic {
            Update { keep: 1.0 - dt, gain: dt, bias: 0.0, sharpness }
        } else {
            Update { keep: 1.0, gain: 2.0 * dt, bias: -dt, sharpness }
        }
    }

    /// Returns whether a cell stays at 0 while nothing is within its reach.
    pub(crate) fn keeps_space_empty(&self) -> bool {
        let mut sums = [0.0; Self::MAX_CHANNELS];
        for pass in self.passes() {
            sums[pass.target] += pass.share * pass.growth.bump(0.0);
        }
        let mut cells = [0.0; Self::MAX_CHANNELS];
        self.update().apply(&mut cells, &sums);
        cells == [0.0; Self::MAX_CHANNELS]
    }
}

impl Update {
    #[inline(always)]
    pub(crate) fn apply(&self, cells: &mut [f32], mean_bumps: &[f32]) {
        let Self { keep, gain, bias, sharpness } = *self;
        let unclipped = |cell: f32, bump: f32| keep * cell + (gain * bump + bias);
        let pairs = cells.iter_mut().zip(mean_bumps);
        let Some(sharpness) = sharpness else {
            for (cell, &bump) in pairs {
                *cell = clip(unclipped(*cell, bump));
            }
            return;
        };
        for (cell, &bump) in pairs {
            let raised = soft_max(sharpness * unclipped(*cell, bump), 0.0);
            *cell = clip(-soft_max(-raised, -sharpness) / sharpness);
        }
    }
}

/// Returns ln(eᵃ + eᵇ), with no overflow.
fn soft_max(a: f32, b: f32) -> f32 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}
