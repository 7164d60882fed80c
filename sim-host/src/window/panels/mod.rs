//! The panels beside the board.

mod creatures;
mod hunt;
mod lenia;
mod life;
mod lines;
mod look;
mod margolus;
mod patterns;
pub mod preview;
mod rule_field;
mod setup;
mod swatches;
mod tables;
mod turmites;
mod wide;
mod wireworld;

use lifelet::AnyRule;
use lifelet::rule::ExtendedRule;

pub use rule_field::{name_of, named_rules};

use super::action::Actions;
use super::controls::{self, heading};
use super::stream::BoardStream;
use super::tool::Hand;
use crate::formats::{Family, WorldRule, parse_rule};
use crate::studio::{Command, Studio};
use crate::window::fields;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum PanelTab {
    /// The controls of the current family.
    #[default]
    Rule,
    Patterns,
    Look,
    Setup,
    Stream,
}

/// The families, each with its name and the rule that it starts with.
pub const FAMILIES: [(Family, &str, &str); 9] = [
    (Family::Life, "Life-like", "Life"),
    (Family::Lines, "Lines", "W30"),
    (Family::Turmites, "Turmites", "langton"),
    (Family::Lenia, "Lenia", "lenia"),
    (Family::WireWorld, "WireWorld", "WireWorld"),
    (Family::Tables, "Table", "Sandpile"),
    (Family::Larger, "Larger", "Bosco's Rule"),
    (Family::Cyclic, "Cyclic", "R1/T3/C3/NM"),
    (Family::Margolus, "Margolus", "Critters"),
];

#[derive(Default)]
pub struct Panels {
    tab: PanelTab,
    /// The rule that each family had last.
    rules: Vec<WorldRule>,
    table_names: Option<Vec<String>>,
    rule_field: rule_field::RuleField,
    patterns: patterns::Patterns,
    creatures: creatures::Creatures,
    setup: setup::SetupPanel,
    lenia: lenia::LeniaPanel,
}

impl Panels {
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        studio: &mut Studio,
        hand: &mut Hand,
        (stream, target): (&mut BoardStream, &mut String),
        actions: &mut Actions,
    ) {
        let is_lenia = studio.world().rule().lenia().is_some();
        let mut tabs = vec![
            (PanelTab::Rule, "Rule"),
            (PanelTab::Patterns, if is_lenia { "Creatures" } else { "Patterns" }),
            (PanelTab::Look, "Look"),
            (PanelTab::Setup, "Setup"),
        ];
        if studio.platform.hardware().is_some() {
            tabs.push((PanelTab::Stream, "Stream"));
        }
        controls::tabs(ui, &mut self.tab, &tabs);
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            match self.tab {
                PanelTab::Rule => self.rule(ui, studio, hand, actions),
                PanelTab::Patterns if is_lenia => self.creatures.show(ui, studio, hand),
                PanelTab::Patterns => self.patterns.show(ui, studio, hand),
                PanelTab::Look => look::show(ui, studio),
                PanelTab::Setup => self.setup.show(ui, studio),
                PanelTab::Stream => stream.show(ui, studio, target),
            }
        });
    }

    fn rule(
        &mut self,
        ui: &mut egui::Ui,
        studio: &mut Studio,
        hand: &mut Hand,
        actions: &mut Actions,
    ) {
        self.rule_field.show(ui, studio, actions);
        self.choose_family(ui, studio);
        let world_rule = studio.world().rule();
        let rule = match &world_rule {
            WorldRule::Discrete(rule) => rule.get(),
            WorldRule::Lenia(rule) => {
                return self.lenia.show(ui, studio, rule, hand);
            }
        };
        match rule {
            AnyRule::Life(_) | AnyRule::Generations(_) => {
                life::show(ui, studio, &world_rule, actions);
            }
            AnyRule::Line(rule) => lines::show(ui, studio, rule),
            AnyRule::Turmite(rule) => turmites::show(ui, studio, rule, hand, actions),
            AnyRule::Margolus(rule) => margolus::show(ui, studio, rule),
            AnyRule::Extended(ExtendedRule::WireWorld) => return wireworld::show(ui, studio, hand),
            AnyRule::Extended(ExtendedRule::Larger(rule)) => wide::show_larger(ui, studio, rule),
            AnyRule::Extended(ExtendedRule::Cyclic(rule)) => wide::show_cyclic(ui, studio, rule),
            AnyRule::Extended(ExtendedRule::Table(_)) => {
                tables::show(ui, studio, &mut self.table_names);
            }
        }
        let highest = (studio.world().rule().states() - 1) as u8;
        if highest > 1 {
            heading(ui, "Drawing");
            swatches::show(ui, studio, hand);
            controls::slider_row(
                ui,
                "State to draw",
                fields::slider(ui, &mut hand.ink, 1..=highest),
            );
        }
    }

    fn choose_family(&mut self, ui: &mut egui::Ui, studio: &mut Studio) {
        let current = studio.world().rule();
        self.rules.retain(|rule| rule.family() != current.family());
        self.rules.push(current.clone());
        heading(ui, "Family");
        ui.horizontal_wrapped(|ui| {
            for (family, name, first_rule) in FAMILIES {
                let is_current = family == current.family();
                let chip = egui::Button::new(name).selected(is_current).corner_radius(14);
                if ui.add(chip).clicked() && !is_current {
                    let last = self.rules.iter().find(|rule| rule.family() == family).cloned();
                    set_parsed_rule(studio, last.map_or_else(|| parse_rule(first_rule), Ok));
                }
            }
        });
        ui.add_space(6.0);
    }
}

fn set_rule(studio: &mut Studio, rule: WorldRule) {
    studio.apply(Command::SetRule(rule));
}

fn set_parsed_rule(studio: &mut Studio, parsed: anyhow::Result<WorldRule>) {
    studio.try_apply(parsed.map(Command::SetRule));
}
