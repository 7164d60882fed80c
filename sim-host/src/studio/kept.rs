//! The show and the board as a web page keeps them, saved or not, from one visit to the next.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Studio;
use super::show::ShowEditor;
use super::stored::Stored;
use crate::export::canvas::Zoom;
use crate::export::text::{self, TextFormat};
use crate::formats::Source;
use crate::platform::Platform;

/// A larger board takes too long to write after each edit.
const MAX_BOARD_BYTES: usize = 8 << 20;
const MAX_LIVE_CELLS: u64 = 500_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct KeptShow {
    /// Empty if there is none.
    text: String,
    file: Option<PathBuf>,
    is_unsaved: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct KeptBoard {
    /// RLE, or Lenia's JSON. Empty if there is none.
    text: String,
    name: Option<String>,
    /// In pixels, if the board is as large as the window.
    cell_size: Option<u32>,
    is_playing: bool,
    is_unsaved: bool,
}

#[derive(Debug)]
pub struct KeptWork {
    platform: &'static dyn Platform,
    /// Where work goes that would otherwise be replaced.
    working_folder: PathBuf,
    show: Stored<KeptShow>,
    board: Stored<KeptBoard>,
    /// What each was like when it was last kept, or found too large.
    show_seen: KeptShow,
    board_seen: (u64, bool),
}

impl KeptWork {
    /// Brings back what is in `folder`. Returns what to tell the user about that as well.
    pub fn restore(
        folder: &Path,
        studio: &mut Studio,
        editor: &mut ShowEditor,
    ) -> (Self, Vec<String>) {
        let platform = studio.platform();
        let working_folder = editor.folder().to_owned();
        let mut show = Stored::<KeptShow>::load(platform, folder.join("show.json"));
        let mut board = Stored::<KeptBoard>::load(platform, folder.join("board.json"));
        let KeptShow { text, file, is_unsaved } = show.value.clone();
        if !text.is_empty() {
            editor.resume(text, file.as_deref(), is_unsaved);
        }
        if !board.value.text.is_empty()
            && let Err(damage) = studio.resume(&board.value)
            && let Err(error) = board.set_aside(platform, &format!("{damage:#}"))
        {
            board = Stored::default();
            board.note = Some(format!("The board will not be kept: {error:#}"));
        }
        let notes = [show.note.take(), board.note.take()].into_iter().flatten().collect();
        let show_seen = show_of(editor);
        let board_seen = (studio.edits(), studio.has_unsaved_edits());
        (Self { platform, working_folder, show, board, show_seen, board_seen }, notes)
    }

    pub fn is_empty(&self) -> bool {
        self.show.value.text.is_empty() && self.board.value.text.is_empty()
    }

    /// If another tab's unsaved show was in the way, returns the file that it is in now.
    pub fn keep_show(&mut self, editor: &ShowEditor) -> Result<Option<PathBuf>> {
        let show = show_of(editor);
        if show == self.show_seen {
            return Ok(None);
        }
        self.show_seen = show.clone();
        let other = self.show.news(self.platform).filter(|other| other.is_unsaved);
        let aside =
            other.map(|other| self.put_aside("other-tab", "show", &other.text)).transpose()?;
        self.show.value = show;
        self.show.save(self.platform)?;
        Ok(aside)
    }

    /// The same for the board. Steps alone do not count, so what comes back is the last edit.
    pub fn keep_board(&mut self, studio: &Studio) -> Result<Option<PathBuf>> {
        let seen = (studio.edits(), studio.has_unsaved_edits());
        if std::mem::replace(&mut self.board_seen, seen) == seen {
            return Ok(None);
        }
        let board = studio.to_kept()?;
        let other = self.board.news(self.platform).filter(|other| other.is_unsaved);
        let aside = other.map(|other| self.put_board_aside("other-tab", &other)).transpose()?;
        self.board.value = board;
        self.board.save(self.platform)?;
        Ok(aside)
    }

    /// Copies a board with unsaved edits to a file, before something that the user has not seen
    /// takes its place.
    pub fn rescue_board(&self, studio: &Studio) -> Result<Option<PathBuf>> {
        let rescue = || self.put_board_aside("earlier-board", &studio.to_kept()?);
        studio.has_unsaved_edits().then(rescue).transpose()
    }

    fn put_board_aside(&self, name: &str, board: &KeptBoard) -> Result<PathBuf> {
        let extension = if board.text.starts_with('{') { "json" } else { "rle" };
        self.put_aside(name, extension, &board.text)
    }

    fn put_aside(&self, name: &str, extension: &str, text: &str) -> Result<PathBuf> {
        let path = (1..)
            .map(|number| self.working_folder.join(format!("{name}-{number}.{extension}")))
            .find(|path| !self.platform.exists(path))
            .unwrap_or_default();
        self.platform.keep(&path, text.as_bytes())?;
        Ok(path)
    }
}

fn show_of(editor: &ShowEditor) -> KeptShow {
    KeptShow {
        text: editor.document().text().to_owned(),
        file: editor.path().map(Path::to_owned),
        is_unsaved: editor.has_unsaved_edits(),
    }
}

impl Studio {
    /// The board as a file, with any cells that are beyond its edge.
    pub fn to_text(&self) -> Result<String> {
        ensure!(self.world().bytes() <= MAX_BOARD_BYTES, "the board is too large");
        let population = self.world().board().population();
        ensure!(population <= MAX_LIVE_CELLS, "the board has more than 500,000 live cells");
        let world = self.world().with_all_onstage()?;
        let format = TextFormat::usual_for(&world.rule());
        let mut file = Vec::new();
        text::write(&world, self.about(), format, "Board", &mut file)?;
        Ok(String::from_utf8(file)?)
    }

    fn to_kept(&self) -> Result<KeptBoard> {
        let cell_size = match self.camera.zoom() {
            Zoom::In(pixels) if self.follows_window() => Some(pixels),
            _ => None,
        };
        Ok(KeptBoard {
            text: self.to_text()?,
            name: self.sheet.name.clone(),
            cell_size,
            is_playing: self.clock.is_playing(),
            is_unsaved: self.has_unsaved_edits(),
        })
    }

    fn resume(&mut self, board: &KeptBoard) -> Result<()> {
        let mut opened = self.build(Source::read("the board", board.text.as_bytes())?)?;
        opened.name.clone_from(&board.name);
        opened.follows_window = board.cell_size.is_some();
        self.take_in(opened);
        if let Some(pixels) = board.cell_size {
            // Framing would drop the cells that a smaller window has no room for.
            self.needs_framing = false;
            self.camera.set_zoom(Zoom::In(pixels));
        }
        self.clock.set_playing(board.is_playing);
        self.edits += u64::from(board.is_unsaved);
        Ok(())
    }
}
