//! Hunting for creatures, and mapping where one lives.
//!
//! ```
//! use lifelet_gpu::search::{Options, Search};
//! use lifelet_gpu::{Backend, Creature};
//!
//! let orbium = Creature::named("orbium");
//! let mut search = Search::new(orbium, Options { seed: 1, ..Options::default() }, Backend::cpu())?;
//! for find in search.run_batch(&|| true)? {
//!     println!("a {} at {:.2} cells a step", find.behavior.gait, find.behavior.speed);
//! }
//! assert!(search.worlds_tried() > 0);
//! # Ok::<(), lifelet_gpu::Error>(())
//! ```

mod behavior;
mod dice;
mod map;
mod mutation;
mod soup;
mod trial;

use std::collections::HashSet;

pub use behavior::{Behavior, Gait};
pub use map::Map;
pub use trial::Fate;

use crate::rule::check_channels;
use crate::{Backend, Creature, Error};
use behavior::Class;
use dice::Dice;
use trial::{Arena, Trial};

/// The steps that a creature has to live for, after it has first been seen to be new.
const PROVING_STEPS: u64 = 1000;

/// Is asked between steps whether to go on.
pub type Proceed<'a> = &'a dyn Fn() -> bool;

/// What to search for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Chooses every random number. The same seed gives the same finds on the same machine and backend.
    pub seed: u64,
    /// The finds' channels. By default they have the creature's, or from soups 3. A creature of one
    /// channel can be given more.
    pub channels: Option<usize>,
    /// The side of each world, up to [`Search::MAX_SIDE`]. By default it is 64, or as much as the creature needs.
    pub side: Option<u32>,
    /// How many finds there are from earlier searches. New ones are numbered after them.
    pub earlier_finds: usize,
}

/// A creature that stayed alive and bounded, and is unlike those found before.
#[derive(Clone, Debug)]
pub struct Find {
    /// Its entry in a file also has its `kind` and `speed`.
    pub creature: Creature,
    /// How it moves.
    pub behavior: Behavior,
}

/// A search that is under way. Each batch of worlds starts from soups, or from mutations of the first
/// creature and of the finds so far.
#[derive(Debug)]
pub struct Search {
    arena: Arena,
    dice: Dice,
    channels: usize,
    /// The creature to mutate, if the search has one.
    origin: Option<Creature>,
    earlier_finds: usize,
    finds: Vec<Find>,
    known: HashSet<Class>,
    worlds_tried: u64,
}

impl Search {
    /// The longest side of a world.
    pub const MAX_SIDE: u32 = 512;

    /// Prepares to mutate a creature, or with none to start from soups.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or the worlds would be too small for the creature.
    pub fn new(
        origin: Option<&Creature>,
        options: Options,
        backend: Backend,
    ) -> Result<Self, Error> {
        let channels = options.channels.or(origin.map(|it| it.rule().channels())).unwrap_or(3);
        check_channels(channels)?;
        let origin = origin.map(|it| mutation::with_channels(it, channels)).transpose()?;
        let least = origin.as_ref().map_or(soup::LEAST_SIDE, trial::least_side);
        let side = options.side.unwrap_or(trial::roomy_side(least));
        Ok(Self {
            arena: Arena::new(backend, side, least)?,
            dice: Dice::new(options.seed),
            channels,
            origin,
            earlier_finds: options.earlier_finds,
            finds: Vec::new(),
            known: HashSet::new(),
            worlds_tried: 0,
        })
    }

    /// Returns the side of each world.
    pub fn side(&self) -> u32 {
        self.arena.size.width
    }

    /// Returns how many worlds have been run.
    pub fn worlds_tried(&self) -> u64 {
        self.worlds_tried
    }

    /// Returns all the finds so far.
    pub fn finds(&self) -> &[Find] {
        &self.finds
    }

    /// Runs a batch of worlds to its end, and returns what is new.
    ///
    /// # Errors
    ///
    /// If the GPU fails, or with [`Error::Stopped`] if `proceed` says no. Earlier finds are kept.
    pub fn run_batch(&mut self, proceed: Proceed<'_>) -> Result<&[Find], Error> {
        let kernels =
            self.origin.as_ref().map_or(self.channels.pow(2), |it| it.rule().kernels().len());
        let count = self.arena.batch_len(kernels.max(self.channels));
        let mut trials: Vec<Trial> =
            (0..count).map(|_| self.new_trial()).collect::<Result<_, _>>()?;

        self.arena.grow(&mut trials, proceed)?;
        trials.retain(|trial| trial.fate == Fate::Lives);
        self.arena.watch(&mut trials, proceed)?;
        keep_new(&mut trials, &mut self.known.clone());
        self.arena.wait(&mut trials, PROVING_STEPS, proceed)?;
        trials.retain(|trial| trial.fate == Fate::Lives);
        self.arena.watch(&mut trials, proceed)?;
        trials.retain(Trial::has_kept_its_mass);
        keep_new(&mut trials, &mut self.known);

        self.worlds_tried += count as u64;
        let first_new = self.finds.len();
        trials.iter().for_each(|trial| self.record(trial));
        Ok(&self.finds[first_new..])
    }

    fn new_trial(&mut self) -> Result<Trial, Error> {
        let is_fresh = self.finds.is_empty() || self.dice.chance(0.3);
        let (rule, cells, is_steered) = match &self.origin {
            None if is_fresh => {
                let (rule, cells) = soup::random(self.channels, &mut self.dice)?;
                (rule, cells, true)
            }
            origin => {
                let parent = match origin {
                    Some(origin) if is_fresh => origin,
                    _ => choose_parent(&self.finds, &mut self.dice),
                };
                let (rule, cells) = mutation::of(parent, &mut self.dice)?;
                (rule, cells, self.dice.chance(0.5))
            }
        };
        let mut trial = self.arena.trial(rule, &cells)?;
        trial.is_steered = is_steered;
        Ok(trial)
    }

    fn record(&mut self, trial: &Trial) {
        let behavior = trial.behavior();
        let name = format!(
            "{}-{}",
            behavior.gait,
            self.earlier_finds.saturating_add(self.finds.len() + 1)
        );
        let mut creature = Creature::isolated(name, trial.rule.clone(), &trial.cells);
        creature.note("kind", behavior.gait.to_string());
        creature.note("speed", (f64::from(behavior.speed) * 1e3).round() / 1e3);
        self.finds.push(Find { creature, behavior });
    }
}

/// Keeps one living trial of each class that is not yet known, and adds that class.
fn keep_new(trials: &mut Vec<Trial>, known: &mut HashSet<Class>) {
    trials
        .retain(|it| it.fate == Fate::Lives && it.uses_every_channel() && known.insert(it.class()));
}

/// Chooses the more colourful of two finds, so that channels come to differ.
fn choose_parent<'a>(finds: &'a [Find], dice: &mut Dice) -> &'a Creature {
    let [a, b] = [(); 2].map(|()| &finds[dice.below(finds.len())]);
    if a.behavior.color >= b.behavior.color { &a.creature } else { &b.creature }
}
