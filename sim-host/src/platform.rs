//! What the simulator needs from the machine that it runs on.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use lifelet_device::board::Board;

use crate::stream::{Stream, Target};

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File {
        len: u64,
    },
    Folder,
    /// A pipe or a device.
    Other,
}

/// A file to ask the user for.
#[derive(Clone, Debug)]
pub struct FileQuestion {
    pub title: &'static str,
    pub folder: PathBuf,
    /// The name to suggest, if the file is to be saved.
    pub new_name: Option<String>,
}

/// Says that something has happened. It may be called on any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Writes the whole of a file.
pub type Contents<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

/// Files, threads, streams, boards and the clock. By default there is only the clock.
pub trait Platform: Debug + Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Starts some work, on another thread if there are threads.
    fn spawn(&self, work: Box<dyn FnOnce() + Send>) {
        work();
    }

    /// Is called now and then by long work. Where there are no threads, the window gets a turn.
    fn give_way(&self) {}

    /// That of the web page, if this is one. Then each file that is written is a download, and
    /// there are no folders, drives or ports.
    fn page_address(&self) -> Option<String> {
        None
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Where to look for Golly's `.rule` files, the best place first.
    fn rule_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn entry(&self, _path: &Path) -> Option<Entry> {
        None
    }

    fn open(&self, _path: &Path) -> io::Result<Box<dyn Read>> {
        Err(no_files())
    }

    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Err(no_files())
    }

    /// Returns the one path that all the names of a file lead to.
    fn real_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Deletes a file.
    fn remove(&self, _path: &Path) -> io::Result<()> {
        Err(no_files())
    }

    /// Makes the folders that it is in too.
    fn make_folder(&self, _path: &Path) -> io::Result<()> {
        Err(no_files())
    }

    /// Finds out before any long work what [`write`](Self::write) would find out after it.
    fn check_writable(&self, _path: &Path) -> Result<()> {
        Err(no_files().into())
    }

    /// Whether what is written to `path` becomes a file of that name, and is not passed down a pipe.
    fn is_file_destination(&self, _path: &Path) -> bool {
        true
    }

    /// A file that is already there is replaced only if `contents` succeeds.
    fn write(&self, _path: &Path, _contents: Contents<'_>) -> Result<()> {
        Err(no_files().into())
    }

    /// Writes a file that is lifelet's own. The user has not asked for it, so it is no download.
    fn keep(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.make_folder(path.parent().unwrap_or(path))?;
        self.write(path, Box::new(|out| Ok(out.write_all(bytes)?)))
    }

    fn stream_to(&self, _target: &Target) -> Result<Box<dyn Stream>> {
        bail!("there are no networks or serial ports here")
    }

    /// Calls `wake` whenever one of some files changes, until what it returns is dropped.
    fn watch(&self, _paths: &[PathBuf], _wake: Wake) -> Option<Box<dyn Any>> {
        None
    }

    /// Opens the system's file dialog, if there is one. Its answer is `None` if it is cancelled.
    fn ask_for_file(
        &self,
        _question: &FileQuestion,
        _wake: Wake,
    ) -> Option<Receiver<Option<PathBuf>>> {
        None
    }

    /// The top folder of each drive.
    fn drives(&self) -> Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

    /// Writes a file to a board's drive. It succeeds only once the drive has the last byte.
    fn write_to_board(&self, _path: &Path, _bytes: &[u8]) -> Result<()> {
        Err(no_files().into())
    }

    /// Where lifelet's own firmware for a board is.
    fn find_firmware(&self, _board: Board) -> Result<PathBuf> {
        Err(no_files().into())
    }
}

fn no_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "there are no files here")
}

impl dyn Platform + '_ {
    pub fn is_browser(&self) -> bool {
        self.page_address().is_some()
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::Folder)
    }

    /// Refuses a pipe or a device, which could keep a reader waiting for ever.
    ///
    /// Call it for each path that a file names. One that the user has typed may be a pipe.
    pub fn check_not_special(&self, path: &Path) -> Result<()> {
        ensure!(self.entry(path) != Some(Entry::Other), "it is a pipe or a device, and not a file");
        Ok(())
    }

    pub fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.real_path(a) == self.real_path(b)
    }

    /// Whether it is a folder, or is written as one.
    pub fn names_a_folder(&self, path: &Path) -> bool {
        self.is_folder(path) || path.to_string_lossy().ends_with(std::path::is_separator)
    }

    /// It is 0 for anything but a plain file.
    pub fn file_len(&self, path: &Path) -> u64 {
        if let Some(Entry::File { len }) = self.entry(path) { len } else { 0 }
    }

    /// Like [`Platform::write`], but hands back what `write` returns.
    pub fn write_to<T>(
        &self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<T> {
        let mut returned = None;
        let contents = |out: &mut dyn Write| {
            returned = Some(write(out)?);
            Ok(())
        };
        self.write(path, Box::new(contents))?;
        returned.context("nothing was written")
    }
}
