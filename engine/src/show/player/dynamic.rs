//! The player that is sized at run time.

use core::fmt;
use core::mem::MaybeUninit;

use embedded_graphics::{image::Image, prelude::*};

use super::buffers::Buffers;
use super::playback::Playback;
use super::screen::Fit;
use super::{Action, NoSuchScene, Screen, Tick};
use crate::grid::layout::{FIXED_BAND, scratch_len};
use crate::show::error::Cause;
use crate::show::layers::ants::SLOT_WORDS;
use crate::show::{Frame, FrameColor, Show, ShowError};

/// The memory that a [`DynPlayer`] needs for a show. [`Show::needs`] works it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Needs {
    // The most words that any scene needs in each buffer.
    cells: usize,
    scratch: usize,
    ants: usize,
    shades: usize,
    colors: usize,
    #[cfg(feature = "effects")]
    extra: Extra,
}

/// What version 2 needs besides.
#[cfg(feature = "effects")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Extra {
    spare: usize,
    /// Any scene's picture may be the one that another takes the place of.
    picture: usize,
    keeps_pictures: bool,
}

#[cfg(feature = "effects")]
impl Extra {
    const fn earlier(&self) -> usize {
        if self.keeps_pictures { self.picture } else { 0 }
    }

    fn include(&mut self, fit: &Fit) {
        let picture = fit.layout.cells_len() + fit.shade_words + fit.ants * SLOT_WORDS + fit.colors;
        self.spare = self.spare.max(fit.spare_words);
        self.picture = self.picture.max(picture);
        self.keeps_pictures |= fit.mixes;
    }
}

impl Needs {
    /// The length of the `[u32]` to lend.
    pub const fn words(&self) -> usize {
        // The snapshot is a second copy of the cells and the ants.
        let words = 2 * (self.cells + self.ants) + self.scratch + self.shades + self.colors;
        #[cfg(feature = "effects")]
        let words = words + self.extra.spare + self.extra.earlier();
        words
    }

    /// An error is at the scene that takes the show past `lent_words`.
    fn of(show: &Show<'_>, screen: &Screen, lent_words: usize) -> Result<Self, ShowError> {
        let mut needs = Self {
            cells: 0,
            scratch: 0,
            ants: 0,
            shades: 0,
            colors: 0,
            #[cfg(feature = "effects")]
            extra: Extra::default(),
        };
        screen.fit_each(show, &mut |fit| {
            needs.include(fit);
            if needs.words() > lent_words {
                return Err(Cause::Memory { needed_words: needs.words(), lent_words });
            }
            Ok(())
        })?;
        Ok(needs)
    }

    fn include(&mut self, fit: &Fit) {
        self.cells = self.cells.max(fit.layout.cells_len());
        self.scratch = self.scratch.max(scratch_len(fit.layout.stride(), FIXED_BAND));
        self.ants = self.ants.max(fit.ants * SLOT_WORDS);
        self.shades = self.shades.max(fit.shade_words);
        self.colors = self.colors.max(fit.colors);
        #[cfg(feature = "effects")]
        self.extra.include(fit);
    }

    /// `memory` has at least [`words`](Self::words) words.
    fn divide<'a>(&self, memory: &'a mut [u32]) -> Buffers<'a> {
        let (cells, rest) = memory.split_at_mut(self.cells);
        let (snapshot_cells, rest) = rest.split_at_mut(self.cells);
        let (ants, rest) = rest.split_at_mut(self.ants);
        let (snapshot_ants, rest) = rest.split_at_mut(self.ants);
        let (scratch, rest) = rest.split_at_mut(self.scratch);
        #[cfg(feature = "effects")]
        let (earlier, rest) = rest.split_at_mut(self.extra.earlier());
        #[cfg(feature = "effects")]
        let (spare, rest) = rest.split_at_mut(self.extra.spare);
        let (shades, colors) = rest.split_at_mut(self.shades);
        Buffers {
            cells,
            scratch,
            ants: ants.as_chunks_mut().0,
            shades,
            colors,
            snapshot_cells,
            snapshot_ants: snapshot_ants.as_chunks_mut().0,
            #[cfg(feature = "effects")]
            earlier,
            #[cfg(feature = "effects")]
            spare,
            full_size_life: None,
        }
    }
}

impl Show<'_> {
    /// The memory that a [`DynPlayer`] needs to play this show on a screen.
    ///
    /// # Errors
    ///
    /// With the line of the first setting that does not fit the screen.
    pub fn needs(&self, screen: impl Into<Screen>) -> Result<Needs, ShowError> {
        Needs::of(self, &screen.into(), usize::MAX)
    }
}

/// Plays a [`Show`] in memory that you lend it, on a display whose size is known only at run time.
///
/// It borrows the memory and the show's text, and both are free again after its last use. Its frames
/// depend on the show, the [`Screen`], the seed and the actions, and never on how much was lent.
///
/// ```
/// use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
/// use lifelet::prelude::*;
/// use lifelet::show::{DynPlayer, Show};
///
/// let show = Show::parse("lifelet show 1\nscene\npattern blinker")?;
/// let size = Size::new(5, 5);
/// let mut memory = vec![0; show.needs(size)?.words()];
///
/// let mut player = DynPlayer::new(&mut memory, show, size, 42)?;
/// assert!(player.tick(0).changed);
/// assert!(player.frame::<BinaryColor>().row(2).eq([Off, On, On, On, Off]));
/// # Ok::<(), lifelet::show::ShowError>(())
/// ```
pub struct DynPlayer<'a> {
    buffers: Buffers<'a>,
    playback: Playback<'a>,
}

