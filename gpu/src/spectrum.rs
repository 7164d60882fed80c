//! The kernel's Fourier transform, which both backends multiply by.

use rustfft::FftPlannerScalar;
use rustfft::num_complex::Complex64;

use crate::LeniaRule;

/// Columns `0..=width / 2` of the transform on a torus, each `height` long, and divided by the
/// number of cells so that a round trip needs no other scaling. The kernel is symmetric, so the
/// transform is real.
pub(crate) fn of_kernel(rule: &LeniaRule, width: usize, height: usize) -> Vec<f32> {
    let wrapped = |offset: i32, len: usize| offset.rem_euclid(len as i32) as usize;
    // This runs once for a rule, and the vector kernels for `f64` would be a third of the crate's code.
    let mut planner = FftPlannerScalar::<f64>::new();
    let across = planner.plan_fft_forward(width);
    let taps: Vec<_> = rule.taps().collect();
    let rows: Vec<(usize, Vec<Complex64>)> = taps
        .chunks(rule.diameter() as usize)
        .map(|taps| {
            let mut row = vec![Complex64::ZERO; width];
            taps.iter().for_each(|tap| row[wrapped(tap.dx, width)].re = tap.weight);
            across.process(&mut row);
            (wrapped(taps[0].dy, height), row)
        })
        .collect();

    let down = planner.plan_fft_forward(height);
    let scale = 1.0 / (width * height) as f64;
    let mut column = vec![Complex64::ZERO; height];
    let mut result = Vec::new();
    for x in 0..=width / 2 {
        column.fill(Complex64::ZERO);
        rows.iter().for_each(|(y, row)| column[*y] = row[x]);
        down.process(&mut column);
        result.extend(column.iter().map(|value| (value.re * scale) as f32));
    }
    result
}
