//! Running a rule whose family is known only at run time.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Ant, Colony, LineCursor, StepError};
use crate::grid::{Edges, GridBase, GridViewMut, Soup, StorageMut, TooFewPlanes};
use crate::kernel;
#[cfg(feature = "extended")]
use crate::rule::ExtendedRule;
use crate::rule::{AnyRule, Rule, RuleRef, UsualStart};

/// What a rule of any family needs, besides the cells, to take its next step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Progress<const ANTS: usize = 1> {
    /// What lies beyond the border. Ants always wrap.
    pub edges: Edges,
    /// The row that a one-dimensional rule carries on from.
    pub newest_row: usize,
    /// A turmite's ants.
    pub colony: Colony<ANTS>,
}

impl AnyRule {
    /// Clears a grid and gives it the family's [usual start](UsualStart), with edges that wrap.
    pub fn start<S: StorageMut>(&self, grid: &mut GridBase<S>, seed: u64) -> Progress {
        let mut progress = Progress::default();
        grid.kill_all();
        self.by_ref().draw_usual_start(grid, seed);
        if self.by_ref().has_ants() {
            // An empty colony has room for one.
            _ = progress.colony.add(Ant::new(Point::zero() + grid.size() / 2));
        }
        progress
    }

    /// Takes some steps: generations, rows of a line, or moves of each ant.
    ///
    /// It links every family's kernels. Where the family is known, its own method is smaller.
    ///
    /// ```
    /// use lifelet::prelude::*;
    ///
    /// let mut grid = Grid::<64, 32, 2>::new();
    /// for text in ["B36/S23", "Brian's Brain", "W30", "LLRR"] {
    ///     let rule: AnyRule = text.parse()?;
    ///     let mut progress = rule.start(&mut grid, 42);
    ///     rule.step(&mut grid, &mut progress, 10)?;
    ///     assert!(!grid.is_empty());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the grid cannot hold the rule's states. It is then unchanged.
    pub fn step<S: StorageMut, const ANTS: usize>(
        &self,
        grid: &mut GridBase<S>,
        progress: &mut Progress<ANTS>,
        steps: u32,
    ) -> Result<(), TooFewPlanes> {
        grid.check_planes(self.states())?;
        // These families need no workspace, so nothing else can go wrong.
        _ = self.by_ref().step(grid, progress, &mut [], steps);
        Ok(())
    }
}

impl RuleRef<'_> {
    /// The length of the workspace that it needs for a grid of some size. Only the extended families
    /// need any.
    #[cfg_attr(not(feature = "extended"), expect(unused_variables))]
    pub const fn workspace_words(self, size: Size) -> usize {
        match self {
            Self::Life(_) | Self::Generations(_) | Self::Line(_) | Self::Turmite(_) => 0,
            #[cfg(feature = "extended")]
            Self::Extended(rule) => rule.workspace_words(size),
        }
    }

    /// Like [`AnyRule::step`], with a [workspace](Self::workspace_words).
    ///
    /// # Errors
    ///
    /// If the grid cannot hold the rule's states, or the workspace is too short. The grid is then
    /// unchanged.
    pub fn step<S: StorageMut, const ANTS: usize>(
        self,
        grid: &mut GridBase<S>,
        progress: &mut Progress<ANTS>,
        workspace: &mut [u32],
        steps: u32,
    ) -> Result<(), StepError> {
        self.step_with(grid, progress, workspace, steps, step_cells)
    }

    /// Like [`step`](Self::step), in a third of the flash. Life is as quick, and other rules on the
    /// 3×3 neighbourhood take up to twice as long.
    ///
    /// # Errors
    ///
    /// If the grid cannot hold the rule's states, or the workspace is too short. The grid is then
    /// unchanged.
    // Inlined so that a caller who knows the family links only its kernels.
    #[inline(always)]
    pub fn step_compact<const ANTS: usize>(
        self,
        grid: &mut GridViewMut<'_>,
        progress: &mut Progress<ANTS>,
        workspace: &mut [u32],
        steps: u32,
    ) -> Result<(), StepError> {
        self.step_with(
            grid,
            progress,
            workspace,
            steps,
            #[inline(always)]
            |grid, rule, states, edges, generations| {
                for _ in 0..generations {
                    kernel::compact::step(grid.view_mut(), rule, states, edges);
                }
            },
        )
    }

    #[inline(always)]
    #[cfg_attr(not(feature = "extended"), expect(unused_variables))]
    fn step_with<S: StorageMut, const ANTS: usize>(
        self,
        grid: &mut GridBase<S>,
        progress: &mut Progress<ANTS>,
        workspace: &mut [u32],
        steps: u32,
        step_cells: impl Fn(&mut GridBase<S>, &Rule, u16, Edges, u32),
    ) -> Result<(), StepError> {
        grid.check_planes(self.states())?;
        let rule = match self {
            Self::Life(rule) => rule,
            Self::Generations(rule) => rule.rule(),
            Self::Line(rule) => {
                let mut line = LineCursor::from_row(progress.newest_row).with_edges(progress.edges);
                line.step(grid, rule, steps)?;
                progress.newest_row = line.newest_row();
                return Ok(());
            }
            Self::Turmite(rule) => return Ok(progress.colony.step(grid, rule, steps)?),
            #[cfg(feature = "extended")]
            Self::Extended(rule) => {
                return (0..steps).try_for_each(|_| rule.step(grid, progress.edges, workspace));
            }
        };
        step_cells(grid, rule, self.states(), progress.edges, steps);
        Ok(())
    }

    /// Fills a grid with random cells of the states that the rule starts from. A one-dimensional
    /// rule gets only its top row. A cyclic rule gets all its colours evenly, whatever the density.
    pub fn fill_soup<S: StorageMut>(self, grid: &mut GridBase<S>, soup: Soup) {
        #[cfg(feature = "extended")]
        let soup = match self {
            Self::Extended(rule @ ExtendedRule::Cyclic(_)) => {
                Soup::new(rule.usual_density(), soup.seed())
            }
            _ => soup,
        };
        let height = if self.is_line() { 1 } else { grid.size().height };
        let area = Rectangle::new(Point::zero(), Size::new(grid.size().width, height));
        grid.fill_rect_soup(&area, soup.with_states(self.soup_states()));
    }

    /// The cells of the usual start, on a grid that is empty.
    pub(crate) fn draw_usual_start<S: StorageMut>(self, grid: &mut GridBase<S>, seed: u64) {
        match self.usual_start() {
            UsualStart::Soup(density) => self.fill_soup(grid, Soup::new(density, seed)),
            UsualStart::OneCell => grid.set(Point::new(grid.size().width as i32 / 2, 0), true),
            UsualStart::OneAnt => {}
        }
    }
}

/// Out of line, so that every caller shares one copy of the kernels.
#[inline(never)]
fn step_cells<S: StorageMut>(
    grid: &mut GridBase<S>,
    rule: &Rule,
    states: u16,
    edges: Edges,
    generations: u32,
) {
    for _ in 0..generations {
        kernel::step(grid, rule, states, edges);
    }
}
