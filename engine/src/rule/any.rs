//! A rule of any family.

use core::fmt;

use super::family::Family;
use super::{GenerationsRule, LineRule, Rule, RuleError, RuleRef, TurmiteRule, names};
use crate::text::attempt;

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
        let mut rule = Self::Life(Rule::LIFE);
        attempt!(rule.parse_in_place(text));
        Ok(rule)
    }

    /// A rule is half a kilobyte, and returning it leaves several copies on a small processor's stack.
    pub(crate) const fn parse_in_place(&mut self, text: &str) -> Result<(), RuleError> {
        match attempt!(Family::of(names::resolve(text))) {
            Family::Neighbourhood => match &GenerationsRule::parse(text) {
                Ok(rule) if rule.states() == 2 => *self = Self::Life(*rule.rule()),
                Ok(rule) => *self = Self::Generations(*rule),
                Err(error) => return Err(*error),
            },
            Family::Line => *self = Self::Line(attempt!(LineRule::parse(text))),
            Family::Turmite => match &TurmiteRule::parse(text) {
                Ok(rule) => *self = Self::Turmite(*rule),
                Err(error) => return Err(*error),
            },
        }
        Ok(())
    }

    /// The same rule, borrowed. That type tells what the family needs and allows.
    pub const fn by_ref(&self) -> RuleRef<'_> {
        match self {
            Self::Life(rule) => RuleRef::Life(rule),
            Self::Generations(rule) => RuleRef::Generations(rule),
            Self::Line(rule) => RuleRef::Line(rule),
            Self::Turmite(rule) => RuleRef::Turmite(rule),
        }
    }

    /// The number of states, or colours, that a cell can have.
    pub const fn states(&self) -> u16 {
        self.by_ref().states()
    }

    /// Whether empty space comes alive, so that the rule only makes sense on a finite board.
    pub const fn lights_empty_space(&self) -> bool {
        self.by_ref().lights_empty_space()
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
        self.by_ref().fmt(f)
    }
}
