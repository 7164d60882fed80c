//! What each family of rule needs and allows.

use core::fmt;

#[cfg(feature = "extended")]
use super::ExtendedRule;
use super::{GenerationsRule, LineRule, Rule, TurmiteRule};
use crate::grid::{Density, Edges};

/// A borrowed rule of any family, which knows what its family needs and allows.
///
/// [`AnyRule::by_ref`](super::AnyRule::by_ref) gives one. Asking it, in place of matching on the
/// family, keeps code working when families are added.
///
/// ```
/// use lifelet::prelude::*;
///
/// let rule: AnyRule = "langton".parse()?;
/// assert!(rule.by_ref().has_ants() && !rule.by_ref().allows(Edges::Dead));
/// # Ok::<(), lifelet::rule::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleRef<'a> {
    /// Life or another two-state rule on the 3×3 neighbourhood.
    Life(&'a Rule),
    /// A Generations rule.
    Generations(&'a GenerationsRule),
    /// A one-dimensional rule.
    Line(&'a LineRule),
    /// A turmite's table.
    Turmite(&'a TurmiteRule),
    /// WireWorld, a rule table, Larger than Life or a cyclic rule.
    #[cfg(feature = "extended")]
    Extended(&'a ExtendedRule<'a>),
}

/// What a rule starts from when it is given no cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum UsualStart {
    /// Random cells.
    Soup(Density),
    /// One live cell, in the middle of the top row.
    OneCell,
    /// No cells, and an ant in the middle.
    OneAnt,
}

impl RuleRef<'_> {
    /// The number of states, or colours, that a cell can have.
    pub const fn states(self) -> u16 {
        match self {
            Self::Life(_) => 2,
            Self::Generations(rule) => rule.states(),
            Self::Line(rule) => rule.colors(),
            Self::Turmite(rule) => rule.colors(),
            #[cfg(feature = "extended")]
            Self::Extended(rule) => rule.states(),
        }
    }

    /// How many cells away, along either axis, a cell can have an effect in one step.
    pub const fn reach(self) -> u32 {
        match self {
            Self::Life(_) | Self::Generations(_) | Self::Line(_) | Self::Turmite(_) => 1,
            #[cfg(feature = "extended")]
            Self::Extended(rule) => rule.reach(),
        }
    }

    /// Whether empty space comes alive, so that the rule only makes sense on a finite board.
    pub const fn lights_empty_space(self) -> bool {
        match self {
            Self::Life(rule) => rule.lights_empty_space(),
            Self::Generations(rule) => rule.rule().lights_empty_space(),
            Self::Line(rule) => rule.lights_empty_space(),
            Self::Turmite(_) => false,
            #[cfg(feature = "extended")]
            Self::Extended(rule) => rule.lights_empty_space(),
        }
    }

    /// Whether it runs on a board with these edges. An ant would walk off dead ones.
    pub const fn allows(self, edges: Edges) -> bool {
        match self {
            Self::Life(_) | Self::Generations(_) | Self::Line(_) => true,
            Self::Turmite(_) => matches!(edges, Edges::Wrap),
            #[cfg(feature = "extended")]
            Self::Extended(_) => true,
        }
    }

    /// Whether it is ants that change the cells.
    #[doc(hidden)]
    pub const fn has_ants(self) -> bool {
        match self {
            Self::Life(_) | Self::Generations(_) | Self::Line(_) => false,
            Self::Turmite(_) => true,
            #[cfg(feature = "extended")]
            Self::Extended(_) => false,
        }
    }

    /// Whether a generation is one row, drawn below the last.
    #[doc(hidden)]
    pub const fn is_line(self) -> bool {
        match self {
            Self::Life(_) | Self::Generations(_) | Self::Turmite(_) => false,
            Self::Line(_) => true,
            #[cfg(feature = "extended")]
            Self::Extended(_) => false,
        }
    }

    /// What it starts from when it is given no cells.
    #[doc(hidden)]
    pub const fn usual_start(self) -> UsualStart {
        match self {
            // Near the density at which Life stays lively the longest.
            Self::Life(_) | Self::Generations(_) => UsualStart::Soup(Density::ratio(3, 8)),
            Self::Line(_) => UsualStart::OneCell,
            Self::Turmite(_) => UsualStart::OneAnt,
            #[cfg(feature = "extended")]
            Self::Extended(rule) => UsualStart::Soup(rule.usual_density()),
        }
    }

    /// How many of its states a soup draws from. A dying cell is not a place to start from.
    pub(crate) const fn soup_states(self) -> u16 {
        match self {
            Self::Generations(_) => 2,
            Self::Life(_) | Self::Line(_) | Self::Turmite(_) => self.states(),
            #[cfg(feature = "extended")]
            Self::Extended(_) => {
                if self.has_dying_states() {
                    2
                } else {
                    self.states()
                }
            }
        }
    }

    /// Whether its states above 1 are cells that are dying.
    pub(crate) const fn has_dying_states(self) -> bool {
        match self {
            Self::Generations(_) => true,
            Self::Life(_) | Self::Line(_) | Self::Turmite(_) => false,
            #[cfg(feature = "extended")]
            Self::Extended(rule) => matches!(rule, ExtendedRule::Larger(_)),
        }
    }
}

/// The canonical notation.
impl fmt::Display for RuleRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Life(rule) => rule.fmt(f),
            Self::Generations(rule) => rule.fmt(f),
            Self::Line(rule) => rule.fmt(f),
            Self::Turmite(rule) => rule.fmt(f),
            #[cfg(feature = "extended")]
            Self::Extended(rule) => rule.fmt(f),
        }
    }
}
