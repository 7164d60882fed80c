//! Choosing a rule, a pattern, a palette or a ready-made scene from searchable pictures.

use anyhow::Result;
use egui::{ScrollArea, Ui, vec2};
use embedded_graphics::prelude::*;
use itertools::Itertools;
use lifelet::show::script::{Palette, Scene, Script};
use lifelet_gpu::Creature;

use super::{Outcome, cancel_button, focus};
use crate::device::Device;
use crate::device::built_in::BUILT_IN;
use crate::export::canvas::Canvas;
use crate::formats::table::BUILT_IN_TABLES;
use crate::formats::{Family, Source, WorldRule, parse_rule};
use crate::studio::Studio;
use crate::studio::exhibits::EXHIBITS;
use crate::window::action::Catalog;
use crate::window::cards::{self, ASPECT, Card, Picture};
use crate::window::controls::{self, heading};
use crate::window::panels::{FAMILIES, named_rules, preview};
use crate::window::wording::capitalized;
use crate::window::{fields, style};

pub(super) const WIDTH: f32 = 860.0;
/// The dialog's height that is not its cards.
const OTHER_HEIGHT: f32 = 110.0;
/// Rules that are worth a picture, but have no name.
const UNNAMED_RULES: [&str; 5] = ["W30", "W90", "W110", "T777", "lenia"];

pub struct Picker {
    catalog: Catalog,
    search: String,
    items: Vec<Item>,
}

struct Item {
    group: String,
    /// The name or the text that choosing it gives.
    value: String,
    card: Card,
}

impl Picker {
    pub fn new(catalog: Catalog, studio: &Studio, device: &Device) -> Self {
        let items = match catalog {
            Catalog::BoardRules | Catalog::SceneRules => rules(),
            Catalog::Patterns => patterns(studio),
            Catalog::Palettes => palettes(),
            Catalog::Scenes => scenes(device),
        };
        Self { catalog, search: String::new(), items }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio) -> Outcome {
        let header = ui.horizontal(|ui| {
            ui.heading(match self.catalog {
                Catalog::BoardRules | Catalog::SceneRules => "Rules",
                Catalog::Patterns => "Patterns",
                Catalog::Palettes => "Palettes",
                Catalog::Scenes => "Scenes",
            });
            let rest = egui::Layout::right_to_left(egui::Align::Center);
            ui.with_layout(rest, |ui| {
                (cancel_button(ui), fields::words(ui, "Search", &mut self.search, "Search"))
            })
            .inner
        });
        let (is_cancelled, field) = header.inner;
        // A phone's keyboard would cover the pictures.
        if !style::is_compact(ui.ctx()) {
            focus(&field);
        }
        let words = controls::search_words(&self.search);
        let matches = |item: &Item| {
            controls::matches(&words, &[&item.card.name, &item.card.about, &item.group])
        };
        let first = self.items.iter().position(matches);
        let mut picked = first.filter(|_| fields::is_entered(&field) && !words.is_empty());

        cards::start_frame(ui.ctx());
        let height = (ui.ctx().content_rect().height() - OTHER_HEIGHT).min(760.0);
        let scrolling = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scrolling.auto_shrink(false).show(ui, |ui| {
            let width = cards::column_width(ui, cards::columns_of(ui, 128.0));
            let aspect = if self.catalog == Catalog::Palettes { 0.3 } else { ASPECT };
            let found = self.items.iter_mut().enumerate().filter(|(_, item)| matches(item));
            for (group, items) in &found.chunk_by(|(_, item)| item.group.clone()) {
                heading(ui, &group);
                let cards = items.map(|(index, item)| (index, &mut item.card));
                picked = cards::grid(
                    ui,
                    studio.platform,
                    cards,
                    vec2(width, (width * aspect).round()),
                    14.0,
                )
                .or(picked);
            }
            if first.is_none() {
                ui.weak("Nothing matches.");
            }
        });
        match picked {
            Some(index) => Outcome::Picked(self.catalog, self.items[index].value.clone()),
            None if is_cancelled => Outcome::Closed,
            None => Outcome::Open,
        }
    }
}

