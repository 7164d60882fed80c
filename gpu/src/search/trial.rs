//! Running many small worlds, and seeing which stay alive and bounded.

use embedded_graphics::prelude::*;

use super::behavior::{Behavior, Class, Sample};
use super::mutation::with_growth;
use super::{Proceed, Search};
use crate::batch::Batch;
use crate::rule::in_range;
use crate::{Backend, Creature, Error, Field, LeniaRule};

/// The steps from one look at a young or a watched world to the next.
const STEPS_A_LOOK: u64 = 10;

/// What has become of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Its cells are alive, with empty space round them.
    Lives,
    /// Its cells have faded away.
    Dies,
    /// Its cells reach round the world.
    Spreads,
}

/// One world.
pub(super) struct Trial {
    pub(super) rule: LeniaRule,
    pub(super) cells: Field,
    pub(super) fate: Fate,
    /// Whether its growth is adjusted while it is young, to hold its mass.
    pub(super) is_steered: bool,
    /// Its mass when it was first watched.
    first_mass: Option<f64>,
    /// What was seen when it was last watched.
    samples: Vec<Sample>,
}

/// Where trials are run.
#[derive(Debug)]
pub(super) struct Arena {
    backend: Backend,
    pub(super) size: Size,
}

/// Returns the side of the smallest world in which a creature does not feel itself round the edges.
pub(super) fn least_side(creature: &Creature) -> u32 {
    let Size { width, height } = creature.cells().size();
    width.max(height).saturating_add(creature.rule().diameter())
}

/// Returns a side that leaves room to grow, and is quick to transform.
pub(super) fn roomy_side(least: u32) -> u32 {
    let mut sides = [64, 96, 128, 192, 256, 384].into_iter();
    sides.find(|&side| side * 4 / 5 >= least).unwrap_or(Search::MAX_SIDE)
}

impl Arena {
    /// Checks the side of worlds that must be at least `least`.
    pub(super) fn new(backend: Backend, side: u32, least: u32) -> Result<Self, Error> {
        let most = Search::MAX_SIDE.into();
        let name = "the side of the world that the creature needs";
        in_range(name, least.into(), 0.0..=most, "at most 512; give it a smaller R")?;
        in_range("the side of a world", side.into(), 0.0..=most, "at most 512")?;
        if side < least {
            return Err(Error::Syntax(format!("these worlds need a side of at least {least}")));
        }
        Ok(Self { backend, size: Size::new_equal(side) })
    }

    /// Returns how many worlds to run at once: enough to fill the backend, in bounded memory.
    pub(super) fn batch_len(&self, kernels: usize) -> usize {
        let (most, cells) = if self.backend.is_gpu() { (512, 1 << 23) } else { (64, 1 << 22) };
        (cells / (kernels * self.size.width.pow(2) as usize)).clamp(1, most)
    }

    /// Makes a world with some cells in its middle.
    pub(super) fn trial(&self, rule: LeniaRule, cells: &Field) -> Result<Trial, Error> {
        let shift = Point::zero() + cells.size() / 2 - self.size / 2;
        let value = |channel, cell: Point| cells.get_in(channel, cell + shift);
        let cells = Field::from_channels_fn(self.size, rule.channels(), value)?;
        let samples = Vec::new();
        Ok(Trial { rule, cells, fate: Fate::Lives, is_steered: false, first_mass: None, samples })
    }

    /// Runs the first 200 steps, in which cells may sprawl before they settle.
    pub(super) fn grow(&self, trials: &mut [Trial], proceed: Proceed<'_>) -> Result<(), Error> {
        const STEERED_LOOKS: std::ops::Range<u64> = 1..10;
        self.run(trials, 20, STEPS_A_LOOK, proceed, |trial, before, look| {
            trial.judge(2);
            if trial.is_steered && STEERED_LOOKS.contains(&look) {
                trial.steer(before)?;
            }
            Ok(())
        })
    }

