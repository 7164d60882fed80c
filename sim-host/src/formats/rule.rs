//! A rule of any family that the simulator runs, parsed with messages for people.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use lifelet::pattern::{Board, RuleLine};
use lifelet::rule::{
    EXTENDED_RULES, ExtendedRule, NAMED_RULES, NamedRule, RuleError, RuleErrorKind, RuleRef,
    UsualStart,
};
use lifelet::{AnyRule, Density, Edges, GenerationsRule, LineRule, Rule, TurmiteRule};
use lifelet_gpu::LeniaRule;

use super::table::{BUILT_IN_TABLES, built_in_table, names_a_table_file};
use super::text::{excerpt, nearest};
use super::{OwnedExtended, check_decoded, mcell, notations};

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
    Extended(OwnedExtended),
}

/// Rules whose cells mean the same, and that share a panel in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// With Generations.
    Life,
    Lines,
    Turmites,
    Lenia,
    WireWorld,
    Tables,
    Larger,
    Cyclic,
}

impl WorldRule {
    /// The engine's rule, which knows what its family needs and allows. Lenia has none.
    pub fn discrete(&self) -> Option<RuleRef<'_>> {
        match self {
            Self::Life(rule) => Some(RuleRef::Life(rule)),
            Self::Generations(rule) => Some(RuleRef::Generations(rule)),
            Self::Line(rule) => Some(RuleRef::Line(rule)),
            Self::Turmite(rule) => Some(RuleRef::Turmite(rule)),
            Self::Extended(rule) => Some(RuleRef::Extended(rule.get())),
            Self::Lenia(_) => None,
        }
    }

    pub fn lenia(&self) -> Option<&LeniaRule> {
        if let Self::Lenia(rule) = self { Some(rule) } else { None }
    }

    pub fn extended(&self) -> Option<&ExtendedRule<'_>> {
        if let Self::Extended(rule) = self { Some(rule.get()) } else { None }
    }

    pub fn family(&self) -> Family {
        match self {
            Self::Life(_) | Self::Generations(_) => Family::Life,
            Self::Line(_) => Family::Lines,
            Self::Turmite(_) => Family::Turmites,
            Self::Lenia(_) => Family::Lenia,
            Self::Extended(rule) => match rule.get() {
                ExtendedRule::WireWorld => Family::WireWorld,
                ExtendedRule::Larger(_) => Family::Larger,
                ExtendedRule::Cyclic(_) => Family::Cyclic,
                _ => Family::Tables,
            },
        }
    }

    /// Its text for the engine, which cannot look a table up by its name.
    pub fn whole_text(&self) -> String {
        if let Self::Extended(rule) = self { rule.whole_text() } else { self.to_string() }
    }

    /// To follow "it is".
    pub fn family_name(&self) -> &'static str {
        match self {
            Self::Life(_) => "a two-state rule",
            Self::Generations(_) => "a Generations rule",
            Self::Line(_) => "a one-dimensional rule",
            Self::Turmite(_) => "a turmite",
            Self::Lenia(_) => "a Lenia rule",
            Self::Extended(_) => match self.family() {
                Family::Larger => "Larger than Life",
                Family::Cyclic => "a cyclic rule",
                _ => "a rule table",
            },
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

    /// If it is Lenia's and the text is too, the text changes only the parameters that it gives.
    pub fn overridden_by(&self, text: &str) -> Option<Result<Self>> {
        self.lenia().filter(|_| LeniaRule::recognizes(text)).map(|rule| parse_lenia(rule, text))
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
            Self::Extended(rule) => rule.get().fmt(f),
        }
    }
}

/// The rule in text such as `B3/S23:T64,32`. It looks in no files; `find_rule` does.
pub fn parse_rule(text: &str) -> Result<WorldRule> {
    check_decoded(text).with_context(|| format!("rule \"{}\"", excerpt(text)))?;
    if LeniaRule::recognizes(text) {
        return parse_lenia(&LeniaRule::default(), text);
    }
    let line = RuleLine::new(text);
    let rule = line.rule();
    if let Some(extended) = parse_extended(rule).filter(|_| !line.is_history()) {
        return extended.with_context(|| format!("rule \"{}\"", excerpt(text)));
    }
    let rule = AnyRule::parse(rule).map_err(|error| match error.kind() {
        RuleErrorKind::UnknownName => UnknownName::new(rule).into(),
        _ => match notations::unsupported_kind(rule) {
            Some(kind) => anyhow!("rule \"{}\": {kind}", excerpt(text)),
            None => explain(text, error),
        },
    })?;
    Ok(match rule {
        AnyRule::Life(rule) => WorldRule::Life(rule),
        AnyRule::Generations(rule) => WorldRule::Generations(rule),
        AnyRule::Line(rule) => WorldRule::Line(rule),
        AnyRule::Turmite(rule) => WorldRule::Turmite(rule),
        _ => bail!("{rule} is of a family that this simulator cannot run"),
    })
}

/// `None` if the text is not meant as one.
fn parse_extended(text: &str) -> Option<Result<WorldRule>> {
    if let Some(rule) = mcell::parse_notation(text) {
        return Some(rule);
    }
    if let Some(notation) = notations::from_catagolue(text) {
        // A position would count characters that the user has not seen.
        let rule = OwnedExtended::parse(notation).map_err(|error| anyhow!(error.reason()));
        return Some(rule.map(WorldRule::Extended));
    }
    match built_in_table(text.trim()).map_or_else(|| OwnedExtended::parse(text.to_owned()), Ok) {
        Err(error) if error.kind() == RuleErrorKind::WrongFamily => None,
        parsed => Some(parsed.map(WorldRule::Extended).map_err(Error::from)),
    }
}

fn parse_lenia(base: &LeniaRule, text: &str) -> Result<WorldRule> {
    let rule = base.with_overrides(text).with_context(|| format!("rule \"{}\"", excerpt(text)))?;
    Ok(WorldRule::Lenia(rule))
}

/// The board in the same text.
pub fn parse_board(text: &str) -> Result<Option<Board>> {
    // A path may have a colon, after a drive's letter.
    if LeniaRule::recognizes(text) || names_a_table_file(Path::new(text)) {
        return Ok(None);
    }
    RuleLine::new(text).board().map_err(|error| explain(text, error))
}

fn explain(text: &str, error: RuleError) -> Error {
    anyhow!("rule \"{}\": {error}", excerpt(text))
}

/// The text is not a rule, but may be the name of a table.
#[derive(Debug)]
pub(super) struct UnknownName {
    name: String,
    pub(super) nearest: Option<&'static str>,
}

impl UnknownName {
    fn new(text: &str) -> Self {
        let name = excerpt(text).to_string();
        let named = NAMED_RULES.iter().chain(EXTENDED_RULES).map(NamedRule::name);
        let others = BUILT_IN_TABLES.map(|(name, _)| name).into_iter().chain(["lenia"]);
        Self { nearest: nearest(&name, named.chain(others)), name }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown rule \"{}\": ", self.name)?;
        match self.nearest {
            Some(nearest) => write!(f, "did you mean \"{nearest}\"?"),
            None => f.write_str("`lifelet list rules` shows the built-in names"),
        }
    }
}

impl std::error::Error for UnknownName {}
