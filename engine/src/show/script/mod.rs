//! The text of a show.

mod lines;
mod palette;
mod scene;

pub(super) use scene::{Coloring, Key, MAX_ANTS, Scene, Start, WhenSettled};

use super::ShowError;
use super::error::Cause;
use lines::{Line, Lines};

/// A checked show, borrowed from its text. Scenes are read again as they come up, so a show of any
/// length takes no RAM.
///
/// `docs/shows.md` in the repository describes the format.
///
/// ```
/// use lifelet::show::Show;
///
/// let show = Show::parse("lifelet show 1\nseed 7\nscene\ntext Ada\nscene\nrule W30")?;
/// assert_eq!((show.scene_count(), show.seed()), (2, Some(7)));
///
/// let error = Show::parse("lifelet show 1\nscene\nfps 500").unwrap_err();
/// assert_eq!(error.to_string(), "line 3: there are 0.1 to 50 frames a second");
/// # Ok::<(), lifelet::show::ShowError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Show<'a> {
    first_scene: Cursor<'a>,
    seed: Option<u64>,
    scenes: usize,
}

/// The start of a scene.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a>(Lines<'a>);

impl<'a> Show<'a> {
    /// Checks every scene. Whether they fit a device is checked when a player starts.
    ///
    /// # Errors
    ///
    /// With the line and the cause.
    pub fn parse(text: &'a str) -> Result<Self, ShowError> {
        let mut lines = Lines::new(text);
        check_heading(lines.next())?;
        let mut seed = None;
        let first_scene = loop {
            let before = lines;
            match lines.next() {
                Some(line) if line.is("scene") => break Cursor(before),
                Some(line) if line.is("seed") && seed.is_none() => {
                    let reason =
                        Cause::Said("a seed is a whole number from 0 to 18446744073709551615");
                    seed = Some(line.value.parse().map_err(|_| reason.at(line.number))?);
                }
                Some(line) => {
                    return Err(Cause::Said("only one seed may come before the first scene")
                        .at(line.number));
                }
                None => {
                    return Err(Cause::Said("a show needs at least one scene").at(lines.number()));
                }
            }
        };
        let mut show = Self { first_scene, seed, scenes: 0 };
        let mut scenes = 0;
        show.try_each_scene(&mut |_| {
            scenes += 1;
            Ok(())
        })?;
        show.scenes = scenes;
        Ok(show)
    }

    /// The seed that the show names, which makes it the same every time.
    pub const fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The number of scenes.
    pub const fn scene_count(&self) -> usize {
        self.scenes
    }

    pub(super) fn first_scene(&self) -> Cursor<'a> {
        self.first_scene
    }

    pub(super) fn try_each_scene(
        &self,
        visit: &mut dyn FnMut(&Scene<'a>) -> Result<(), ShowError>,
    ) -> Result<(), ShowError> {
        let (mut cursor, mut scene) = (Some(self.first_scene), Scene::blank());
        while let Some(start) = cursor {
            cursor = scene.read(start)?;
            visit(&scene)?;
        }
        Ok(())
    }
}

fn check_heading(first_line: Option<Line<'_>>) -> Result<(), ShowError> {
    let no_heading = Cause::Said("a show starts with: lifelet show 1");
    let line = first_line.ok_or(no_heading.at(1))?;
    let (word, version) = lines::split_word(line.value);
    let is_number = lines::whole(version, 0..=u32::MAX).is_some();
    if !line.is("lifelet") || !word.eq_ignore_ascii_case("show") || !is_number {
        return Err(no_heading.at(line.number));
    }
    if version != "1" {
        return Err(Cause::Version.at(line.number));
    }
    Ok(())
}
