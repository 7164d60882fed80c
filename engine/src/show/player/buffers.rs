//! The memory that a show plays in, whoever owns it.

use super::ants::Slot;
use super::screen::Fit;
use crate::grid::GridViewMut;
use crate::rule::life::plan::Plan;
use crate::{Edges, Rule, kernel};

/// Each buffer is large enough for every scene of the show. A scene uses the start of each.
pub(super) struct Buffers<'a> {
    pub(super) cells: &'a mut [u32],
    pub(super) scratch: &'a mut [u32],
    pub(super) ants: &'a mut [Slot],
    pub(super) shades: &'a mut [u8],
    /// An earlier frame's cells and ants, to notice when the board repeats.
    pub(super) snapshot_cells: &'a mut [u32],
    pub(super) snapshot_ants: &'a mut [Slot],
    /// Steps Life on one plane. This is the usual case, and worth a kernel of its own.
    pub(super) step_life: fn(GridViewMut<'_>, Edges),
}

/// The part of the buffers that one scene uses.
pub(super) struct Parts<'a> {
    pub(super) grid: GridViewMut<'a>,
    pub(super) ant_slots: &'a mut [Slot],
    pub(super) shades: &'a mut [u8],
}

impl Buffers<'_> {
    pub(super) fn parts(&mut self, fit: &Fit) -> Parts<'_> {
        Parts {
            grid: GridViewMut::within((self.cells, self.scratch), fit.layout),
            ant_slots: &mut self.ants[..fit.ants],
            shades: &mut self.shades[..fit.shades],
        }
    }

    pub(super) fn step_cells(&mut self, fit: &Fit, rule: &Rule, states: u16) {
        let step_life = self.step_life;
        let grid = self.parts(fit).grid;
        if matches!(rule.plan(), Plan::Conway) && grid.planes() == 1 {
            step_life(grid, fit.edges);
        } else {
            kernel::compact::step(grid, rule, states, fit.edges);
        }
    }

    pub(super) fn equals_snapshot(&self, fit: &Fit) -> bool {
        // Word by word: the `memcmp` of bare-metal targets compares single bytes.
        let same = |now: &[u32], then: &[u32]| now.iter().zip(then).all(|(now, then)| now == then);
        same(self.ants[..fit.ants].as_flattened(), self.snapshot_ants.as_flattened())
            && same(&self.cells[..fit.layout.cells_len()], self.snapshot_cells)
    }

    pub(super) fn take_snapshot(&mut self, fit: &Fit) {
        let words = fit.layout.cells_len();
        self.snapshot_cells[..words].copy_from_slice(&self.cells[..words]);
        self.snapshot_ants[..fit.ants].copy_from_slice(&self.ants[..fit.ants]);
    }
}
