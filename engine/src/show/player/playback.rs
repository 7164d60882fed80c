//! A show in progress: which scene is on, the clock, and the viewer's choices.

use super::buffers::{Buffers, Shown};
use super::controls::{self, FASTEST_SPEED, NORMAL_SPEED, SLOWEST_SPEED};
#[cfg(feature = "effects")]
use super::mixer::Mixer;
use super::stage::{Outcome, Stage};
use super::{Action, NoSuchScene, Screen};
use crate::render::Limiter;
use crate::show::frame::{Content, Look};
use crate::show::script::Cursor;
use crate::show::{Frame, FrameColor, Show};

/// What a [`Player::tick`](super::Player::tick) did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Tick {
    /// Whether there is a new frame to draw. If not, the picture is exactly as it was.
    pub changed: bool,
    /// How long the caller may sleep. `None` means until the next action.
    pub next_in_ms: Option<u32>,
}

/// All of a player but its buffers. The show has been checked to fit them and the screen.
pub(super) struct Playback<'a> {
    pub(super) show: Show<'a>,
    pub(super) screen: Screen,
    pub(super) stage: Stage<'a>,
    pub(super) scene_index: usize,
    later_scenes: Cursor<'a>,
    /// Each start of a scene takes the next one.
    seed: u64,
    /// When the current frame fell due. `None` until a tick has seen it.
    shown_at_ms: Option<u32>,
    /// See [`Frame::limiter_clock_ms`].
    limiter_clock_ms: u32,
    /// A tick reports a new frame before it makes another, so that none is skipped.
    has_new_frame: bool,
    has_new_brightness: bool,
    pub(super) paused: bool,
    pub(super) speed: u16,
    pub(super) brightness: u8,
    /// What the colours in the buffers were made from.
    pub(super) look: Look,
    #[cfg(feature = "effects")]
    pub(super) mixer: Mixer,
    /// The scene that a program last gave text to.
    #[cfg(feature = "effects")]
    scene_given_text: Option<usize>,
}

impl<'a> Playback<'a> {
    /// Nothing is on until [`next_scene`](Self::next_scene) goes round to the first scene.
    // Out of line, so that its temporary values have left the stack before a scene is read.
    #[inline(never)]
    pub(super) fn new(show: Show<'a>, screen: Screen, seed: u64) -> Self {
        let stage = Stage::blank();
        Self {
            show,
            screen,
            look: Look::new(&stage.resolved, u8::MAX),
            stage,
            scene_index: show.scene_count() - 1,
            later_scenes: show.scenes(),
            seed: show.seed().unwrap_or(seed),
            shown_at_ms: None,
            limiter_clock_ms: 0,
            has_new_frame: true,
            has_new_brightness: false,
            paused: false,
            speed: NORMAL_SPEED,
            brightness: u8::MAX,
            #[cfg(feature = "effects")]
            mixer: Mixer::default(),
            #[cfg(feature = "effects")]
            scene_given_text: None,
        }
    }

    pub(super) fn next_scene(&mut self, buffers: &mut Buffers<'_>) {
        self.read_next_scene();
        self.restart_scene(buffers);
        #[cfg(feature = "effects")]
        self.evolve(buffers);
    }

    fn read_next_scene(&mut self) {
        self.scene_index += 1;
        if self.scene_index == self.show.scene_count() {
            self.scene_index = 0;
            self.later_scenes = self.show.scenes();
        }
        // The text was checked when the show was parsed.
        _ = self.later_scenes.read_next(&mut self.stage.resolved);
        #[cfg(feature = "effects")]
        {
            self.stage.given.is_on = self.scene_given_text == Some(self.scene_index);
        }
    }

    fn restart_scene(&mut self, buffers: &mut Buffers<'_>) {
        self.stage.elapsed_ms = 0;
        self.reseed(buffers);
        self.recolor(buffers);
    }

    fn recolor(&mut self, buffers: &mut Buffers<'_>) {
        self.look = Look::new(&self.stage.resolved, self.brightness);
        self.look.write_colors(buffers.colors);
    }

    fn reseed(&mut self, buffers: &mut Buffers<'_>) {
        #[cfg(feature = "effects")]
        self.begin_transition(buffers);
        self.stage.begin(buffers, &self.screen, self.seed);
        if !self.is_in_transition() {
            self.advance_limiter_clock(Limiter::RESET_MS);
        }
        // A large odd step, so that the soups of seed 1 are not those of seed 0 one scene later.
        self.seed = self.seed.wrapping_add(0xD1B5_4A32_D192_ED03);
        self.has_new_frame = true;
    }

    fn is_in_transition(&self) -> bool {
        #[cfg(feature = "effects")]
        if let Some(crossing) = &self.mixer.crossing {
            return crossing.mixing != crate::show::frame::Mixing::Blend;
        }
        false
    }

    fn advance_limiter_clock(&mut self, elapsed_ms: u32) {
        // A transition hides a change of brightness, so the limiter may recover during one.
        let pace = if self.is_in_transition() { 8 } else { 1 };
        self.limiter_clock_ms = self.limiter_clock_ms.wrapping_add(pace * elapsed_ms);
    }

