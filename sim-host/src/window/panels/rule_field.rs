//! A rule as text, which takes effect as it is typed.

use egui::{TextEdit, TextStyle};
use lifelet::rule::NAMED_RULES;

use super::{family_of, set_rule};
use crate::formats::{WorldRule, parse_rule};
use crate::studio::Studio;

#[derive(Default)]
pub struct RuleField {
    text: String,
    error: Option<String>,
    /// The rule when the text was last written or accepted.
    shown: Option<WorldRule>,
}

impl RuleField {
    pub fn show(&mut self, ui: &mut egui::Ui, studio: &mut Studio) {
        let rule = studio.world().rule();
        if self.shown.as_ref() != Some(&rule) {
            self.text = rule.to_string();
            self.error = None;
            self.shown = Some(rule.clone());
        }
        let field = TextEdit::singleline(&mut self.text)
            .font(TextStyle::Monospace)
            .desired_width(f32::INFINITY)
            .hint_text("A rule or its name");
        let field = ui.add(field).accessible_name("Rule text");
        if field.changed() || field.lost_focus() {
            let parsed = parse_rule(&self.text);
            self.error = parsed.as_ref().err().map(|error| format!("{error:#}"));
            // "L" on the way to "Life" must not swap the board for a turmite's, so that waits for Enter.
            let is_final =
                field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            match parsed {
                Ok(typed)
                    if typed != rule && (is_final || family_of(&typed) == family_of(&rule)) =>
                {
                    set_rule(studio, typed);
                }
                Ok(typed) if typed != rule => {
                    self.error = Some(format!("Press Enter to start again with {typed}."));
                }
                _ => {}
            }
            self.shown = Some(studio.world().rule());
        }
        if let Some(error) = &self.error {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
    }
}

/// Each named rule of the same family, under its usual name.
pub fn named_like(rule: &WorldRule) -> impl Iterator<Item = &'static (&'static str, WorldRule)> {
    static PARSED: std::sync::LazyLock<Vec<(&str, WorldRule)>> = std::sync::LazyLock::new(|| {
        let usual = NAMED_RULES.chunk_by(|a, b| a.notation() == b.notation()).map(|names| names[0]);
        usual.filter_map(|named| Some((named.name(), parse_rule(named.notation()).ok()?))).collect()
    });
    let family = family_of(rule);
    PARSED.iter().filter(move |(_, named)| family_of(named) == family)
}

pub fn name_of(rule: &WorldRule) -> Option<&'static str> {
    named_like(rule).find(|(_, named)| named == rule).map(|&(name, _)| name)
}
