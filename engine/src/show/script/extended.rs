//! Scenes whose rule is of an extended family.

use embedded_graphics::pixelcolor::{Gray8, Rgb888};
use embedded_graphics::prelude::*;

use super::palette::MAX_COLORS;
use super::{Palette, Resolved, Scene, Start};
use crate::pattern::RuleLine;
use crate::rule::{ExtendedRule, RuleError, RuleErrorKind};
use crate::show::ShowError;
use crate::show::error::Cause;

/// A background below this brightness was meant as dark, and would only light every LED.
const DARK: u8 = 64;

/// What stands in for a scene's rule when that is not an `AnyRule`.
#[derive(Clone, Debug)]
pub(super) enum Extension<'a> {
    None,
    Rule(ExtendedRule<'a>),
    /// It may name a table, which `lifelet pack` will look for. A player can only give this error.
    Unknown(RuleError),
}

impl<'a> Extension<'a> {
    /// Becomes the rule of a line that was `parsed` as an `AnyRule` in vain.
    #[inline(never)]
    pub(super) fn take_over(
        &mut self,
        line: Option<RuleLine<'a>>,
        parsed: Result<(), RuleError>,
    ) -> Result<(), RuleError> {
        *self = Self::None;
        let (Some(line), Err(refusal)) = (line, parsed) else { return Ok(()) };
        // Golly has tables for some of the turmites that the engine refuses.
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        let may_name_table = match refusal.kind() {
            RuleErrorKind::UnknownName => true,
            RuleErrorKind::Unsupported => line.rule().bytes().all(is_in_name),
            _ => line.rule().ends_with(".rule"),
        };
        *self = match ExtendedRule::parse(line.rule()) {
            Ok(rule) => Self::Rule(rule),
            Err(error) if error.kind() != RuleErrorKind::WrongFamily => return Err(error),
            Err(_) if may_name_table => Self::Unknown(refusal),
            Err(_) => return Err(refusal),
        };
        Ok(())
    }
}

impl Resolved<'_> {
    /// Gives a scene that has no palette its rule's colours. Of more than fit, some are picked at
    /// even steps.
    pub(super) fn take_own_colors(&mut self) {
        let Extension::Rule(rule) = &self.extension else { return };
        if self.scene.palette.is_some() || self.scene.start == Start::TestCard {
            return;
        }
        let states = usize::from(rule.states());
        let mut colors = [Rgb888::BLACK; MAX_COLORS];
        let colors = &mut colors[..states.min(MAX_COLORS)];
        let steps = colors.len().max(3) - 2;
        for (index, color) in colors.iter_mut().enumerate() {
            let state = if index == 0 { 0 } else { 1 + (index - 1) * (states - 2) / steps };
            let Some(own) = rule.color(state as u8) else { return };
            let is_dark_background = index == 0 && Gray8::from(own).luma() < DARK;
            *color = if is_dark_background { Rgb888::BLACK } else { own };
        }
        if let Some(palette) = Palette::new(colors) {
            self.palette = palette;
        }
    }

    pub(super) fn check_rule_is_known(&self) -> Result<(), ShowError> {
        match self.extension {
            Extension::Unknown(error) => Err(self.scene.rule_fault(Cause::Rule(error))),
            Extension::None | Extension::Rule(_) => Ok(()),
        }
    }
}

impl Scene<'_> {
    pub(super) fn has_extended_rule(&self) -> bool {
        let of_pattern = || self.pattern().ok()?.1;
        let line = self.rule.map(RuleLine::new).or_else(of_pattern);
        line.is_some_and(|line| ExtendedRule::parse(line.rule()).is_ok())
    }
}
