//! Recording frames in any format of pictures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use super::canvas::{self, Canvas};
use super::{Format, gif, video, write_to};
use crate::platform::Platform;

/// Takes each frame of an animation in turn, with the seconds that it stays up.
pub type Sink<'a> = &'a mut dyn FnMut(&Canvas, f64) -> Result<()>;

/// Where frames are stored, and how: as a GIF, a video, a folder of PNG files, or one PNG of the last.
#[derive(Clone, Copy, Debug)]
pub struct Recorder<'a> {
    pub platform: &'a dyn Platform,
    pub path: &'a Path,
    pub format: Format,
    /// Whether a GIF or an APNG loops.
    pub loops_forever: bool,
}

/// What is known of some frames before they are made.
#[derive(Clone, Copy, Debug)]
pub struct Reel {
    /// Their number, which only an APNG needs.
    pub frames: u64,
    /// The rate of a video, which repeats a frame that stays up for longer.
    pub fps: f64,
    /// The colour of the pixels that are see-through.
    pub clear: Option<Rgb888>,
}

impl Reel {
    /// Describes the frames of a show, each of which has its own time.
    pub fn of_show(frames: u64) -> Self {
        Self { frames, fps: 60.0, clear: None }
    }
}

impl Format {
    /// Refuses a picture of a size that the format cannot hold.
    pub fn check_size(self, size: Size) -> Result<()> {
        canvas::check_size(size)?;
        ensure!(
            self != Self::Gif || size.width.max(size.height) <= u16::MAX.into(),
            "a GIF is at most 65535 pixels a side; use a smaller cell size"
        );
        ensure!(
            !self.needs_ffmpeg() || size.width.max(size.height) <= 4096,
            "a video is at most 4096 pixels a side; give a smaller cell size, or a size in pixels"
        );
        Ok(())
    }
}

impl Recorder<'_> {
    /// Writes the frames that `film` produces.
    pub fn record(self, reel: Reel, film: impl FnOnce(Sink<'_>) -> Result<()>) -> Result<()> {
        let Self { platform, path, format, loops_forever } = self;
        format.check_writable(platform, path)?;
        let write_png = |path: &Path, frame: &Canvas| {
            write_to(platform, path, |out| canvas::write_png(frame, reel.clear, out))
        };
        match format {
            Format::Gif => {
                write_to(platform, path, |out| gif::write(out, loops_forever, reel.clear, film))
            }
            Format::Apng => {
                write_to(platform, path, |out| video::write_apng(out, reel, loops_forever, film))
            }
            Format::Mp4 | Format::Webm => {
                write_to(platform, path, |out| video::encode(platform, format, reel.fps, out, film))
            }
            Format::Frames => {
                let mut numbers = 0_u64..;
                film(&mut |frame, _| {
                    let number = numbers.next().unwrap_or_default();
                    if number == 0 {
                        remove_frames(platform, path)?;
                    }
                    write_png(&frame_path(path, number), frame)
                })
            }
            _ => {
                let mut last = None;
                film(&mut |frame, _| {
                    last = Some(frame.clone());
                    Ok(())
                })?;
                write_png(path, &last.context("there are no frames")?)
            }
        }
    }
}

pub(super) fn frame_path(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("frame-{number:05}.png"))
}

/// Lists the files in a folder that are named as lifelet names frames.
pub fn frames_in(platform: &dyn Platform, folder: &Path) -> Vec<PathBuf> {
    let number = |path: &Path| path.file_stem()?.to_str()?.strip_prefix("frame-")?.parse().ok();
    let mut paths = platform.list(folder).unwrap_or_default();
    paths.retain(|path| number(path).is_some_and(|number| *path == frame_path(folder, number)));
    paths
}

/// Deletes an earlier animation's frames, which would otherwise play as the end of the next.
fn remove_frames(platform: &dyn Platform, folder: &Path) -> Result<()> {
    frames_in(platform, folder).iter().try_for_each(|path| {
        platform.remove(path).with_context(|| format!("cannot replace {}", path.display()))
    })
}
