//! The show editor: a strip of scenes, a preview, and a panel of settings.

mod device_form;
mod remote;
mod scene_form;
mod strip;
mod text_pane;
mod wiring;

use std::time::Duration;

use anyhow::{Context, Result};
use egui::{RichText, Role, ScrollArea, Sense, Ui, WidgetInfo};

use super::action::{Action, Actions, Catalog, ShowAction};
use super::controls::{self, error, warning};
use super::live::{Live, PlayTime};
use super::{icons, notices, stream, style};
use crate::stream::Stream;
use crate::studio::show::{Document, Finished, ShowEditor};
pub use remote::RemoteView;
use strip::Strip;

/// Checks in the background are asked after this often.
const BUSY_POLL: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShowTab {
    #[default]
    Scene,
    Device,
    Text,
}

#[derive(Default)]
pub struct ShowView {
    pub tab: ShowTab,
    pub is_paused: bool,
    pub plays_whole_show: bool,
    /// How long it has played for, which stands still while it is stopped.
    played: Duration,
    last_frame_at: Option<Duration>,
    preview: Option<Live>,
    /// The scene that was selected when the preview was last brought up to date.
    previewed_scene: usize,
    strip: Strip,
    stream: Option<Box<dyn Stream>>,
    pub connected: Option<RemoteView>,
    /// The revision of a show that has just been opened, until its first error has been looked for.
    seeks_error: Option<u64>,
    /// Whether the badge's name is to get the keyboard.
    pub focuses_name: bool,
}

impl ShowView {
    /// Turns to the first scene of a show that has just been opened.
    pub fn start_on_new_show(&mut self, editor: &ShowEditor) {
        self.seeks_error = Some(editor.document.revision());
        self.tab = ShowTab::Scene;
    }

    /// Undoes or redoes an edit, and turns to the tab where it can be seen.
    pub fn go_through_history(&mut self, editor: &mut ShowEditor, go: fn(&mut Document)) {
        let device = editor.device_choice().clone();
        let revision = editor.document.revision();
        go(&mut editor.document);
        if *editor.device_choice() != device && self.tab == ShowTab::Scene {
            self.tab = ShowTab::Device;
        } else if *editor.device_choice() == device
            && editor.document.revision() != revision
            && self.tab == ShowTab::Device
        {
            self.tab = ShowTab::Scene;
        }
    }

    pub fn is_streaming(&self) -> bool {
        self.stream.is_some()
    }

    pub fn set_stream(&mut self, stream: Option<Box<dyn Stream>>) {
        self.stream = stream;
        self.send_frame();
    }

    /// Returns what the preview plays, and that in words.
    pub fn previewed(&self, editor: &ShowEditor) -> Result<(Finished, String)> {
        if self.plays_whole_show {
            return Ok((editor.finished()?, "the whole show".to_owned()));
        }
        let text = editor
            .report
            .scene_alone(editor.document.selected())
            .context("there is no scene that plays")?;
        let show =
            Finished { text: text.to_owned(), device: editor.device_choice().checked()?.clone() };
        Ok((show, format!("the scene \"{}\"", editor.scene_title(editor.document.selected()))))
    }

    /// Updates the report and the preview. Call it before the parts are shown.
    pub fn advance(&mut self, ctx: &egui::Context, editor: &mut ShowEditor) {
        let now = controls::now(ctx);
        if let Some(then) = self.last_frame_at {
            self.played += now.saturating_sub(then);
        }
        self.last_frame_at = (!self.is_paused).then_some(now);

        editor.update();
        if editor.is_busy() {
            ctx.request_repaint_after(BUSY_POLL);
        }
        // Once the user has begun to work, nothing jumps.
        let is_untouched = editor.document.selected() == 0 && self.tab == ShowTab::Scene;
        self.seeks_error
            .take_if(|&mut opened| opened != editor.document.revision() || !is_untouched);
        if self.seeks_error.take_if(|_| editor.report.is_complete()).is_some() {
            self.go_to_error(editor);
        }
        self.choose_preview(editor);
        if let Some(preview) = &mut self.preview {
            preview.running.set_time(editor.platform.time_of_day());
        }
        let time = PlayTime { played: self.played, is_playing: !self.is_paused };
        if self.preview.as_mut().is_some_and(|preview| preview.advance(ctx, time)) {
            self.send_frame();
        }
    }

