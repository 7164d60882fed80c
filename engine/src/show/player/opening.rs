//! The part of a scene before its rule takes over: its start, held still, and any words.

use super::buffers::Buffers;
use super::caption::{Caption, MAX_TEXT_BYTES, Words};
use super::features::{Features, TextHooks};
use super::screen::Fit;
use super::scroll::Scroll;
use super::stage::Stage;
use crate::grid::GridViewMut;
use crate::render::font;
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::show::script::{Key, Resolved};

/// How long words or a card stay, unless the scene says.
pub(super) const DEFAULT_HOLD_MS: u32 = 3000;
/// How often a clock whose digits stand still looks at the time.
const DIGITS_FRAME_MS: u32 = 250;

impl Features {
    /// Text in capitals that are five rows high, logos beside it, and lettering.
    pub const TEXT: Self = Self {
        text: Some(&TextHooks {
            words: |resolved, given| Words::of(&resolved.scene, given),
            lay_out: Caption::new,
            draw: Caption::draw,
        }),
        ..Self::NONE
    };

    /// Text with lower case, accents, Greek and Cyrillic, in several sizes. Needs the Cargo feature
    /// `fonts`.
    #[cfg(feature = "fonts")]
    pub const FONTS: Self = Self { faces: crate::render::face::FULL_FACES, ..Self::TEXT };
}

/// Text that a program gave to one scene.
#[derive(Clone, Debug, Default)]
pub(super) struct GivenText {
    text: heapless::String<MAX_TEXT_BYTES>,
    /// Whether that scene is the current one.
    pub(super) is_current: bool,
}

impl GivenText {
    fn get(&self) -> Option<&str> {
        self.is_current.then_some(self.text.as_str())
    }
}

/// A start that is being held, or words that are scrolling.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    hold_left_ms: u32,
    caption: Option<Caption>,
}

impl Resolved<'_> {
    /// Lays out some given text, or else the scene's own words.
    fn caption(
        &self,
        given: Option<&str>,
        fit: &Fit,
        features: &Features,
    ) -> Result<(Caption, Scroll), Cause> {
        let text = features.text.ok_or(Cause::Feature("text"))?;
        let logo = self.pattern.map(|logo| logo.size());
        (text.lay_out)((text.words)(self, given)?, features.faces, logo, fit.text_cells())
    }

    /// Refuses words that cannot be shown. Those of a card are left for `lifelet pack` to draw.
    pub(super) fn check_words(&self, fit: &Fit, features: &Features) -> Result<(), ShowError> {
        let scene = &self.scene;
        if scene.has_words() && scene.card.is_none() && !scene.needs_card() {
            let caption = self.caption(None, fit, features);
            caption.map_err(|cause| scene.error_at(scene.caption_key(), cause))?;
        }
        Ok(())
    }
}

impl Stage<'_> {
    /// Keeps some text for this scene, if it can be shown here.
    pub(super) fn give_text(&mut self, text: &str) -> Result<(), ShowError> {
        let error = |cause: Cause| self.resolved.scene.error_at(Key::Scene, cause);
        if self.resolved.is_lenia {
            return Err(error(Cause::Message("a scene of Lenia has no text")));
        }
        self.features.text = Features::ALL.text;
        self.features.faces = Features::ALL.faces;
        self.resolved.caption(Some(text), &self.fit, &self.features).map_err(error)?;
        self.given.text.clear();
        for character in font::plain(text) {
            // Its length was checked with its caption.
            _ = self.given.text.push(character);
        }
        self.given.is_current = true;
        Ok(())
    }

    /// Holds the start, unless there is nothing to hold or to scroll.
    pub(super) fn hold(&mut self, default_ms: u32, caption: Option<Caption>) {
        let hold_left_ms = self.resolved.scene.hold_ms.unwrap_or(default_ms);
        let has_to_scroll = self.scroll.moves() && !self.has_overlay();
        self.opening =
            (hold_left_ms > 0 || has_to_scroll).then_some(Opening { hold_left_ms, caption });
    }

    /// Returns how long the current frame stays up.
    pub(super) fn frame_ms(&self) -> u32 {
        match &self.opening {
            None if self.holds_digits => DIGITS_FRAME_MS,
            None => self.resolved.frame_ms,
            Some(_) if self.scroll.moves() => self.scroll.frame_ms(),
            Some(opening) => opening.hold_left_ms,
        }
    }

    /// Draws the scene's words and holds them. Returns their bottom row, or `None` if it has none.
    pub(super) fn open_with_words(&mut self, grid: &mut GridViewMut<'_>) -> Option<usize> {
        let has_own_words = self.resolved.scene.has_words() && self.cover.is_none();
        if !self.given.is_current && !has_own_words {
            return None;
        }
        // The words were checked when the show started, or when they were given.
        let (mut caption, scroll) =
            self.resolved.caption(self.given.get(), &self.fit, &self.features).ok()?;
        self.scroll = scroll;
        self.draw_caption(&mut caption, grid);
        self.hold(DEFAULT_HOLD_MS, Some(caption));
        Some(caption.bottom_row())
    }

    fn draw_caption(&self, caption: &mut Caption, grid: &mut GridViewMut<'_>) {
        if let Some(text) = self.features.text
            && let Ok(words) = (text.words)(&self.resolved, self.given.get())
        {
            (text.draw)(caption, words, &self.scroll, self.resolved.pattern.as_ref(), grid);
        }
    }

    /// Moves the opening on, and returns whether it has a new frame. Words go round until the hold
    /// is over.
    pub(super) fn advance_opening(&mut self, buffers: &mut Buffers<'_>) -> bool {
        let frame_ms = self.frame_ms();
        let Some(mut opening) = self.opening.take() else { return false };
        opening.hold_left_ms = opening.hold_left_ms.saturating_sub(frame_ms);
        if opening.hold_left_ms == 0 && (self.scroll.is_at_end() || self.has_overlay()) {
            return false;
        }
        self.scroll.advance(1);
        if let Some(caption) = &mut opening.caption {
            self.draw_caption(caption, &mut buffers.for_scene(&self.fit).grid);
            // Trails would smear the letters.
            self.restart_history(buffers);
        }
        self.opening = Some(opening);
        true
    }
}
