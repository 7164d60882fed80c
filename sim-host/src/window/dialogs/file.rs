//! Choosing a file. System dialogs need a desktop portal, and cannot say when there is none.

use std::path::PathBuf;

use egui::{Key, TextEdit};

use super::{OmissionDialog, Outcome, cancel_button};
use crate::platform::Platform;
use crate::studio::{Command, Extent, Message, Studio};

const LIST_HEIGHT: f32 = 220.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    FromBytes,
    Save,
    SaveAndQuit,
}

pub struct FileDialog {
    platform: &'static dyn Platform,
    purpose: Purpose,
    folder: PathBuf,
    /// Whether each is a file, and its name, with folders first.
    entries: Vec<(bool, String)>,
    name: String,
    error: Option<String>,
    /// The file that the user has been warned about replacing.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

impl FileDialog {
    pub fn new(platform: &'static dyn Platform, purpose: Purpose, folder: PathBuf) -> Self {
        let mut dialog = Self {
            platform,
            purpose,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: String::new(),
            error: None,
            replacing: None,
            wants_focus: true,
        };
        dialog.go_to(folder);
        dialog
    }

    pub fn folder(&self) -> &PathBuf {
        &self.folder
    }

    fn is_saving(&self) -> bool {
        matches!(self.purpose, Purpose::Save | Purpose::SaveAndQuit)
    }

    fn go_to(&mut self, folder: PathBuf) {
        match self.platform.list(&folder) {
            Err(error) => self.error = Some(format!("cannot open {}: {error}", folder.display())),
            Ok(listing) => {
                let entries = listing.paths.iter().filter_map(|path| {
                    Some((!self.platform.is_folder(path), path.file_name()?.to_str()?.to_owned()))
                });
                self.entries = entries
                    .filter(|(_, name)| !name.starts_with('.'))
                    .chain([(false, "..".to_owned())])
                    .collect();
                self.entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
                self.folder = listing.folder;
                self.error = None;
            }
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio) -> Outcome {
        let (title, verb) = match self.purpose {
            Purpose::Open => ("Open a pattern", "Open"),
            Purpose::FromBytes => ("Start from any file's bytes", "Start"),
            _ if self.replacing == Some(self.path(studio)) => ("Save", "Replace"),
            _ => ("Save", "Save"),
        };
        ui.heading(title);
        ui.add(
            egui::Label::new(egui::RichText::new(self.folder.display().to_string()).weak())
                .truncate(),
        );
        let mut chosen = self.list(ui);

        let hint = if self.is_saving() {
            "name.rle, or .cells .lif .jglf .txt .rs .png; .json for Lenia"
        } else {
            "A name or a path"
        };
        let field = ui
            .add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).hint_text(hint))
            .accessible_name("File name");
        chosen |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
        let [confirmed, cancelled] = ui
            .horizontal(|ui| {
                [
                    ui.add_enabled(!self.name.is_empty(), egui::Button::new(verb).selected(true))
                        .clicked(),
                    cancel_button(ui),
                ]
            })
            .inner;
        match (cancelled, (chosen || confirmed) && !self.name.is_empty()) {
            (true, _) => Outcome::Closed,
            (_, true) => self.confirm(studio),
            _ => Outcome::Open,
        }
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut egui::Ui) -> bool {
        let mut chosen = false;
        let mut entered = None;
        let area = egui::ScrollArea::vertical()
            .id_salt(&self.folder)
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT)
            .auto_shrink(false);
        egui::Frame::canvas(ui.style()).show(ui, |ui| {
            area.show_rows(ui, ui.spacing().interact_size.y, self.entries.len(), |ui, rows| {
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
                    for (is_file, name) in &self.entries[rows] {
                        let row = ui.selectable_label(
                            *name == self.name,
                            if *is_file { name.clone() } else { format!("{name}/") },
                        );
                        match (row.clicked(), is_file) {
                            (true, true) => {
                                self.name = name.clone();
                                chosen = row.double_clicked();
                            }
                            (true, false) => entered = Some(self.folder.join(name)),
                            _ => {}
                        }
                    }
                });
            });
        });
        entered.into_iter().for_each(|folder| self.go_to(folder));
        chosen
    }

    fn path(&self, studio: &Studio) -> PathBuf {
        let in_home = self
            .name
            .strip_prefix("~/")
            .and_then(|rest| Some(self.platform.home_folder()?.join(rest)));
        let path = in_home.unwrap_or_else(|| self.folder.join(&self.name));
        if self.is_saving() && path.extension().is_none() && !self.platform.exists(&path) {
            path.with_extension(if studio.world().rule().lenia().is_some() {
                "json"
            } else {
                "rle"
            })
        } else {
            path
        }
    }

    fn confirm(&mut self, studio: &mut Studio) -> Outcome {
        let path = self.path(studio);
        self.wants_focus = true;
        if self.platform.is_folder(&path) {
            self.name.clear();
            self.go_to(path);
            return Outcome::Open;
        }
        if self.is_saving()
            && self.platform.exists(&path)
            && self.replacing.replace(path.clone()) != Some(path.clone())
        {
            self.error = Some(format!("{} exists. Replace it?", self.name));
            return Outcome::Open;
        }
        let quits_after = self.purpose == Purpose::SaveAndQuit;
        if self.is_saving()
            && let Some(question) = OmissionDialog::before_saving(studio, path.clone(), quits_after)
        {
            return Outcome::Ask(question);
        }
        let done = studio.apply(match self.purpose {
            Purpose::Open => Command::OpenPath(path),
            Purpose::FromBytes => Command::StartFromBytes(path),
            Purpose::Save | Purpose::SaveAndQuit => Command::Save(path, Extent::Board),
        });
        match (done, studio.message.take_if(|_| !done)) {
            (true, _) => return Outcome::after_saving(studio, quits_after),
            (false, Some(Message::Error(error) | Message::Note(error))) => self.error = Some(error),
            (false, None) => {}
        }
        Outcome::Open
    }
}
