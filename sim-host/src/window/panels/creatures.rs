//! A gallery of Lenia's creatures: those of a search, of the last file that was opened, and the built-in ones.

use std::sync::Arc;

use egui::{Ui, vec2};
use itertools::Itertools;
use lifelet_gpu::Creature;

use super::heading;
use super::hunt::HuntControls;
use super::preview::{draw_creature, search_field};
use crate::export::theme::Theme;
use crate::formats::Source;
use crate::formats::creatures::describe;
use crate::studio::stamp::Stamp;
use crate::studio::{Command, Studio};
use crate::window::cards::{self, Card, Picture};
use crate::window::controls::{hint, matches, row, slider_row};
use crate::window::fields;
use crate::window::tool::Hand;

const LEAST_CARD_WIDTH: f32 = 110.0;

#[derive(Default)]
pub struct Creatures {
    search: String,
    /// Whether a click takes a creature as a stamp, and does not open it.
    stamps: bool,
    degrees: f32,
    /// The one last taken as a stamp, which turns with the slider.
    held: Option<Creature>,
    hunt: HuntControls,
    found: Shelf,
    opened: Option<(Arc<[Creature]>, Shelf)>,
    built_in: Shelf,
    /// The theme that the cards were drawn in.
    theme: Theme,
}

#[derive(Default)]
struct Shelf(Vec<(Creature, Card)>);

impl Creatures {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, hand: &mut Hand) {
        self.hunt.show(ui, studio);
        self.stock_shelves(studio);
        cards::start_frame(ui.ctx());
        self.held.take_if(|_| hand.stamp.is_none());

        let words = search_field(ui, &mut self.search, "Search creatures");
        row(ui, "A click", |ui| {
            ui.radio_value(&mut self.stamps, false, "Opens");
            ui.radio_value(&mut self.stamps, true, "Stamps");
        });
        let mut stamp_changed = false;
        if self.stamps {
            let turn = fields::slider(ui, &mut self.degrees, 0.0..=360.0).integer().suffix("°");
            stamp_changed = slider_row(ui, "Turn the stamp", turn).changed();
        }

        let mut clicked = self.found.show(ui, studio, "Found", &words);
        if let Some(((name, _), (_, shelf))) = studio.library.as_ref().zip(self.opened.as_mut()) {
            clicked = clicked.or(shelf.show(ui, studio, name, &words));
        }
        match clicked.or(self.built_in.show(ui, studio, "Built in", &words)) {
            Some(creature) if self.stamps => {
                self.held = Some(creature);
                stamp_changed = true;
            }
            Some(creature) => _ = studio.apply(Command::Open(Source::creature(&creature))),
            None => {}
        }
        if let Some(creature) = self.held.as_ref().filter(|_| stamp_changed) {
            hand.hold(studio, Stamp::of_creature(creature, self.degrees));
        }
    }

    /// Makes the cards that are missing.
    fn stock_shelves(&mut self, studio: &Studio) {
        let theme = &studio.theme;
        if self.theme != *theme {
            self.theme = theme.clone();
            (self.found, self.opened, self.built_in) = Default::default();
        }
        if self.built_in.0.is_empty() {
            self.built_in = Shelf::of(Creature::built_in(), theme);
            self.built_in.0.sort_by_key(|(creature, _)| creature.rule().is_classic());
        }
        if let Some((_, creatures)) = &studio.library {
            self.opened.take_if(|(shown, _)| !Arc::ptr_eq(shown, creatures));
            self.opened.get_or_insert_with(|| (Arc::clone(creatures), Shelf::of(creatures, theme)));
        }
        for find in self.hunt.finds().skip(self.found.0.len()) {
            let about = format!("{:.2} cells a step", find.behavior.speed);
            self.found.0.push(card_of(&find.creature, &about, theme));
        }
    }
}

impl Shelf {
    fn of(creatures: &[Creature], theme: &Theme) -> Self {
        let card = |creature: &Creature| {
            let about = format!("{} {}", creature.code(), describe(creature.rule()));
            card_of(creature, about.trim_start(), theme)
        };
        Self(creatures.iter().map(card).collect())
    }

    /// Shows the cards that match some words, group by group. Returns the creature that was clicked.
    fn show(
        &mut self,
        ui: &mut Ui,
        studio: &Studio,
        title: &str,
        words: &[String],
    ) -> Option<Creature> {
        if self.0.is_empty() {
            return None;
        }
        heading(ui, title);
        let width = cards::column_width(ui, cards::columns_of(ui, LEAST_CARD_WIDTH));
        let matching = self.0.iter_mut().enumerate().filter(|(_, (creature, card))| {
            matches(words, &[&card.name, &card.about, creature.group()])
        });
        let mut clicked = None;
        for (group, members) in &matching.chunk_by(|(_, (creature, _))| creature.group().to_owned())
        {
            if !group.is_empty() {
                hint(ui, &group);
            }
            let members = members.map(|(index, (_, card))| (index, card));
            let picture = vec2(width, width * cards::ASPECT);
            clicked = clicked.or(cards::grid(ui, studio.platform, members, picture, 12.5));
        }
        clicked.map(|index| self.0[index].0.clone())
    }
}

fn card_of(creature: &Creature, about: &str, theme: &Theme) -> (Creature, Card) {
    let name = match creature.name() {
        "" => format!("Number {}", creature.index()),
        name => name.to_owned(),
    };
    let (own, theme) = (creature.clone(), theme.clone());
    let picture = Picture::Still(Box::new(move || draw_creature(&own, &theme)));
    (creature.clone(), Card::new(&name, about, picture))
}
