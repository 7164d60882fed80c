//! A rule of any family that the simulator runs, parsed with messages for people.

use std::fmt;

use anyhow::{Context, Error, Result, anyhow, bail};
use lifelet::pattern::{Board, RuleLine};
use lifelet::rule::{NAMED_RULES, NamedRule, RuleError, RuleErrorKind};
use lifelet::{AnyRule, GenerationsRule, LineRule, Rule, TurmiteRule};
use lifelet_gpu::LeniaRule;

use super::text::{excerpt, nearest};

/// The engine's families, and Lenia.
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
    /// Lenia's are the levels that its files and pictures hold.
    pub fn states(&self) -> u16 {
        self.discrete().map_or(256, |rule| rule.states())
    }

    pub fn lights_empty_space(&self) -> bool {
        match self {
            Self::Lenia(rule) => rule.kernel().growth().at(0.0) > 0.0,
            _ => self.discrete().is_ok_and(|rule| rule.lights_empty_space()),
        }
    }

    pub fn needs_edges(&self) -> bool {
        self.lenia().is_some() || self.lights_empty_space()
    }

    pub fn lenia(&self) -> Option<&LeniaRule> {
        self.discrete().err()
    }

    fn discrete(&self) -> Result<AnyRule, &LeniaRule> {
        Ok(match self {
            Self::Life(rule) => AnyRule::Life(*rule),
            Self::Generations(rule) => AnyRule::Generations(*rule),
            Self::Line(rule) => AnyRule::Line(*rule),
            Self::Turmite(rule) => AnyRule::Turmite(*rule),
            Self::Lenia(rule) => return Err(rule),
        })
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
        match self.discrete() {
            Ok(rule) => rule.fmt(f),
            Err(rule) => rule.fmt(f),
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
