//! How much a cell grows or shrinks, looked up from the weighted sum round it: its potential.

use super::LeniaRule;
use super::fixed::{ONE, decay, fourth_power, multiply, ratio};
use super::rule::Bump;

const ENTRIES: usize = 512;
pub(super) const TABLE_WORDS: usize = ENTRIES / 2;

/// Each entry is a change of level. The last is for every potential that is outside the bump.
pub(super) type Table = [i16; ENTRIES];

/// Which potentials the table's entries stand for.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Growth {
    first_potential: u32,
    /// An entry covers two to the power of this many potentials.
    shift: u32,
    /// Below this potential a cell never grows.
    pub(super) threshold: u32,
}

impl Growth {
    pub(super) fn build(rule: &LeniaRule, full_potential: u32, table: &mut Table) -> Self {
        /// Further from its centre, every bump has fallen to nothing.
        const WIDTHS: u64 = 4;
        let center = u64::from(rule.center);
        let width = u64::from(rule.width);
        let potential = |average: u64| multiply(average, full_potential.into()) as u32;
        let first_potential = potential(center.saturating_sub(WIDTHS * width));
        let span = potential((center + WIDTHS * width).min(ONE)) - first_potential;
        let shift = (span / (ENTRIES as u32 - 1) + 1).next_power_of_two().ilog2();

        let mut threshold = u32::MAX;
        let [within @ .., outside] = table;
        *outside = change(rule, 0);
        for (index, entry) in (0..).zip(within) {
            let start = first_potential + (index << shift);
            let middle = start + (1 << shift) / 2;
            let average = ratio(middle.into(), full_potential.max(1).into());
            let widths = ratio(average.abs_diff(center).min(2 * WIDTHS * width), width);
            *entry = change(rule, bump(rule.bump, widths));
            if *entry > 0 {
                threshold = threshold.min(start);
            }
        }
        Self { first_potential, shift, threshold }
    }

    #[inline(always)]
    pub(super) fn grown(&self, table: &Table, level: u8, potential: u32) -> u8 {
        let index = potential.wrapping_sub(self.first_potential) >> self.shift;
        let change = table[(index as usize).min(ENTRIES - 1)];
        (i32::from(level) + i32::from(change)).clamp(0, 255) as u8
    }
}

/// The bump's height, from 0 to 1, some widths from its centre.
fn bump(shape: Bump, widths: u64) -> u64 {
    let square = multiply(widths, widths);
    match shape {
        Bump::Polynomial => fourth_power(ONE.saturating_sub(square / 9)),
        Bump::Gaussian => decay(square / 2),
        Bump::Step if widths <= ONE => ONE,
        Bump::Step => 0,
    }
}

/// The levels that a cell gains in a step, where the bump has some height.
fn change(rule: &LeniaRule, bump: u64) -> i16 {
    let rate = (2 * bump).abs_diff(ONE);
    let levels = ((255 * rate + rule.time_scale / 2) / rule.time_scale) as i16;
    if 2 * bump < ONE { -levels } else { levels }
}
