//! Turning weighted averages into growth, sixteen cells at a time.

use std::f64::consts::LN_2;

use fearless_simd::{f32x16, prelude::*, u32x16};

use super::lanes::Lanes;
use crate::GrowthShape;
use crate::rule::step::Pass;

/// What a kernel adds to a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Response {
    /// The growth's bump, from 0 to 1.
    Bump,
    /// The weighted average, scaled so that `m` is ½.
    Potential,
}

impl Response {
    /// Adds a pass's share to the sums, or starts them with it.
    #[inline(always)]
    pub(super) fn add<S: Simd>(self, simd: S, pass: &Pass, averages: &[Lanes], sums: &mut [Lanes]) {
        let averages: &[[f32; 16]] = bytemuck::cast_slice(averages);
        let sums: &mut [[f32; 16]] = bytemuck::cast_slice_mut(sums);
        let center = pass.growth.center();
        let [zero, one] = [f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0)];
        // The shape is chosen outside the loop. `x` is how far the average is from an origin, in a unit.
        macro_rules! add_each {
            ($origin:expr, $unit:expr, |$x:ident| $value:expr) => {{
                let scale = (1.0 / $unit) as f32;
                let shift = -$origin as f32 * scale;
                for (sum, average) in sums.iter_mut().zip(averages) {
                    let $x = simd.load_array_ref_f32x16(average).mul_add(scale, shift);
                    let before =
                        if pass.is_first_feeder { zero } else { simd.load_array_ref_f32x16(sum) };
                    *sum = $value.mul_add(pass.share, before).into();
                }
            }};
        }
        let width = pass.growth.width();
        match (self, pass.growth.shape()) {
            (Self::Potential, _) => add_each!(0.0, (2.0 * center).max(0.01), |x| x),
            (Self::Bump, GrowthShape::Polynomial) => add_each!(center, 3.0 * width, |x| {
                let root = (one - x * x).max(zero);
                (root * root) * (root * root)
            }),
            (Self::Bump, GrowthShape::Gaussian) => {
                add_each!(center, width * (2.0 * LN_2).sqrt(), |x| half_to_the(x * x));
            }
            (Self::Bump, GrowthShape::Step) => {
                add_each!(center, width, |x| x.abs().simd_le(one).select(one, zero));
            }
        }
    }
}

/// Returns 2⁻ˣ for x ≥ 0, to within 2e-7.
#[inline(always)]
fn half_to_the<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    /// Adding this rounds to a whole number, and leaves it in the low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    /// A polynomial that is closest to 2ˣ from −½ to ½, after its constant 1.
    const TERMS: [f32; 5] =
        [LN_2 as f32, 0.240_222_81, 0.055_505_6, 0.009_669_714, 0.001_330_027_6];
    let x = x.min(40.0);
    let whole = ROUNDER - x;
    let fraction = (ROUNDER - whole) - x;
    let mut power = fraction.mul_add(TERMS[4], TERMS[3]);
    for term in [TERMS[2], TERMS[1], TERMS[0], 1.0] {
        power = power.mul_add(fraction, term);
    }
    (power.bitcast::<u32x16<S>>() + (whole.bitcast::<u32x16<S>>() << 23)).bitcast()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn powers_are_as_close_as_it_says() {
        for thousandths in 0..60_000 {
            let x = thousandths as f32 / 1000.0;
            let power = dispatch!(Level::new(), simd => half_to_the(f32x16::splat(simd, x))[0]);
            assert!((f64::from(power) - f64::from(-x).exp2()).abs() < 2e-7, "{x}");
        }
    }
}