    /// Has a connected board play what the preview does, if it has the same display.
    pub fn mirror(&mut self, editor: &ShowEditor) {
        let Some(RemoteView { remote, .. }) = &mut self.connected else { return };
        let fits = |preview: &&Live| {
            remote.attached.as_ref().is_some_and(|it| it.plays_shows_of(&preview.running.device))
        };
        let Some(preview) = self.preview.as_ref().filter(fits) else { return remote.show_own() };
        let place = editor.report.playing().position(|index| index == editor.document.selected());
        if editor.report.is_complete() || !self.plays_whole_show {
            remote.play(&preview.text, place.filter(|_| self.plays_whole_show).unwrap_or(0));
        }
    }

    fn send_frame(&mut self) {
        if let Some((stream, preview)) = self.stream.as_mut().zip(self.preview.as_ref()) {
            stream.show(preview.running.view(stream.target().view()).to_be_bytes());
        }
    }

    fn go_to_error(&mut self, editor: &mut ShowEditor) {
        let wrong_scene = editor.report.first_wrong_scene();
        editor.document.select(wrong_scene.unwrap_or(0));
        let is_unreadable = wrong_scene.is_some() && editor.scene_settings().is_none();
        self.tab = if is_unreadable || editor.report.heading_error.is_some() {
            ShowTab::Text
        } else {
            ShowTab::Scene
        };
    }

    /// The old preview plays on for as long as the new one is being checked.
    fn choose_preview(&mut self, editor: &ShowEditor) {
        let report = &editor.report;
        let selected = editor.document.selected();
        let (text, is_ready) = if self.plays_whole_show {
            (report.whole(), report.is_complete())
        } else {
            (report.scene_alone(selected), !report.is_checking(selected))
        };
        if !is_ready {
            return;
        }
        let is_new = Live::keep_up(&mut self.preview, text, editor.device());
        if let Some(preview) = &mut self.preview
            && self.plays_whole_show
            && (is_new || selected != self.previewed_scene)
            && let Some(place) = report.playing().position(|index| index == selected)
            && (place > 0 || !is_new)
        {
            preview.go_to_scene(place);
        }
        self.previewed_scene = selected;
    }

    /// The scene that the whole show has got to.
    fn playing_scene(&self, editor: &ShowEditor) -> Option<usize> {
        let preview = self.preview.as_ref().filter(|_| self.plays_whole_show)?;
        editor.report.playing().nth(preview.running.scene_index())
    }

    pub fn show_transport(&mut self, ui: &mut Ui, actions: &mut Actions) {
        actions.play(ui, !self.is_paused);
        let replay = ui.add(icons::button(ui, icons::ARROW_COUNTER_CLOCKWISE));
        if replay.accessible_name("Replay").on_hover_text("Replay from the start").clicked() {
            self.preview = None;
        }
        ui.add_space(6.0);
        if style::is_short(ui.ctx()) {
            let is_on = self.plays_whole_show;
            let button =
                icons::button(ui, icons::PLAYLIST).selected(is_on).frame_when_inactive(is_on);
            self.plays_whole_show ^= ui.add(button).accessible_name("The whole show").clicked();
            return;
        }
        egui::Frame::NONE.fill(ui.visuals().extreme_bg_color).corner_radius(6).show(ui, |ui| {
            ui.selectable_value(&mut self.plays_whole_show, false, "This scene");
            ui.selectable_value(&mut self.plays_whole_show, true, "The whole show");
        });
    }

    /// Shows the buttons that send the show somewhere, from the right.
    pub fn show_outputs(&self, ui: &mut Ui, editor: &ShowEditor, actions: &mut Actions) {
        let board = editor.device().board.spec();
        let is_compact = style::is_compact(ui.ctx());
        if let Some(RemoteView { remote, .. }) = &self.connected {
            if remote.attached.is_none() || remote.is_keeping {
                ui.spinner();
            } else {
                actions.primary(ui, ShowAction::Flash, "Keep", "Keep it on the panel");
            }
            ui.add_space(4.0);
        } else if editor.platform.hardware().is_none() {
            // The title has the chip too, in brackets.
            let name =
                format!("Download for {}", board.title.split(" (").next().unwrap_or_default());
            let label = if is_compact { "Download" } else { &name };
            if editor.platform.awaits_firmware(editor.device().board) {
                ui.spinner().on_hover_text("Fetching the firmware");
            } else {
                actions.primary(ui, ShowAction::SaveFirmware, label, &name);
            }
            ui.add_space(4.0);
        } else {
            actions.primary(ui, ShowAction::Flash, "Flash…", "Flash…");
            ui.add_space(4.0);
            let firmware = format!("Save a {}…", board.loader.extension().to_uppercase());
            actions.named_icon(ui, ShowAction::SaveFirmware, &firmware, false);
            let stream = if self.is_streaming() { "Stop streaming" } else { "Stream…" };
            actions.named_icon(ui, ShowAction::Stream, stream, self.is_streaming());
        }
        if !is_compact {
            actions.named_icon(ui, Action::Export, "Export a GIF…", false);
        }
    }

