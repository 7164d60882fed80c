//! Checking a scene, and working out what it leaves unsaid.

use embedded_graphics::prelude::Size;

#[cfg(feature = "extended")]
use super::extended::Extension;
use super::key::Key;
use super::lines::Lines;
use super::{Palette, Scene, Start};
#[cfg(feature = "lenia")]
use crate::lenia::LeniaRule;
use crate::pattern::{Board, PatternError, PatternFile, RuleLine, catalog};
use crate::render::font;
use crate::rule::RuleRef;
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::{AnyRule, Edges, Pattern};

pub(in crate::show) const MAX_TEXT_BYTES: usize = 200;
pub(in crate::show) const MAX_ANTS: u32 = 255;
const TEST_CARD_STATES: u16 = 4;

/// A checked scene, with its rule and pattern parsed.
#[derive(Clone, Debug)]
pub(in crate::show) struct Resolved<'a> {
    pub(in crate::show) scene: Scene<'a>,
    rule: AnyRule,
    #[cfg(feature = "extended")]
    pub(super) extension: Extension<'a>,
    /// If there is one, it stands in for `rule`.
    #[cfg(feature = "lenia")]
    pub(in crate::show) lenia: Option<LeniaRule>,
    pub(in crate::show) pattern: Option<Pattern<'a>>,
    pub(in crate::show) palette: Palette,
    pub(in crate::show) frame_ms: u32,
    /// From the scene's settings, or else the end of its `rule` line, or else its pattern.
    pub(in crate::show) size: Option<Size>,
    pub(in crate::show) edges: Option<Edges>,
}

impl<'a> Resolved<'a> {
    #[inline(never)]
    pub(in crate::show) fn blank() -> Self {
        Self {
            scene: Scene::default(),
            rule: AnyRule::default(),
            #[cfg(feature = "extended")]
            extension: Extension::None,
            #[cfg(feature = "lenia")]
            lenia: None,
            pattern: None,
            palette: Palette::usual(),
            frame_ms: 0,
            size: None,
            edges: None,
        }
    }

    pub(in crate::show) fn of(scene: Scene<'a>) -> Result<Self, ShowError> {
        let mut resolved = Self { scene, ..Self::blank() };
        resolved.resolve()?;
        Ok(resolved)
    }

    /// Becomes the scene in some lines. It is filled in place because a rule is over 500 bytes,
    /// and each copy of one takes that much of a small stack.
    pub(super) fn read(&mut self, source: Lines<'a>) -> Result<(), ShowError> {
        self.scene.read(source)?;
        self.resolve()
    }

    /// Works out every other field from `scene`.
    fn resolve(&mut self) -> Result<(), ShowError> {
        let scene = &self.scene;
        scene.check_ranges()?;
        let (pattern, pattern_rule) = scene.pattern()?;
        let board = scene.named_board(pattern_rule)?;
        self.pattern = pattern;
        self.palette = scene.palette.clone().unwrap_or_else(|| usual_palette(scene));
        self.frame_ms = scene.frame_ms();
        self.size = scene.size.or(board.map(|board| board.size));
        self.edges = scene.edges.or(board.map(|board| board.edges));
        let rule = scene.rule.map(RuleLine::new).or(pattern_rule);
        self.set_rule(rule.filter(|_| scene.lenia_rule().is_none()))?;
        #[cfg(feature = "lenia")]
        self.set_lenia()?;
        #[cfg(feature = "extended")]
        self.take_own_colors();
        self.check_against_rule()?;
        #[cfg(feature = "effects")]
        self.check_effects()?;
        Ok(())
    }

    /// Out of line, so that the parser's stack is not added to the pattern's.
    #[inline(never)]
    fn set_rule(&mut self, line: Option<RuleLine<'a>>) -> Result<(), ShowError> {
        self.rule = AnyRule::default();
        let parsed = line.map_or(Ok(()), |line| self.rule.parse_in_place(line.rule()));
        #[cfg(feature = "extended")]
        let parsed = self.extension.take_over(line, parsed);
        parsed.map_err(|error| self.scene.rule_fault(Cause::Rule(error)))
    }

