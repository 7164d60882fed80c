//! Making a Lenia creature small enough for a display, and refusing one that would not last there.

use anyhow::{Context, Result, bail};
use embedded_graphics::prelude::*;
use lifelet::lenia;
use lifelet::pattern::PatternFile;
use lifelet::show::script::{Scene, Start};
use lifelet_gpu::{Creature, LeniaRule};

use super::Packer;
use super::copied::{Copied, rle_of};
use crate::formats::creatures::check_playable;
use crate::formats::{Document, Source};
use crate::world::rescale;
use crate::world::setup::Setup;

/// No creature lives with a smaller kernel.
const SMALLEST_RADIUS: f64 = 6.0;
/// Each radius that is tried is so much more than the last.
const RADIUS_STEP: f64 = 1.1;
/// A creature that keeps its share of mass for so many steps is taken to survive.
const TRIAL_STEPS: u32 = 1000;
const MASS_TOLERANCE: f64 = 0.2;
/// A creature has spread once it has this many times its mass, and reaches round the board.
const SPREAD: f64 = 2.0;
/// The trial of a long scene ends after so many steps.
const MAX_TRIAL_STEPS: u32 = 10_000;

impl Packer<'_> {
    pub(super) fn copy_creature(
        &mut self,
        scene: &Scene<'_>,
        document: &Document<'_>,
    ) -> Result<Copied> {
        let line = scene.start_line();
        let name = document.name;
        let creature = under_rule(document, scene.rule).with_context(|| format!("line {line}"))?;
        let radius = creature.rule().radius();
        let fitting_radius = (radius * self.share_in_view(scene, &creature)).floor();
        let fits = fitting_radius >= radius.floor();

        let next_radius = |&radius: &f64| Some((radius * RADIUS_STEP).ceil());
        let radii = std::iter::successors(Some(fitting_radius.max(SMALLEST_RADIUS)), next_radius);
        for smaller in radii.take_while(|&smaller| !fits && smaller < radius) {
            let trial = self.try_on_boards(scene, &rescale::creature(&creature, smaller)?);
            if let Some(trial) = trial.ok().filter(|trial| trial.outcome.has_survived()) {
                return Ok(trial.copied);
            }
        }

        let trial = self.try_on_boards(scene, &creature)?;
        trial.outcome.check_lasts(scene, name, trial.board)?;
        if !fits && radius > SMALLEST_RADIUS {
            // The player then shows several cells in each pixel.
            let warning =
                format!("{name} does not survive being made smaller, so it keeps its size");
            self.warn(line, Some(warning));
        }
        Ok(trial.copied)
    }

    /// Refuses a creature that was typed as RLE, if it dies. Such cells may be a drawing that is
    /// meant to grow, so they are allowed to spread.
    pub(super) fn check_typed_creature(&self, scene: &Scene<'_>, board: Size) -> Result<()> {
        let rule = scene.rule.filter(|rule| LeniaRule::recognizes(rule));
        let (Start::Rle(rle), Some(rule)) = (scene.start, rule) else { return Ok(()) };
        let has_levels = PatternFile::parse(rle.as_bytes())?.pattern().states() > 2;
        if !has_levels {
            return Ok(());
        }
        let outcome = self.run_trial(rle, rule, board, steps_of(scene))?;
        if matches!(outcome, TrialOutcome::Dies { .. }) {
            outcome.check_lasts(scene, "the creature", board)?;
        }
        Ok(())
    }

    /// Tries a creature on the scene's board, then on a larger one in case it swells as it moves.
    fn try_on_boards(&self, scene: &Scene<'_>, creature: &Creature) -> Result<Trial> {
        let default = self.try_out(scene, creature, None)?;
        if default.outcome.has_survived() || scene.size.is_some() {
            return Ok(default);
        }
        let roomy_side = length_of(creature) + creature.rule().diameter();
        let roomy = default.board.component_max(Size::new_equal(roomy_side));
        let again = (roomy != default.board).then(|| self.try_out(scene, creature, Some(roomy)));
        let survivor = again.and_then(Result::ok).filter(|trial| trial.outcome.has_survived());
        Ok(survivor.unwrap_or(default))
    }

    /// Returns the share of the creature's length that there is room for, which may be over 1.
    fn share_in_view(&self, scene: &Scene<'_>, creature: &Creature) -> f64 {
        let shorter = |size: Size| f64::from(size.width.min(size.height));
        let length = f64::from(length_of(creature));
        match scene.size {
            // On a board that is any smaller, it would feel itself round the edges.
            Some(board) => shorter(board) / (length + creature.rule().radius()),
            None => shorter(self.device.size() / scene.cell_size.unwrap_or(1)) / length,
        }
    }

    /// Runs the creature as the device will. An error says why it does not fit there.
    fn try_out(&self, scene: &Scene<'_>, creature: &Creature, size: Option<Size>) -> Result<Trial> {
        let rule_text = creature.rule().to_string();
        let rle = rle_of(&Source::creature(creature).parse()?)?;
        let copied = Copied { rle, rule: Some(rule_text.clone()), size, ..Copied::default() };
        let mut scene = scene.clone();
        copied.put_into(&mut scene);
        let board = self.screen.board_for(&scene)?.size;
        let steps = steps_of(&scene).max(TRIAL_STEPS);
        let outcome = self.run_trial(&copied.rle, &rule_text, board, steps)?;
        Ok(Trial { copied, board, outcome })
    }

    /// Runs some cells in the player's own arithmetic, for at most `steps`.
    fn run_trial(&self, rle: &str, rule: &str, board: Size, steps: u32) -> Result<TrialOutcome> {
        let rule = lenia::LeniaRule::parse(rule)?;
        let mut memory = vec![0; lenia::Field::words(board, &rule)?];
        let mut field = lenia::Field::new(&mut memory, board, &rule)?;
        field.place(PatternFile::parse(rle.as_bytes())?.pattern(), Point::zero());
        let first_mass = f64::from(field.mass().max(1));
        let mut keeps_mass = true;
        for step in 1..=steps {
            self.platform.give_way();
            field.step();
            let mass_ratio = f64::from(field.mass()) / first_mass;
            if mass_ratio == 0.0 {
                return Ok(TrialOutcome::Dies { step });
            }
            if mass_ratio > SPREAD && reaches_round(&field, board) {
                return Ok(TrialOutcome::Spreads { step });
            }
            if step == TRIAL_STEPS {
                keeps_mass = (mass_ratio - 1.0).abs() <= MASS_TOLERANCE;
            }
        }
        Ok(TrialOutcome::Lives { keeps_mass })
    }
}

