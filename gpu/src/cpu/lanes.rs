//! Eight complex numbers, side by side in vector registers.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x8, prelude::*};

pub(super) const LANES: usize = 8;

/// Eight complex numbers in memory: their real parts, and then their imaginary parts.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub(super) [[f32; LANES]; 2]);

#[derive(Clone, Copy)]
pub(super) struct Complex<S: Simd> {
    pub(super) re: f32x8<S>,
    pub(super) im: f32x8<S>,
}

impl<S: Simd> Complex<S> {
    #[inline(always)]
    pub(super) fn load(simd: S, Lanes([re, im]): &Lanes) -> Self {
        Self { re: simd.load_array_ref_f32x8(re), im: simd.load_array_ref_f32x8(im) }
    }

    #[inline(always)]
    pub(super) fn stored(self) -> Lanes {
        Lanes([self.re.into(), self.im.into()])
    }

    /// Exchanges the real and imaginary parts, if `is_wanted`.
    #[inline(always)]
    pub(super) fn swapped_if(self, is_wanted: bool) -> Self {
        if is_wanted { Self { re: self.im, im: self.re } } else { self }
    }

    #[inline(always)]
    pub(super) fn scaled(self, by: f32) -> Self {
        Self { re: self.re * by, im: self.im * by }
    }

    #[inline(always)]
    pub(super) fn times(self, [re, im]: &[f32; 2]) -> Self {
        let re = f32x8::splat(self.re.simd, *re);
        let im = f32x8::splat(self.re.simd, *im);
        Self { re: self.re.mul_sub(re, self.im * im), im: self.im.mul_add(re, self.re * im) }
    }

    /// Returns `self − i·other` and `self + i·other`.
    #[inline(always)]
    pub(super) fn minus_plus_i(self, other: Self) -> [Self; 2] {
        [
            Self { re: self.re + other.im, im: self.im - other.re },
            Self { re: self.re - other.im, im: self.im + other.re },
        ]
    }
}

impl<S: Simd> Add for Complex<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl<S: Simd> Sub for Complex<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { re: self.re - other.re, im: self.im - other.im }
    }
}

/// Turns the rows of a square into its columns.
///
/// Moving values within half a register is cheapest. So the quarters first change places, and then each is
/// turned by two perfect shuffles.
#[inline(always)]
pub(super) fn transposed<S: Simd>(simd: S, rows: [f32x8<S>; LANES]) -> [f32x8<S>; LANES] {
    let mut turned = rows;
    for row in 0..4 {
        let (upper_left, upper_right) = simd.split_f32x8(rows[row]);
        let (lower_left, lower_right) = simd.split_f32x8(rows[row + 4]);
        turned[row] = simd.combine_f32x4(upper_left, lower_left);
        turned[row + 4] = simd.combine_f32x4(upper_right, lower_right);
    }
    for [a, b, c, d] in turned.as_chunks_mut::<4>().0 {
        for _ in 0..2 {
            ([*a, *b], [*c, *d]) = (interleaved(simd, *a, *c), interleaved(simd, *b, *d));
        }
    }
    turned
}

/// Interleaves the values of two registers, in each half by itself.
#[inline(always)]
fn interleaved<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> [f32x8<S>; 2] {
    let (a, b) = (simd.split_f32x8(a), simd.split_f32x8(b));
    let low = simd.interleave_f32x4(a.0, b.0);
    let high = simd.interleave_f32x4(a.1, b.1);
    [simd.combine_f32x4(low.0, high.0), simd.combine_f32x4(low.1, high.1)]
}
