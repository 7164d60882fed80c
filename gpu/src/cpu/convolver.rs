//! Convolving one tile with each of a rule's kernels.
//!
//! 1. The tile is cut into *strips* of 16 columns, which go down as eight complex lines. The real
//!    columns are then told apart, and only half of their frequencies are kept.
//! 2. A *band* of eight of those frequencies is turned to lie across the lanes. It is transformed along
//!    the rows, multiplied by the kernel's spectrum, and transformed back.
//! 3. The strips are put together and transformed back, and their growth is added to the sums.

use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*};

use super::fft::Fft;
use super::lanes::{Complex, LANES, Lanes, transposed};
use super::response::Response;
use super::threads::for_each_chunk;
use crate::rule::step::Pass;
use crate::rule::weights::Weights;
use crate::{Field, LeniaRule};
use embedded_graphics::prelude::OriginDimensions;

/// The columns of a strip.
pub(super) const STRIP: usize = 2 * LANES;

/// A tile of a field, which may wrap round its edges.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub(super) field: &'a Field,
    pub(super) left: usize,
    pub(super) top: usize,
}

pub(super) struct Convolver {
    level: Level,
    threads: usize,
    across: Fft,
    down: Fft,
    /// For each pass, its kernel's spectrum in the order of `filtered`.
    spectra: Vec<Vec<[f32; LANES]>>,
    /// For each strip, its columns of each band.
    strips: Vec<Lanes>,
    /// For each band, a channel's frequencies.
    source: Vec<Lanes>,
    /// For each band, its columns after a kernel.
    filtered: Vec<Lanes>,
}

impl Convolver {
    pub(super) fn new(rule: &LeniaRule, [width, height]: [usize; 2], threads: usize) -> Self {
        let across = Fft::new(width);
        let bands = height / 2 / LANES + 1;
        let spectrum = |pass: &Pass| {
            let spectrum = Weights::of(rule, pass.kernel).spectrum(width, height);
            // Telling the real columns apart doubles them.
            let lanes = |index: usize| {
                let x = across.frequencies[index % width];
                std::array::from_fn(|lane| 0.5 * spectrum.at(x, index / width * LANES + lane))
            };
            (0..bands * width).map(lanes).collect()
        };
        let spectra = rule.passes().iter().map(spectrum).collect();
        let plane = vec![Lanes::default(); bands * width];
        Self {
            level: Level::new(),
            threads,
            across,
            down: Fft::new(height),
            spectra,
            strips: plane.clone(),
            source: plane.clone(),
            filtered: plane,
        }
    }

    pub(super) fn size(&self) -> [usize; 2] {
        [self.across.len(), self.down.len()]
    }

    /// Fills `sums`, which has each channel's strips, with the mean response of the kernels that feed it.
    pub(super) fn run(
        &mut self,
        tile: Tile<'_>,
        passes: &[Pass],
        response: Response,
        sums: &mut [Lanes],
    ) {
        let [width, height] = self.size();
        let plane = width / STRIP * height;
        for (index, pass) in passes.iter().enumerate() {
            if pass.is_first_reader {
                self.transform_strips(tile, pass.source);
            }
            self.filter_bands(index, pass);
            self.add_strips(pass, response, &mut sums[pass.target * plane..][..plane]);
        }
    }

    fn transform_strips(&mut self, tile: Tile<'_>, channel: usize) {
        let Self { level, threads, down, strips, across, .. } = self;
        let strip_len = strips.len() / (across.len() / STRIP);
        let line = || vec![Lanes::default(); down.len()];
        for_each_chunk(*threads, strips.chunks_mut(strip_len), line, |line, strip, bands| {
            tile.read_strip(channel, strip, line);
            dispatch!(*level, simd => {
                down.forward(simd, line);
                separate(simd, down, line, bands);
            });
        });
    }

    fn filter_bands(&mut self, index: usize, pass: &Pass) {
        let Self { level, threads, across, spectra, strips, source, filtered, .. } = self;
        let width = across.len();
        let strip_len = strips.len() / (width / STRIP);
        let bands = filtered.chunks_mut(width).zip(source.chunks_mut(width));
        for_each_chunk(
            *threads,
            bands,
            || (),
            |(), band, (filtered, source)| {
                let spectrum = &spectra[index][band * width..][..width];
                let is_only_reader = pass.is_first_reader && pass.is_last_reader;
                dispatch!(*level, simd => {
                    if pass.is_first_reader {
                        let line = if is_only_reader { &mut *filtered } else { &mut *source };
                        for (columns, strip) in line.chunks_exact_mut(STRIP).zip(strips.chunks(strip_len)) {
                            columns.copy_from_slice(&strip[band * STRIP..][..STRIP]);
                        }
                        across.forward(simd, line);
                    }
                    multiply(simd, (!is_only_reader).then_some(&*source), spectrum, filtered);
                    across.inverse(simd, filtered);
                });
            },
        );
    }