struct Trial {
    copied: Copied,
    board: Size,
    outcome: TrialOutcome,
}

/// What becomes of a creature in a trial.
#[derive(Clone, Copy)]
enum TrialOutcome {
    Lives { keeps_mass: bool },
    Dies { step: u32 },
    Spreads { step: u32 },
}

impl TrialOutcome {
    fn has_survived(self) -> bool {
        matches!(self, Self::Lives { keeps_mass: true })
    }

    /// Fails if the creature dies or spreads before its scene is over.
    fn check_lasts(self, scene: &Scene<'_>, name: &str, board: Size) -> Result<()> {
        let (verb, step) = match self {
            Self::Lives { .. } => return Ok(()),
            Self::Dies { step } => ("dies on", step),
            Self::Spreads { step } => ("spreads over", step),
        };
        if step > steps_of(scene) {
            return Ok(());
        }
        let seconds =
            u64::from((step - 1) / scene.steps_per_frame) * u64::from(scene.frame_ms()) / 1000;
        let or_time = match seconds {
            0 => String::new(),
            _ => format!(", or end the scene first with `time {seconds}s`"),
        };
        bail!(
            "line {}: {name} {verb} its {}x{} board after {step} steps; try a larger `size` or \
             other values in its `rule`{or_time}",
            scene.start_line(),
            board.width,
            board.height
        )
    }
}

/// Returns the steps that a scene takes before its time is up, or [`MAX_TRIAL_STEPS`] if fewer.
fn steps_of(scene: &Scene<'_>) -> u32 {
    let frames = u64::from(scene.time_ms).div_ceil(u64::from(scene.frame_ms()));
    let steps = frames * u64::from(scene.steps_per_frame);
    steps.min(MAX_TRIAL_STEPS.into()) as u32
}

/// Returns whether every row, or every column, has live cells.
fn reaches_round(field: &lenia::Field<'_>, board: Size) -> bool {
    let rows = || (0..board.height as usize).map(|y| field.row(y));
    let fills_rows = rows().all(|row| row.iter().any(|&level| level > 0));
    let fills_columns = (0..board.width as usize).all(|x| rows().any(|row| row[x] > 0));
    fills_rows || fills_columns
}

fn length_of(creature: &Creature) -> u32 {
    let size = creature.cells().size();
    size.width.max(size.height)
}

/// Returns the document's live cells, with any parameters that the scene's rule changes.
fn under_rule(document: &Document<'_>, rule: Option<&str>) -> Result<Creature> {
    let setup = Setup { rule: rule.map(str::to_owned), ..Setup::default() };
    let world = setup.build(Some(document))?.world;
    let name = document.name;
    let creature = world.creature(name);
    let creature =
        creature.with_context(|| format!("{name}: a Lenia creature needs a Lenia rule"))?;
    check_playable(creature.rule()).with_context(|| name.to_owned())?;
    Ok(creature)
}