    #[cfg(feature = "lenia")]
    fn set_lenia(&mut self) -> Result<(), ShowError> {
        let parsed = self.scene.lenia_rule().map(LeniaRule::parse).transpose();
        self.lenia = parsed.map_err(|error| self.scene.rule_fault(Cause::Rule(error)))?;
        if self.lenia.is_some() { self.check_lenia() } else { Ok(()) }
    }

    /// Whether its cells have levels, in place of states.
    pub(in crate::show) fn is_lenia(&self) -> bool {
        self.scene.lenia_rule().is_some()
    }

    fn check_against_rule(&self) -> Result<(), ShowError> {
        let scene = &self.scene;
        let is_beyond_rule = |pattern: Pattern<'_>| pattern.states() > self.rule().states();
        if self.pattern.is_some_and(is_beyond_rule) && self.knows_states() {
            return Err(
                scene.start_fault(Cause::Said("the pattern has states that the rule lacks"))
            );
        }
        if self.edges.is_some_and(|edges| !self.rule().allows(edges)) {
            return Err(scene.edges_error(Cause::Said("an ant would walk off dead edges")));
        }
        // A file may yet bring a turmite's rule with it.
        let is_rule_known = scene.rule.is_some() || !matches!(scene.start, Start::File(_));
        if scene.ants.is_some() && is_rule_known && !self.rule().has_ants() {
            return Err(scene.fault(Key::Ants, Cause::Said("only turmites have ants")));
        }
        Ok(())
    }

    fn knows_states(&self) -> bool {
        #[cfg(feature = "extended")]
        if matches!(self.extension, Extension::Unknown(_)) {
            return false;
        }
        !self.is_lenia()
    }

    pub(in crate::show) fn rule(&self) -> RuleRef<'_> {
        #[cfg(feature = "extended")]
        if let Extension::Rule(rule) = &self.extension {
            return RuleRef::Extended(rule);
        }
        self.rule.by_ref()
    }

    pub(in crate::show) fn states(&self) -> u16 {
        if self.scene.start == Start::TestCard { TEST_CARD_STATES } else { self.rule().states() }
    }

    pub(in crate::show) fn ants(&self) -> u32 {
        if self.rule().has_ants() { self.scene.ants.unwrap_or(1) } else { 0 }
    }
}

fn usual_palette(scene: &Scene<'_>) -> Palette {
    match scene.start {
        Start::TestCard => Palette::for_test_card(),
        _ if scene.lenia_rule().is_some() => Palette::for_lenia(),
        _ => Palette::usual(),
    }
}

impl<'a> Scene<'a> {
    fn check_ranges(&self) -> Result<(), ShowError> {
        let within = |value: Option<u32>, most: u32| value.is_none_or(|n| (1..=most).contains(&n));
        let checks = [
            (Key::File, self.start != Start::File("")),
            (Key::Size, self.size.is_none_or(|size| size.width > 0 && size.height > 0)),
            (Key::CellSize, within(self.cell_size, 64)),
            (Key::Ants, within(self.ants, MAX_ANTS)),
            (Key::Fps, (100..=50_000).contains(&self.fps_thousandths)),
            (Key::StepsPerFrame, (1..=10_000).contains(&self.steps_per_frame)),
            (Key::Time, (1000..=3_600_000).contains(&self.time_ms)),
            (Key::Trail, self.trail <= 100),
        ];
        if let Some(&(key, _)) = checks.iter().find(|(_, is_in_range)| !is_in_range) {
            return Err(self.fault(key, Cause::Said(key.expected())));
        }
        match self.start {
            Start::Text(text) => check_text(text).map_err(|cause| self.start_fault(cause)),
            _ => Ok(()),
        }
    }