    fn add_strips(&self, pass: &Pass, response: Response, sums: &mut [Lanes]) {
        let Self { level, threads, across, down, filtered, .. } = self;
        let line = || vec![Lanes::default(); down.len()];
        for_each_chunk(*threads, sums.chunks_mut(down.len()), line, |line, strip, sums| {
            let bands = filtered.chunks(across.len()).map(|band| &band[strip * STRIP..][..STRIP]);
            dispatch!(*level, simd => {
                join(simd, down, bands, line);
                down.inverse(simd, line);
                response.add(simd, pass, line, sums);
            });
        });
    }
}

impl Tile<'_> {
    fn read_strip(&self, channel: usize, strip: usize, line: &mut [Lanes]) {
        let width = self.field.size().width as usize;
        let left = (self.left + strip * STRIP) % width;
        let cells = self.field.channel(channel);
        let mut row_start = self.top * width;
        for to in bytemuck::cast_slice_mut::<_, [f32; STRIP]>(line) {
            let row = &cells[row_start..][..width];
            *to = match row[left..].first_chunk() {
                Some(columns) => *columns,
                None => std::array::from_fn(|x| row[(left + x) % width]),
            };
            row_start = if row_start + width == cells.len() { 0 } else { row_start + width };
        }
    }
}

/// Tells apart the two real columns in each transformed complex one, and turns them into bands.
///
/// With `z` at a frequency and `w` at its negative, they are `z + w̄` and `(z − w̄) / i`.
#[inline(always)]
fn separate<S: Simd>(simd: S, fft: &Fft, line: &[Lanes], bands: &mut [Lanes]) {
    for (band, columns) in bands.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
        for part in 0..2 {
            let mut left = [f32x8::splat(simd, 0.0); LANES];
            let mut right = left;
            for lane in 0..LANES {
                let [place, mirror] = places_of(fft, band * LANES + lane);
                let z = Complex::load(simd, &line[place]);
                let w = Complex::load(simd, &line[mirror]);
                left[lane] = if part == 0 { z.re + w.re } else { z.im - w.im };
                right[lane] = if part == 0 { z.im + w.im } else { w.re - z.re };
            }
            put_columns(simd, left, &mut columns[..LANES], part);
            put_columns(simd, right, &mut columns[LANES..], part);
        }
    }
}

/// Turns rows into the real or the imaginary `part` of eight columns.
#[inline(always)]
fn put_columns<S: Simd>(simd: S, rows: [f32x8<S>; LANES], columns: &mut [Lanes], part: usize) {
    for (column, values) in columns.iter_mut().zip(transposed(simd, rows)) {
        column.0[part] = values.into();
    }
}

/// Undoes [`put_columns`].
#[inline(always)]
fn rows_of<S: Simd>(simd: S, columns: &[Lanes], part: usize) -> [f32x8<S>; LANES] {
    let mut values = [f32x8::splat(simd, 0.0); LANES];
    for (value, column) in values.iter_mut().zip(&columns[..LANES]) {
        *value = simd.load_array_ref_f32x8(&column.0[part]);
    }
    transposed(simd, values)
}

/// Undoes [`separate`], but for a factor of 2.
#[inline(always)]
fn join<'a, S: Simd>(
    simd: S,
    fft: &Fft,
    bands: impl Iterator<Item = &'a [Lanes]>,
    line: &mut [Lanes],
) {
    for (band, columns) in bands.enumerate() {
        let left_re = rows_of(simd, columns, 0);
        let left_im = rows_of(simd, columns, 1);
        let right_re = rows_of(simd, &columns[LANES..], 0);
        let right_im = rows_of(simd, &columns[LANES..], 1);
        // The last band has only the highest frequency.
        for lane in 0..if 2 * band * LANES < fft.len() { LANES } else { 1 } {
            let [place, mirror] = places_of(fft, band * LANES + lane);
            let z =
                Complex { re: left_re[lane] - right_im[lane], im: right_re[lane] + left_im[lane] };
            let w =
                Complex { re: left_re[lane] + right_im[lane], im: right_re[lane] - left_im[lane] };
            line[mirror] = w.stored();
            line[place] = z.stored();
        }
    }
}

/// Returns the places of a frequency and of its negative.
#[inline(always)]
fn places_of(fft: &Fft, frequency: usize) -> [usize; 2] {
    let negative = if frequency == 0 { 0 } else { fft.len() - frequency };
    [fft.places[frequency], fft.places[negative]]
}

/// Fills a line with the product of a spectrum and `source`, or else the line itself.
#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    source: Option<&[Lanes]>,
    spectrum: &[[f32; LANES]],
    line: &mut [Lanes],
) {
    for (place, (product, weights)) in line.iter_mut().zip(spectrum).enumerate() {
        let value = Complex::load(simd, source.map_or(product, |source| &source[place]));
        let weights = simd.load_array_ref_f32x8(weights);
        *product = Complex { re: value.re * weights, im: value.im * weights }.stored();
    }
}
