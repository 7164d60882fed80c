//! The weight that a cell gives to each of those around it.
//!
//! Mirrors and quarter turns leave the kernel as it is, so its cells come in orbits of eight that
//! have one weight. The weights are then rounded to a few values, so that a step can add up all the
//! cells that share one and multiply once.

use super::LeniaRule;
use super::fixed::{ONE, PLACES, decay, fourth_power, multiply, ratio};
use super::rule::Core;

/// How many different weights there are, at most.
const GRADES: u32 = 9;
/// A cell that weighs less than this share of the heaviest is left out.
const FAINTEST: u32 = 30;
/// Roughly the weighted sum round a cell of a full field.
const FULL_POTENTIAL: u64 = 1 << 28;
const OFFSET_BITS: u32 = 6;
const WEIGHT_BITS: u32 = u32::BITS - 2 * OFFSET_BITS;

pub(super) const CELLS_AN_ORBIT: u32 = 8;
pub(super) const MAX_REACH: u32 = (1 << OFFSET_BITS) - 1;

/// The cells at (±near, ±far) and (±far, ±near), and their weight, in one word.
///
/// On an axis or a diagonal that names each cell twice, and the weight is halved to match.
#[derive(Clone, Copy)]
pub(super) struct Orbit(pub(super) u32);

impl Orbit {
    fn new(near: u32, far: u32, weight: u32) -> Self {
        Self(weight << (2 * OFFSET_BITS) | far << OFFSET_BITS | near)
    }

    #[inline(always)]
    pub(super) fn near(self) -> usize {
        (self.0 & MAX_REACH) as usize
    }

    #[inline(always)]
    pub(super) fn far(self) -> usize {
        (self.0 >> OFFSET_BITS & MAX_REACH) as usize
    }

    #[inline(always)]
    pub(super) fn weight(self) -> u32 {
        self.0 >> (2 * OFFSET_BITS)
    }

    fn with_weight(self, weight: u32) -> Self {
        Self::new(self.near() as u32, self.far() as u32, weight)
    }

    /// How often it names each of its cells.
    fn repeats(self) -> u32 {
        match (self.near(), self.far()) {
            (_, 0) => CELLS_AN_ORBIT,
            (0, _) => 2,
            (near, far) if near == far => 2,
            _ => 1,
        }
    }

    fn cell_weight(self) -> u32 {
        self.weight() * self.repeats()
    }
}

/// What a step needs to know about a list of orbits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kernel {
    pub(super) orbits: usize,
    /// The furthest cell, along an axis, that has any weight.
    pub(super) reach: usize,
    /// The weight of the heaviest cell.
    pub(super) heaviest: u32,
    /// The weighted sum round a cell of a full field.
    pub(super) full_potential: u32,
}

/// The most orbits within some reach.
pub(super) const fn most_orbits(reach: usize) -> usize {
    (reach + 1) * (reach + 2) / 2
}

impl Kernel {
    /// Writes a rule's orbits at the start of `words`, with those of equal weight together.
    pub(super) fn build(rule: &LeniaRule, words: &mut [u32]) -> Self {
        let orbits = write_exact(rule, words);
        round_to_grades(orbits);
        let total: u64 = all(orbits).map(|orbit| u64::from(orbit.weight())).sum();
        let full_potential = (total * u64::from(CELLS_AN_ORBIT * 255)).max(1);
        for word in orbits.iter_mut() {
            let scaled = u64::from(Orbit(*word).weight()) * FULL_POTENTIAL;
            let weight = (scaled + full_potential / 2) / full_potential;
            *word = Orbit(*word).with_weight(weight as u32).0;
        }
        Self {
            orbits: orbits.len(),
            reach: all(orbits).map(Orbit::far).max().unwrap_or(0),
            heaviest: all(orbits).map(Orbit::cell_weight).max().unwrap_or(0),
            full_potential: all(orbits).map(Orbit::weight).sum::<u32>() * CELLS_AN_ORBIT * 255,
        }
    }
}

fn all(words: &[u32]) -> impl Iterator<Item = Orbit> {
    words.iter().copied().map(Orbit)
}

/// Returns the orbits that weigh enough to count, the lightest first.
fn write_exact<'a>(rule: &LeniaRule, words: &'a mut [u32]) -> &'a mut [u32] {
    let offsets = (0..=rule.reach()).flat_map(|far| (0..=far).map(move |near| (near, far)));
    let words = &mut words[..most_orbits(rule.reach() as usize)];
    for (word, (near, far)) in words.iter_mut().zip(offsets) {
        let orbit = Orbit::new(near, far, 0);
        let height = height(rule, near * near + far * far) >> (PLACES + 1 - WEIGHT_BITS);
        *word = orbit.with_weight(height as u32 / orbit.repeats()).0;
    }
    let faintest = all(words).map(Orbit::cell_weight).max().unwrap_or(0) / FAINTEST;
    // An insertion sort, since the library's sort would take several kilobytes of flash.
    let mut len = 0;
    for index in 0..words.len() {
        let word = words[index];
        if Orbit(word).cell_weight() > faintest {
            let place = words[..len].partition_point(|&sorted| sorted < word);
            words.copy_within(place..len, place + 1);
            words[place] = word;
            len += 1;
        }
    }
    &mut words[..len]
}

/// Gives orbits of much the same weight their mean.
fn round_to_grades(orbits: &mut [u32]) {
    let past_heaviest = all(orbits).map(Orbit::weight).max().unwrap_or(0) + 1;
    let grade = |word: u32| Orbit(word).weight() * GRADES / past_heaviest;
    for alike in orbits.chunk_by_mut(|&left, &right| grade(left) == grade(right)) {
        let mean = all(alike).map(Orbit::weight).sum::<u32>() / alike.len() as u32;
        for word in alike {
            *word = Orbit(*word).with_weight(mean).0;
        }
    }
}

/// The kernel's height at some distance from its middle, from 0 to 1.
fn height(rule: &LeniaRule, distance_squared: u32) -> u64 {
    let distance = (u64::from(distance_squared) << (2 * PLACES)).isqrt();
    let place = ratio(distance * rule.rings.len() as u64, rule.radius);
    let Some(&ring) = rule.rings.get((place / ONE) as usize) else { return 0 };
    let across = place % ONE;
    let parabola = multiply(across, ONE - across);
    let core = match rule.core {
        Core::Polynomial => fourth_power(4 * parabola),
        Core::Exponential if parabola == 0 => 0,
        Core::Exponential => decay(ratio(ONE, parabola).saturating_sub(4 * ONE)),
        Core::Staircase if across < ONE / 4 => ONE / 2,
        Core::Step | Core::Staircase if (ONE / 4..=ONE * 3 / 4).contains(&across) => ONE,
        Core::Step | Core::Staircase => 0,
    };
    multiply(ring.into(), core)
}
