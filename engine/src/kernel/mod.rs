//! Bit-parallel stepping.
//!
//! A [circuit](circuit::Circuit) is a rule's logic, a [word](word::Word) is what it runs on, and
//! [`band`] walks a [board](board::Board) with the two. Everything is inlined into one function for
//! each combination, so fixed sizes and `const` rules fold away.

/// A `for` loop that is unrolled at every optimisation level, `s` included.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}

/// Calls a function with the circuit that a rule needs. For a `const` rule only one arm remains.
macro_rules! with_circuit {
    ($rule:expr, $circuit:ident => $call:expr) => {
        match $rule.plan() {
            Plan::Conway => {
                let $circuit = &Conway;
                $call
            }
            Plan::Totalistic($circuit) => $call,
            Plan::Corrected($circuit) => $call,
            Plan::Lookup($circuit) => $call,
        }
    };
}

mod band;
mod board;
mod circuit;
pub(crate) mod compact;
pub(crate) mod line;
mod portable;
mod row;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod simd;
mod strips;
mod word;

use crate::grid::layout::Layout;
use crate::grid::{Edges, GridBase, GridViewMut, StorageMut};
use crate::rule::Rule;
use crate::rule::life::plan::Plan;
use board::{Aging, TwoState};
use circuit::{Circuit, Conway, Gates, Walk};
use portable::Portable;
use word::Word;

/// One generation. The grid's planes must be able to hold `states`.
#[inline(always)]
pub(crate) fn step<S: StorageMut>(grid: &mut GridBase<S>, rule: &Rule, states: u16, edges: Edges) {
    if cfg!(target_pointer_width = "64") && fits(grid.layout(), Portable::LANES) {
        step_wide(grid.view_mut(), rule, states, edges);
    } else {
        with_circuit!(rule, circuit => step_narrow(grid, circuit, states, edges));
    }
}

#[inline(always)]
fn fits(layout: Layout, lanes: usize) -> bool {
    layout.stride() >= lanes || strips::fit(layout, lanes)
}

/// Generic over the storage, so that a fixed grid's size is a constant in it.
#[inline]
fn step_narrow<S: StorageMut>(
    grid: &mut GridBase<S>,
    circuit: &impl Circuit,
    states: u16,
    edges: Edges,
) {
    Step { grid, circuit, states, edges }.run::<u32>();
}

fn step_wide(mut grid: GridViewMut<'_>, rule: &Rule, states: u16, edges: Edges) {
    with_circuit!(rule, circuit => run_widest(Step { grid: &mut grid, circuit, states, edges }));
}

/// Work that can be done on any word type.
trait Job {
    /// Whether it can run on words with this many lanes.
    fn fits(&self, lanes: usize) -> bool;

    fn run<W: Word>(self);
}

fn run_widest(job: impl Job) {
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    let Err(job) = simd::try_avx512(job).or_else(simd::try_avx2) else { return };
    debug_assert!(job.fits(Portable::LANES));
    job.run::<Portable>();
}

struct Step<'a, S, C> {
    grid: &'a mut GridBase<S>,
    circuit: &'a C,
    states: u16,
    edges: Edges,
}

impl<S: StorageMut, C: Circuit> Job for Step<'_, S, C> {
    #[inline(always)]
    fn fits(&self, lanes: usize) -> bool {
        fits(self.grid.layout(), lanes)
    }

    #[inline(always)]
    fn run<W: Word>(self) {
        self.circuit.wire::<W>(self);
    }
}

impl<W: Word, S: StorageMut, C> Walk<W> for Step<'_, S, C> {
    #[inline(always)]
    fn walk(self, gates: &impl Gates<W>) {
        let layout = self.grid.layout();
        let (cells, scratch) = self.grid.cells_and_scratch();
        if W::LANES > 1 && strips::fit(layout, W::LANES) {
            strips::step(gates, cells, layout.stride(), self.edges);
        } else if layout.planes == 1 {
            band::step(gates, &mut TwoState { layout, cells }, scratch, self.edges);
        } else {
            let (mut board, scratch) = Aging::new(layout, cells, scratch, self.states);
            band::step(gates, &mut board, scratch, self.edges);
        }
    }
}

#[cfg(test)]
mod tests;
