//! Worlds of one size that are stepped together.

use embedded_graphics::prelude::*;

use crate::backend::Kind;
use crate::cpu::CpuField;
use crate::cpu::threads::for_each_chunk;
use crate::gpu::GpuFields;
use crate::{Backend, Error, Field, LeniaRule};

/// Each world has its own rule. Their numbers may differ, but not their options, their growth's shape, or
/// which channels each kernel joins.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) rules: Vec<LeniaRule>,
    pub(crate) size: Size,
    pub(crate) cells: Cells,
}

#[derive(Debug)]
pub(crate) enum Cells {
    Cpu { worlds: Vec<CpuField>, threads: usize },
    Gpu(GpuFields),
}

impl Batch {
    /// Creates an empty world for each of one or more rules.
    pub(crate) fn new(rules: Vec<LeniaRule>, size: Size, backend: &Backend) -> Result<Self, Error> {
        let channels = rules[0].channels();
        rules.iter().try_for_each(|rule| rule.check_runs_on(size, channels))?;
        Field::check_size(size, channels)?;
        let cells = match &backend.0 {
            &Kind::Cpu { threads } => {
                let threads_a_world = (threads / rules.len()).max(1);
                let empty = Field::with_channels(size, channels)?;
                let fields = std::iter::repeat_n(empty, rules.len());
                let worlds = fields.map(|field| CpuField::new(field, threads_a_world)).collect();
                Cells::Cpu { worlds, threads: threads.min(rules.len()) }
            }
            Kind::Gpu(gpu) => Cells::Gpu(GpuFields::new(gpu.clone(), &rules, size)?),
        };
        Ok(Self { rules, size, cells })
    }

    /// Gives each world a new rule. After an error the old ones stay.
    pub(crate) fn set_rules(&mut self, rules: Vec<LeniaRule>) -> Result<(), Error> {
        let channels = self.rules[0].channels();
        rules.iter().try_for_each(|rule| rule.check_runs_on(self.size, channels))?;
        let changes = rules.iter().zip(&self.rules);
        let mut keeps_weights = changes.map(|(new, old)| new == old || new.has_weights_of(old));
        match &mut self.cells {
            Cells::Cpu { worlds, .. } => {
                let stale = worlds.iter_mut().zip(keeps_weights).filter(|(_, is_kept)| !is_kept);
                stale.for_each(|(world, _)| world.forget_weights());
            }
            Cells::Gpu(_) if keeps_weights.all(|is_kept| is_kept) => {}
            Cells::Gpu(cells) => cells.set_weights(&rules)?,
        }
        self.rules = rules;
        Ok(())
    }

    /// Runs some steps. A world that is not `wanted` may be left as it is.
    pub(crate) fn step(&mut self, steps: u64, wanted: &[bool]) -> Result<(), Error> {
        match &mut self.cells {
            Cells::Cpu { worlds, threads } => {
                let worlds = worlds.iter_mut().zip(&self.rules).zip(wanted);
                let worlds = worlds.filter_map(|(world, is_wanted)| is_wanted.then_some(world));
                for_each_chunk(
                    *threads,
                    worlds,
                    || (),
                    |(), _, (world, rule)| world.step(rule, steps),
                );
                Ok(())
            }
            Cells::Gpu(cells) => cells.step(&self.rules, steps),
        }
    }

    /// Puts a patch on each world in turn, with its top left at the same cell.
    pub(crate) fn write<'a>(
        &mut self,
        patches: impl Iterator<Item = &'a Field>,
        top_left: Point,
    ) -> Result<(), Error> {
        let channels = self.rules[0].channels();
        let size = self.size;
        let pieces = patches.enumerate().flat_map(|(world, patch)| {
            pieces_of(patch, top_left, size, channels)
                .map(move |(start, piece)| (world, start, piece))
        });
        match &mut self.cells {
            Cells::Cpu { worlds, .. } => pieces.for_each(|(world, start, piece)| {
                worlds[world].cells_mut()[start..][..piece.len()].copy_from_slice(piece);
            }),
            Cells::Gpu(cells) => cells.write(pieces)?,
        }
        Ok(())
    }

    /// Returns a copy of each world's cells.
    pub(crate) fn read(&mut self) -> Result<Vec<Field>, Error> {
        match &mut self.cells {
            Cells::Cpu { worlds, .. } => Ok(worlds.iter().map(|it| it.field().clone()).collect()),
            Cells::Gpu(cells) => cells.read(),
        }
    }
}

/// Cuts a patch into runs of cells, each with the index of its first on a torus.
fn pieces_of(
    patch: &Field,
    top_left: Point,
    size: Size,
    channels: usize,
) -> Box<dyn Iterator<Item = (usize, &[f32])> + '_> {
    if (patch.size(), patch.channels(), top_left) == (size, channels, Point::zero()) {
        return Box::new(std::iter::once((0, patch.cells())));
    }
    let [width, height] = [size.width as usize, size.height as usize];
    let left = top_left.x.rem_euclid(width as i32) as usize;
    let top = top_left.y.rem_euclid(height as i32) as usize;
    let rows = (0..channels).flat_map(move |channel| {
        let rows = (top..).zip(patch.rows(patch.source_for(channel)));
        rows.map(move |(y, row)| ((channel * height + y % height) * width, row))
    });
    Box::new(rows.flat_map(move |(start, row)| {
        let (first, wrapped) = row.split_at(row.len().min(width - left));
        let wrapped = wrapped.chunks(width).map(move |piece| (start, piece));
        std::iter::once((start + left, first)).chain(wrapped)
    }))
}