    /// Runs some hundreds of steps.
    pub(super) fn wait(
        &self,
        trials: &mut [Trial],
        steps: u64,
        proceed: Proceed<'_>,
    ) -> Result<(), Error> {
        self.run(trials, steps / 50, 50, proceed, |trial, _, _| {
            trial.judge(trial.rule.diameter());
            Ok(())
        })
    }

    /// Runs 120 steps, and takes samples of them.
    pub(super) fn watch(&self, trials: &mut [Trial], proceed: Proceed<'_>) -> Result<(), Error> {
        for trial in trials.iter_mut() {
            trial.samples.clear();
            trial.first_mass.get_or_insert(trial.cells.mass());
        }
        self.run(trials, 12, STEPS_A_LOOK, proceed, |trial, before, _| {
            trial.judge(trial.rule.diameter());
            trial.samples.push(Sample::of(before, &trial.cells, STEPS_A_LOOK));
            Ok(())
        })
    }

    /// Steps the worlds together. After each `steps`, `look` gets each living one, with its cells before
    /// those steps and the number of the look. The cells are read back only then.
    fn run(
        &self,
        trials: &mut [Trial],
        looks: u64,
        steps: u64,
        proceed: Proceed<'_>,
        look: impl Fn(&mut Trial, &Field, u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if trials.is_empty() {
            return Ok(());
        }
        let rules = |trials: &[Trial]| trials.iter().map(|trial| trial.rule.clone()).collect();
        let mut batch = Batch::new(rules(trials), self.size, &self.backend)?;
        batch.write(trials.iter().map(|trial| &trial.cells), Point::zero())?;
        for number in 0..looks {
            let living = Vec::from_iter(trials.iter().map(|trial| trial.fate == Fate::Lives));
            if !living.contains(&true) {
                break;
            }
            if !proceed() {
                return Err(Error::Stopped);
            }
            batch.set_rules(rules(trials))?;
            batch.step(steps, &living)?;
            for (trial, cells) in trials.iter_mut().zip(batch.read()?) {
                if trial.fate == Fate::Lives {
                    let before = std::mem::replace(&mut trial.cells, cells);
                    look(trial, &before, number)?;
                }
            }
        }
        Ok(())
    }
}

impl Trial {
    /// Decides the fate. A creature must leave a `gap` of empty rows, and of empty columns.
    fn judge(&mut self, gap: u32) {
        let Size { width, height } = self.cells.extent(Field::FAINT);
        self.fate = match width.max(height) {
            0 => Fate::Dies,
            extent if extent + gap > self.cells.size().width => Fate::Spreads,
            _ => Fate::Lives,
        };
    }

    /// Widens the growth of each channel that is losing mass, and narrows that of each that is gaining.
    fn steer(&mut self, before: &Field) -> Result<(), Error> {
        let (before, after) = (before.masses(), self.cells.masses());
        let steered = self.rule.kernels().iter().map(|kernel| {
            let loss = (before[kernel.target()] + 1.0) / (after[kernel.target()] + 1.0);
            let width = kernel.growth().width() * loss.powf(0.6).clamp(0.87, 1.15);
            with_growth(kernel.clone(), kernel.growth().center(), width)
        });
        let kernels: Vec<_> = steered.collect::<Result<_, _>>()?;
        self.rule = self.rule.with_kernels(self.rule.channels(), &kernels)?;
        Ok(())
    }

    pub(super) fn uses_every_channel(&self) -> bool {
        let least = 0.05 * self.cells.mass() / self.cells.channels() as f64;
        self.cells.masses().iter().all(|&mass| mass > least)
    }

    /// Returns whether it is neither slowly growing nor slowly fading.
    pub(super) fn has_kept_its_mass(&self) -> bool {
        self.first_mass.is_some_and(|first| (0.8..1.25).contains(&(self.cells.mass() / first)))
    }

    pub(super) fn behavior(&self) -> Behavior {
        Behavior::of(&self.samples, &self.cells, &self.rule)
    }

    pub(super) fn class(&self) -> Class {
        self.behavior().class(&self.cells, &self.rule)
    }
}
