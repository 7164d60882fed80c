//! The main window: laying its parts out, and carrying out actions.

use std::path::PathBuf;
use std::time::Duration;

use egui::{CentralPanel, Frame, Key, Modifiers, Panel, ViewportCommand};

use super::action::{Action, Actions};
use super::board::BoardView;
use super::dialogs::{Dialog, ExportDialog, FileDialog, OmissionDialog, Outcome, Purpose};
use super::gallery::GalleryView;
use super::panels::Panels;
use super::tool::{Hand, Tool};
use super::{bars, style};
use crate::formats::{Source, printable};
use crate::studio::gallery::Gallery;
use crate::studio::{Command, Extent, Message, Speed, Studio, stamp};

const SIDE_PANEL_WIDTH: f32 = 340.0;
const PAN_PIXELS: f64 = 60.0;

pub struct App {
    studio: Studio,
    hand: Hand,
    board: BoardView,
    panels: Panels,
    gallery: Option<GalleryView>,
    dialog: Option<Dialog>,
    /// Where `out.txt` goes, and where the last file dialog was.
    working_folder: PathBuf,
    browsed_folder: PathBuf,
    /// Whether a text field or a menu had the keys when the last frame ended. By the time that this
    /// one starts, Esc may already have closed it.
    keys_were_taken: bool,
    is_quitting: bool,
    title: String,
}

impl App {
    pub fn new(studio: Studio, working_folder: PathBuf) -> Self {
        Self {
            studio,
            hand: Hand::default(),
            board: BoardView::default(),
            panels: Panels::default(),
            gallery: None,
            dialog: None,
            browsed_folder: working_folder.clone(),
            working_folder,
            keys_were_taken: false,
            is_quitting: false,
            title: String::new(),
        }
    }

    pub fn studio(&self) -> &Studio {
        &self.studio
    }

    pub fn show(&mut self, ui: &mut egui::Ui) {
        let ctx = &ui.ctx().clone();
        if self.title.is_empty() {
            style::apply(ctx);
        }
        let mut actions = self.read_input(ctx);
        self.perform_all(ctx, &mut actions);
        // The world waits while a dialog is open, so that what is saved is what was seen.
        if self.dialog.is_none() {
            let wait = self.studio.advance(Duration::from_secs_f64(ctx.input(|input| input.time)));
            wait.inspect(|&wait| ctx.request_repaint_after(wait));
        }
        let before = self.studio.revision();

        let padded = Frame::side_top_panel(ui.style()).inner_margin(8);
        Panel::top("tools")
            .frame(padded)
            .show(ui, |ui| bars::tools(ui, &mut self.studio, &self.hand, &mut actions));
        Panel::bottom("status").show(ui, |ui| bars::status(ui, &self.studio));
        Panel::right("panels").frame(padded).resizable(false).exact_size(SIDE_PANEL_WIDTH).show(
            ui,
            |ui| {
                self.panels.show(ui, &mut self.studio, &mut self.hand, &mut actions);
            },
        );
        let middle = CentralPanel::default()
            .frame(if self.gallery.is_some() { padded } else { Frame::NONE })
            .show(ui, |ui| self.show_middle(ui));
        bars::message(ctx, middle.response.rect, &mut self.studio.message);
        self.show_dialog(ctx);
        self.perform_all(ctx, &mut actions);

        if !ctx.input(|input| input.pointer.any_down()) {
            self.studio.end_gesture();
        }
        // The bars were drawn before these changes.
        if self.studio.revision() != before {
            ctx.request_repaint();
        }
        self.keys_were_taken =
            ctx.text_edit_focused() && self.dialog.is_none() || egui::Popup::is_any_open(ctx);
        self.update_title(ctx);
    }

