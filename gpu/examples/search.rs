//! Searches for creatures, and prints each new kind as a line of JSON:
//! `cargo run --release -p lifelet-gpu --example search -- MINUTES SEED`
//!
//! The first is Orbium, grown from a formula. Each trial after it starts from random blobs, or from a
//! creature found earlier under a nearby rule. The growth width is steered for a while to keep the
//! cells from dying or spreading, and then left alone.

use std::collections::BTreeSet;
use std::error::Error;
use std::f32::consts::TAU;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use embedded_graphics::prelude::*;
use lifelet_gpu::{Backend, Core, Creature, Field, Growth, GrowthShape, Kernel, Lenia, LeniaRule};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Dice(Xoshiro128PlusPlus);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }
}

/// More rings need more cells to be drawn on.
fn rule(rings: &[f64], center: f64, width: f64) -> Result<LeniaRule> {
    let rounded = |value: f64, places: f64| (value * places).round() / places;
    let growth = Growth::new(GrowthShape::Gaussian, rounded(center, 1e3), rounded(width, 1e4))?;
    let radius = [13.0, 18.0, 21.0][rings.len() - 1];
    Ok(LeniaRule::new(radius, 10.0, Kernel::new(rings, Core::Exponential, growth)?)?)
}

fn with_growth(old: &LeniaRule, center_factor: f32, width_factor: f32) -> Result<LeniaRule> {
    let growth = old.kernel().growth();
    let [center, width] = [(growth.center(), center_factor), (growth.width(), width_factor)]
        .map(|(value, factor)| value * f64::from(factor));
    rule(old.kernel().rings(), center.clamp(0.05, 0.6), width.clamp(0.002, 0.2))
}

/// A field round the origin, in units of the rule's radius.
fn drawn(rule: &LeniaRule, mut value: impl FnMut(f32, f32) -> f32) -> Result<Field> {
    let radius = rule.radius() as f32;
    let place = |index: i32| index as f32 / radius - 2.0;
    Ok(Field::from_fn(Size::new_equal(4 * radius as u32), |cell| {
        value(place(cell.x), place(cell.y))
    })?)
}

fn bump(distance: f32, width: f32) -> f32 {
    (-(distance / width).powi(2)).exp()
}

fn orbium() -> Result<(LeniaRule, Field)> {
    let rule = LeniaRule::default();
    let field = drawn(&rule, |x, y| {
        1.25 * bump((x - 0.18).hypot(y), 0.28) + 0.22 * bump(x.hypot(y) - 0.73, 0.145)
    })?;
    Ok((rule, field))
}

/// A few rings and blobs, with mirror or turning symmetry.
fn random_start(dice: &mut Dice) -> Result<(LeniaRule, Field)> {
    let mut rings: Vec<f64> = (0..=dice.below(3)).map(|_| dice.below(13) as f64 / 12.0).collect();
    let highest = dice.below(rings.len());
    rings[highest] = 1.0;
    let center = dice.between(0.1, 0.42);
    let rule = rule(&rings, center.into(), (center * dice.between(0.07, 0.19)).into())?;
    let turns = [1, 1, 1, 2, 3, 4, 5][dice.below(7)];
    let mirrored = dice.below(2) == 0;
    let size = dice.between(0.5, 1.2);
    let parts: Vec<[f32; 5]> = (0..2 + dice.below(3))
        .map(|_| {
            [(-0.7, 0.7), (-0.7, 0.7), (-0.3, 0.8), (0.12, 0.4), (center, 3.5 * center)]
                .map(|(low, high)| dice.between(low, high))
        })
        .collect();
    let field = drawn(&rule, |x, y| {
        let copies = (0..turns).map(|turn| {
            let (sin, cos) = (TAU * turn as f32 / turns as f32).sin_cos();
            let (x, y) = ((x * cos - y * sin) / size, (x * sin + y * cos) / size);
            let y = if mirrored { y.abs() } else { y };
            let part = |&[at_x, at_y, ring, width, height]: &[f32; 5]| {
                height * bump((x - at_x).hypot(y - at_y) - ring.max(0.0), width)
            };
            parts.iter().map(part).fold(0.0, f32::max)
        });
        copies.fold(0.0, f32::max)
    })?;
    Ok((rule, field))
}

fn mutation(parent: &Creature, dice: &mut Dice) -> Result<(LeniaRule, Field)> {
    let growth = parent.rule().kernel().growth();
    let mut rings = parent.rule().kernel().rings().to_vec();
    let ring = dice.below(rings.len());
    if rings[ring] < 1.0 {
        rings[ring] =
            ((12.0 * rings[ring]).round() + dice.below(3) as f64 - 1.0).clamp(0.0, 12.0) / 12.0;
    }
    let shift = dice.between(0.9, 1.1);
    let rule = with_growth(
        &rule(&rings, growth.center(), growth.width())?,
        shift,
        shift * dice.between(0.9, 1.12),
    )?;
    // A turned twin, close by, can fuse with it.
    let cells = parent.cells().rotated(dice.between(0.0, 360.0))?;
    let twin = if dice.below(2) == 0 {
        parent.cells().rotated(dice.between(0.0, 360.0))?
    } else {
        Field::default()
    };
    let offset = Point::new(dice.below(cells.size().width as usize * 2 / 3) as i32, 0);
    let size = cells.size().component_max(twin.size() + Size::new(offset.x as u32, 0));
    Ok((rule, Field::from_fn(size, |cell| cells.get(cell).max(twin.get(cell - offset)))?))
}

