//! Random rules, and random cells to try under them.

use std::f64::consts::TAU;

use embedded_graphics::prelude::*;

use super::dice::Dice;
use super::mutation::{rounded, with_growth};
use crate::{Error, Field, Kernel, LeniaRule};

/// The least side of a world that has room for a soup and its kernels.
pub(super) const LEAST_SIDE: u32 = 48;

/// Returns a rule that has a kernel from each channel to each, and cells for it.
pub(super) fn random(channels: usize, dice: &mut Dice) -> Result<(LeniaRule, Field), Error> {
    let typical_center = dice.between(0.12, 0.36);
    let mut kernels = Vec::new();
    for index in 0..channels * channels {
        let (source, target) = (index / channels, index % channels);
        let kernel = Kernel::default().with_channels(source, target);
        let mut kernel = random_shape(kernel, typical_center, dice)?;
        if source != target {
            kernel = kernel.with_weight(rounded(dice.between(0.1, 0.8), 2))?;
        }
        kernels.push(kernel);
    }
    let rule = LeniaRule::default().with_kernels(channels, &kernels)?;
    let cells = blobs(&rule, typical_center, dice)?;
    Ok((rule, cells))
}

/// Gives a kernel random rings, and a random growth whose centre is near a typical one.
pub(super) fn random_shape(
    kernel: Kernel,
    typical_center: f64,
    dice: &mut Dice,
) -> Result<Kernel, Error> {
    let count = [1, 1, 1, 2, 2, 3][dice.below(6)];
    let mut rings = Vec::from_iter((0..count).map(|_| dice.below(13) as f64 / 12.0));
    rings[dice.below(count)] = 1.0;
    let center = typical_center * dice.between(0.75, 1.3);
    with_growth(kernel.with_rings(&rings)?, center, center * dice.between(0.08, 0.22))
}

/// A ring or a blob, in units of the rule's radius.
struct Blob {
    center: [f64; 2],
    radius: f64,
    width: f64,
    /// Its height in each channel.
    heights: Vec<f64>,
}

/// Draws a few rings and blobs, with mirror or turning symmetry.
fn blobs(rule: &LeniaRule, typical_center: f64, dice: &mut Dice) -> Result<Field, Error> {
    let turns = [1, 1, 1, 2, 3, 4][dice.below(6)];
    let is_mirrored = dice.chance(0.5);
    let scale = rule.radius() * dice.between(0.5, 1.0);
    let blob = |dice: &mut Dice| Blob {
        center: [(); 2].map(|()| dice.between(-0.6, 0.6)),
        radius: dice.between(-0.3, 0.7).max(0.0),
        width: dice.between(0.15, 0.45),
        heights: (0..rule.channels()).map(|_| typical_center * dice.between(1.0, 3.5)).collect(),
    };
    let count = 2 + dice.below(3);
    let blobs = Vec::from_iter((0..count).map(|_| blob(dice)));
    let angles =
        Vec::from_iter((0..turns).map(|turn| (TAU * f64::from(turn) / f64::from(turns)).sin_cos()));

    let side = 3 * rule.radius() as u32;
    let mut field = Field::with_channels(Size::new_equal(side), rule.channels())?;
    for cell in field.bounding_box().points() {
        let [x, y] = [cell.x, cell.y].map(|place| f64::from(place - side as i32 / 2) / scale);
        for (sin, cos) in &angles {
            let (x, y) = (x * cos - y * sin, x * sin + y * cos);
            let y = if is_mirrored { y.abs() } else { y };
            for Blob { center, radius, width, heights } in &blobs {
                let distance = ((x - center[0]).powi(2) + (y - center[1]).powi(2)).sqrt() - radius;
                let bump = (1.0 - (distance / width).powi(2) / 3.0).max(0.0).powi(3);
                for (channel, height) in heights.iter().enumerate().filter(|_| bump > 0.0) {
                    let value = field.get_in(channel, cell).max((height * bump) as f32);
                    field.set_in(channel, cell, value);
                }
            }
        }
    }
    Ok(field)
}
