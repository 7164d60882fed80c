//! A rule of any family, and telling the families apart by their spelling.

use core::fmt;

use super::{
    GenerationsRule, LineRule, Rule, RuleError, RuleErrorKind, TurmiteRule, names, unsupported,
};
use crate::text::{Scanner, attempt, find};

/// A rule of whichever family its text names.
///
/// ```
/// use lifelet::AnyRule;
///
/// let rule: AnyRule = "star wars".parse()?;
/// assert_eq!((rule.to_string().as_str(), rule.states()), ("345/2/4", 4));
/// # Ok::<(), lifelet::rule::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box with")]
pub enum AnyRule {
    /// Life or another two-state rule on the 3×3 neighbourhood.
    Life(Rule),
    /// A Generations rule with three states or more.
    Generations(GenerationsRule),
    /// A one-dimensional rule.
    Line(LineRule),
    /// A turmite's table.
    Turmite(TurmiteRule),
}

impl AnyRule {
    /// Reads a rule of any family, or the name of one.
    ///
    /// # Errors
    ///
    /// With the character at fault and what is allowed there.
    pub const fn parse(text: &str) -> Result<Self, RuleError> {
        Ok(match attempt!(Family::of(names::resolve(text))) {
            Family::Neighbourhood => {
                let rule = attempt!(GenerationsRule::parse(text));
                if rule.states() == 2 { Self::Life(*rule.rule()) } else { Self::Generations(rule) }
            }
            Family::Line => Self::Line(attempt!(LineRule::parse(text))),
            Family::Turmite => Self::Turmite(attempt!(TurmiteRule::parse(text))),
        })
    }

    /// The number of states, or colours, that a cell can have.
    pub const fn states(&self) -> u16 {
        match self {
            Self::Life(_) => 2,
            Self::Generations(rule) => rule.states(),
            Self::Line(rule) => rule.colors(),
            Self::Turmite(rule) => rule.colors(),
        }
    }

    /// Whether empty space comes alive, so that the rule only makes sense on a finite board.
    pub const fn lights_empty_space(&self) -> bool {
        match self {
            Self::Life(rule) => rule.lights_empty_space(),
            Self::Generations(rule) => rule.rule().lights_empty_space(),
            Self::Line(rule) => rule.lights_empty_space(),
            Self::Turmite(_) => false,
        }
    }
}

/// Life.
impl Default for AnyRule {
    fn default() -> Self {
        Self::Life(Rule::LIFE)
    }
}

impl fmt::Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Life(rule) => rule.fmt(f),
            Self::Generations(rule) => rule.fmt(f),
            Self::Line(rule) => rule.fmt(f),
            Self::Turmite(rule) => rule.fmt(f),
        }
    }
}

/// The parser that a spelling belongs to.
#[derive(Clone, Copy)]
pub(super) enum Family {
    Neighbourhood,
    Line,
    Turmite,
}

impl Family {
    /// Resolves a name, checks that the notation is of this family, and starts scanning it.
    pub(super) const fn scan(self, text: &str) -> Result<Scanner<'_>, RuleError> {
        let notation = names::resolve(text);
        let found = attempt!(Self::of(notation));
        if found as u8 != self as u8 {
            let reason = match found {
                Self::Neighbourhood => "this is a two-dimensional rule",
                Self::Line => "this is a one-dimensional rule",
                Self::Turmite => "this is a turmite",
            };
            return Err(RuleError::whole(RuleErrorKind::WrongFamily, reason));
        }
        let mut scanner = Scanner::new(notation);
        scanner.skip_whitespace();
        Ok(scanner)
    }

    const fn of(notation: &[u8]) -> Result<Self, RuleError> {
        let mut scanner = Scanner::new(notation);
        scanner.skip_whitespace();
        let text = scanner.rest().trim_ascii();
        if let Some(reason) = unsupported::kind_of(text) {
            return Err(RuleError::whole(RuleErrorKind::Unsupported, reason));
        }
        let has_slash = find(text, b'/').is_some();
        Ok(match text {
            [] => {
                return Err(RuleError::syntax(&scanner, "write a rule such as B3/S23, or a name"));
            }
            [b'W' | b'w' | b'T' | b't', b'0'..=b'9', ..] => Self::Line,
            [b'M', b'A', b'P', ..]
            | [b'B' | b'b' | b'S' | b's' | b'G' | b'g', b'0'..=b'9', ..]
            | [b'B' | b'b' | b'S' | b's']
            | [b'B' | b'b', b'S' | b's', b'0'..=b'9', ..]
            | [b'0'..=b'9']
            | [b'0'..=b'9', b'0'..=b'9' | b'_', ..] => Self::Neighbourhood,
            _ if has_slash => Self::Neighbourhood,
            _ if super::turmite::looks_like(text) => Self::Turmite,
            _ if scanner.eat_word("rule") => Self::Line,
            _ => return Err(RuleError::whole(RuleErrorKind::UnknownName, "no rule has this name")),
        })
    }
}
