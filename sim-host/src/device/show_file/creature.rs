//! Making a Lenia creature small enough for a display, if it survives that.

use anyhow::{Context, Result};
use embedded_graphics::prelude::*;
use lifelet::lenia;
use lifelet::pattern::PatternFile;
use lifelet::show::script::Scene;
use lifelet_gpu::{Creature, LeniaRule};

use super::Packer;
use super::cells::{Copied, rle_of};
use crate::formats::{Document, Source};
use crate::world::rescale::scaled;
use crate::world::setup::Setup;

/// No creature lives with a smaller kernel.
const SMALLEST_RADIUS: f64 = 6.0;
/// Each radius that is tried is so much more than the last.
const RADIUS_STEP: f64 = 1.1;
/// A creature that keeps its share of mass for so many steps is taken to survive.
const TRIAL_STEPS: u32 = 1000;
const MASS_TOLERANCE: f64 = 0.2;
const SPREAD: f64 = 2.0;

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
            let trial = self.try_on_boards(scene, &rescaled(&creature, smaller)?);
            if let Some(trial) = trial.ok().filter(Trial::has_survived) {
                return Ok(trial.copied);
            }
        }

        let trial = self.try_on_boards(scene, &creature)?;
        let doubt = if trial.mass_ratio == 0.0 {
            Some(format!("{name} dies within {TRIAL_STEPS} steps"))
        } else if !fits && radius > SMALLEST_RADIUS {
            // The player then shows several cells in each pixel.
            Some(format!("{name} does not survive being made smaller, so it keeps its size"))
        } else {
            None
        };
        self.warn(line, doubt);
        Ok(trial.copied)
    }

    /// One that swells as it moves may need a larger board than the player would give it.
    fn try_on_boards(&self, scene: &Scene<'_>, creature: &Creature) -> Result<Trial> {
        let usual = self.try_out(scene, creature, None)?;
        if usual.has_survived() || scene.size.is_some() {
            return Ok(usual);
        }
        let roomy_side = length_of(creature) + creature.rule().diameter();
        let roomy = usual.board.component_max(Size::new_equal(roomy_side));
        let again = (roomy != usual.board).then(|| self.try_out(scene, creature, Some(roomy)));
        Ok(again.and_then(Result::ok).filter(Trial::has_survived).unwrap_or(usual))
    }

    /// How much of the creature's length there is room for. It may be more than all.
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
        let rule = lenia::LeniaRule::parse(&rule_text);
        let copied = Copied { rle, rule: Some(rule_text), size, at: None };
        let mut scene = scene.clone();
        copied.put_into(&mut scene);
        let board = self.device.room().screen.board_for(&scene)?.size;

        let rule = rule?;
        let mut memory = vec![0; lenia::Field::words(board, &rule)?];
        let mut field = lenia::Field::new(&mut memory, board, &rule)?;
        field.place(PatternFile::parse(copied.rle.as_bytes())?.pattern(), Point::zero());
        let first_mass = f64::from(field.mass().max(1));
        let mut mass_ratio = 1.0;
        for _ in 0..TRIAL_STEPS {
            self.platform.give_way();
            field.step();
            mass_ratio = f64::from(field.mass()) / first_mass;
            // One that has died or spread over the board does not come back.
            if mass_ratio == 0.0 || mass_ratio > SPREAD {
                break;
            }
        }
        Ok(Trial { copied, board, mass_ratio })
    }
}

struct Trial {
    copied: Copied,
    board: Size,
    /// The last mass over the first.
    mass_ratio: f64,
}

impl Trial {
    fn has_survived(&self) -> bool {
        (self.mass_ratio - 1.0).abs() <= MASS_TOLERANCE
    }
}

fn length_of(creature: &Creature) -> u32 {
    let size = creature.cells().size();
    size.width.max(size.height)
}

/// The document's live cells, with any parameters that the scene's rule changes.
fn under_rule(document: &Document<'_>, rule: Option<&str>) -> Result<Creature> {
    let setup = Setup { rule: rule.map(str::to_owned), ..Setup::default() };
    let world = setup.build(Some(document))?.world;
    let rule = world.rule();
    let needs_lenia = || format!("{}: a Lenia creature needs a Lenia rule", document.name);
    let (rule, field) = rule.lenia().zip(world.board().field()).with_context(needs_lenia)?;
    Ok(Creature::new(document.name, rule.clone(), field).without_board())
}

fn rescaled(creature: &Creature, radius: f64) -> Result<Creature> {
    let rule = creature.rule();
    let field = scaled(creature.cells(), radius / rule.radius())?;
    let rule = LeniaRule::new(radius, rule.time_scale(), rule.kernel().clone())?;
    Ok(Creature::new(creature.name(), rule, &field).without_board())
}
