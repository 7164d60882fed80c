//! The player that has its memory in its type.

use core::fmt;

use embedded_graphics::{image::Image, pixelcolor::Rgb888, prelude::*};

use super::controls::NORMAL_SPEED;
use super::memory::Memory;
use super::playback::Playback;
use super::{Action, NoSuchScene, NoTrails, Screen, Tick, TrailMemory};
use crate::grid::{SupportedWidth, Width};
use crate::show::{Frame, FrameColor, Show, ShowError};

/// Plays a [`Show`] in fixed memory.
///
/// The type sets the limits: boards of up to `W`×`H` cells, 2<sup>`PLANES`</sup> states, `ANTS`
/// ants, and [`Trails`](super::Trails) or not. [`devices`](crate::show::devices) has one for each
/// supported display. For a size or a show that arrives at run time, see
/// [`DynPlayer`](super::DynPlayer).
///
/// Its frames depend only on the show, the seed and the actions. The clock decides when a frame is
/// due, never what is in it, so a slow display plays the same show more slowly.
///
/// ```
/// use lifelet::prelude::*;
/// use lifelet::show::{Action, Player, Show};
/// # fn sleep(_: u32) {}
/// # let mut display = Grid::<128, 64>::new();
///
/// // `new` is `const` and all zeros: in a static, the player never passes through the stack.
/// let mut player = Player::<128, 64>::new();
/// player.start(Show::parse("lifelet show 1\nscene\nsoup 35%")?, Size::new(128, 64), 42)?;
/// for now_ms in (0..1000).step_by(100) {
///     let tick = player.tick(now_ms);
///     if tick.changed {
///         player.draw(&mut display)?;
///     }
///     sleep(tick.next_in_ms.unwrap_or(u32::MAX));
/// }
/// player.act(Action::Pause);
/// assert_eq!(player.tick(1000).next_in_ms, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Player<
    'a,
    const W: usize,
    const H: usize,
    const PLANES: usize = 1,
    const ANTS: usize = 1,
    T: TrailMemory = NoTrails,
> where
    Width<W>: SupportedWidth,
{
    memory: Memory<W, H, PLANES, ANTS, T>,
    state: State<'a>,
}

/// Unlike an `Option`, this is sure to start as zeros, which keeps a static player out of flash.
#[repr(u8)]
#[expect(clippy::large_enum_variant, reason = "there is no allocator to box with")]
enum State<'a> {
    Idle = 0,
    Playing(Playback<'a>),
}

impl<'a, const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory>
    Player<'a, W, H, PLANES, ANTS, T>
