//! Small random changes to a creature.

use embedded_graphics::prelude::*;

use super::dice::Dice;
use super::soup::random_shape;
use crate::{Creature, Error, Field, Growth, Kernel, LeniaRule};

/// Returns a creature that has some channels, and lives as it did. Each gets a copy of its cells and
/// kernels, and is joined to the others by weaker copies of the first kernel.
pub(super) fn with_channels(creature: &Creature, channels: usize) -> Result<Creature, Error> {
    let rule = creature.rule();
    if rule.channels() == channels {
        return Ok(creature.clone());
    }
    if rule.channels() > 1 {
        let problem = format!("the creature has {} channels, and keeps them", rule.channels());
        return Err(Error::Syntax(problem));
    }
    let mut kernels = Vec::new();
    for (source, target) in (0..channels.pow(2)).map(|index| (index / channels, index % channels)) {
        if source == target {
            kernels
                .extend(rule.kernels().iter().map(|it| it.clone().with_channels(source, target)));
        } else {
            kernels.push(rule.kernel().clone().with_channels(source, target).with_weight(0.3)?);
        }
    }
    Ok(Creature::new(creature.name(), rule.with_kernels(channels, &kernels)?, creature.cells()))
}

/// Returns a nearby rule, and the parent's cells turned, or joined by a twin.
pub(super) fn of(parent: &Creature, dice: &mut Dice) -> Result<(LeniaRule, Field), Error> {
    let rule = parent.rule();
    let strength = dice.between(0.2, 1.0);
    let mutated = rule.kernels().iter().map(|kernel| mutate(kernel, rule, strength, dice));
    let mut kernels: Vec<Kernel> = mutated.collect::<Result<_, _>>()?;
    if kernels.len() > 2 && dice.chance(0.4) {
        let index = dice.below(kernels.len());
        let center = kernels[index].growth().center();
        kernels[index] = random_shape(kernels[index].clone(), center, dice)?;
    }
    // A change that leaves a kernel with no cells is passed over.
    let rule = rule.with_kernels(rule.channels(), &kernels).unwrap_or_else(|_| rule.clone());

    let cells = parent.cells().rotated(dice.between(0.0, 360.0) as f32)?;
    if !dice.chance(0.2) {
        return Ok((rule, cells));
    }
    let twin = parent.cells().rotated(dice.between(0.0, 360.0) as f32)?;
    let offset = Size::new(dice.below(cells.size().width as usize * 2 / 3) as u32, 0);
    let size = cells.size().component_max(twin.size() + offset);
    let both = |channel, cell| cells.get_in(channel, cell).max(twin.get_in(channel, cell - offset));
    Ok((rule, Field::from_channels_fn(size, cells.channels(), both)?))
}

fn mutate(
    kernel: &Kernel,
    rule: &LeniaRule,
    strength: f64,
    dice: &mut Dice,
) -> Result<Kernel, Error> {
    let mut factor = |most: f64| (strength * dice.between(-most, most)).exp();
    let center = kernel.growth().center() * factor(0.15);
    let width = kernel.growth().width() * center / kernel.growth().center().max(1e-9) * factor(0.2);
    let mut mutated = with_growth(kernel.clone(), center, width)?;
    // Every world of a batch has the same passes, so a kernel that has no weight gains none.
    if rule.kernels().len() > 1 && kernel.weight() > 0.0 {
        let weight = rounded(kernel.weight() * factor(0.5), 2).clamp(0.05, 100.0);
        let share = rounded(kernel.radius_share() * factor(0.12), 2);
        let share = share.min(kernel.radius_share().max(1.0)).max(kernel.radius_share().min(0.5));
        mutated = mutated.with_weight(weight)?.with_radius_share(share)?;
    }
    let mut rings = kernel.rings().to_vec();
    let index = dice.below(rings.len());
    if rings[index] < 1.0 {
        let twelfths = (12.0 * rings[index]).round() + dice.below(3) as f64 - 1.0;
        rings[index] = twelfths.clamp(0.0, 12.0) / 12.0;
    }
    mutated.with_rings(&rings)
}

/// Gives a kernel another growth, with numbers that are in range and short to write.
pub(super) fn with_growth(kernel: Kernel, center: f64, width: f64) -> Result<Kernel, Error> {
    let center = rounded(center, 4).clamp(0.0, 1.0);
    let width = rounded(width, 5).clamp(1e-5, 1.0);
    let growth = Growth::new(kernel.growth().shape(), center, width)?;
    Ok(kernel.with_growth(growth))
}

pub(super) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale
}
