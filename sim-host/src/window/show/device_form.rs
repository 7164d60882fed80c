//! Choosing a preset, or describing a panel key by key.

use egui::{Button, ComboBox, RichText, Ui};
use lifelet_device::board::Board;

use crate::device::file::form::{Control, Form, FormField, bare};
use crate::device::{PRESETS, Preset};
use crate::studio::show::{DeviceChoice, ShowEditor};
use crate::window::action::{Action, Actions, Purpose};
use crate::window::controls::{choice, error, fold_unless, heading, hint, row, warning};
use crate::window::fields;
use crate::window::wording::label_of;

/// The keys that most people have to set. The rest fold away.
const COMMON_KEYS: [&str; 9] = [
    "size",
    "tile_size",
    "scan",
    "rotation",
    "mirror",
    "columns",
    "serpentine",
    "brightness",
    "current_limit",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Common,
    Rare,
    Pins,
}

impl Group {
    fn of(field: &FormField) -> Self {
        match field.key {
            _ if field.is_pin => Self::Pins,
            key if COMMON_KEYS.contains(&key) => Self::Common,
            _ => Self::Rare,
        }
    }
}

pub(super) fn show(ui: &mut Ui, editor: &mut ShowEditor, actions: &mut Actions) {
    let platform = editor.platform;
    let before = editor.device_choice();
    let preset = row(ui, "Preset", |ui| preset_menu(ui, &before.device.name));
    let own_panel = before
        .own_panel
        .as_ref()
        .filter(|_| ui.link("Back to the panel that you described").clicked());
    let own_panel = own_panel.and_then(|text| before.with_text(platform, text).ok());
    before.preset().inspect(|preset| hint(ui, preset.about));
    let board = choose_board(ui, before.device.board);
    let form = edit_form(ui, before, actions);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        actions.labelled(ui, Action::Choose(Purpose::OpenDevice), "Open a device file…");
        actions.labelled(ui, Action::Choose(Purpose::SaveDevice), "Save as a file…");
    });
    editor.set_device(match preset {
        Some(preset) => before.with_preset(preset),
        None if let Some(own_panel) = own_panel => own_panel,
        None if board != before.device.board => before.with_board(platform, board),
        None if form != before.form => before.with_form(platform, form),
        None => return,
    });
}

fn preset_menu(ui: &mut Ui, current: &str) -> Option<&'static Preset> {
    let menu = ComboBox::from_id_salt("presets").selected_text(current).width(180.0).truncate();
    let menu = menu.height(ui.ctx().content_rect().height() * 0.7).show_ui(ui, |ui| {
        ui.set_min_width((ui.ctx().content_rect().width() - 40.0).min(460.0));
        let is_clicked = |preset: &&Preset| {
            let about = RichText::new(preset.about).weak().size(11.5);
            let item = Button::selectable(preset.name == current, preset.name).right_text(about);
            ui.add(item.truncate()).accessible_name(preset.name).clicked()
        };
        PRESETS.iter().filter(is_clicked).last()
    });
    menu.response.accessible_name("Presets menu");
    menu.inner.flatten()
}

fn choose_board(ui: &mut Ui, mut board: Board) -> Board {
    let boards = Board::ALL.into_iter().filter(|other| other.drives_same_displays(board));
    let boards = Vec::from_iter(boards.map(|board| (board.spec().title, board)));
    row(ui, "Controller", |ui| choice(ui, "Controller", &mut board, &boards));
    if board.has_own_display() {
        hint(ui, "A v2 has notches along its gold edge.");
    }
    board
}

/// Shows the form's fields, and returns it with any change.
fn edit_form(ui: &mut Ui, before: &DeviceChoice, actions: &mut Actions) -> Form {
    heading(ui, "The panel");
    let mut form = before.form.clone();
    let supply_error = before.device.check_supply().err();
    supply_error.iter().for_each(|text| error(ui, &text.to_string()));
    row(ui, "Display", |ui| {
        choice(ui, "Display", &mut form.display, &Form::displays().map(|name| (name, name)));
    });
    if let Some(preset) =
        Preset::named(form.display).filter(|_| form.display != before.form.display)
    {
        return before.with_preset(preset).form.on_board(before.device.board);
    }
    let is_at_fault = |field: &FormField| {
        before.is_at_fault(field) || supply_error.is_some() && field.key == "current_limit"
    };
    group(ui, &mut form, Group::Common, &is_at_fault);
    if before.device.is_chain() {
        ledmap(ui, &mut form, actions);
    }
    for (title, which) in [("More settings", Group::Rare), ("Pins, by GPIO number", Group::Pins)] {
        let mut members =
            before.form.fields.iter().filter(|field| Group::of(field) == which).peekable();
        if members.peek().is_some() {
            fold_unless(ui, title, members.any(is_at_fault), |ui| {
                group(ui, &mut form, which, &is_at_fault);
            });
        }
    }
    before.warnings.iter().for_each(|text| warning(ui, text));
    form
}

fn group(ui: &mut Ui, form: &mut Form, which: Group, is_at_fault: &dyn Fn(&FormField) -> bool) {
    for index in 0..form.fields.len() {
        let is_overridden = form.overrides(form.fields[index].key);
        let own = &mut form.fields[index];
        if Group::of(own) == which && !is_overridden {
            ui.push_id(index, |ui| field(ui, own, is_at_fault(own)));
        }
    }
}

/// Shows the control for a key of a device file.
fn field(ui: &mut Ui, field: &mut FormField, is_at_fault: bool) {
    let name = format!("{} {}", if field.is_pin { "Pin" } else { "Panel" }, field.key);
    let mut label = label_of(field.key);
    if is_at_fault {
        ui.visuals_mut().override_text_color = Some(ui.visuals().error_fg_color);
        label += " (!)";
    }
    row(ui, &label, |ui| match &field.control {
        Control::Switch => {
            let mut is_on = field.value == "true";
            ui.checkbox(&mut is_on, "").accessible_name(&name);
            field.value = is_on.to_string();
        }
        Control::Choice(choices) => {
            let choices: Vec<(&str, String)> =
                choices.iter().map(|choice| (&**choice, choice.clone())).collect();
            choice(ui, &name, &mut field.value, &choices);
        }
        Control::List | Control::Text => _ = fields::value(ui, &name, &mut field.value, ""),
    });
    // The help is written for a file, where some values have quotes or brackets.
    let help = bare(&field.help.replace("[] for", "empty for"));
    if !help.is_empty() {
        ui.add_space(-4.0);
        hint(ui, &help);
    }
}

fn ledmap(ui: &mut Ui, form: &mut Form, actions: &mut Actions) {
    row(ui, "Ledmap", |ui| match &form.ledmap {
        None => actions.labelled(ui, Action::Choose(Purpose::LedMap), "Choose WLED's file…"),
        Some(path) => {
            if ui.button("Remove the map").on_hover_text(path.display().to_string()).clicked() {
                form.remove_ledmap();
            }
        }
    });
}
