//! A kernel as a weight for each cell, and as the spectrum that both backends multiply by.

use std::f64::consts::TAU;

use super::{Kernel, LeniaRule};

impl LeniaRule {
    pub(super) fn radius_of(&self, kernel: &Kernel) -> f64 {
        self.radius * kernel.radius_share
    }

    /// Returns the furthest cell, along an axis, that is inside any kernel.
    pub(crate) fn reach(&self) -> u32 {
        self.kernels.iter().map(|kernel| self.reach_of(kernel)).max().unwrap_or(0)
    }

    fn reach_of(&self, kernel: &Kernel) -> u32 {
        self.radius_of(kernel).ceil() as u32 - 1
    }

    /// Lists a kernel's heights from its middle rightwards, and then for each row below that.
    fn quadrant(&self, kernel: &Kernel) -> impl Iterator<Item = f64> {
        let reach = self.reach_of(kernel);
        let radius = self.radius_of(kernel);
        let height = move |dx: u32, dy: u32| {
            // In the reference's order of operations: a step core's edge can fall on a cell.
            let [x, y] = [dx, dy].map(|offset| f64::from(offset) / radius);
            kernel.at((x * x + y * y).sqrt())
        };
        (0..=reach).flat_map(move |dy| (0..=reach).map(move |dx| height(dx, dy)))
    }

    pub(super) fn covers_a_cell(&self, kernel: &Kernel) -> bool {
        self.quadrant(kernel).any(|height| height > 1e-100)
    }

    /// Returns whether two rules have the same [`Weights`], for kernels that are used in the same order.
    pub(crate) fn has_weights_of(&self, other: &Self) -> bool {
        fn shapes(rule: &LeniaRule) -> impl Iterator<Item = impl PartialEq> {
            let kernels = rule.passes().into_iter().map(|pass| &rule.kernels[pass.kernel]);
            kernels.map(|it| (rule.radius_of(it), it.rings(), it.core(), it.source))
        }
        self.reach() == other.reach() && shapes(self).eq(shapes(other))
    }
}

/// The weights of a kernel, which sum to 1. It is symmetric, so one quadrant is kept.
pub(crate) struct Weights {
    side: usize,
    quadrant: Vec<f64>,
}

impl Weights {
    pub(crate) fn of(rule: &LeniaRule, kernel: usize) -> Self {
        let kernel = &rule.kernels[kernel];
        let side = rule.reach_of(kernel) as usize + 1;
        let mut quadrant: Vec<f64> = rule.quadrant(kernel).collect();
        let counted = |(at, height): (usize, &f64)| height * copies(at % side) * copies(at / side);
        let total: f64 = quadrant.iter().enumerate().map(counted).sum();
        quadrant.iter_mut().for_each(|height| *height /= total);
        Self { side, quadrant }
    }

    /// Returns the Fourier transform on a torus. For a symmetric kernel it is a sum of cosines.
    pub(crate) fn spectrum(&self, width: usize, height: usize) -> Spectrum {
        let across = self.waves(width);
        let mut rows = vec![vec![0.0; width / 2 + 1]; self.side];
        for (row, weights) in rows.iter_mut().zip(self.quadrant.chunks(self.side)) {
            weights.iter().zip(&across).for_each(|(&weight, wave)| add_scaled(row, wave, weight));
        }
        let down = self.waves(height);
        let mut quadrant = vec![0.0; (width / 2 + 1) * (height / 2 + 1)];
        for (y, sums) in quadrant.chunks_mut(width / 2 + 1).enumerate() {
            rows.iter().zip(&down).for_each(|(row, wave)| add_scaled(sums, row, wave[y]));
        }
        Spectrum { width, height, quadrant }
    }

    /// Returns what the cells at each distance add to each frequency, on a line of some length.
    fn waves(&self, len: usize) -> Vec<Vec<f64>> {
        let cosines = Vec::from_iter((0..len).map(|at| (TAU * at as f64 / len as f64).cos()));
        let wave = |distance: usize| {
            let at = |frequency: usize| copies(distance) * cosines[distance * frequency % len];
            (0..=len / 2).map(at).collect()
        };
        (0..self.side).map(wave).collect()
    }
}

/// Returns how many cells of a line are at a distance from its middle.
fn copies(distance: usize) -> f64 {
    if distance == 0 { 1.0 } else { 2.0 }
}

fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * scale);
}

/// A kernel's Fourier transform, which is real and symmetric.
pub(crate) struct Spectrum {
    width: usize,
    height: usize,
    quadrant: Vec<f64>,
}

impl Spectrum {
    /// Returns the value at a frequency, divided by the number of cells so that a round trip needs no
    /// other scaling.
    pub(crate) fn at(&self, x: usize, y: usize) -> f32 {
        let x = x.min(self.width - x);
        let y = y.min(self.height - y);
        (self.quadrant[y * (self.width / 2 + 1) + x] / (self.width * self.height) as f64) as f32
    }
}