    pub fn show_strip(&mut self, ui: &mut Ui, editor: &mut ShowEditor, actions: &mut Actions) {
        let clock = PlayTime { played: self.played, is_playing: !self.is_paused };
        let playing_scene = self.playing_scene(editor);
        self.strip.show(ui, editor, clock, playing_scene, actions);
    }

    pub fn show_panel(&mut self, ui: &mut Ui, editor: &mut ShowEditor, actions: &mut Actions) {
        let tabs =
            [(ShowTab::Scene, "Scene"), (ShowTab::Device, "Device"), (ShowTab::Text, "As text")];
        controls::tabs(ui, &mut self.tab, &tabs);
        if let Some(connected) = self.connected.as_mut().filter(|_| self.tab != ShowTab::Device) {
            connected.stop_asking();
        }
        let area = ScrollArea::vertical().id_salt(("show", self.tab as u8)).auto_shrink(false);
        area.show(ui, |ui| match self.tab {
            ShowTab::Scene => {
                if scene_form::show(ui, editor, std::mem::take(&mut self.focuses_name), actions) {
                    self.tab = ShowTab::Text;
                }
            }
            ShowTab::Device => {
                if self.connected.as_mut().is_none_or(|it| it.show_tab(ui, editor, actions)) {
                    device_form::show(ui, editor, actions);
                }
            }
            ShowTab::Text => text_pane::show(ui, editor),
        });
    }

    pub fn show_middle(&mut self, ui: &mut Ui, editor: &mut ShowEditor, actions: &mut Actions) {
        let view = ui.max_rect();
        if editor.has_conflict {
            notices::offer(ui.ctx(), "conflict", view, |ui| {
                ui.label("The file has changed on disk.");
                for (label, takes_the_files) in [("Load it", true), ("Keep my edits", false)] {
                    if ui.button(label).clicked() {
                        editor.settle_conflict(takes_the_files);
                    }
                }
            });
        }
        self.show_caption(ui, editor);
        self.connected.iter().for_each(|it| it.show_difference(ui, editor, actions));
        if self.tab == ShowTab::Device {
            // The last sound device is not the one that the form describes, so nobody must wire it.
            if editor.device_choice().error.is_some() {
                return;
            }
            return wiring::show(ui, editor.device(), self.preview.as_ref());
        }
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        match &self.preview {
            Some(preview) => {
                response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Preview"));
                preview.paint(ui.painter(), room.shrink(6.0));
            }
            None if editor.document.scene_count() == 0 => {
                let invitation =
                    egui::Rect::from_center_size(room.center(), egui::vec2(260.0, 70.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(invitation), |ui| {
                    ui.vertical_centered(|ui| {
                        ui.label(RichText::new("A show is a list of scenes.").size(16.0));
                        let button = controls::primary("Choose the first…");
                        actions.add(ui, Action::Browse(Catalog::Scenes), button);
                    });
                });
            }
            None => {}
        }
    }

    fn show_caption(&self, ui: &mut Ui, editor: &ShowEditor) {
        let device = editor.device();
        let size = device.size();
        let mut caption = format!("{}, {}×{}", device.name, size.width, size.height);
        if let Some(preset) = editor.device_choice().preset() {
            caption += &format!(": {}", preset.about);
        }
        if editor.document.scene_count() > 0 {
            let index = self.playing_scene(editor).unwrap_or(editor.document.selected());
            caption = format!("{} on {caption}", editor.scene_title(index));
        }
        ui.add(egui::Label::new(RichText::new(caption).weak()).truncate());
        editor.device_error.iter().for_each(|text| error(ui, text));
        let report = &editor.report;
        for wrong in report.heading_error.iter().chain(report.error(editor.document.selected())) {
            error(ui, &wrong.cause);
        }
        editor.device_choice().error.as_deref().inspect(|text| error(ui, text));
        report.warnings(editor.document.selected()).for_each(|text| warning(ui, text));
        if let Some(stream) = &self.stream {
            stream::show_warning(ui, &**stream);
        }
    }
}
