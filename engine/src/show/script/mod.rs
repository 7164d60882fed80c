//! The text of a show, as scenes that can be read, changed and printed again.
//!
//! ```
//! use lifelet::show::script::{Scene, Script, Start};
//!
//! let typed = "lifelet show 1\nscene Intro\n  fps = 2 # slow\n  colour age\n";
//! let script = Script::parse(typed)?;
//! let mut scenes = script.scenes().collect::<Result<Vec<_>, _>>()?;
//! scenes[0].fps_thousandths = 2500;
//!
//! let mut badge = Scene::default();
//! badge.start = Start::Text("Ada");
//! scenes.push(badge);
//! assert_eq!(
//!     script.with_scenes(&scenes).to_string(),
//!     "lifelet show 1\nscene Intro\n  fps 2.5 # slow\n  colour age\nscene\n  text Ada\n",
//! );
//! # Ok::<(), lifelet::show::ShowError>(())
//! ```

#[cfg(feature = "effects")]
mod check_effects;
#[cfg(feature = "effects")]
mod effects;
#[cfg(feature = "extended")]
mod extended;
mod heading;
mod key;
mod lines;
mod palette;
mod plain;
mod print;
mod read;
mod resolve;
mod scene;
mod spelling;
mod value;

use core::fmt;

#[cfg(feature = "effects")]
pub(super) use effects::Effect;
#[cfg(feature = "effects")]
pub use effects::{Effects, Transition, TransitionKind};
pub use heading::Version;
pub(super) use key::Key;
pub use palette::Palette;
#[cfg(feature = "effects")]
pub(super) use resolve::MAX_TEXT_BYTES;
pub(super) use resolve::{MAX_ANTS, Resolved};
pub use scene::{Coloring, Scene, Start, WhenSettled};

use super::ShowError;
use super::error::Cause;
use heading::Heading;
use lines::Lines;

/// A show's text, cut into its heading and its scenes.
///
/// Unlike a [`Show`](super::Show), it may name pattern files, and each scene is checked by itself.
#[derive(Clone, Copy, Debug)]
pub struct Script<'a> {
    heading: Heading<'a>,
    first_scene: Cursor<'a>,
}

impl<'a> Script<'a> {
    /// Checks the heading, and that a scene follows it.
    ///
    /// # Errors
    ///
    /// With the line, the cause, and the text at fault.
    pub fn parse(text: &'a str) -> Result<Self, ShowError> {
        let mut lines = Lines::new(text);
        let heading = Heading::parse(lines.take_until_scene())?;
        lines.version = heading.version;
        if lines.text.is_empty() {
            return Err(Cause::Said("a show needs at least one scene").at(lines.number - 1));
        }
        Ok(Self { heading, first_scene: Cursor(lines) })
    }

    /// Cuts any text into its heading and its scenes, without checking it. Together they are the text.
    #[doc(hidden)]
    pub fn parts(text: &'a str) -> (&'a str, impl Iterator<Item = &'a str>) {
        let mut lines = Lines::new(text);
        let heading = lines.take_until_scene();
        let mut cursor = Cursor(lines);
        (heading.text, core::iter::from_fn(move || Some(cursor.take_scene()?.text)))
    }

    /// Prints this show's heading and then some scenes. Its own scenes, unchanged, give its own text.
    pub fn with_scenes(&self, scenes: &[Scene<'_>]) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            f.write_str(self.heading.lines.text)?;
            let Some((last, others)) = scenes.split_last() else { return Ok(()) };
            others.iter().try_for_each(|scene| write!(f, "{scene}"))?;
            last.write_last(f)
        })
    }

    /// The version that its first line names.
    pub const fn version(&self) -> Version {
        self.heading.version
    }

    /// All that comes before the first scene, as [`Scene::plain`] would spell it for some version.
    #[doc(hidden)]
    pub fn plain_heading(&self, version: Version) -> impl fmt::Display + use<'a> {
        let heading = self.heading;
        fmt::from_fn(move |f| heading.write_plain(f, version))
    }

    /// Each scene, with the comments that stand directly above it.
    pub fn scenes(&self) -> impl Iterator<Item = Result<Scene<'a>, ShowError>> + use<'a> {
        let mut cursor = self.first_scene;
        core::iter::from_fn(move || cursor.take_scene().map(Scene::parse_lines))
    }

    pub(super) const fn seed(&self) -> Option<u64> {
        self.heading.seed
    }

    pub(super) const fn first_scene(&self) -> Cursor<'a> {
        self.first_scene
    }
}

/// The scenes from some point in a show to its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a>(Lines<'a>);

impl<'a> Cursor<'a> {
    fn take_scene(&mut self) -> Option<Lines<'a>> {
        (!self.0.text.is_empty()).then(|| self.0.take_scene())
    }

    /// Reads the next scene into `resolved`, and returns whether there was one.
    pub(super) fn read_next(&mut self, resolved: &mut Resolved<'a>) -> Result<bool, ShowError> {
        let Some(lines) = self.take_scene() else { return Ok(false) };
        resolved.read(lines)?;
        Ok(true)
    }

    /// Stops at the first error.
    pub(super) fn try_each(
        mut self,
        visit: &mut dyn FnMut(&Resolved<'a>) -> Result<(), ShowError>,
    ) -> Result<(), ShowError> {
        let mut resolved = Resolved::blank();
        while self.read_next(&mut resolved)? {
            visit(&resolved)?;
        }
        Ok(())
    }
}
