//! The settings that version 2 adds to a scene, and their text.

use core::fmt;

use embedded_graphics::prelude::Point;

use super::spelling::{is_blank, trim, trim_start};
use super::value::{Decimal, milliseconds, name_of, one_of, split_word, whole};
use crate::{Density, Symmetry};

const USUAL_TRANSITION_MS: u32 = 1000;
const USUAL_DULL: Density = Density::percent(5);

/// What version 2 adds to a [`Scene`](super::Scene). By default it adds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects<'a> {
    /// Text, as large as fits, by itself or next to the scene's pattern.
    pub text: Option<&'a str>,
    /// `capitals`, or the path of a font file. A file must be replaced by `lettering` before the show
    /// can play.
    pub font: Option<&'a str>,
    /// RLE that is laid out and scrolled as text is. After `rtl ` it scrolls from its right end.
    pub lettering: Option<&'a str>,
    /// Where the pattern's top left goes on the board, if it is not to be in the middle.
    pub at: Option<Point>,
    /// How long the start stays still.
    pub hold_ms: Option<u32>,
    /// The soup's symmetry.
    pub symmetry: Symmetry,
    /// How the scene comes in, each time that it starts.
    pub transition: Option<Transition>,
    /// Whether each frame fades into the next.
    pub blends: bool,
    /// The scene counts as settled once a smaller share of its cells than this is changing.
    pub dull: Option<Density>,
}

/// How a scene takes the place of the picture before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    /// What it looks like.
    pub kind: TransitionKind,
    /// How long it takes.
    pub time_ms: u32,
}

/// What a [`Transition`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TransitionKind {
    /// The colours of one picture turn into those of the other. On a one-colour display it dissolves.
    Fade,
    /// The cells change over one by one, in no order.
    Dissolve,
    /// The scene's rule takes over the cells that are on show, and their colours fade.
    Evolve,
}

const TRANSITIONS: [(&str, Option<TransitionKind>); 5] = [
    ("fade", Some(TransitionKind::Fade)),
    ("dissolve", Some(TransitionKind::Dissolve)),
    ("evolve", Some(TransitionKind::Evolve)),
    ("cut", None),
    ("none", None),
];
const SWITCH: [(&str, bool); 7] = [
    ("on", true),
    ("off", false),
    ("", true),
    ("yes", true),
    ("no", false),
    ("true", true),
    ("false", false),
];

/// The key of one of the settings in [`Effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::show) enum Effect {
    Text,
    Font,
    Lettering,
    At,
    Hold,
    Symmetry,
    Transition,
    Blend,
    Dull,
}

impl Effect {
    /// What to say of a line that has this key and a bad value.
    pub(super) fn expected(self) -> &'static str {
        match self {
            Self::Text => "text is 1 to 200 bytes",
            Self::Font => "name a TrueType or OpenType file, or write: font capitals",
            Self::Lettering => "write RLE such as bo$2bo$3o!, on one line",
            Self::At => "write the column and the row of the pattern's top left, such as 5,3",
            Self::Hold => "a hold is 0s to 60m, such as 5s",
            Self::Symmetry => "symmetry is none, mirror, quad, pinwheel or kaleidoscope",
            Self::Transition => {
                "write fade, dissolve or evolve and a time of 0.1s to 10s, such as: transition fade 1s"
            }
            Self::Blend => "blend is on or off",
            Self::Dull => "write the share of the cells that must be changing, such as 5%",
        }
    }
}

impl<'a> Effects<'a> {
    /// `None` if the value cannot be read.
    pub(super) fn set(&mut self, key: Effect, value: &'a str) -> Option<()> {
        match key {
            Effect::Text => self.text = Some(value),
            Effect::Font => self.font = Some(value),
            Effect::Lettering => self.lettering = Some(value),
            Effect::At => self.at = Some(point(value)?),
            Effect::Hold => self.hold_ms = Some(milliseconds(value).filter(|_| !value.is_empty())?),
            Effect::Symmetry => self.symmetry = one_of(value, Symmetry::NAMED)?,
            Effect::Transition => self.transition = transition(value)?,
            Effect::Blend => self.blends = one_of(value, &SWITCH)?,
            Effect::Dull if value.is_empty() => self.dull = Some(USUAL_DULL),
            Effect::Dull => self.dull = Some(Density::parse(value).ok()?),
        }
        Some(())
    }

