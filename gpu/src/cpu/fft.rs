//! Fourier transforms of eight lines at once, one in each lane.
//!
//! A convolution does not care in what order the frequencies lie. So the forward transform leaves them
//! scrambled, the inverse takes them so, and neither moves a value between lanes or sorts anything. That
//! is what makes this quicker here than a general library.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::TAU;

use fearless_simd::Simd;

use super::lanes::{Complex, Lanes};

/// A plan for one length, whose only prime factors are 2, 3 and 5.
pub(super) struct Fft {
    stages: Vec<Stage>,
    /// The frequency at each place of a transformed line.
    pub(super) frequencies: Vec<usize>,
    /// The place of each frequency.
    pub(super) places: Vec<usize>,
}

/// Butterflies that join `radix` values which are `span` apart.
struct Stage {
    radix: usize,
    span: usize,
    /// `radix` roots of unity for each place in a span.
    twiddles: Vec<[f32; 2]>,
}

/// Lists the radices of a length that is a multiple of 16, or returns `None` if it has another factor.
pub(super) fn radices(len: usize) -> Option<Vec<usize>> {
    // The last stage has no twiddles, and so has the registers for eight values.
    let last = if len.trailing_zeros() % 2 == 1 { 8 } else { 4 };
    let mut rest = len / last;
    let mut radices = Vec::new();
    for radix in [5, 3, 4] {
        while rest.is_multiple_of(radix) {
            radices.push(radix);
            rest /= radix;
        }
    }
    radices.push(last);
    (rest == 1).then_some(radices)
}

impl Fft {
    pub(super) fn new(len: usize) -> Self {
        let mut stages = Vec::new();
        let mut span = len;
        for radix in radices(len).expect("only such lengths are planned") {
            let root = |index: usize| {
                let angle = -TAU * (index / radix * (index % radix)) as f64 / span as f64;
                [angle.cos() as f32, angle.sin() as f32]
            };
            let twiddles = (0..span).map(root).collect();
            span /= radix;
            stages.push(Stage { radix, span, twiddles });
        }
        // A place's digits, read backwards, are its frequency.
        let frequency = |place: usize| {
            let stages = stages.iter().rev();
            stages.fold(0, |sum, stage| sum * stage.radix + place / stage.span % stage.radix)
        };
        let frequencies = Vec::from_iter((0..len).map(frequency));
        let mut places = Vec::from_iter(0..len);
        places.sort_by_key(|&place| frequencies[place]);
        Self { stages, frequencies, places }
    }

    pub(super) fn len(&self) -> usize {
        self.places.len()
    }

    /// Transforms lines in place, by decimation in frequency.
    pub(super) fn forward<S: Simd>(&self, simd: S, lines: &mut [Lanes]) {
        self.stages.iter().for_each(|stage| stage.run::<S, false>(simd, lines));
    }

    /// Undoes [`forward`](Self::forward), but for a factor of the length.
    pub(super) fn inverse<S: Simd>(&self, simd: S, lines: &mut [Lanes]) {
        self.stages.iter().rev().for_each(|stage| stage.run::<S, true>(simd, lines));
    }
}

impl Stage {
    fn run<S: Simd, const IS_INVERSE: bool>(&self, simd: S, lines: &mut [Lanes]) {
        simd.vectorize(
            #[inline(always)]
            || match (self.radix, self.span) {
                (8, _) => last_butterflies::<S, 8, IS_INVERSE>(simd, lines),
                (_, 1) => last_butterflies::<S, 4, IS_INVERSE>(simd, lines),
                (3, _) => self.butterflies::<S, 3, IS_INVERSE>(simd, lines),
                (4, _) => self.butterflies::<S, 4, IS_INVERSE>(simd, lines),
                _ => self.butterflies::<S, 5, IS_INVERSE>(simd, lines),
            },
        );
    }

    /// An inverse transform is a forward one with the real and imaginary parts exchanged, before and after.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a closure might miss the vector instructions")]
    fn butterflies<S: Simd, const RADIX: usize, const IS_INVERSE: bool>(
        &self,
        simd: S,
        lines: &mut [Lanes],
    ) {
        let mut values = [Complex::load(simd, &Lanes::default()); RADIX];
        let twiddles = &self.twiddles.as_chunks::<RADIX>().0[..self.span];
        for mut group in lines.chunks_exact_mut(RADIX * self.span) {
            let mut arms: [&mut [Lanes]; RADIX] = [(); RADIX].map(|()| Default::default());
            for arm in 0..RADIX {
                (arms[arm], group) = group.split_at_mut(self.span);
            }
            for place in 0..self.span {
                for arm in 0..RADIX {
                    values[arm] = Complex::load(simd, &arms[arm][place]).swapped_if(IS_INVERSE);
                }
                if IS_INVERSE {
                    twist(&mut values, &twiddles[place]);
                    butterfly(&mut values);
                } else {
                    butterfly(&mut values);
                    twist(&mut values, &twiddles[place]);
                }
                for arm in 0..RADIX {
                    arms[arm][place] = values[arm].swapped_if(IS_INVERSE).stored();
                }
            }
        }
    }
}

