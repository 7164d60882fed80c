//! A show that is ready to play.

use super::ShowError;
use super::error::Cause;
use super::script::{Cursor, Script, Start};

/// A checked show, borrowed from its text. Scenes are read again as they come up, so a show of any
/// length takes no RAM.
///
/// `docs/shows.md` in the repository describes the format, and [`script`](super::script) edits it.
///
/// ```
/// use lifelet::show::Show;
///
/// let show = Show::parse("lifelet show 1\nseed 7\nscene\ntext Ada\nscene\nrule W30")?;
/// assert_eq!((show.scene_count(), show.seed()), (2, Some(7)));
///
/// let error = Show::parse("lifelet show 1\nscene\nfps 500").unwrap_err();
/// assert_eq!(error.to_string(), "line 3: there are 0.1 to 50 frames a second (found: fps 500)");
/// # Ok::<(), lifelet::show::ShowError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Show<'a> {
    first_scene: Cursor<'a>,
    seed: Option<u64>,
    scene_count: usize,
}

impl<'a> Show<'a> {
    /// Checks every scene. Whether they fit a device is checked when a player starts.
    ///
    /// # Errors
    ///
    /// With the line, the cause, and the text at fault.
    pub fn parse(text: &'a str) -> Result<Self, ShowError> {
        let script = Script::parse(text)?;
        let mut scene_count = 0;
        script.first_scene().try_each(&mut |resolved| {
            scene_count += 1;
            if matches!(resolved.scene.start, Start::File(_)) {
                let reason = "a device cannot open files; `lifelet pack` copies them into the show";
                return Err(resolved.scene.start_fault(Cause::Said(reason)));
            }
            #[cfg(feature = "effects")]
            resolved.check_names_are_known().and(resolved.check_font_is_built_in())?;
            Ok(())
        })?;
        Ok(Self { first_scene: script.first_scene(), seed: script.seed(), scene_count })
    }

    /// The seed that the show names, which makes it the same every time.
    pub const fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The number of scenes.
    pub const fn scene_count(&self) -> usize {
        self.scene_count
    }

    pub(super) fn scenes(&self) -> Cursor<'a> {
        self.first_scene
    }
}
