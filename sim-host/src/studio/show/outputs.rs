//! Sending a finished show somewhere: to a board, a firmware file or a GIF.

use std::path::Path;

use anyhow::Result;

use crate::device::drive::{Drive, Status};
use crate::device::pack::pack_with_firmware;
use crate::device::{Device, Running, View};
use crate::export::Format;
use crate::export::animation::{Recorder, Reel};
use crate::platform::Platform;
use crate::studio::job::Progress;

/// A packed show, and its device.
#[derive(Clone, Debug)]
pub struct Finished {
    pub text: String,
    pub device: Device,
}

impl Finished {
    /// Writes the show to its board. Returns `None` if the board's drive has not appeared yet.
    pub fn flash(
        mut self,
        platform: &dyn Platform,
        folder: Option<&Path>,
    ) -> Result<Option<Status>> {
        let Some(drive) = Drive::find(platform, folder, self.device.board)? else {
            let may_be_running = folder.is_none() && !self.device.board.has_own_display();
            let is_done =
                may_be_running && platform.require_hardware()?.upload(&self.text, &self.device)?;
            return Ok(is_done.then(|| Status::Done("The board has the show.".to_owned())));
        };
        self.device.board = drive.board;
        drive.write(platform, &pack_with_firmware(platform, &self.text, &self.device)?).map(Some)
    }

    pub fn save_with_firmware(&self, platform: &dyn Platform, path: &Path) -> Result<()> {
        let image = pack_with_firmware(platform, &self.text, &self.device)?;
        platform.write_to(path, |out| image.write(out))
    }

    /// Records the start of the show as a GIF. Progress is counted in milliseconds.
    pub fn record_gif(
        self,
        platform: &dyn Platform,
        path: &Path,
        seconds: u32,
        progress: &Progress,
    ) -> Result<()> {
        let total_ms = u64::from(seconds) * 1000;
        progress.expect(total_ms);
        let mut running = Running::start(self.device, self.text, 0)?;
        Recorder { platform, path, format: Format::Gif, loops_forever: true }.record(
            Reel::of_show(u64::MAX),
            |sink| {
                let mut left_ms = total_ms;
                for (frame, seconds) in running.film(0..u64::MAX, &[], View::Picture) {
                    let shown_ms = left_ms.min((seconds * 1000.0).round() as u64);
                    sink(&frame, shown_ms as f64 / 1000.0)?;
                    progress.advance(shown_ms)?;
                    left_ms -= shown_ms;
                    if left_ms == 0 {
                        break;
                    }
                }
                Ok(())
            },
        )
    }
}
