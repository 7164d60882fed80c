//! Streams, drives, and the firmware to write to a board's drive.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lifelet_device::board::Board;
use sysinfo::{DiskRefreshKind, Disks};

use super::usb::{self, Address, Upload};
use super::{Desktop, streamer::Streamer};
use crate::device::Device;
use crate::platform::{Contents, Hardware};
use crate::stream::{Stream, Target};

impl Hardware for Desktop {
    fn check_ffmpeg(&self) -> Result<()> {
        super::ffmpeg::check()
    }

    fn run_ffmpeg(&self, options: &str, input: Contents<'_>, out: &mut dyn Write) -> Result<()> {
        super::ffmpeg::run(options, input, out)
    }

    fn stream_to(&self, target: &Target) -> Result<Box<dyn Stream>> {
        Ok(Box::new(Streamer::start(target)?))
    }

    fn upload(&self, text: &str, device: &Device) -> Result<bool> {
        let Some(address) = Address::find(None)? else { return Ok(false) };
        let (connection, attached) = address.connect()?;
        let mut device = device.clone();
        device.board = attached.board();
        if let Upload::Kept(_) = usb::upload((connection, attached), text, &device)? {
            return Ok(true);
        }
        find_firmware(device.board)?;
        address.restart_in_loader();
        Ok(false)
    }

    fn drives(&self) -> Result<Vec<PathBuf>> {
        let disks = Disks::new_with_refreshed_list_specifics(DiskRefreshKind::nothing())
            .context("cannot list the drives; name the board's")?;
        Ok(disks.iter().map(|disk| disk.mount_point().to_owned()).collect())
    }

    /// Writes a file in place, and waits until the drive has all of it. A boot loader acts on a file
    /// as it arrives, so there is no temporary one to rename.
    fn write_to_board(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let write = || {
            let mut file = File::create(path)?;
            file.write_all(bytes)?;
            file.sync_all()
        };
        write().with_context(|| super::cannot_write(path))
    }
}

/// Finds a board's firmware in the folder that `LIFELET_FIRMWARE` names. Without that, it is in
/// `firmware` beside this program, or where `cargo firmware` put it.
pub(super) fn find_firmware(board: Board) -> Result<PathBuf> {
    let beside_program = env::current_exe().ok().map(|program| program.with_file_name("firmware"));
    let in_checkout =
        Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("firmware");
    let folders: Vec<PathBuf> = match env::var_os("LIFELET_FIRMWARE") {
        Some(folder) => vec![folder.into()],
        None => beside_program.into_iter().chain([in_checkout]).collect(),
    };
    let name = board.spec().firmware_file;
    folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file()).with_context(|| {
        format!("cannot find {name}; build it with `cargo firmware {name}`, or give its path with --firmware")
    })
}
