//! Checking that the settings of version 2 go with the rest of their scene.

use embedded_graphics::prelude::Point;

use super::{Coloring, Effect, Key, Resolved, Start, TransitionKind, Version, WhenSettled};
use crate::pattern::PatternFile;
use crate::rule::{RuleRef, UsualStart};
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::{Edges, Pattern, Symmetry};

pub(super) const NEEDS_VERSION_2: Cause =
    Cause::Said("this is new in version 2; start the show with: lifelet show 2");

/// Before the RLE of lettering that is read from right to left.
const FROM_RIGHT: &str = "rtl ";

impl<'a> Resolved<'a> {
    pub(super) fn check_effects(&self) -> Result<(), ShowError> {
        let scene = &self.scene;
        let effects = &scene.effects;
        if let Some(key) = effects.out_of_range() {
            return Err(scene.fault(Key::Effect(key), Cause::Said(key.expected())));
        }
        if scene.coloring == Coloring::Inherit && scene.source.version == Version::One {
            return Err(scene.fault(Key::Color, NEEDS_VERSION_2));
        }
        self.lettering()?;

        let has_pattern = matches!(scene.start, Start::Pattern(_) | Start::Rle(_) | Start::File(_));
        let has_usual_soup = matches!(self.rule().usual_start(), UsualStart::Soup(_));
        let has_soup = match scene.start {
            Start::Soup(_) => true,
            Start::Usual => has_usual_soup && !effects.has_words(),
            _ => false,
        };
        let has_parents = matches!(self.rule(), RuleRef::Life(_) | RuleRef::Generations(_));
        let evolves = effects.transition.is_some_and(|it| it.kind == TransitionKind::Evolve);
        let words = if effects.text.is_some() { Effect::Text } else { Effect::Lettering };
        let conflicts = [
            (
                effects.has_words() && !has_pattern && scene.start != Start::Usual,
                Key::Effect(words),
                "text goes by itself, or with a pattern, rle or file line",
            ),
            (
                effects.text.is_some() && effects.lettering.is_some(),
                Key::Effect(Effect::Lettering),
                "a scene has text or lettering, and not both",
            ),
            (
                effects.font.is_some() && effects.text.is_none(),
                Key::Effect(Effect::Font),
                "a font needs a text line in its scene",
            ),
            (
                effects.at.is_some() && (!has_pattern || effects.has_words()),
                Key::Effect(Effect::At),
                "at places a pattern, rle or file, in a scene with no text",
            ),
            (
                effects.symmetry != Symmetry::None && !has_soup,
                Key::Effect(Effect::Symmetry),
                "only a soup has a symmetry",
            ),
            (
                evolves && (effects.has_words() || has_pattern),
                Key::Effect(Effect::Transition),
                "evolve would take the place of the text or the pattern; use fade or dissolve",
            ),
            (
                effects.dull.is_some() && scene.when_settled == WhenSettled::Stay,
                Key::Effect(Effect::Dull),
                "with settled stay, a dull scene would stay too; use next or reseed",
            ),
            (
                scene.coloring == Coloring::Inherit && !has_parents,
                Key::Color,
                "only the cells of Life-like and Generations rules have parents",
            ),
        ];
        match conflicts.into_iter().find(|&(is_so, ..)| is_so) {
            Some((_, key, reason)) => Err(scene.fault(key, Cause::Said(reason))),
            None => Ok(()),
        }
    }