    /// The pattern that the scene starts from, and the rule that the pattern names.
    #[inline(never)]
    pub(super) fn pattern(&self) -> Result<(Option<Pattern<'a>>, Option<RuleLine<'a>>), ShowError> {
        let (rle, catalog_rule) = match self.start {
            Start::Rle(rle) => (rle, None),
            Start::Pattern(name) => {
                let Some((rule, rle)) = catalog::find_source(name) else {
                    // `lifelet pack` may know it. `check_names_are_known` refuses it for a player.
                    if cfg!(feature = "effects") {
                        return Ok((None, None));
                    }
                    return Err(self.start_fault(Cause::Said(Key::Pattern.expected())));
                };
                (rle, Some(RuleLine::new(rule)))
            }
            _ => return Ok((None, None)),
        };
        let file =
            PatternFile::from_rle(rle.as_bytes()).map_err(|error| self.rle_fault(rle, error))?;
        if file.is_cut_short() {
            return Err(self.start_fault(Cause::UnfinishedRle));
        }
        Ok((Some(*file.pattern()), catalog_rule.or(file.rule_line())))
    }

    /// An error that quotes the RLE from the character at fault.
    fn rle_fault(&self, rle: &str, error: PatternError) -> ShowError {
        let mut lines = Lines::new(rle);
        while lines.number < error.line() {
            lines.take_text();
        }
        let mut rest = lines.text.chars();
        for _ in 1..error.column() {
            rest.next();
        }
        let line = self.start_line().saturating_add(error.line() - 1);
        Cause::Pattern(error).at(line).quoting(rest.as_str())
    }

    /// Returns the length of a frame, to the nearest millisecond. The scene must have been checked,
    /// so that its rate is not 0.
    #[doc(hidden)]
    #[inline]
    pub fn frame_ms(&self) -> u32 {
        (1_000_000 + self.fps_thousandths / 2) / self.fps_thousandths
    }

    /// Returns an error at the line that gave the scene its edges.
    pub(super) fn edges_error(&self, cause: Cause) -> ShowError {
        if self.edges.is_some() { self.fault(Key::Edges, cause) } else { self.rule_fault(cause) }
    }

    /// Returns the board at the end of the `rule` line, or else the one that the pattern names.
    fn named_board(&self, pattern_rule: Option<RuleLine<'_>>) -> Result<Option<Board>, ShowError> {
        if let Some(board) = self.rule_board()? {
            return Ok(Some(board));
        }
        match pattern_rule.map_or(Ok(None), |line| line.board()) {
            Err(_) if self.size.is_none() => Err(self.start_fault(Cause::Said(
                "the pattern's kind of board is not supported; `size` chooses another",
            ))),
            board => Ok(board.ok().flatten()),
        }
    }

    /// The board at the end of the `rule` line, which the scene's settings must agree with.
    pub(super) fn rule_board(&self) -> Result<Option<Board>, ShowError> {
        let rule = self.rule.filter(|_| self.lenia_rule().is_none());
        let board = RuleLine::new(rule.unwrap_or_default()).board();
        let Some(board) = board.map_err(|error| self.fault(Key::Rule, Cause::Rule(error)))? else {
            return Ok(None);
        };
        if self.size.is_some_and(|size| size != board.size) {
            return Err(self.fault(Key::Size, Cause::Said("the rule gives another size")));
        }
        if self.edges.is_some_and(|edges| edges != board.edges) {
            return Err(self.fault(Key::Edges, Cause::Said("the rule gives other edges")));
        }
        Ok(Some(board))
    }
}

fn check_text(text: &str) -> Result<(), Cause> {
    let mut bytes = 0;
    for character in font::plain(text) {
        if !font::has(character) {
            return Err(Cause::Character(character));
        }
        bytes += character.len_utf8();
    }
    if !(1..=MAX_TEXT_BYTES).contains(&bytes) {
        return Err(Cause::Said(Key::Text.expected()));
    }
    Ok(())
}