fn item(group: &str, name: &str, about: &str, picture: Picture) -> Item {
    Item { group: group.to_owned(), value: name.to_owned(), card: Card::new(name, about, picture) }
}

fn rules() -> Vec<Item> {
    let others = BUILT_IN_TABLES.map(|(name, _)| name).into_iter().chain(UNNAMED_RULES);
    let others = others.filter_map(|name| Some((name, parse_rule(name).ok()?)));
    let rules = Vec::from_iter(named_rules().cloned().chain(others));
    let of_family = |&(family, group, _): &(Family, &'static str, &str)| {
        let members = rules.iter().filter(move |(_, rule)| rule.family() == family);
        members
            .map(move |(name, rule)| item(group, name, &rule.to_string(), rule_picture(name, rule)))
    };
    let exhibits = EXHIBITS.iter().filter_map(|exhibit| {
        let card =
            item("Start here", exhibit.name, exhibit.about, Picture::of_show(exhibit.show()));
        Some(Item { value: exhibit.rule()?.to_owned(), ..card })
    });
    exhibits.chain(FAMILIES.iter().flat_map(of_family)).collect()
}

fn rule_picture(name: &str, rule: &WorldRule) -> Picture {
    let look = match rule.family() {
        Family::Lenia => "pattern orbium\nsize 64x40",
        Family::WireWorld => "pattern wire-xor\nsize 32x20",
        Family::Turmites => "steps-per-frame 100\npalette candy",
        Family::Lines | Family::Cyclic => "palette candy",
        Family::Tables => "",
        Family::Life | Family::Larger | Family::Margolus if rule.states() > 2 => "palette ember",
        Family::Life | Family::Larger | Family::Margolus => "palette ocean\ncolor age\ntrail 3",
    };
    let rule = if look.starts_with("pattern") { String::new() } else { format!("rule {name}") };
    Picture::of_show(format!("lifelet show 2\nscene\n{rule}\n{look}\nfps 10\ntime 15s\n"))
}

fn patterns(studio: &Studio) -> Vec<Item> {
    let still = |source: Source| {
        let (platform, theme) = (studio.platform, studio.theme.clone());
        Picture::Still(Box::new(move || preview::draw(platform, &source, &theme)))
    };
    let patterns = preview::liveliest_first().map(|entry| {
        item(entry.group(), entry.name(), &preview::describe(entry), still(Source::BuiltIn(entry)))
    });
    let playable = Creature::built_in().iter().filter(|creature| creature.rule().is_classic());
    let creatures = playable.map(|creature| {
        item("Lenia's creatures", creature.name(), "", still(Source::creature(creature)))
    });
    patterns.chain(creatures).collect()
}

fn palettes() -> Vec<Item> {
    let swatches = |palette: Palette| Picture::Still(Box::new(move || swatches(&palette)));
    let default = item("", "Default", "", swatches(Palette::default()));
    let named = Palette::named().map(|(name, palette)| item("", name, "", swatches(palette)));
    [default].into_iter().chain(named).collect()
}

fn swatches(palette: &Palette) -> Result<Canvas> {
    let mut canvas = Canvas::new(Size::new(palette.colors().len() as u32, 1));
    let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), palette.colors().iter().copied());
    Ok(canvas)
}

/// Lists the scenes of the built-in shows, as they suit a device.
fn scenes(device: &Device) -> Vec<Item> {
    let mut items = Vec::new();
    for show in BUILT_IN.iter().filter(|show| show.name != "test-card") {
        let text = show.text(device).unwrap_or_default();
        let (heading, scenes) = Script::parts(&text);
        for scene in scenes {
            let name = Scene::parse(scene).map_or("", |scene| scene.name);
            let picture = Picture::Show(format!("{heading}{scene}"), device.clone());
            let group = capitalized(show.about);
            items.push(Item { value: scene.to_owned(), ..item(&group, name, "", picture) });
        }
    }
    items
}
