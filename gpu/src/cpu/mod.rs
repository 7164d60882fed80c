//! Lenia on the CPU: by FFT, and only where there are live cells.

mod convolver;
mod fft;
mod lanes;
mod response;
pub(crate) mod threads;
mod window;

use std::fmt;

use embedded_graphics::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::field::clip;
use crate::field::torus::Span;
use crate::{Error, Field, LeniaRule};
use convolver::{Convolver, STRIP, Tile};
use lanes::Lanes;
use response::Response;
use threads::for_each_chunk;
use window::Window;

/// Waking a thread for fewer cells costs more than it saves.
const CELLS_A_THREAD: usize = 1 << 15;
/// A creature that pulses or turns goes back and forth between a few sizes of tile.
const CONVOLVERS_KEPT: usize = 6;

pub(crate) struct CpuField {
    field: Field,
    threads: usize,
    /// Where the last step ran, unless cells have been written since.
    window: Option<Window>,
    /// The one used last is last.
    convolvers: Vec<Convolver>,
    /// For each tile of the window and each channel, what the kernels have added up.
    sums: Vec<Lanes>,
}

impl CpuField {
    pub(crate) fn new(field: Field, threads: usize) -> Self {
        Self { field, threads, window: None, convolvers: Vec::new(), sums: Vec::new() }
    }

    pub(crate) fn field(&self) -> &Field {
        &self.field
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [f32] {
        self.window = None;
        self.field.cells_mut()
    }

    /// Drops all that was worked out from the kernels' weights.
    pub(crate) fn forget_weights(&mut self) {
        self.convolvers.clear();
    }

    pub(crate) fn step(&mut self, rule: &LeniaRule, steps: u64) {
        let update = rule.update();
        for _ in 0..steps {
            self.window = window::active(&self.field, rule, self.window);
            let Some(window) = self.window else { return };
            self.convolve(rule, window, Response::Bump);
            self.combine(
                rule,
                window,
                #[inline(always)]
                |cells, sums| update.apply(cells, sums),
            );
        }
    }

    fn threads_for(&self, cells: usize) -> usize {
        self.threads.min(cells / CELLS_A_THREAD).max(1)
    }

    /// Fills the sums.
    fn convolve(&mut self, rule: &LeniaRule, [x, y]: Window, response: Response) {
        let size = [x.axis.tile as usize, y.axis.tile as usize];
        let kept = self.convolvers.iter().position(|convolver| convolver.size() == size);
        let mut convolver = match kept {
            Some(index) => self.convolvers.remove(index),
            None => Convolver::new(rule, size, self.threads_for(size[0] * size[1])),
        };
        let across = x.axis.tiles as usize;
        let tile_len = self.field.channels() * size[0] / STRIP * size[1];
        self.sums.resize(across * y.axis.tiles as usize * tile_len, Lanes::default());
        let passes = rule.passes();
        for (index, sums) in self.sums.chunks_mut(tile_len).enumerate() {
            let left = x.tile_start(index % across, self.field.size().width as usize);
            let top = y.tile_start(index / across, self.field.size().height as usize);
            convolver.run(Tile { field: &self.field, left, top }, &passes, response, sums);
        }
        if self.convolvers.len() == CONVOLVERS_KEPT {
            self.convolvers.remove(0);
        }
        self.convolvers.push(convolver);
    }

    /// Gives `change` each piece of a row of the window with its sums, in each channel that a kernel feeds.
    fn combine(
        &mut self,
        rule: &LeniaRule,
        [x, y]: Window,
        change: impl Fn(&mut [f32], &[f32]) + Sync,
    ) {
        let width = self.field.size().width as usize;
        let height = self.field.size().height as usize;
        let channels = self.field.channels();
        let tile_height = y.axis.tile as usize;
        let plane = x.axis.tile as usize / STRIP * tile_height;
        let threads = self.threads_for(x.span.len * y.span.len);
        let level = Level::new();
        let targets = rule.passes().into_iter().filter(|pass| pass.is_last_feeder);
        for channel in targets.map(|pass| pass.target) {
            let cells = &mut self.field.cells_mut()[channel * width * height..][..width * height];
            let (wrapped, first) = cells.split_at_mut(y.span.start * width);
            let rows = first.chunks_mut(width).chain(wrapped.chunks_mut(width)).take(y.span.len);
            let buffer = || vec![Lanes::default(); x.axis.tile as usize / STRIP];
            for_each_chunk(threads, rows, buffer, |line, row_index, row| {
                let tile_row = row_index / y.axis.stride() as usize;
                let tile_y = row_index % y.axis.stride() as usize + y.axis.halo as usize;
                for (tile_column, first) in
                    (0..x.span.len).step_by(x.axis.stride() as usize).enumerate()
                {
                    let tile = tile_row * x.axis.tiles as usize + tile_column;
                    let strips =
                        self.sums[(tile * channels + channel) * plane..].chunks(tile_height);
                    let len = (x.span.len - first).min(x.axis.stride() as usize);
                    let [near, far] =
                        Span { start: (x.span.start + first) % width, len }.pieces(width);
                    dispatch!(level, _ => {
                        for (sums, strip) in line.iter_mut().zip(strips) {
                            *sums = strip[tile_y];
                        }
                        let sums = &bytemuck::cast_slice(line)[x.axis.halo as usize..];
                        change(&mut row[far], &sums[near.len()..]);
                        change(&mut row[near], sums);
                    });
                }
            });
        }
    }
}

impl fmt::Debug for CpuField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CpuField").field("threads", &self.threads).finish_non_exhaustive()
    }
}

/// Returns the cells that a step would transform, over all its kernels.
pub(crate) fn work_of_step(field: &Field, rule: &LeniaRule) -> u64 {
    let cells = |[x, y]: Window| x.axis.covered() * y.axis.covered();
    window::active(field, rule, None).map_or(0, cells) * rule.kernels().len() as u64
}

impl Field {
    /// Returns the weighted average round each cell, as the mean over the kernels that feed each channel.
    /// It is ½ where it is at their `m`.
    ///
    /// # Errors
    ///
    /// If the rule cannot run on this field.
    pub fn potential(&self, rule: &LeniaRule) -> Result<Self, Error> {
        self.response(rule, Response::Potential)
    }

    /// Returns each channel's growth `G` as `(G + 1) / 2`, so that cells grow where it is above ½.
    ///
    /// # Errors
    ///
    /// If the rule cannot run on this field.
    pub fn growth(&self, rule: &LeniaRule) -> Result<Self, Error> {
        self.response(rule, Response::Bump)
    }

    fn response(&self, rule: &LeniaRule, response: Response) -> Result<Self, Error> {
        rule.check_runs_on(self.size(), self.channels())?;
        let window = window::whole(self, rule);
        let mut cells = CpuField::new(self.clone(), rayon::current_num_threads());
        cells.convolve(rule, window, response);
        cells.cells_mut().fill(0.0);
        cells.combine(rule, window, |cells, sums| {
            cells.iter_mut().zip(sums).for_each(|(cell, &sum)| *cell = clip(sum));
        });
        Ok(cells.field)
    }
}