    fn read_input(&mut self, ctx: &egui::Context) -> Actions {
        let mut actions = Actions::default();
        if !self.keys_were_taken {
            actions.0.extend(
                ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
                    .then_some(Action::Escape),
            );
            if let Some(text) = self.dialog.is_none().then(|| actions.take_keys(ctx)).flatten() {
                self.hand.pick_up(&mut self.studio, Source::read("the clipboard", text.as_bytes()));
            }
        }
        if let Some(file) = ctx.input(|input| input.raw.dropped_files.first().cloned()) {
            self.studio.apply(Command::OpenPath(file.path().to_owned()));
        }
        if ctx.input(|input| input.viewport().close_requested())
            && !self.is_quitting
            && self.studio.has_unsaved_edits()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::ConfirmQuit);
        }
        actions
    }

    fn show_middle(&mut self, ui: &mut egui::Ui) {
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

    fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(dialog) = &mut self.dialog else { return };
        let outcome = dialog.show(ctx, &mut self.studio);
        if let Dialog::File(dialog) = dialog {
            self.browsed_folder.clone_from(dialog.folder());
        }
        match outcome {
            Outcome::Open => return,
            Outcome::Closed => self.dialog = None,
            Outcome::Ask(question) => self.dialog = Some(Dialog::Omission(question)),
            Outcome::SaveAndQuit => self.choose_file(Purpose::SaveAndQuit),
            Outcome::Quit => self.quit(ctx),
        }
        ctx.request_repaint();
    }

    fn perform_all(&mut self, ctx: &egui::Context, actions: &mut Actions) {
        for action in std::mem::take(&mut actions.0) {
            if let Some(command) = self.command_for(action) {
                self.studio.message.take_if(|message| matches!(message, Message::Note(_)));
                self.studio.apply(command);
                self.studio.end_gesture();
            } else {
                self.perform(ctx, action);
            }
            ctx.request_repaint();
        }
    }

    fn command_for(&self, action: Action) -> Option<Command> {
        let Speed(speed) = self.studio.clock().speed();
        Some(match action {
            Action::Play => Command::TogglePlay,
            Action::Step => Command::Step,
            Action::StepBack => Command::StepBack,
            Action::Clear => Command::Clear,
            Action::Restart => Command::Restart,
            Action::Slower => Command::SetSpeed(Speed(speed - 1.0)),
            Action::Faster => Command::SetSpeed(Speed(speed + 1.0)),
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::Fit => Command::Fit,
            Action::Pan(x, y) => Command::Pan([x, y].map(|way| f64::from(way) * PAN_PIXELS)),
            _ => return None,
        })
    }

    /// The actions that concern the window, not the studio.
    fn perform(&mut self, ctx: &egui::Context, action: Action) {
        match action {
            Action::Copy => {
                let copied = stamp::copy(self.studio.world(), self.hand.selection)
                    .map(|rle| ctx.copy_text(rle));
                self.studio.report(copied);
            }
            Action::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Use(Tool::Ant) if !self.studio.world().rule().has_ants() => {}
            Action::Use(tool) => {
                self.hand.tool = tool;
                self.hand.stamp = None;
                self.hand.selection = None;
            }
            Action::Rotate => self.hand.stamp.iter_mut().for_each(stamp::Stamp::rotate),
            Action::Flip => self.hand.stamp.iter_mut().for_each(stamp::Stamp::flip),
            Action::Open => self.choose_file(Purpose::Open),
            Action::Save => self.choose_file(Purpose::Save),
            Action::WriteList => self.write_list(),
            Action::FromBytes => self.choose_file(Purpose::FromBytes),
            Action::Export => {
                self.dialog = Some(Dialog::Export(Box::new(ExportDialog::new(&self.studio))));
            }
            Action::Gallery if self.gallery.is_some() => self.gallery = None,
            Action::Gallery => {
                let opened = Gallery::around(&self.studio.world().rule())
                    .map(|gallery| self.gallery = Some(GalleryView::new(gallery)));
                self.studio.report(opened);
            }
            Action::Escape => self.escape(ctx),
            Action::Quit => self.ask_to_quit(ctx),
            _ => {}
        }
    }

    /// Closes the topmost thing, and with none left, the window.
    fn escape(&mut self, ctx: &egui::Context) {
        if self.dialog.take().is_some() || self.gallery.take().is_some() {
            return;
        }
        let had_error = matches!(self.studio.message.take(), Some(Message::Error(_)));
        if !self.hand.let_go() && !had_error {
            self.ask_to_quit(ctx);
        }
    }

    fn write_list(&mut self) {
        let path = self.working_folder.join("out.txt");
        match OmissionDialog::before_saving(&self.studio, path.clone(), false) {
            Some(question) => self.dialog = Some(Dialog::Omission(question)),
            None => _ = self.studio.apply(Command::Save(path, Extent::Board)),
        }
    }

    fn ask_to_quit(&mut self, ctx: &egui::Context) {
        if self.studio.has_unsaved_edits() {
            self.dialog = Some(Dialog::ConfirmQuit);
        } else {
            self.quit(ctx);
        }
    }

    fn quit(&mut self, ctx: &egui::Context) {
        self.is_quitting = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    fn choose_file(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::File(FileDialog::new(
            self.studio.platform(),
            purpose,
            self.browsed_folder.clone(),
        )));
    }

    fn update_title(&mut self, ctx: &egui::Context) {
        let edited = if self.studio.has_unsaved_edits() { "*" } else { "" };
        let title = self.studio.name().map_or(format!("{edited}lifelet"), |name| {
            format!("{edited}{} – lifelet", printable(name))
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