    pub(super) fn act(&mut self, action: Action, buffers: &mut Buffers<'_>) {
        match action {
            Action::Next => {
                self.next_scene(buffers);
                self.set_paused(false);
            }
            Action::Reseed => {
                self.restart_scene(buffers);
                self.set_paused(false);
            }
            Action::Pause => self.set_paused(!self.paused),
            Action::Speed => self.set_speed(controls::next_speed(self.speed)),
            Action::Brightness => {
                self.set_brightness(controls::next_brightness(self.brightness), buffers);
                // Unlike a setting, a press makes a frame of its own, however late the next tick.
                self.has_new_frame = true;
            }
        }
    }

    pub(super) fn go_to_scene(
        &mut self,
        index: usize,
        buffers: &mut Buffers<'_>,
    ) -> Result<(), NoSuchScene> {
        let scenes = self.show.scene_count();
        if index >= scenes {
            return Err(NoSuchScene { index, scenes });
        }
        while self.scene_index != index {
            self.read_next_scene();
        }
        self.restart_scene(buffers);
        self.set_paused(false);
        Ok(())
    }

    #[cfg(feature = "effects")]
    pub(super) fn show_text(
        &mut self,
        text: &str,
        buffers: &mut Buffers<'_>,
    ) -> Result<(), crate::show::ShowError> {
        self.stage.give_text(text)?;
        self.scene_given_text = Some(self.scene_index);
        self.act(Action::Reseed, buffers);
        Ok(())
    }

    /// The current frame then gets its whole time.
    fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.shown_at_ms = None;
    }

    pub(super) fn set_speed(&mut self, percent: u16) {
        self.speed = percent.clamp(SLOWEST_SPEED, FASTEST_SPEED);
    }

    pub(super) fn set_brightness(&mut self, brightness: u8, buffers: &mut Buffers<'_>) {
        if brightness != self.brightness {
            self.brightness = brightness;
            self.has_new_brightness = true;
            self.recolor(buffers);
            #[cfg(feature = "effects")]
            if let Some(crossing) = &mut self.mixer.crossing {
                crossing.set_brightness(brightness, buffers.earlier);
            }
        }
    }

    fn frame_ms(&self) -> u32 {
        let frame_ms = self.stage.frame_ms();
        #[cfg(feature = "effects")]
        let frame_ms = self.mixer.frame_ms(frame_ms);
        frame_ms * u32::from(NORMAL_SPEED) / u32::from(self.speed)
    }

    fn advance(&mut self, buffers: &mut Buffers<'_>) {
        #[cfg(feature = "effects")]
        {
            self.has_new_frame = self.mixer.crossing.is_some();
            if !self.mixer.advance(self.stage.frame_ms()) {
                return;
            }
        }
        #[cfg(feature = "effects")]
        let before = self.keep_for_blend(buffers);
        match self.stage.advance(buffers) {
            Outcome::Changed => {
                self.has_new_frame = true;
                #[cfg(feature = "effects")]
                self.begin_blend(before);
            }
            Outcome::Unchanged => {}
            Outcome::Reseed => self.reseed(buffers),
            Outcome::Over => self.next_scene(buffers),
        }
    }

    pub(super) fn tick(&mut self, now_ms: u32, buffers: &mut Buffers<'_>) -> Tick {
        let mut waited = now_ms.wrapping_sub(self.shown_at_ms.unwrap_or(now_ms));
        let mut frame_ms = self.frame_ms();
        if !self.paused && !self.has_new_frame && waited >= frame_ms {
            waited -= frame_ms;
            self.advance(buffers);
            if self.has_new_frame {
                self.advance_limiter_clock(frame_ms);
            }
            frame_ms = self.frame_ms();
            // A little lateness is made up, to keep the pace. A lot is forgiven, to avoid a rush.
            if waited >= frame_ms {
                waited = 0;
            }
        }
        self.shown_at_ms = Some(now_ms.wrapping_sub(waited));
        let next_in_ms = (!self.paused).then_some(frame_ms.saturating_sub(waited));
        let changed = self.has_new_frame || self.has_new_brightness;
        self.has_new_frame = false;
        self.has_new_brightness = false;
        Tick { changed, next_in_ms }
    }

    pub(super) fn frame<'b, C: FrameColor>(&'b self, shown: Shown<'b>) -> Frame<'b, C> {
        let fit = &self.stage.fit;
        let content = Content {
            view: &self.stage.view,
            cells: &shown.cells[..fit.layout.cells_len()],
            shades: shown.shades,
            ants: &shown.ants[..fit.ants],
            look: &self.look,
            colors: shown.colors,
            #[cfg(feature = "effects")]
            earlier: self
                .mixer
                .crossing
                .as_ref()
                .map(|crossing| crate::show::frame::Earlier { crossing, words: shown.earlier }),
        };
        Frame::new(content, self.screen.size, self.limiter_clock_ms)
    }
}
