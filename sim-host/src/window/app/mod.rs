//! The main window: laying its parts out, and reading its input.

mod actions;
mod files;
mod keeping;
mod menus;
mod opening;
mod page;

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Align2, CentralPanel, Frame, Key, Modifiers, Panel, Rect, ViewportCommand};

use self::opening::Opening;
use super::action::{Action, Actions, BoardAction, View};
use super::board::BoardView;
use super::census::CensusView;
use super::dialogs::{Dialog, FileChooser, Intent};
use super::gallery::GalleryView;
use super::notices::{self, Notices};
use super::panels::Panels;
use super::show::ShowView;
use super::stream::BoardStream;
use super::tool::Hand;
use super::{bars, controls, style};
use crate::formats::{Source, printable};
use crate::studio::file_watch::{FileWatch, SETTLING};
use crate::studio::job::Job;
use crate::studio::kept::KeptWork;
use crate::studio::settings::{SavedTheme, SettingsFile};
use crate::studio::show::OnBoard;
use crate::studio::show::{DeviceChoice, ShowEditor};
use crate::studio::{Command, Message, Studio};

const SIDE_PANEL_WIDTH: f32 = 340.0;
const LOWER_PANEL_SHARE: f32 = 0.52;

pub struct App {
    view: View,
    studio: Studio,
    hand: Hand,
    board: BoardView,
    panels: Panels,
    stream: BoardStream,
    gallery: Option<GalleryView>,
    census: CensusView,
    identifying: Option<Job<String>>,

    editor: ShowEditor,
    show_view: ShowView,
    scene_on_board: Option<OnBoard>,
    watch: FileWatch,
    /// The document's revision and the files of its own when the watch was last set.
    watched_for: (u64, [Option<PathBuf>; 3]),

    dialog: Option<Dialog>,
    /// A question about a file, which goes before any dialog.
    chooser: Option<FileChooser>,
    /// The dialog that the file is for, while there is a question about replacing that.
    waiting_dialog: Option<Dialog>,
    /// What is to follow the save that is under way.
    after_saving: Option<Intent>,
    notices: Notices,
    settings: SettingsFile,
    kept: Option<KeptWork>,
    kept_at: Duration,
    opening: Option<Opening>,
    /// One that a web page could not open, since it had not been given its table.
    refused_pattern: Option<PathBuf>,
    /// Where `out.txt` goes.
    working_folder: PathBuf,
    /// The fingerprint of `out.txt` as this window last wrote it.
    written_list: Option<u64>,
    /// Whether a text field or a menu had the keys when the last frame ended. By the time that this
    /// one starts, Esc may already have closed it.
    keys_were_taken: bool,
    last_focus: Option<egui::Id>,
    is_quitting: bool,
    title: String,
}

impl App {
    pub fn new(mut studio: Studio, working_folder: PathBuf, mut settings: SettingsFile) -> Self {
        let saved = &settings.value;
        let mut editor = ShowEditor::new(studio.platform(), working_folder.clone());
        studio.grid_lines = !saved.hides_grid_lines;
        studio.theme = saved.theme.as_ref().map(SavedTheme::theme).unwrap_or_default();
        if let Some(device) = &saved.device {
            let restored = DeviceChoice::restore(studio.platform(), device);
            match restored {
                Ok(choice) => *editor.device_choice_mut() = choice,
                Err(error) => {
                    studio.message =
                        Some(Message::Note(format!("Your last device is gone: {error:#}")));
                }
            }
        }
        studio.message = settings.note.take().map(Message::Error).or(studio.message.take());
        Self {
            view: View::Board,
            studio,
            hand: Hand::default(),
            board: BoardView::default(),
            panels: Panels::default(),
            stream: BoardStream::default(),
            gallery: None,
            census: CensusView::default(),
            identifying: None,
            editor,
            show_view: ShowView::default(),
            scene_on_board: None,
            watch: FileWatch::default(),
            watched_for: Default::default(),
            dialog: None,
            chooser: None,
            waiting_dialog: None,
            after_saving: None,
            notices: Notices::default(),
            settings,
            kept: None,
            kept_at: Duration::ZERO,
            opening: None,
            refused_pattern: None,
            working_folder,
            written_list: None,
            keys_were_taken: false,
            last_focus: None,
            is_quitting: false,
            title: String::new(),
        }
    }

    pub fn studio(&self) -> &Studio {
        &self.studio
    }

    pub fn editor(&self) -> &ShowEditor {
        &self.editor
    }

    /// Starts on a show, in place of the board.
    pub fn start_on_show(&mut self, path: &Path, is_playing: bool) -> anyhow::Result<()> {
        self.show_view.is_playing = is_playing;
        self.open_show(path)
    }

