//! Where a creature lives, as one kernel's growth changes.

use embedded_graphics::prelude::*;

use super::Proceed;
use super::mutation::with_growth;
use super::trial::{Arena, Fate, least_side, roomy_side};
use crate::{Backend, Creature, Error, LeniaRule};

/// A grid of rules round a creature's own, which is in the middle. `m` rises to the right, and `s` upwards.
///
/// ```
/// use lifelet::prelude::*;
/// use lifelet_gpu::search::{Fate, Map};
/// use lifelet_gpu::{Backend, Creature};
///
/// let map = Map::new(Creature::named("orbium").expect("it is built in"), 0, Backend::cpu())?;
/// let middle = Map::SIDE / 2;
/// assert_eq!(map.run_row(middle, &|| true)?[middle as usize], Fate::Lives);
/// assert_eq!(map.rule_at(Point::new(10, 10))?.kernel().growth().center(), 0.15);
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Debug)]
pub struct Map {
    arena: Arena,
    creature: Creature,
    kernel: usize,
}

impl Map {
    /// The rules along each side.
    pub const SIDE: u32 = 21;

    /// Prepares a map for one of a creature's kernels, by its index.
    ///
    /// # Errors
    ///
    /// If the creature is too large, or has no such kernel.
    pub fn new(creature: &Creature, kernel: usize, backend: Backend) -> Result<Self, Error> {
        if kernel >= creature.rule().kernels().len() {
            return Err(Error::Syntax(format!("the creature has no kernel {kernel}")));
        }
        let least = least_side(creature);
        let arena = Arena::new(backend, roomy_side(least), least)?;
        Ok(Self { arena, creature: creature.clone(), kernel })
    }

    /// Returns the rule at a column and a row.
    ///
    /// # Errors
    ///
    /// If the place is so far off the map that it has no rule.
    pub fn rule_at(&self, place: Point) -> Result<LeniaRule, Error> {
        // Several kernels share the work, so one of them can change further.
        let rule = self.creature.rule();
        let [center_range, width_range]: [f64; 2] =
            if rule.kernels().len() > 1 { [1.8, 3.0] } else { [1.35, 1.8] };
        let half = f64::from(Self::SIDE / 2);
        let mut kernels = rule.kernels().to_vec();
        let growth = kernels[self.kernel].growth();
        let center = growth.center() * center_range.powf(f64::from(place.x) / half - 1.0);
        let width = growth.width() * width_range.powf(1.0 - f64::from(place.y) / half);
        kernels[self.kernel] = with_growth(kernels[self.kernel].clone(), center, width)?;
        rule.with_kernels(rule.channels(), &kernels)
    }

    /// Runs the creature for 300 steps under each rule of a row, and returns their fates.
    ///
    /// # Errors
    ///
    /// As for [`Search::run_batch`](super::Search::run_batch).
    pub fn run_row(&self, row: u32, proceed: Proceed<'_>) -> Result<Vec<Fate>, Error> {
        let trial = |column: u32| {
            let rule = self.rule_at(Point::new(column as i32, row as i32))?;
            self.arena.trial(rule, self.creature.cells())
        };
        let columns = Vec::from_iter(0..Self::SIDE);
        let mut fates = Vec::new();
        for columns in columns.chunks(self.arena.batch_len(self.creature.rule().kernels().len())) {
            let mut trials: Vec<_> =
                columns.iter().copied().map(trial).collect::<Result<_, _>>()?;
            self.arena.grow(&mut trials, proceed)?;
            self.arena.wait(&mut trials, 100, proceed)?;
            fates.extend(trials.iter().map(|trial| trial.fate));
        }
        Ok(fates)
    }
}
