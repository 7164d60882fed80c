//! The panels beside the board.

mod board;
mod creatures;
mod lenia;
mod life;
mod lines;
mod patterns;
mod preview;
mod rule_field;
mod turmites;

use lifelet::{LineRule, TurmiteRule, rule};
use lifelet_gpu::LeniaRule;

pub use rule_field::name_of;

use super::action::Actions;
use super::controls::heading;
use super::stream::BoardStream;
use super::tool::Hand;
use crate::formats::WorldRule;
use crate::studio::{Command, Studio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Tab {
    /// That of the current family.
    Rule,
    Patterns,
    Board,
    Stream,
}

const FAMILIES: [&str; 4] = ["Life", "Lines", "Turmites", "Lenia"];

pub fn family_of(rule: &WorldRule) -> usize {
    match rule {
        WorldRule::Life(_) | WorldRule::Generations(_) => 0,
        WorldRule::Line(_) => 1,
        WorldRule::Turmite(_) => 2,
        WorldRule::Lenia(_) => 3,
    }
}

pub struct Panels {
    tab: Tab,
    /// The rule that each family had last.
    rules: [WorldRule; FAMILIES.len()],
    rule_field: rule_field::RuleField,
    patterns: patterns::Patterns,
    creatures: creatures::Creatures,
    board: board::BoardPanel,
    lenia: lenia::LeniaPanel,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            tab: Tab::Rule,
            rules: [
                WorldRule::default(),
                WorldRule::Line(LineRule::elementary(30)),
                WorldRule::Turmite(rule!(TurmiteRule, "langton")),
                WorldRule::Lenia(LeniaRule::default()),
            ],
            rule_field: Default::default(),
            patterns: Default::default(),
            creatures: Default::default(),
            board: Default::default(),
            lenia: Default::default(),
        }
    }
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
        ui.columns(4, |columns| {
            let tabs = [
                (Tab::Rule, "Rule"),
                (Tab::Patterns, if is_lenia { "Creatures" } else { "Patterns" }),
                (Tab::Board, "Board"),
                (Tab::Stream, "Stream"),
            ];
            for (ui, (tab, name)) in columns.iter_mut().zip(tabs) {
                ui.vertical_centered_justified(|ui| ui.selectable_value(&mut self.tab, tab, name));
            }
        });
        ui.separator();
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| {
            match self.tab {
                Tab::Rule => self.rule(ui, studio, hand, actions),
                Tab::Patterns if is_lenia => self.creatures.show(ui, studio, hand),
                Tab::Patterns => self.patterns.show(ui, studio, hand),
                Tab::Board => self.board.show(ui, studio, actions),
                Tab::Stream => stream.show(ui, studio, target),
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
        let family = family_of(&studio.world().rule());
        self.rules[family] = studio.world().rule();
        ui.horizontal(|ui| {
            for (index, name) in FAMILIES.into_iter().enumerate() {
                if ui.radio(index == family, name).clicked() && index != family {
                    set_rule(studio, self.rules[index].clone());
                }
            }
        });
        self.rule_field.show(ui, studio);
        match studio.world().rule() {
            WorldRule::Line(rule) => lines::show(ui, studio, &rule),
            WorldRule::Turmite(rule) => turmites::show(ui, studio, &rule, hand, actions),
            WorldRule::Lenia(rule) => return self.lenia.show(ui, studio, &rule, hand),
            rule @ (WorldRule::Life(_) | WorldRule::Generations(_)) => {
                life::show(ui, studio, &rule, actions);
            }
        }
        let highest = (studio.world().rule().states() - 1) as u8;
        hand.ink = hand.ink.min(highest);
        if highest > 1 {
            heading(ui, "Drawing");
            ui.add(egui::Slider::new(&mut hand.ink, 1..=highest).text("State to draw"));
        }
    }
}

fn set_rule(studio: &mut Studio, rule: WorldRule) {
    studio.apply(Command::SetRule(Box::new(rule)));
}