impl<'a> DynPlayer<'a> {
    /// Starts a show from its first scene. `seed` is used unless the show names its own.
    ///
    /// `memory` may hold anything, and may be longer than the show [needs](Show::needs).
    ///
    /// # Errors
    ///
    /// With the line of the first scene or setting that does not fit the screen or the memory.
    pub fn new(
        memory: &'a mut [u32],
        show: Show<'a>,
        screen: impl Into<Screen>,
        seed: u64,
    ) -> Result<Self, ShowError> {
        let screen = screen.into();
        let needs = Needs::of(&show, &screen, memory.len())?;
        let mut player = Self::before_first_scene(needs.divide(memory), show, screen, seed);
        player.playback.next_scene(&mut player.buffers);
        Ok(player)
    }

    /// Like [`new`](Self::new), in a place that you provide, such as a `static`. It takes several
    /// kilobytes less of the stack.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn new_in<'p>(
        place: &'p mut MaybeUninit<Self>,
        memory: &'a mut [u32],
        show: Show<'a>,
        screen: impl Into<Screen>,
        seed: u64,
    ) -> Result<&'p mut Self, ShowError> {
        let screen = screen.into();
        let needs = Needs::of(&show, &screen, memory.len())?;
        let player =
            write_to(place, || Self::before_first_scene(needs.divide(memory), show, screen, seed));
        player.playback.next_scene(&mut player.buffers);
        Ok(player)
    }

    #[inline(always)]
    fn before_first_scene(buffers: Buffers<'a>, show: Show<'a>, screen: Screen, seed: u64) -> Self {
        Self { buffers, playback: Playback::new(show, screen, seed) }
    }

    /// Moves on by one frame if one is due. `now_ms` is any millisecond clock, and may wrap.
    pub fn tick(&mut self, now_ms: u32) -> Tick {
        self.playback.tick(now_ms, &mut self.buffers)
    }

    /// Carries out an action. After this or any other control, call [`tick`](Self::tick) to learn
    /// what changed and how long to sleep.
    pub fn act(&mut self, action: Action) {
        self.playback.act(action, &mut self.buffers);
    }

    /// Starts a scene afresh, counting from 0, and stops being paused.
    ///
    /// # Errors
    ///
    /// If the show has no such scene. The current one then carries on.
    pub fn go_to_scene(&mut self, index: usize) -> Result<(), NoSuchScene> {
        self.playback.go_to_scene(index, &mut self.buffers)
    }

    /// Starts the current scene afresh with some text, in place of its own or of its soup. The text
    /// is copied, and the scene keeps it until another is given, to this scene or to any other.
    ///
    /// ```
    /// use lifelet::prelude::*;
    /// use lifelet::show::{DynPlayer, Show};
    ///
    /// let show = Show::parse("lifelet show 2\nscene Clock\nhold 50s\ntransition dissolve 0.5s")?;
    /// let size = Size::new(32, 8);
    /// let mut memory = vec![0; show.needs(size)?.words()];
    /// let mut player = DynPlayer::new(&mut memory, show, size, 0)?;
    /// player.show_text(&format!("{:02}:{:02}", 9, 41))?;
    /// # Ok::<(), lifelet::show::ShowError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is empty, over 200 bytes or too tall, if the font lacks a character, or if the
    /// scene is of Lenia. The scene then carries on.
    #[cfg(feature = "effects")]
    pub fn show_text(&mut self, text: &str) -> Result<(), ShowError> {
        self.playback.show_text(text, &mut self.buffers)
    }

    /// Sets the speed as a percentage of the show's own. It is kept within 10 to 1000.
    pub fn set_speed(&mut self, percent: u16) {
        self.playback.set_speed(percent);
    }

    /// Sets the brightness, from 0 for black to 255.
    pub fn set_brightness(&mut self, brightness: u8) {
        self.playback.set_brightness(brightness, &mut self.buffers);
    }

    /// The current picture, in a display's colour type.
    pub fn frame<C: FrameColor>(&self) -> Frame<'_, C> {
        self.playback.frame(self.buffers.shown())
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
        self.playback.speed
    }

    /// Up to 255. Colours are already dimmed by it; a two-colour display needs it as its contrast.
    pub fn brightness(&self) -> u8 {
        self.playback.brightness
    }

    /// Whether it waits for an action before it moves on.
    pub fn is_paused(&self) -> bool {
        self.playback.paused
    }

    /// The show that it plays.
    pub fn show(&self) -> Show<'a> {
        self.playback.show
    }

    /// The current scene's place in the show, counting from 0.
    pub fn scene_index(&self) -> usize {
        self.playback.scene_index
    }

    /// The current scene's name, which may be empty.
    pub fn scene_name(&self) -> &'a str {
        self.playback.stage.resolved.scene.name
    }

    /// The period in frames, once the board has been seen to repeat.
    pub fn period(&self) -> Option<u32> {
        self.playback.stage.period()
    }
}

/// Out of line, so that the value's copies have left the stack before a scene is read.
#[inline(never)]
fn write_to<T>(place: &mut MaybeUninit<T>, make: impl FnOnce() -> T) -> &mut T {
    place.write(make())
}

impl fmt::Debug for DynPlayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DynPlayer")
            .field("scene_index", &self.scene_index())
            .field("size", &self.playback.screen.size)
            .finish_non_exhaustive()
    }
}