    /// To be called before the window closes.
    pub fn save_settings(&mut self) -> anyhow::Result<()> {
        let settings = &mut self.settings.value;
        settings.hides_grid_lines = !self.studio.grid_lines;
        settings.theme = Some(SavedTheme::of(&self.studio.theme));
        settings.device = Some(self.editor.device_choice().to_saved());
        self.settings.save(self.studio.platform())
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        let ctx = &ui.ctx().clone();
        if self.title.is_empty() {
            style::apply(ctx);
        }
        style::suit_width(ui);
        let mut actions = self.read_input(ctx);
        self.perform_all(ctx, &mut actions);
        self.advance(ctx);
        let before = (self.studio.revision(), self.board.pointer, self.editor.selected());

        let padded = Frame::side_top_panel(ui.style()).inner_margin(8);
        Panel::top("tools").frame(padded).show(ui, |ui| self.show_top(ui, &mut actions));
        let middle = match self.view {
            View::Board => self.show_board(ui, padded, &mut actions),
            View::Show => self.show_editor(ui, padded, &mut actions),
        };
        self.notices.show_message(ctx, middle, &mut self.studio.message);
        self.show_dialogs(ctx);
        self.perform_all(ctx, &mut actions);
        self.hand.keep_up_with(&self.studio);
        self.stream.send(&mut self.studio);

        // The bars and the preview were drawn before these changes.
        let after = (self.studio.revision(), self.board.pointer, self.editor.selected());
        if after != before || self.view == View::Show && self.editor.is_stale() {
            ctx.request_repaint();
        }
        self.end_frame(ctx);
    }

    fn is_browser(&self) -> bool {
        self.studio.platform().is_browser()
    }

    fn has_dialog(&self) -> bool {
        self.dialog.is_some() || self.chooser.is_some()
    }