    /// The first setting whose value is out of its range.
    pub(super) fn out_of_range(&self) -> Option<Effect> {
        let checks = [
            (Effect::Font, self.font != Some("")),
            (Effect::Hold, self.hold_ms.is_none_or(|ms| ms <= 3_600_000)),
            (
                Effect::Transition,
                self.transition.is_none_or(|it| (100..=10_000).contains(&it.time_ms)),
            ),
        ];
        checks.into_iter().find(|(_, is_in_range)| !is_in_range).map(|(key, _)| key)
    }

    pub(super) fn agrees(&self, other: &Effects<'_>, key: Effect) -> bool {
        match key {
            Effect::Text => self.text == other.text,
            Effect::Font => self.font == other.font,
            Effect::Lettering => self.lettering == other.lettering,
            Effect::At => self.at == other.at,
            Effect::Hold => self.hold_ms == other.hold_ms,
            Effect::Symmetry => self.symmetry == other.symmetry,
            Effect::Transition => self.transition == other.transition,
            Effect::Blend => self.blends == other.blends,
            Effect::Dull => self.dull == other.dull,
        }
    }

    /// Writes what follows a key. The words of the user's own are left to the caller.
    pub(super) fn write_value(&self, f: &mut fmt::Formatter<'_>, key: Effect) -> fmt::Result {
        let seconds = |ms: u32| Decimal { digits: ms, places: 3 };
        match key {
            Effect::Text | Effect::Font | Effect::Lettering => Ok(()),
            Effect::At => self.at.iter().try_for_each(|at| write!(f, " {},{}", at.x, at.y)),
            Effect::Hold => write!(f, " {}s", seconds(self.hold_ms.unwrap_or_default())),
            Effect::Symmetry => write!(f, " {}", name_of(self.symmetry, Symmetry::NAMED)),
            Effect::Transition => self.transition.iter().try_for_each(|transition| {
                let name = name_of(Some(transition.kind), &TRANSITIONS);
                write!(f, " {name} {}s", seconds(transition.time_ms))
            }),
            Effect::Blend => write!(f, " {}", name_of(self.blends, &SWITCH)),
            Effect::Dull => {
                self.dull.iter().try_for_each(|&dull| write!(f, " {}%", Decimal::percentage(dull)))
            }
        }
    }

    /// Whether the text keeps to the five-row capitals of version 1.
    pub(in crate::show) fn wants_capitals(&self) -> bool {
        self.font.is_some_and(|font| font.eq_ignore_ascii_case("capitals"))
    }

    /// The path of the font file, if there is one.
    #[doc(hidden)]
    pub fn font_file(&self) -> Option<&'a str> {
        self.font.filter(|_| !self.wants_capitals())
    }

    pub(in crate::show) fn has_words(&self) -> bool {
        self.text.is_some() || self.lettering.is_some()
    }
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',').or_else(|| text.split_once(is_blank))?;
    let coordinate = |text: &str| whole(trim(text))?.try_into().ok();
    Some(Point::new(coordinate(x)?, coordinate(y)?))
}

/// The inner `None` is a cut.
fn transition(text: &str) -> Option<Option<Transition>> {
    let (name, time) = split_word(text);
    let kind = one_of(name.trim_end_matches(','), &TRANSITIONS)?;
    let time = trim_start(time);
    let time_ms = if time.is_empty() { USUAL_TRANSITION_MS } else { milliseconds(time)? };
    Some(kind.map(|kind| Transition { kind, time_ms }))
}
