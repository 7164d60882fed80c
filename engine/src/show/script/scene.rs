//! One scene's settings.

use embedded_graphics::prelude::Size;

#[cfg(feature = "effects")]
use super::Effects;
use super::key::Key;
use super::lines::Lines;
use super::{Palette, Version};
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::{Density, Edges};

/// What a scene's first frame holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start<'a> {
    /// A soup for a two-dimensional rule, one cell for a line, and an empty board for a turmite.
    Usual,
    /// Random cells.
    Soup(Density),
    /// The name of a pattern in the [`catalog`](crate::pattern::catalog).
    Pattern(&'a str),
    /// RLE, with or without its header.
    Rle(&'a str),
    /// The path of a pattern file. It must be replaced by its RLE before the show can play.
    File(&'a str),
    /// Text that scrolls in, in version 1. Version 2 has its text among its effects.
    Text(&'a str),
    /// A picture to check a display's wiring by.
    TestCard,
}

/// What decides a live cell's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coloring {
    /// Its state.
    State,
    /// How long it has lived.
    Age,
    /// The colour that most of its parents had.
    #[cfg(feature = "effects")]
    Inherit,
}

/// What a scene does once its board repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WhenSettled {
    /// It gives way to the next scene.
    Next,
    /// It starts again, with another seed.
    Reseed,
    /// It stays until its time is up.
    Stay,
}

// What shows call each choice.
pub(super) const EDGES: [(&str, Edges); 2] = [("wrap", Edges::Wrap), ("dead", Edges::Dead)];
pub(super) const COLORINGS: &[(&str, Coloring)] = &[
    ("state", Coloring::State),
    ("age", Coloring::Age),
    #[cfg(feature = "effects")]
    ("inherit", Coloring::Inherit),
];
pub(super) const WHEN_SETTLED: [(&str, WhenSettled); 3] =
    [("next", WhenSettled::Next), ("reseed", WhenSettled::Reseed), ("stay", WhenSettled::Stay)];
pub(super) const FOLLOWS: [(&str, bool); 2] = [("follow", true), ("fixed", false)];

/// One scene of a show. `docs/shows.md` in the repository gives each setting's range and default.
///
/// A scene remembers the text that it was read from, and prints that text with only the lines
/// changed whose settings have been. Two scenes are equal if their settings are.
#[derive(Clone, Debug)]
pub struct Scene<'a> {
    /// It may be empty.
    pub name: &'a str,
    /// A rule or its name, which may end in a board such as `:T32,32`. Otherwise the pattern's.
    pub rule: Option<&'a str>,
    /// What the first frame holds.
    pub start: Start<'a>,
    /// The board, in cells.
    pub size: Option<Size>,
    /// The side of a cell, in pixels.
    pub cell_size: Option<u32>,
    /// What lies beyond the board.
    pub edges: Option<Edges>,
    /// How many ants a turmite has.
    pub ants: Option<u32>,
    /// Frames a second, in thousandths.
    pub fps_thousandths: u32,
    /// Generations, or moves of each ant, from one frame to the next.
    pub steps_per_frame: u32,
    /// The longest that the scene lasts.
    pub time_ms: u32,
    /// What happens once the board repeats.
    pub when_settled: WhenSettled,
    /// The colours.
    pub palette: Option<Palette>,
    /// What decides a live cell's colour.
    pub coloring: Coloring,
    /// The frames that a dead cell takes to fade.
    pub trail: u8,
    /// Whether the view follows the action over a board that is larger than the display.
    pub follows: bool,
    /// What version 2 adds.
    #[cfg(feature = "effects")]
    pub effects: Effects<'a>,
    pub(super) source: Lines<'a>,
}

/// A scene with no name and no settings, which is a soup under Life.
impl Default for Scene<'_> {
    fn default() -> Self {
        Self {
            name: "",
            rule: None,
            start: Start::Usual,
            size: None,
            cell_size: None,
            edges: None,
            ants: None,
            fps_thousandths: 10_000,
            steps_per_frame: 1,
            time_ms: 60_000,
            when_settled: WhenSettled::Next,
            palette: None,
            coloring: Coloring::State,
            trail: 0,
            follows: true,
            #[cfg(feature = "effects")]
            effects: Effects::default(),
            source: Lines::new(""),
        }
    }
}

