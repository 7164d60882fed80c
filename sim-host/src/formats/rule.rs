//! A rule of any family that the simulator runs, parsed with messages for people.

use std::fmt;

use anyhow::{Context, Error, Result, anyhow, bail};
use lifelet::pattern::{Board, RuleLine};
use lifelet::rule::{NAMED_RULES, NamedRule, RuleError, RuleErrorKind, RuleRef, UsualStart};
use lifelet::{AnyRule, Density, Edges, GenerationsRule, LineRule, Rule, TurmiteRule};
use lifelet_gpu::LeniaRule;

use super::text::{excerpt, nearest};

/// The density of a soup when none is given: that of Life's usual start.
pub const LIVELY: Density = match RuleRef::Life(&Rule::LIFE).usual_start() {
    UsualStart::Soup(density) => density,
    _ => panic!("Life starts from a soup"),
};

/// The engine's families, and Lenia. Unlike the engine's own enums, it can be matched in full.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there are few at a time, and patterns stay plain")]
pub enum WorldRule {
    Life(Rule),
    Generations(GenerationsRule),
    Line(LineRule),
    Turmite(TurmiteRule),
    Lenia(LeniaRule),
}

impl WorldRule {
    /// The engine's rule, which knows what its family needs and allows. Lenia has none.
    pub fn discrete(&self) -> Option<RuleRef<'_>> {
        match self {
            Self::Life(rule) => Some(RuleRef::Life(rule)),
            Self::Generations(rule) => Some(RuleRef::Generations(rule)),
            Self::Line(rule) => Some(RuleRef::Line(rule)),
            Self::Turmite(rule) => Some(RuleRef::Turmite(rule)),
            Self::Lenia(_) => None,
        }
    }

    pub fn lenia(&self) -> Option<&LeniaRule> {
        if let Self::Lenia(rule) = self { Some(rule) } else { None }
    }

    /// To follow "it is".
    pub fn family_name(&self) -> &'static str {
        match self {
            Self::Life(_) => "a two-state rule",
            Self::Generations(_) => "a Generations rule",
            Self::Line(_) => "a one-dimensional rule",
            Self::Turmite(_) => "a turmite",
            Self::Lenia(_) => "a Lenia rule",
        }
    }

    /// Lenia's are the levels that its files and pictures hold.
    pub fn states(&self) -> u16 {
        self.discrete().map_or(256, RuleRef::states)
    }

    pub fn lights_empty_space(&self) -> bool {
        match self.lenia() {
            Some(rule) => rule.kernel().growth().at(0.0) > 0.0,
            None => self.discrete().is_some_and(RuleRef::lights_empty_space),
        }
    }

    pub fn needs_edges(&self) -> bool {
        self.discrete().is_none_or(RuleRef::lights_empty_space)
    }

    pub fn allows(&self, edges: Edges) -> bool {
        self.discrete().map_or(edges == Edges::Wrap, |rule| rule.allows(edges))
    }

    pub fn has_ants(&self) -> bool {
        self.discrete().is_some_and(RuleRef::has_ants)
    }

    pub fn is_line(&self) -> bool {
        self.discrete().is_some_and(RuleRef::is_line)
    }

    /// Whether it has whole-number states, and decides every cell of a board in each step.
    pub fn is_two_dimensional(&self) -> bool {
        self.discrete().is_some_and(|rule| !rule.is_line() && !rule.has_ants())
    }

    pub fn usual_start(&self) -> UsualStart {
        self.discrete().map_or(UsualStart::Soup(LIVELY), RuleRef::usual_start)
    }

    /// The rule that text names. Lenia's text changes only the parameters that it gives.
    pub fn overridden_by(&self, text: &str) -> Result<Self> {
        match self {
            Self::Lenia(rule) if LeniaRule::recognizes(text) => parse_lenia(rule, text),
            _ => parse_rule(text),
        }
    }
}

impl Default for WorldRule {
    fn default() -> Self {
        Self::Life(Rule::LIFE)
    }
}

impl fmt::Display for WorldRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Life(rule) => rule.fmt(f),
            Self::Generations(rule) => rule.fmt(f),
            Self::Line(rule) => rule.fmt(f),
            Self::Turmite(rule) => rule.fmt(f),
            Self::Lenia(rule) => rule.fmt(f),
        }
    }
}

/// The rule in text such as `B3/S23:T64,32`.
pub fn parse_rule(text: &str) -> Result<WorldRule> {
    if LeniaRule::recognizes(text) {
        return parse_lenia(&LeniaRule::default(), text);
    }
    let rule = RuleLine::new(text).rule();
    let rule = AnyRule::parse(rule).map_err(|error| match error.kind() {
        RuleErrorKind::UnknownName => unknown_name(&excerpt(rule)),
        _ => explain(text, error),
    })?;
    Ok(match rule {
        AnyRule::Life(rule) => WorldRule::Life(rule),
        AnyRule::Generations(rule) => WorldRule::Generations(rule),
        AnyRule::Line(rule) => WorldRule::Line(rule),
        AnyRule::Turmite(rule) => WorldRule::Turmite(rule),
        _ => bail!("{rule} is of a family that this simulator cannot run"),
    })
}

fn parse_lenia(base: &LeniaRule, text: &str) -> Result<WorldRule> {
    let rule = base.with_overrides(text).with_context(|| format!("rule \"{}\"", excerpt(text)))?;
    Ok(WorldRule::Lenia(rule))
}

/// The board in the same text.
pub fn parse_board(text: &str) -> Result<Option<Board>> {
    if LeniaRule::recognizes(text) {
        return Ok(None);
    }
    RuleLine::new(text).board().map_err(|error| explain(text, error))
}

fn explain(text: &str, error: RuleError) -> Error {
    anyhow!("rule \"{}\": {error}", excerpt(text))
}

fn unknown_name(name: &str) -> Error {
    match nearest(name, NAMED_RULES.iter().map(NamedRule::name).chain(["lenia"])) {
        Some(nearest) => anyhow!("unknown rule \"{name}\": did you mean \"{nearest}\"?"),
        None => anyhow!(
            "unknown rule \"{name}\": if it is one of Golly's rule tables, those are not supported; \
             `lifelet list rules` shows the names that are"
        ),
    }
}
