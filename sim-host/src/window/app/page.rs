//! What the window does as a web page: keeping work between visits, and taking files and links.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::App;
use crate::device::show_file;
use crate::formats::table::names_a_table_file;
use crate::formats::{Source, has_extension};
use crate::studio::kept::KeptWork;
use crate::studio::link::{Kind, Link};
use crate::studio::{Command, Message};
use crate::window::action::View;
use crate::window::controls;
use crate::window::dialogs::{Dialog, Intent};

/// Work is kept no more often than this.
const KEEP_EVERY: Duration = Duration::from_millis(250);
const WELCOME: &str = "Draw on the board, or drop a pattern on it. \
    To make something for an LED panel or a badge, choose Show at the top.";

impl App {
    /// Brings back the work that is kept in a folder, and from now on keeps it there.
    pub fn resume(&mut self, folder: &Path) {
        let earlier = self.studio.message.take();
        let (kept, notes) = KeptWork::restore(folder, &mut self.studio, &mut self.editor);
        let trouble = (!notes.is_empty()).then(|| Message::Error(notes.join(" ")));
        let welcome = kept.is_empty().then(|| Message::Note(WELCOME.to_owned()));
        self.studio.message = trouble.or(earlier).or(welcome);
        self.kept = Some(kept);
        if self.settings.value.was_on_show {
            self.switch_to(View::Show);
        }
    }

    /// For the end of a frame. It waits until a drag is over.
    pub(super) fn keep_work_when_due(&mut self, ctx: &egui::Context) {
        if self.kept.is_none() || ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        let now = controls::now(ctx);
        if ctx.input(|input| !input.events.is_empty()) {
            ctx.request_repaint_after(KEEP_EVERY);
        }
        if now >= self.kept_at + KEEP_EVERY {
            self.kept_at = now;
            self.keep_work();
        }
    }

    /// To be called when the page is hidden too.
    pub fn keep_work(&mut self) {
        let Some(kept) = &mut self.kept else { return };
        let show =
            kept.keep_show(&self.editor).context("Save the show: this browser cannot keep it");
        let board =
            kept.keep_board(&self.studio).context("Save the board: this browser cannot keep it");
        for outcome in [show, board] {
            let told = outcome.map(|aside| self.point_to(aside, "Another tab's unsaved work"));
            self.studio.report(told);
        }
        self.settings.value.was_on_show = self.view == View::Show;
        // If this fails, so does keeping the work, and that is told.
        _ = self.save_settings();
    }

    fn point_to(&mut self, aside: Option<PathBuf>, what: &str) {
        let Some(path) = aside else { return };
        self.note_file(&path);
        self.tell(Ok(format!("{what} is now {}, under File > Open recent.", path.display())));
    }

    /// `fragment` is what follows the link's `#`.
    pub fn open_link(&mut self, ctx: &egui::Context, fragment: &str) {
        let opened = Link::parse(fragment).and_then(|link| match link.kind {
            Kind::Show => self.open_linked_show(ctx, &link.file),
            Kind::Pattern => self.open_linked_pattern(&link.file),
        });
        self.studio.report(opened.context("cannot open this link"));
    }

    fn open_linked_show(&mut self, ctx: &egui::Context, file: &[u8]) -> Result<()> {
        let text = crate::formats::read_text(file)?;
        self.pursue(ctx, Intent::TakeShow(text), None);
        Ok(())
    }

    fn open_linked_pattern(&mut self, file: &[u8]) -> Result<()> {
        let source = Source::read("the link", file)?;
        source.parse()?;
        let rescued = self.kept.as_ref().map(|kept| kept.rescue_board(&self.studio)).transpose()?;
        if self.studio.apply(Command::Open(source)) {
            self.scene_on_board = None;
            self.switch_to(View::Board);
            self.point_to(rescued.flatten(), "Your own board");
        }
        Ok(())
    }

    pub(super) fn make_link(&mut self) -> Result<()> {
        let address = self.studio.platform().page_address().context("only a web page has links")?;
        let link = match self.view {
            View::Board => Link { kind: Kind::Pattern, file: self.studio.to_text()?.into() },
            View::Show => Link { kind: Kind::Show, file: self.editor.text_to_send()?.into() },
        };
        self.dialog = Some(Dialog::Link(format!("{address}#{}", link.emit()?)));
        Ok(())
    }

    /// Of files that arrive together, the one to open. The rest are there for it to name.
    pub fn main_file<'a>(&self, paths: &'a [PathBuf]) -> Option<&'a PathBuf> {
        let platform = self.studio.platform();
        let show = paths.iter().find(|path| show_file::is_show(platform, path));
        let device = paths.iter().find(|path| has_extension(path, "toml"));
        let pattern = paths.iter().find(|path| !names_a_table_file(path));
        show.or(device).or(pattern).or(paths.first())
    }

    pub fn open_dropped(&mut self, ctx: &egui::Context, paths: &[PathBuf]) {
        let Some(path) = self.main_file(paths) else { return };
        let is_part_of_show = self.view == View::Show
            && self.editor.path() != Some(path)
            && (names_a_table_file(path)
                || self.editor.files().iter().any(|named| named.file_name() == path.file_name()));
        if self.has_dialog() {
            self.tell(Ok("Close the dialog, and then drop the file again.".to_owned()));
        } else if is_part_of_show {
            self.tell(Ok(format!("The show can now use {}.", path.display())));
        } else {
            self.open(ctx, path);
        }
    }

    /// Those that the show, the device and the menu of recent files name.
    pub fn files_in_use(&self) -> Vec<PathBuf> {
        let recent = self.settings.value.recent_files.iter().map(PathBuf::from);
        self.editor.files().into_iter().chain(recent).collect()
    }

    pub fn complain(&mut self, trouble: String) {
        self.studio.message = Some(Message::Error(trouble));
    }

    pub fn title(&self) -> &str {
        &self.title
    }
}