where
    Width<W>: SupportedWidth,
{
    /// A player with no show, which draws nothing.
    pub const fn new() -> Self {
        Self { memory: Memory::new(), state: State::Idle }
    }

    /// A display with this type's limits. On it, a [`DynPlayer`](super::DynPlayer) takes the same
    /// shows as this player and gives the same frames.
    ///
    /// As for a [`Grid`](crate::Grid), an impossible size fails the build:
    ///
    /// ```compile_fail,E0080
    /// lifelet::show::Player::<8, 0>::screen((8, 8).into());
    /// ```
    pub const fn screen(display: Size) -> Screen {
        Screen { size: display, limits: Memory::<W, H, PLANES, ANTS, T>::LIMITS, is_strict: true }
    }

    /// Checks that every scene of a show fits this type of player on a display of some size.
    ///
    /// # Errors
    ///
    /// With the line of the first setting that does not.
    pub fn check(show: &Show<'_>, display: Size) -> Result<(), ShowError> {
        Self::screen(display).fit_each(show, &mut |_| Ok(()))
    }

    /// Starts a show from its first scene. `seed` is used unless the show names its own.
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check). Whatever was playing then carries on.
    pub fn start(&mut self, show: Show<'a>, display: Size, seed: u64) -> Result<(), ShowError> {
        Self::check(&show, display)?;
        self.state.reset(show, Self::screen(display), seed);
        if let State::Playing(playback) = &mut self.state {
            playback.next_scene(&mut self.memory.buffers());
        }
        Ok(())
    }

    /// Moves on by one frame if one is due. `now_ms` is any millisecond clock, and may wrap.
    pub fn tick(&mut self, now_ms: u32) -> Tick {
        match &mut self.state {
            State::Playing(playback) => playback.tick(now_ms, &mut self.memory.buffers()),
            State::Idle => Tick { changed: false, next_in_ms: None },
        }
    }

    /// Carries out an action. After this or any other control, call [`tick`](Self::tick) to learn
    /// what changed and how long to sleep.
    pub fn act(&mut self, action: Action) {
        if let State::Playing(playback) = &mut self.state {
            playback.act(action, &mut self.memory.buffers());
        }
    }

    /// Starts a scene afresh, counting from 0, and stops being paused.
    ///
    /// # Errors
    ///
    /// If the show has no such scene. The current one then carries on.
    pub fn go_to_scene(&mut self, index: usize) -> Result<(), NoSuchScene> {
        match &mut self.state {
            State::Playing(playback) => playback.go_to_scene(index, &mut self.memory.buffers()),
            State::Idle => Err(NoSuchScene { index, scenes: 0 }),
        }
    }

    /// Like [`DynPlayer::show_text`](super::DynPlayer::show_text).
    ///
    /// # Errors
    ///
    /// As there, or if no show has been started.
    #[cfg(feature = "effects")]
    pub fn show_text(&mut self, text: &str) -> Result<(), ShowError> {
        match &mut self.state {
            State::Playing(playback) => playback.show_text(text, &mut self.memory.buffers()),
            State::Idle => Err(crate::show::error::Cause::Said("no show has been started").at(1)),
        }
    }

    /// Sets the speed as a percentage of the show's own, until the next [`start`](Self::start).
    /// It is kept within 10 to 1000.
    pub fn set_speed(&mut self, percent: u16) {
        if let State::Playing(playback) = &mut self.state {
            playback.set_speed(percent);
        }
    }

    /// Sets the brightness, from 0 for black to 255, until the next [`start`](Self::start).
    pub fn set_brightness(&mut self, brightness: u8) {
        if let State::Playing(playback) = &mut self.state {
            playback.set_brightness(brightness, &mut self.memory.buffers());
        }
    }

    /// The current picture, in a display's colour type.
    pub fn frame<C: FrameColor>(&self) -> Frame<'_, C> {
        let Some(playback) = self.playback() else { return Frame::blank() };
        playback.frame(self.memory.shown())
    }

    /// Draws the current picture with one `fill_contiguous` call.
    ///
    /// # Errors
    ///
    /// Those of the display.
    pub fn draw<D: DrawTarget<Color: FrameColor>>(&self, display: &mut D) -> Result<(), D::Error> {
        Image::new(&self.frame(), Point::zero()).draw(display)
    }

    /// The speed as a percentage of the show's own.
    pub fn speed(&self) -> u16 {
        self.playback().map_or(NORMAL_SPEED, |playback| playback.speed)
    }

    /// Up to 255. Colours are already dimmed by it; a two-colour display needs it as its contrast.
    pub fn brightness(&self) -> u8 {
        self.playback().map_or(u8::MAX, |playback| playback.brightness)
    }

    /// The current scene's place in the show, counting from 0.
    pub fn scene_index(&self) -> usize {
        self.playback().map_or(0, |playback| playback.scene_index)
    }

    /// The current scene's name, which may be empty.
    pub fn scene_name(&self) -> &'a str {
        self.playback().map_or("", |playback| playback.stage.resolved.scene.name)
    }

    /// The period in frames, once the board has been seen to repeat.
    pub fn period(&self) -> Option<u32> {
        self.playback()?.stage.period()
    }

    fn playback(&self) -> Option<&Playback<'a>> {
        match &self.state {
            State::Playing(playback) => Some(playback),
            State::Idle => None,
        }
    }
}

impl<'a> State<'a> {
    /// Apart, so that its temporary is off the stack again before a scene is parsed.
    #[inline(never)]
    fn reset(&mut self, show: Show<'a>, screen: Screen, seed: u64) {
        *self = Self::Playing(Playback::new(show, screen, seed));
    }
}

impl<const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory> Default
    for Player<'_, W, H, PLANES, ANTS, T>
where
    Width<W>: SupportedWidth,
{
    fn default() -> Self {
        Self::new()
    }
}

impl<const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory>
    fmt::Debug for Player<'_, W, H, PLANES, ANTS, T>
where
    Width<W>: SupportedWidth,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player")
            .field("scene_index", &self.scene_index())
            .field("size", &self.frame::<Rgb888>().size())
            .finish_non_exhaustive()
    }
}