    pub(in crate::show) fn lettering(&self) -> Result<Option<Pattern<'a>>, ShowError> {
        let Some(value) = self.scene.effects.lettering else { return Ok(None) };
        let rle = value.strip_prefix(FROM_RIGHT).unwrap_or(value);
        let fault = |cause: Cause| self.scene.fault(Key::Effect(Effect::Lettering), cause);
        let file = PatternFile::from_rle(rle.as_bytes());
        let file = file.map_err(|error| fault(Cause::Pattern(error)))?;
        if file.is_cut_short() {
            return Err(fault(Cause::UnfinishedRle));
        }
        if file.pattern().states() > 2 {
            return Err(fault(Cause::Said("lettering has only dead and live cells")));
        }
        if file.pattern().size().width > u16::MAX.into() {
            return Err(fault(Cause::Said("lettering is at most 65535 cells wide")));
        }
        Ok(Some(*file.pattern()))
    }

    pub(in crate::show) fn reads_from_right(&self) -> bool {
        self.scene.effects.lettering.is_some_and(|value| value.starts_with(FROM_RIGHT))
    }

    /// A name that the catalogue lacks is left for `lifelet pack`, since it may be a creature's.
    /// So is the name of a rule table.
    pub(in crate::show) fn check_names_are_known(&self) -> Result<(), ShowError> {
        #[cfg(feature = "extended")]
        self.check_rule_is_known()?;
        if matches!(self.scene.start, Start::Pattern(_)) && self.pattern.is_none() {
            let reason = "no built-in pattern has this name; see `lifelet list patterns`. Creatures, \
                          circuits and the finds of a census need `lifelet pack`";
            return Err(self.scene.start_fault(Cause::Said(reason)));
        }
        Ok(())
    }

    /// Refuses RLE that has its own place between its own dead edges, since a player would centre
    /// it. `lifelet pack` writes that place as `at`.
    #[inline(never)]
    pub(in crate::show) fn check_place_is_known(&self) -> Result<(), ShowError> {
        let scene = &self.scene;
        let Start::Rle(rle) = scene.start else { return Ok(()) };
        let is_placed_by_scene = scene.size.is_some()
            || scene.rule_board()?.is_some()
            || scene.effects.at.is_some()
            || scene.effects.has_words();
        if is_placed_by_scene || self.edges != Some(Edges::Dead) {
            return Ok(());
        }
        let Ok(file) = PatternFile::from_rle(rle.as_bytes()) else { return Ok(()) };
        let names_board = file.rule_line().is_some_and(|line| matches!(line.board(), Ok(Some(_))));
        let cells = file.pattern().size();
        let has_margins = file.pattern().offset() != Point::zero()
            || file.declared_size().is_some_and(|size| size.component_max(cells) != cells);
        if names_board && (has_margins || rle.starts_with("#CXRLE Pos")) {
            let reason =
                "the pattern has its own place on its board; add `at`, or use `lifelet pack`";
            return Err(scene.start_fault(Cause::Said(reason)));
        }
        Ok(())
    }

    pub(in crate::show) fn check_font_is_built_in(&self) -> Result<(), ShowError> {
        if self.scene.effects.font_file().is_some() {
            let reason = "a device cannot open fonts; `lifelet pack` draws the text into the show";
            return Err(self.scene.fault(Key::Effect(Effect::Font), Cause::Said(reason)));
        }
        Ok(())
    }

    #[cfg(feature = "lenia")]
    pub(super) fn check_lenia(&self) -> Result<(), ShowError> {
        let scene = &self.scene;
        if scene.source.version == Version::One {
            return Err(scene.fault(Key::Rule, NEEDS_VERSION_2));
        }
        let conflicts = [
            (scene.effects.text.is_some(), Key::Effect(Effect::Text)),
            (scene.effects.lettering.is_some(), Key::Effect(Effect::Lettering)),
            (matches!(scene.start, Start::Text(_) | Start::TestCard), Key::TestCard),
            (self.edges == Some(Edges::Dead), Key::Edges),
            (scene.coloring != Coloring::State, Key::Color),
            (scene.trail > 0, Key::Trail),
        ];
        let reason = "Lenia has no text, dead edges, trails, or colours but those of its levels";
        match conflicts.into_iter().find(|&(is_so, _)| is_so) {
            Some((_, key)) => Err(scene.fault(key, Cause::Said(reason))),
            None => Ok(()),
        }
    }
}