/// The centre of mass on the torus, in cells.
fn center_of(field: &Field) -> [f32; 2] {
    [0, 1].map(|axis| {
        let side = field.size()[axis] as usize;
        let mut masses = vec![0.0; side];
        field
            .bounding_box()
            .points()
            .for_each(|cell| masses[cell[axis] as usize] += field.get(cell));
        let angle = |index: usize| TAU * index as f32 / side as f32;
        let part = |wave: fn(f32) -> f32| {
            (0..side).map(|index| masses[index] * wave(angle(index))).sum::<f32>()
        };
        part(f32::sin).atan2(part(f32::cos)) / TAU * side as f32
    })
}

/// The cells, if they leave room round them on the torus.
fn isolate(lenia: &mut Lenia) -> Result<Option<Creature>> {
    let field = lenia.read()?;
    let side = lenia.size().width as i32;
    let corner = Point::from(center_of(&field).map(|middle| middle as i32 - side / 2));
    let centered = Field::from_fn(field.size(), |cell| {
        field.get([0, 1].map(|axis| (cell + corner)[axis].rem_euclid(side)).into())
    })?;
    let creature = Creature::new("", lenia.rule().clone(), &centered).without_board();
    let Size { width, height } = creature.cells().size();
    Ok((width > 0 && width.max(height) + lenia.rule().radius() as u32 <= side as u32)
        .then_some(creature))
}

fn start(rule: LeniaRule, cells: &Field, side: u32) -> Result<Lenia> {
    let mut lenia =
        Lenia::new(rule, Size::new_equal(side), &Backend::cpu_with_threads(NonZeroUsize::MIN))?;
    lenia.write(cells, Point::zero())?;
    Ok(lenia)
}

fn grow((rule, cells): (LeniaRule, Field), steering: u32) -> Result<Option<Creature>> {
    let side = if rule.radius() < 15.0 { 64 } else { 96 };
    let mut lenia = start(rule, &cells, side)?;
    let mut mass = cells.mass();
    let crowded = 0.4 * lenia.rule().kernel().growth().center() * f64::from(side * side);
    for round in 0..steering + 40 {
        lenia.step(5)?;
        let before = std::mem::replace(&mut mass, lenia.read()?.mass());
        if mass < 1.0 || mass > crowded {
            return Ok(None);
        }
        if (1..steering).contains(&round) {
            lenia.set_rule(with_growth(
                lenia.rule(),
                1.0,
                (before / mass).powf(0.7).clamp(0.9, 1.1) as f32,
            )?)?;
        }
    }
    isolate(&mut lenia)
}

/// Rings, and classes of mass, extent, speed, turning and pulsing. Creatures that share them look alike.
type Kind = [i32; 6];

/// Watches it for 1,500 steps, unless it soon proves to be of a known kind.
fn examine(creature: &Creature, known: &BTreeSet<Kind>) -> Result<Option<(Kind, Creature)>> {
    const SIDE: u32 = 128;
    let mut lenia = start(creature.rule().clone(), creature.cells(), SIDE)?;
    let mut kind = None;
    for rest in [0, 1300] {
        lenia.step(rest)?;
        let mut masses = Vec::new();
        let mut places = Vec::new();
        for _ in 0..14 {
            lenia.step(7)?;
            let field = lenia.read()?;
            masses.push(field.mass() as f32);
            places.push(center_of(&field));
        }
        let Some(now) = isolate(&mut lenia)? else { return Ok(None) };
        let side = SIDE as f32;
        let moves: Vec<[f32; 2]> = places
            .windows(2)
            .map(|pair| {
                [0, 1].map(|axis| {
                    (pair[1][axis] - pair[0][axis] + side / 2.0).rem_euclid(side) - side / 2.0
                })
            })
            .collect();
        let path: f32 = moves.iter().map(|[x, y]| x.hypot(*y)).sum();
        let [x, y] = [0, 1].map(|axis| moves.iter().map(|step| step[axis]).sum::<f32>());
        let [low, high] =
            [f32::min, f32::max].map(|pick| masses.iter().copied().fold(masses[0], pick));
        let radius = now.rule().radius() as f32;
        let size = now.cells().size();
        let classes = [
            now.rule().kernel().rings().len() as f32,
            3.0 * high.ln(),
            2.0 * size.width.max(size.height) as f32 / radius,
            (2.0 * (path / radius).sqrt()).round(),
            f32::from(path > radius / 4.0 && x.hypot(y) < 0.8 * path),
            f32::from(high > 1.04 * low),
        ]
        .map(|class| class as i32);
        if known.contains(&classes) || (f64::from(high) / creature.cells().mass()).ln().abs() > 0.4
        {
            return Ok(None);
        }
        kind = Some((classes, now));
    }
    Ok(kind)
}

fn main() -> Result<()> {
    let number = |index: usize| std::env::args().nth(index).ok_or("give minutes and a seed");
    let end = Instant::now() + Duration::from_secs(60 * number(1)?.parse::<u64>()?);
    let mut dice = Dice(Xoshiro128PlusPlus::seed_from_u64(number(2)?.parse()?));
    let mut known = BTreeSet::new();
    let mut found = Vec::new();
    let mut trials = 0_u64;
    while Instant::now() < end {
        let grown = match dice.below(4) {
            _ if found.is_empty() => grow(orbium()?, 0)?,
            0 => grow(
                mutation(&found[dice.below(found.len())], &mut dice)?,
                10 * dice.below(2) as u32,
            )?,
            _ => grow(random_start(&mut dice)?, 20)?,
        };
        trials += 1;
        if let Some((kind, creature)) =
            grown.map(|grown| examine(&grown, &known)).transpose()?.flatten()
        {
            eprintln!("trial {trials}: {kind:?} under {}", creature.rule());
            println!("{}", creature.to_json());
            known.insert(kind);
            found.push(creature);
        }
    }
    Ok(())
}
