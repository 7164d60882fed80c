//! Lenia on the CPU, by FFT.
//!
//! A step is three passes: transform the rows; transform each column, multiply it by the kernel's
//! and transform it back; then transform the rows back and grow the cells. Lines are taken a block
//! at a time, so that turning rows into columns uses whole cache lines.

use std::fmt;
use std::sync::Arc;

use embedded_graphics::prelude::*;
use rayon::prelude::*;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use rustfft::num_complex::Complex32;
use rustfft::{Fft, FftPlanner};

use crate::field::clip;
use crate::{Field, LeniaRule, spectrum};

const BLOCK: usize = 16;
/// Spare values after each line. Lines a power of two apart would all compete for one cache set.
const GAP: usize = 8;
/// Waking a thread for fewer cells costs more than it saves.
const CELLS_A_THREAD: usize = 1 << 15;

pub(crate) struct CpuField {
    pub(crate) field: Field,
    threads: usize,
    rows: (Arc<dyn RealToComplex<f32>>, Arc<dyn ComplexToReal<f32>>),
    columns: (Arc<dyn Fft<f32>>, Arc<dyn Fft<f32>>),
    by_row: Vec<Complex32>,
    by_column: Vec<Complex32>,
    kernel: Vec<f32>,
}

impl CpuField {
    pub(crate) fn new(rule: &LeniaRule, field: Field, threads: usize) -> Self {
        let [width, height] = sides(&field);
        let mut real = RealFftPlanner::new();
        let mut complex = FftPlanner::new();
        let half = width / 2 + 1;
        Self {
            field,
            threads: threads.min(width * height / CELLS_A_THREAD).max(1),
            rows: (real.plan_fft_forward(width), real.plan_fft_inverse(width)),
            columns: (complex.plan_fft_forward(height), complex.plan_fft_inverse(height)),
            by_row: vec![Complex32::ZERO; half * height],
            by_column: vec![Complex32::ZERO; half * (height + GAP)],
            kernel: spectrum::of_kernel(rule, width, height),
        }
    }

    pub(crate) fn set_kernel(&mut self, rule: &LeniaRule) {
        let [width, height] = sides(&self.field);
        self.kernel = spectrum::of_kernel(rule, width, height);
    }

    pub(crate) fn step(&mut self, rule: &LeniaRule) {
        self.transform_rows();
        self.filter_columns();
        self.grow_rows(rule);
    }

    fn transform_rows(&mut self) {
        let plan = &self.rows.0;
        let width = self.rows.0.len();
        let cells = self.field.cells();
        let buffers = || (plan.make_input_vec(), plan.make_scratch_vec());
        in_chunks(
            self.threads,
            &mut self.by_row,
            plan.complex_len(),
            buffers,
            |(row, scratch), y, spectrum| {
                let cells = &cells[y * width..][..width];
                // Most of a field with a few creatures on it is empty.
                if cells.iter().all(|&cell| cell == 0.0) {
                    return spectrum.fill(Complex32::ZERO);
                }
                row.copy_from_slice(cells);
                plan.process_with_scratch(row, spectrum, scratch)
                    .expect("the plan sized the buffers");
            },
        );
    }

    fn filter_columns(&mut self) {
        let (forward, inverse) = &self.columns;
        let height = self.columns.0.len();
        let by_row = &self.by_row;
        let kernel = &self.kernel;
        let scratch_len = forward.get_inplace_scratch_len().max(inverse.get_inplace_scratch_len());
        let buffers = || vec![Complex32::ZERO; scratch_len];
        in_chunks(
            self.threads,
            &mut self.by_column,
            BLOCK * (height + GAP),
            buffers,
            |scratch, block, columns| {
                gather(by_row, block * BLOCK, height, columns);
                let kernel = kernel[block * BLOCK * height..].chunks_exact(height);
                for (column, kernel) in columns.chunks_exact_mut(height + GAP).zip(kernel) {
                    let column = &mut column[..height];
                    forward.process_with_scratch(column, scratch);
                    column.iter_mut().zip(kernel).for_each(|(value, weight)| *value *= weight);
                    inverse.process_with_scratch(column, scratch);
                }
            },
        );
    }

    fn grow_rows(&mut self, rule: &LeniaRule) {
        let plan = &self.rows.1;
        let by_column = &self.by_column;
        let width = plan.len();
        let half = plan.complex_len();
        let growth = rule.kernel().growth();
        let dt = rule.time_scale().recip() as f32;
        let buffers = || {
            (
                vec![Complex32::ZERO; BLOCK * (half + GAP)],
                plan.make_output_vec(),
                plan.make_scratch_vec(),
            )
        };
        in_chunks(
            self.threads,
            self.field.cells_mut(),
            BLOCK * width,
            buffers,
            |(spectra, averages, scratch), block, rows| {
                let spectra = &mut spectra[..rows.len() / width * (half + GAP)];
                gather(by_column, block * BLOCK, half, spectra);
                for (row, spectrum) in
                    rows.chunks_exact_mut(width).zip(spectra.chunks_exact_mut(half + GAP))
                {
                    // It reports rounding errors in the ends' imaginary parts, and rightly ignores them.
                    _ = plan.process_with_scratch(&mut spectrum[..half], averages, scratch);
                    growth.apply(row, averages, |cell, rate| clip(cell + rate * dt));
                }
            },
        );
    }
}

impl fmt::Debug for CpuField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CpuField").field("threads", &self.threads).finish_non_exhaustive()
    }
}

fn sides(field: &Field) -> [usize; 2] {
    [field.size().width as usize, field.size().height as usize]
}

/// Fills `to` with the columns, from `first` on, of a matrix that has `height` rows. A gap follows each.
fn gather(matrix: &[Complex32], first: usize, height: usize, to: &mut [Complex32]) {
    let rows = matrix.chunks_exact(matrix.len() / height);
    if to.len() < BLOCK * (height + GAP) {
        for (x, column) in (first..).zip(to.chunks_exact_mut(height + GAP)) {
            column.iter_mut().zip(rows.clone()).for_each(|(value, row)| *value = row[x]);
        }
        return;
    }
    let mut columns = to.chunks_exact_mut(height + GAP);
    let mut columns: [_; BLOCK] =
        std::array::from_fn(|_| &mut columns.next().unwrap_or_default()[..height]);
    for (y, row) in (0..height).zip(rows) {
        columns
            .iter_mut()
            .zip(&row[first..first + BLOCK])
            .for_each(|(column, value)| column[y] = *value);
    }
}

/// Hands `work` each numbered chunk, on up to `threads` threads that each have their own buffers.
fn in_chunks<T: Send, B>(
    threads: usize,
    items: &mut [T],
    chunk_len: usize,
    buffers: impl Fn() -> B + Sync,
    work: impl Fn(&mut B, usize, &mut [T]) + Sync,
) {
    let chunks_a_thread = items.len().div_ceil(chunk_len).div_ceil(threads);
    let share = |(thread, items): (usize, &mut [T])| {
        let mut buffers = buffers();
        for (index, chunk) in (thread * chunks_a_thread..).zip(items.chunks_mut(chunk_len)) {
            work(&mut buffers, index, chunk);
        }
    };
    if threads == 1 {
        share((0, items));
    } else {
        items.par_chunks_mut(chunks_a_thread * chunk_len).enumerate().for_each(share);
    }
}
