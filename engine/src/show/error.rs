//! Why a show cannot be played.

use core::fmt;

use embedded_graphics::prelude::Size;

use super::quote::Quote;
use crate::pattern::PatternError;
use crate::rule::RuleError;

/// A fault in a show, or a scene that is too much for a player, with its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShowError {
    line: u32,
    cause: Cause,
    quote: Quote,
}

/// What sort of fault a [`ShowError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ShowErrorKind {
    /// A line is misspelt, out of range, or at odds with another.
    Syntax,
    /// The show is of a version that this lifelet does not play.
    UnknownVersion,
    /// A rule cannot be read.
    Rule,
    /// A pattern's RLE cannot be read.
    Pattern,
    /// The font lacks a character of some text.
    MissingCharacter,
    /// A scene is too much for its board, or for the player's limits.
    TooLarge,
    /// A [`DynPlayer`](super::DynPlayer) was lent too little memory.
    OutOfMemory,
    /// The display is not 1 to 4096 pixels a side.
    DisplaySize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// What is wrong with a line as it is written.
    Said(&'static str),
    /// What the number should have been.
    NotANumber(&'static str),
    Version,
    DisplaySize,
    NoShades,
    /// A `Player` has no memory for the setting.
    #[cfg(feature = "effects")]
    NoSpareMemory,
    /// A character that only a font file can bring.
    #[cfg(feature = "effects")]
    NeedsFont(char),
    /// The rows that some text takes at its smallest, and those that it has.
    #[cfg(feature = "effects")]
    TextHeight(u32, u32),
    #[cfg(feature = "lenia")]
    Field(crate::lenia::FieldError),
    Memory {
        needed_words: usize,
        lent_words: usize,
    },
    Rule(RuleError),
    Pattern(PatternError),
    UnfinishedRle,
    Character(char),
    /// A thing, its size, what it must fit in, and that one's size.
    Size(&'static str, Size, &'static str, Size),
    /// Things, how many the scene has, and how many there is room for.
    Count(&'static str, u32, u32),
}

impl Cause {
    pub(super) fn at(self, line: u32) -> ShowError {
        ShowError { line, cause: self, quote: Quote::new("") }
    }
}

impl ShowError {
    pub(super) fn quoting(self, text: &str) -> Self {
        Self { quote: Quote::new(text), ..self }
    }

    /// The line of the show, counting from 1.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// What sort of fault it is, for code to act on.
    pub const fn kind(&self) -> ShowErrorKind {
        match self.cause {
            Cause::Said(_) | Cause::NotANumber(_) => ShowErrorKind::Syntax,
            Cause::Version => ShowErrorKind::UnknownVersion,
            Cause::DisplaySize => ShowErrorKind::DisplaySize,
            Cause::Rule(_) => ShowErrorKind::Rule,
            Cause::Pattern(_) | Cause::UnfinishedRle => ShowErrorKind::Pattern,
            Cause::Character(_) => ShowErrorKind::MissingCharacter,
            #[cfg(feature = "effects")]
            Cause::NeedsFont(_) => ShowErrorKind::MissingCharacter,
            Cause::Memory { .. } => ShowErrorKind::OutOfMemory,
            #[cfg(feature = "effects")]
            Cause::NoSpareMemory | Cause::TextHeight(..) => ShowErrorKind::TooLarge,
            #[cfg(feature = "lenia")]
            Cause::Field(_) => ShowErrorKind::TooLarge,
            Cause::NoShades | Cause::Size(..) | Cause::Count(..) => ShowErrorKind::TooLarge,
        }
    }
}

impl fmt::Display for ShowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)?;
        // The other causes say what they found in their own words.
        let needs_quote = matches!(
            self.cause,
            Cause::Said(_) | Cause::NotANumber(_) | Cause::Rule(_) | Cause::Pattern(_)
        );
        if needs_quote && !self.quote.is_empty() {
            write!(f, " (found: {})", self.quote)?;
        }
        Ok(())
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Cause::Said(reason) => f.write_str(reason),
            Cause::NotANumber(range) => write!(f, "{range}; write only the number"),
            Cause::Version if cfg!(feature = "effects") => {
                f.write_str("this lifelet plays only versions 1 and 2 of shows")
            }
            #[cfg(feature = "effects")]
            Cause::NoSpareMemory => f.write_str(
                "a player with fixed limits has no memory for transitions, blend, dull, Lenia or \
                 the extended rules",
            ),
            #[cfg(feature = "effects")]
            Cause::TextHeight(rows, room) => {
                write!(f, "the text is {rows} cells high at its smallest, but has room for {room}")
            }
            #[cfg(feature = "lenia")]
            Cause::Field(error) => error.fmt(f),
            Cause::Version => f.write_str("this lifelet plays only version 1 of shows"),
            Cause::DisplaySize => f.write_str("a display is 1 to 4096 pixels a side"),
            Cause::NoShades => f.write_str("the device has no memory for trails or colour by age"),
            Cause::Memory { needed_words, lent_words } => write!(
                f,
                "with this scene the show needs {needed_words} words of memory, \
                 but the player has {lent_words}"
            ),
            Cause::Rule(error) => write!(f, "in the rule, {error}"),
            Cause::Pattern(error) => write!(f, "in the RLE, {}", error.reason()),
            Cause::UnfinishedRle => f.write_str("the RLE has no closing !"),
            Cause::Character(found) => write!(f, "the font has no {found:?}"),
            #[cfg(feature = "effects")]
            Cause::NeedsFont(found) => {
                write!(
                    f,
                    "the built-in font has no {found:?}; add a font line with a file that has it"
                )
            }
            Cause::Size(thing, size, holder, room) => {
                write!(
                    f,
                    "the {thing} is {}x{}, but {holder} {}x{}",
                    size.width, size.height, room.width, room.height
                )
            }
            Cause::Count(things, count, room) => {
                write!(f, "the scene has {count} {things}, but the device has room for {room}")
            }
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for ShowError {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{}", defmt::Display2Format(self));
    }
}

impl core::error::Error for ShowError {}
