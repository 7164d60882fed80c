//! Choosing colours, by eye or in hex.

use egui::{TextEdit, TextStyle, Ui};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use crate::export::theme::{Theme, hex_of, parse_color};

pub fn color_field(ui: &mut Ui, name: &str, color: &mut Rgb888) {
    let mut rgb = [color.r(), color.g(), color.b()];
    if ui.color_edit_button_srgb(&mut rgb).accessible_name(format!("{name} colour")).changed() {
        *color = Rgb888::new(rgb[0], rgb[1], rgb[2]);
    }
    // What is being typed is kept for as long as the field has the keys.
    let id = ui.scope_id().with(("hex", name));
    let typed = ui.data(|data| data.get_temp::<String>(id));
    let mut text = typed
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or_else(|| hex_of(*color));
    let field =
        TextEdit::singleline(&mut text).id(id).font(TextStyle::Monospace).desired_width(80.0);
    if ui.add(field).accessible_name(format!("{name} in hex")).changed() {
        *color = parse_color(&text).unwrap_or(*color);
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}

pub fn theme_pickers(ui: &mut Ui, theme: &mut Theme) {
    ui.horizontal_wrapped(|ui| {
        for (name, named) in Theme::names().filter_map(|name| Some((name, Theme::named(name)?))) {
            let named =
                Theme { is_transparent: theme.is_transparent, is_smooth: theme.is_smooth, ..named };
            if ui.add(egui::Button::new(name).selected(named == *theme)).clicked() {
                *theme = named;
            }
        }
    });
    let Theme { background, cell, accents, grid, ant, .. } = theme;
    let named = [("Background", background), ("Live cells", cell), ("Grid", grid), ("Ants", ant)];
    let named = named.into_iter().map(|(name, color)| (name.to_owned(), color));
    let states = (2..).zip(accents).map(|(state, color)| (format!("State {state}"), color));
    for (name, color) in named.chain(states) {
        super::controls::row(ui, &name, |ui| color_field(ui, &name, color));
    }
}
