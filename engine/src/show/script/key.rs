//! The words that a show's lines start with.

#[cfg(feature = "effects")]
use super::Effect;
use super::spelling::{is_blank, is_joiner, is_separator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::show) enum Key {
    Lifelet,
    Seed,
    Scene,
    Soup,
    Pattern,
    Rle,
    File,
    Text,
    TestCard,
    Rule,
    Size,
    CellSize,
    Edges,
    Ants,
    Fps,
    StepsPerFrame,
    Time,
    Settled,
    Palette,
    Color,
    Trail,
    View,
    #[cfg(feature = "effects")]
    Effect(Effect),
    /// Any other word.
    Unknown,
}

/// Each key's plain spelling, and then other spellings. New settings are printed in this order.
const NAMES: &[(&str, Key)] = &[
    ("lifelet", Key::Lifelet),
    ("seed", Key::Seed),
    ("scene", Key::Scene),
    ("soup", Key::Soup),
    ("pattern", Key::Pattern),
    ("rle", Key::Rle),
    ("file", Key::File),
    ("text", Key::Text),
    ("test-card", Key::TestCard),
    ("rule", Key::Rule),
    ("size", Key::Size),
    ("cell-size", Key::CellSize),
    ("edges", Key::Edges),
    ("ants", Key::Ants),
    ("fps", Key::Fps),
    ("steps-per-frame", Key::StepsPerFrame),
    ("time", Key::Time),
    ("settled", Key::Settled),
    ("palette", Key::Palette),
    ("color", Key::Color),
    ("trail", Key::Trail),
    ("view", Key::View),
    ("colour", Key::Color),
];

/// Version 1 has `text` too, as a start. It is told apart once its line has been split.
#[cfg(feature = "effects")]
const EFFECT_NAMES: &[(&str, Key)] = &[
    ("text", Key::Effect(Effect::Text)),
    ("font", Key::Effect(Effect::Font)),
    ("lettering", Key::Effect(Effect::Lettering)),
    ("at", Key::Effect(Effect::At)),
    ("hold", Key::Effect(Effect::Hold)),
    ("symmetry", Key::Effect(Effect::Symmetry)),
    ("transition", Key::Effect(Effect::Transition)),
    ("blend", Key::Effect(Effect::Blend)),
    ("dull", Key::Effect(Effect::Dull)),
];
#[cfg(not(feature = "effects"))]
const EFFECT_NAMES: &[(&str, Key)] = &[];

/// No scene has more settings than this.
pub(super) const MOST_KEYS: usize = NAMES.len() + EFFECT_NAMES.len();

fn names() -> impl Iterator<Item = &'static (&'static str, Key)> {
    NAMES.iter().chain(EFFECT_NAMES)
}

impl Key {
    /// The key that `text` starts with, and what follows it.
    pub(super) fn split_off(text: &str) -> (Self, &str) {
        let known = names().find_map(|&(name, key)| Some((key, after_name(text, name)?)));
        known.unwrap_or((Self::Unknown, text))
    }

    /// Each key that a scene can have, once.
    pub(super) fn of_scenes() -> impl Iterator<Item = Self> {
        let plain_names = names().filter(|&&(name, key)| key.name() == name);
        plain_names.map(|&(_, key)| key).filter(|key| !matches!(key, Self::Lifelet | Self::Seed))
    }

    pub(super) fn name(self) -> &'static str {
        names().find(|&&(_, key)| key == self).map_or("", |&(name, _)| name)
    }

    pub(super) fn is_start(self) -> bool {
        matches!(
            self,
            Self::Soup | Self::Pattern | Self::Rle | Self::File | Self::Text | Self::TestCard
        )
    }

    pub(super) fn is_text(self) -> bool {
        self.name() == Self::Text.name()
    }

    pub(super) fn is_path(self) -> bool {
        match self {
            Self::File => true,
            #[cfg(feature = "effects")]
            Self::Effect(Effect::Font) => true,
            _ => false,
        }
    }

    /// Whether a scene can have only one of the two.
    pub(super) fn excludes(self, other: Self) -> bool {
        self == other || self.is_start() && other.is_start()
    }

    /// What to say of a line in a scene that has this key and a bad value.
    pub(super) fn expected(self) -> &'static str {
        match self {
            Self::Scene => "a scene starts with: scene",
            Self::Rule => "write a rule such as B3/S23, or a name",
            Self::Soup => "write a soup's density as 35% or 0.35",
            Self::Pattern => {
                "no built-in pattern has this name; see `lifelet list patterns`, or use file or rle"
            }
            Self::Rle => "write RLE such as bo$2bo$3o!",
            Self::File => "name a pattern file",
            Self::Text => "text is 1 to 200 bytes",
            Self::TestCard => "test-card takes no value",
            Self::Size => "write the board's size as 32x32",
            Self::CellSize => "a cell is 1 to 64 pixels",
            Self::Edges => "edges are wrap or dead",
            Self::Ants => "there are 1 to 255 ants",
            Self::Fps => "there are 0.1 to 50 frames a second",
            Self::StepsPerFrame => "there are 1 to 10000 steps a frame",
            Self::Time => "time is 1s to 60m, such as 20s or 1m30s",
            Self::Settled => "settled is next, reseed or stay",
            Self::Palette if cfg!(feature = "effects") => {
                "a palette is 2 to 8 colours such as #000 #20c0ff, background first, or one of mint, \
                 ocean, ember, forest, candy, rainbow, white, magma, inferno, plasma, viridis, turbo"
            }
            Self::Palette => {
                "a palette is 2 to 8 colours such as #000 #20c0ff, background first, \
                 or one of mint, ocean, ember, forest, candy, rainbow, white"
            }
            Self::Color if cfg!(feature = "effects") => {
                "color is state, age or inherit; palette chooses the colours"
            }
            Self::Color => "color is state or age; palette chooses the colours",
            Self::Trail => "a trail lasts 0 to 100 frames",
            Self::View => "view is follow or fixed",
            Self::Lifelet | Self::Seed => "this line goes once, before the first scene",
            #[cfg(feature = "effects")]
            Self::Effect(effect) => effect.expected(),
            Self::Unknown if cfg!(feature = "effects") => {
                "unknown setting; there are rule, soup, pattern, rle, file, text, test-card, size, \
                 cell-size, edges, ants, fps, steps-per-frame, time, settled, palette, color, trail, \
                 view, font, at, hold, symmetry, transition, blend and dull"
            }
            Self::Unknown => {
                "unknown setting; there are rule, soup, pattern, rle, file, text, test-card, size, \
                 cell-size, edges, ants, fps, steps-per-frame, time, settled, palette, color, trail \
                 and view"
            }
        }
    }
}

/// What follows `name`, which may be in any case and have its words joined in any way.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut rest = text;
    for letter in name.chars() {
        rest = match letter {
            '-' => rest.strip_prefix(is_joiner).unwrap_or(rest),
            _ => rest.strip_prefix(|typed: char| typed.eq_ignore_ascii_case(&letter))?,
        };
    }
    let has_ended = rest.chars().next().is_none_or(|next| is_blank(next) || is_separator(next));
    has_ended.then_some(rest)
}