/// Runs the stage whose values are neighbours.
#[inline(always)]
fn last_butterflies<S: Simd, const RADIX: usize, const IS_INVERSE: bool>(
    simd: S,
    lines: &mut [Lanes],
) {
    let mut values = [Complex::load(simd, &Lanes::default()); RADIX];
    for group in lines.as_chunks_mut::<RADIX>().0 {
        for arm in 0..RADIX {
            values[arm] = Complex::load(simd, &group[arm]).swapped_if(IS_INVERSE);
        }
        butterfly(&mut values);
        for arm in 0..RADIX {
            group[arm] = values[arm].swapped_if(IS_INVERSE).stored();
        }
    }
}

#[inline(always)]
fn twist<S: Simd, const RADIX: usize>(values: &mut [Complex<S>; RADIX], roots: &[[f32; 2]; RADIX]) {
    for arm in 1..RADIX {
        values[arm] = values[arm].times(&roots[arm]);
    }
}

/// Transforms three, four, five or eight values. Those that mirror each other share a cosine and a sine.
#[inline(always)]
fn butterfly<S: Simd>(values: &mut [Complex<S>]) {
    const SINE_OF_THIRD: f32 = 0.866_025_4;
    const COSINES_OF_FIFTHS: [f32; 2] = [0.309_017, -0.809_017];
    const SINES_OF_FIFTHS: [f32; 2] = [0.951_056_54, 0.587_785_24];
    match values {
        [a, b, c] => {
            let sum = *b + *c;
            [*b, *c] = (*a - sum.scaled(0.5)).minus_plus_i((*b - *c).scaled(SINE_OF_THIRD));
            *a = *a + sum;
        }
        [a, b, c, d] => [*a, *b, *c, *d] = four([*a, *b, *c, *d]),
        [a, b, c, d, e, f, g, h] => {
            let even = four([*a, *c, *e, *g]);
            let odd = four([*b, *d, *f, *h]);
            let [eighth, _] = odd[1].minus_plus_i(odd[1]);
            let [three_eighths, _] = odd[3].minus_plus_i(odd[3]);
            let eighth = eighth.scaled(FRAC_1_SQRT_2);
            (*a, *e) = (even[0] + odd[0], even[0] - odd[0]);
            (*b, *f) = (even[1] + eighth, even[1] - eighth);
            [*c, *g] = even[2].minus_plus_i(odd[2]);
            [*d, *h] = even[3].minus_plus_i(three_eighths.scaled(FRAC_1_SQRT_2));
        }
        [a, b, c, d, e] => {
            let [cos_1, cos_2] = COSINES_OF_FIFTHS;
            let [sin_1, sin_2] = SINES_OF_FIFTHS;
            let (near_sum, near_gap) = (*b + *e, *b - *e);
            let (far_sum, far_gap) = (*c + *d, *c - *d);
            [*b, *e] = (*a + near_sum.scaled(cos_1) + far_sum.scaled(cos_2))
                .minus_plus_i(near_gap.scaled(sin_1) + far_gap.scaled(sin_2));
            [*c, *d] = (*a + near_sum.scaled(cos_2) + far_sum.scaled(cos_1))
                .minus_plus_i(near_gap.scaled(sin_2) - far_gap.scaled(sin_1));
            *a = *a + near_sum + far_sum;
        }
        _ => unreachable!("there is no such radix"),
    }
}

#[inline(always)]
fn four<S: Simd>([a, b, c, d]: [Complex<S>; 4]) -> [Complex<S>; 4] {
    let [second, fourth] = (a - c).minus_plus_i(b - d);
    [(a + c) + (b + d), second, (a + c) - (b + d), fourth]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn an_impulse_becomes_a_wave_and_comes_back() {
        for len in [16, 32, 48, 80, 240, 400] {
            let fft = Fft::new(len);
            let mut line = vec![Lanes::default(); len];
            line[7].0[0][3] = 1.0;
            dispatch!(Level::new(), simd => fft.forward(simd, &mut line));
            for (Lanes([re, im]), &frequency) in line.iter().zip(&fft.frequencies) {
                let angle = -TAU * (7 * frequency) as f64 / len as f64;
                assert!((re[3] - angle.cos() as f32).hypot(im[3] - angle.sin() as f32) < 1e-6);
            }
            dispatch!(Level::new(), simd => fft.inverse(simd, &mut line));
            for (place, Lanes([re, im])) in line.iter().enumerate() {
                assert!((re[3] / len as f32 - f32::from(place == 7)).hypot(im[3]) < 1e-4);
            }
        }
    }
}
