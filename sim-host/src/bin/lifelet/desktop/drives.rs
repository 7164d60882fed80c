//! Finding a board's drive, and the firmware to write to it.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lifelet_device::board::Board;
use lifelet_sim::device::drive::board_of;
use sysinfo::{DiskRefreshKind, Disks};

use super::DESKTOP;

#[derive(Debug)]
pub struct Drive {
    pub folder: PathBuf,
    pub board: Board,
}

impl Drive {
    /// It is `None` for a folder that is not a board's.
    pub fn at(folder: &Path) -> Option<Self> {
        Some(Self { folder: folder.to_owned(), board: board_of(DESKTOP, folder)? })
    }

    pub fn all() -> Result<Vec<Self>> {
        let disks = Disks::new_with_refreshed_list_specifics(DiskRefreshKind::nothing())
            .context("cannot list the drives; name the board's with --drive")?;
        Ok(disks.iter().filter_map(|disk| Self::at(disk.mount_point())).collect())
    }

    /// A boot loader acts on a file as it arrives, so there is no temporary one to rename.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let name = if self.board.is_microbit() { "lifelet.hex" } else { "lifelet.uf2" };
        let path = self.folder.join(name);
        let write = || {
            let mut file = File::create(&path)?;
            file.write_all(bytes)?;
            // The board restarts on the last block, and may take its drive away before this ends.
            file.sync_all().or_else(|error| self.confirm_restart().ok_or(error))
        };
        write().with_context(|| super::cannot_write(&path))
    }

    fn confirm_restart(&self) -> Option<()> {
        std::thread::sleep(std::time::Duration::from_secs(1));
        Self::at(&self.folder).is_none().then_some(())
    }
}

/// A board's firmware, from the folder that `LIFELET_FIRMWARE` names. Without that, it is in
/// `firmware` beside this program, or where `cargo firmware` put it.
pub fn find_firmware(board: Board) -> Result<PathBuf> {
    let beside_program = env::current_exe().ok().map(|program| program.with_file_name("firmware"));
    let in_checkout =
        Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("firmware");
    let folders: Vec<PathBuf> = match env::var_os("LIFELET_FIRMWARE") {
        Some(folder) => vec![folder.into()],
        None => beside_program.into_iter().chain([in_checkout]).collect(),
    };
    let name = board.firmware_file();
    folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file()).with_context(|| {
        format!("cannot find {name}; build it with `cargo firmware {name}`, or give its path with --firmware")
    })
}
