//! The part of a scene before its rule takes over: its start, held still, and any words.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::buffers::Buffers;
use super::caption::{Caption, Words};
use super::screen::Fit;
use super::stage::Stage;
use crate::grid::GridViewMut;
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::show::script::{Effect, Key, MAX_TEXT_BYTES, Resolved};
use crate::{Symmetry, render::font};

/// How long words stay, unless the scene says.
const USUAL_HOLD_MS: u32 = 3000;

/// Text that a program gave, for one scene.
#[derive(Clone, Debug, Default)]
pub(super) struct GivenText {
    pub(super) text: heapless::String<MAX_TEXT_BYTES>,
    /// Whether that is the scene that is on.
    pub(super) is_on: bool,
}

impl GivenText {
    fn get(&self) -> Option<&str> {
        self.is_on.then_some(self.text.as_str())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    hold_left_ms: u32,
    /// Only one that scrolls is kept.
    caption: Option<Caption>,
}

impl Opening {
    pub(super) fn frame_ms(&self) -> u32 {
        self.caption.map_or(self.hold_left_ms, |caption| caption.frame_ms())
    }
}

impl Resolved<'_> {
    fn words<'b>(&'b self, given: Option<&'b str>) -> Option<Words<'b>> {
        let effects = &self.scene.effects;
        match given.or(effects.text) {
            Some(text) => Some(Words::Text { text, wants_capitals: effects.wants_capitals() }),
            None => {
                let cells = self.lettering().ok()??;
                Some(Words::Lettering { cells, reads_from_right: self.reads_from_right() })
            }
        }
    }

    fn caption(&self, words: Words<'_>, fit: &Fit) -> Result<Caption, Cause> {
        Caption::new(words, self.pattern.map(|logo| logo.size()), fit.whole_cells)
    }

    /// Whether the scene's own words can be shown.
    pub(super) fn check_words(&self, fit: &Fit) -> Result<(), ShowError> {
        let effects = &self.scene.effects;
        let Some(words) = self.words(None).filter(|_| effects.font_file().is_none()) else {
            return Ok(());
        };
        let key =
            Key::Effect(if effects.text.is_some() { Effect::Text } else { Effect::Lettering });
        if effects.text.is_some() && !effects.wants_capitals() && !cfg!(feature = "fonts") {
            let reason = "this player was built without the fonts feature; add: font capitals";
            return Err(self.scene.fault(key, Cause::Said(reason)));
        }
        self.caption(words, fit).map(drop).map_err(|cause| self.scene.fault(key, cause))
    }
}

impl Stage<'_> {
    /// Keeps some text for this scene, if it can be shown here.
    pub(super) fn give_text(&mut self, text: &str) -> Result<(), ShowError> {
        let fault = |cause: Cause| self.resolved.scene.fault(Key::Scene, cause);
        if self.resolved.is_lenia() {
            return Err(fault(Cause::Said("a scene of Lenia has no text")));
        }
        if let Some(words) = self.resolved.words(Some(text)) {
            self.resolved.caption(words, &self.fit).map_err(fault)?;
        }
        self.given.text.clear();
        for character in font::plain(text) {
            // Its length was checked with its caption.
            _ = self.given.text.push(character);
        }
        self.given.is_on = true;
        Ok(())
    }

    /// Changes the start that version 1 would have drawn. With words, it returns their bottom row.
    pub(super) fn finish_start(&mut self, grid: &mut GridViewMut<'_>) -> Option<usize> {
        let effects = &self.resolved.scene.effects;
        let is_line = self.resolved.rule().is_line();
        let Some(words) = self.resolved.words(self.given.get()) else {
            self.hold(effects.hold_ms.unwrap_or(0), None);
            let effects = &self.resolved.scene.effects;
            if effects.symmetry != Symmetry::None {
                // A line has only its top row.
                let symmetry = if is_line { Symmetry::Mirror } else { effects.symmetry };
                grid.make_symmetric(&grid.bounding_box(), symmetry);
            }
            let (at, pattern) = effects.at.zip(self.resolved.pattern)?;
            grid.kill_all();
            grid.place(&pattern, at);
            return Rectangle::new(at, pattern.size())
                .bottom_right()
                .map(|corner| corner.y as usize);
        };
        // The words were checked when the show started, or when they were given.
        let mut caption = self.resolved.caption(words, &self.fit).ok()?;
        caption.draw(words, self.resolved.pattern.as_ref(), grid);
        self.banner = None;
        self.hold(effects.hold_ms.unwrap_or(USUAL_HOLD_MS), caption.scrolls().then_some(caption));
        Some(caption.bottom_row())
    }

    pub(super) fn hold(&mut self, hold_left_ms: u32, caption: Option<Caption>) {
        let is_needed = hold_left_ms > 0 || caption.is_some();
        self.opening = is_needed.then_some(Opening { hold_left_ms, caption });
    }

    /// Returns whether the opening goes on, with a new frame. Words go round until the hold is over.
    pub(super) fn advance_opening(&mut self, buffers: &mut Buffers<'_>) -> bool {
        let Some(opening) = &mut self.opening else { return false };
        opening.hold_left_ms = opening.hold_left_ms.saturating_sub(opening.frame_ms());
        let is_held = opening.hold_left_ms > 0;
        let caption = opening.caption.as_mut().filter(|caption| is_held || !caption.is_at_end());
        let Some((caption, words)) = caption.zip(self.resolved.words(self.given.get())) else {
            self.opening = None;
            return false;
        };
        caption.scroll();
        caption.draw(words, self.resolved.pattern.as_ref(), &mut buffers.parts(&self.fit).grid);
        self.restart_history(buffers);
        true
    }
}