impl Start<'_> {
    pub(super) fn key(&self) -> Option<Key> {
        match self {
            Self::Usual => None,
            Self::Soup(_) => Some(Key::Soup),
            Self::Pattern(_) => Some(Key::Pattern),
            Self::Rle(_) => Some(Key::Rle),
            Self::File(_) => Some(Key::File),
            Self::Text(_) => Some(Key::Text),
            Self::TestCard => Some(Key::TestCard),
        }
    }
}

impl<'a> Scene<'a> {
    /// The first version of shows that has all its settings.
    pub fn lowest_version(&self) -> Version {
        #[cfg(feature = "effects")]
        if self.effects != Effects::default()
            || self.coloring == Coloring::Inherit
            || self.lenia_rule().is_some()
        {
            return Version::Two;
        }
        #[cfg(feature = "extended")]
        if self.has_extended_rule() {
            return Version::Two;
        }
        Version::One
    }

    /// Its rule, if that is meant as Lenia's.
    pub(super) fn lenia_rule(&self) -> Option<&'a str> {
        #[cfg(feature = "lenia")]
        return self.rule.filter(|rule| crate::lenia::LeniaRule::recognizes(rule));
        #[cfg(not(feature = "lenia"))]
        None
    }

    /// The line of the show that has a setting such as `"font"`, or else the scene's first.
    #[doc(hidden)]
    pub fn line_of(&self, setting: &str) -> u32 {
        let key = self.source.settings().map(|(key, _)| key).find(|key| key.name() == setting);
        self.fault(key.unwrap_or(Key::Scene), Cause::Said("")).line()
    }

    /// The line of the show that gave the scene its start, or else the scene's first setting.
    #[doc(hidden)]
    pub fn start_line(&self) -> u32 {
        self.start_fault(Cause::Said("")).line()
    }

    /// Whether two scenes agree on one setting.
    pub(super) fn agrees(&self, other: &Scene<'_>, key: Key) -> bool {
        match key {
            Key::Scene => self.name == other.name,
            Key::Rule => self.rule == other.rule,
            Key::Soup | Key::Pattern | Key::Rle | Key::File | Key::Text | Key::TestCard => {
                self.start == other.start
            }
            Key::Size => self.size == other.size,
            Key::CellSize => self.cell_size == other.cell_size,
            Key::Edges => self.edges == other.edges,
            Key::Ants => self.ants == other.ants,
            Key::Fps => self.fps_thousandths == other.fps_thousandths,
            Key::StepsPerFrame => self.steps_per_frame == other.steps_per_frame,
            Key::Time => self.time_ms == other.time_ms,
            Key::Settled => self.when_settled == other.when_settled,
            Key::Palette => self.palette == other.palette,
            Key::Color => self.coloring == other.coloring,
            Key::Trail => self.trail == other.trail,
            Key::View => self.follows == other.follows,
            #[cfg(feature = "effects")]
            Key::Effect(key) => self.effects.agrees(&other.effects, key),
            Key::Lifelet | Key::Seed | Key::Unknown => true,
        }
    }

    /// An error at a setting's line, or at the scene's if it has no such line.
    pub(in crate::show) fn fault(&self, key: Key, cause: Cause) -> ShowError {
        let line_of = |key: Key| self.source.settings().find(|(typed, _)| typed.excludes(key));
        match line_of(key).or_else(|| line_of(Key::Scene)) {
            Some((_, line)) => line.fault(cause),
            None => cause.at(self.source.number),
        }
    }

    pub(in crate::show) fn start_fault(&self, cause: Cause) -> ShowError {
        self.fault(self.start.key().unwrap_or(Key::Scene), cause)
    }

    /// An error at the line that gave the scene its rule.
    pub(in crate::show) fn rule_fault(&self, cause: Cause) -> ShowError {
        if self.rule.is_some() { self.fault(Key::Rule, cause) } else { self.start_fault(cause) }
    }
}

impl PartialEq for Scene<'_> {
    fn eq(&self, other: &Self) -> bool {
        Key::of_scenes().all(|key| self.agrees(other, key))
    }
}

impl Eq for Scene<'_> {}