    fn read_input(&mut self, ctx: &egui::Context) -> Actions {
        let mut actions = Actions::default();
        if !self.keys_were_taken
            && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
        {
            actions.push(Action::Escape);
        }
        if !self.has_dialog() {
            if let Some(text) = actions.take_keys(ctx, self.view, self.keys_were_taken) {
                self.hand.pick_up(&mut self.studio, Source::read("the clipboard", text.as_bytes()));
            }
            if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().cloned()) {
                self.open(ctx, file.path());
            }
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            self.guard_against_closing(ctx);
        }
        actions
    }

    fn guard_against_closing(&mut self, ctx: &egui::Context) {
        if self.dialog.as_ref().is_some_and(Dialog::is_exporting) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.tell(Ok("An export is under way. To quit, cancel it first.".to_owned()));
        } else if self.studio.has_unsaved_edits() || self.editor.has_unsaved_edits() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.chooser = None;
            self.pursue(ctx, Intent::Quit, None);
        }
    }

    /// Moves on all that runs by itself.
    fn advance(&mut self, ctx: &egui::Context) {
        self.keep_up_with_files(ctx);
        self.finish_opening(ctx);
        match Job::take_outcome(&mut self.identifying) {
            Some(found) => self.tell(found),
            None if self.identifying.is_some() => ctx.request_repaint_after_secs(0.03),
            None => {}
        }
        match self.view {
            View::Show => self.show_view.advance(ctx, &mut self.editor),
            // The world waits while a dialog is open, so that what is saved is what was seen.
            View::Board if self.has_dialog() => self.studio.wait(),
            View::Board => {
                _ = self
                    .studio
                    .advance(controls::now(ctx))
                    .inspect(|&wait| ctx.request_repaint_after(wait));
            }
        }
    }

    fn keep_up_with_files(&mut self, ctx: &egui::Context) {
        let device = self.editor.device_choice();
        let own_files = [self.editor.path(), device.path(), device.form().ledmap.as_deref()];
        let own_files = own_files.map(|path| path.map(Path::to_owned));
        let state = (self.editor.document().revision(), own_files);
        if state != self.watched_for {
            self.watched_for = state;
            self.watch.watch(self.studio.platform(), self.editor.files(), controls::wake(ctx));
        }
        if self.watch.has_changed(controls::now(ctx)) {
            match self.editor.reload() {
                Ok(true) => {
                    self.tell(Ok("The show changed on disk, and has been reloaded.".to_owned()));
                }
                other => _ = self.studio.report(other.map(drop)),
            }
        }
        if self.watch.is_settling() {
            ctx.request_repaint_after(SETTLING);
        }
    }

    fn tell(&mut self, news: anyhow::Result<String>) {
        let told = news.map(|news| self.studio.message = Some(Message::Note(news)));
        self.studio.report(told);
    }

    /// On a phone it goes below the view.
    fn side_panel(&self, ui: &egui::Ui, frame: Frame) -> Option<Panel> {
        let panel = if style::is_narrow(ui.ctx()) {
            Panel::bottom("panels below").exact_size(ui.available_height() * LOWER_PANEL_SHARE)
        } else {
            Panel::right("panels").exact_size(SIDE_PANEL_WIDTH)
        };
        (!self.settings.value.hides_panel).then_some(panel.frame(frame).resizable(false))
    }

    /// Returns where the middle of the view is.
    fn show_board(&mut self, ui: &mut egui::Ui, padded: Frame, actions: &mut Actions) -> Rect {
        Panel::bottom("status")
            .show(ui, |ui| bars::status(ui, &self.studio, &self.hand, self.board.pointer));
        if let Some(panel) = self.side_panel(ui, padded) {
            let stream = (&mut self.stream, &mut self.settings.value.stream_target);
            panel.show(ui, |ui| {
                self.panels.show(ui, &mut self.studio, &mut self.hand, stream, actions);
            });
        }
        let frame =
            if self.gallery.is_some() || self.census.is_open { padded } else { Frame::NONE };
        let middle =
            CentralPanel::default().frame(frame).show(ui, |ui| self.show_cells(ui)).response.rect;
        self.show_offers(ui.ctx(), middle, actions);
        middle
    }

    fn show_cells(&mut self, ui: &mut egui::Ui) {
        if self.census.is_open {
            let picked = self.census.show(ui, &self.studio).transpose();
            if let Some(picked) = picked {
                self.census.is_open = false;
                let used = picked.and_then(|pick| self.use_find(pick));
                self.studio.report(used);
            }
            return;
        }
        let Some(gallery) = &mut self.gallery else {
            return self.board.show(ui, &mut self.studio, &mut self.hand);
        };
        match gallery.show(ui, &self.studio.theme) {
            Ok(None) => return,
            Ok(Some(rule)) => _ = self.studio.apply(Command::SetRule(Box::new(rule))),
            Err(error) => _ = self.studio.report(Err(error)),
        }
        self.gallery = None;
    }

    fn show_offers(&mut self, ctx: &egui::Context, view: Rect, actions: &mut Actions) {
        if let Some(rule) = self.hand.foreign_rule(&self.studio).cloned() {
            notices::offer(ctx, "rule offer", view, Align2::CENTER_TOP, |ui| {
                ui.label(format!("It was made for {rule}."));
                if ui.button("Switch to that rule").clicked() {
                    self.adopt_rule(rule);
                }
            });
        } else if let Some(scene) = &self.scene_on_board {
            notices::offer(ctx, "scene offer", view, Align2::CENTER_TOP, |ui| {
                ui.label(format!("Drawing the scene \"{}\".", scene.name));
                actions.add(
                    ui,
                    BoardAction::PutBack,
                    true,
                    egui::Button::new("Put it back").selected(true),
                );
                actions.add(
                    ui,
                    BoardAction::LeaveScene,
                    true,
                    egui::Button::new("Leave it as it was"),
                );
            });
        }
    }

    fn show_editor(&mut self, ui: &mut egui::Ui, padded: Frame, actions: &mut Actions) -> Rect {
        // A phone has room for the scenes only beside their settings.
        let is_crowded = style::is_narrow(ui.ctx()) && !self.settings.value.hides_panel;
        if !is_crowded || self.show_view.is_on_scene_tab() {
            Panel::bottom("scenes")
                .frame(padded)
                .show(ui, |ui| self.show_view.show_strip(ui, &mut self.editor, actions));
        }
        let side_panel = self.side_panel(ui, padded);
        let Self { show_view, editor, .. } = self;
        if let Some(panel) = side_panel {
            panel.show(ui, |ui| show_view.show_panel(ui, editor, actions));
        }
        let dark = padded.fill(ui.visuals().extreme_bg_color);
        CentralPanel::default()
            .frame(dark)
            .show(ui, |ui| show_view.show_middle(ui, editor))
            .response
            .rect
    }

    fn end_frame(&mut self, ctx: &egui::Context) {
        let focus = ctx.memory(|memory| memory.focused());
        let is_typing = ctx.text_edit_focused();
        if !ctx.input(|input| input.pointer.any_down()) {
            self.studio.end_gesture();
            if !is_typing {
                self.editor.document_mut().end_gesture();
            }
        }
        if std::mem::replace(&mut self.last_focus, focus) != focus {
            self.editor.document_mut().end_gesture();
        }
        self.keys_were_taken = is_typing && !self.has_dialog() || egui::Popup::is_any_open(ctx);

        let settings = &mut self.settings.value;
        settings.is_maximized = ctx.input(|input| input.viewport().maximized == Some(true));
        if !settings.is_maximized {
            let size = ctx.viewport_rect().size() * ctx.zoom_factor();
            settings.window_size = Some([size.x as u16, size.y as u16]);
        }
        self.update_title(ctx);
        self.keep_work_when_due(ctx);
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let (name, is_edited) = match self.view {
            View::Board => (self.studio.name().map(str::to_owned), self.studio.has_unsaved_edits()),
            View::Show => (Some(self.show_file_name()), self.editor.has_unsaved_edits()),
        };
        let mark = if is_edited { "*" } else { "" };
        let title = name.map_or(format!("{mark}lifelet"), |name| {
            format!("{mark}{} – lifelet", printable(&name))
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
