//! Setting a grid's rule, with the function that steps it.
//!
//! In each of those, the planes were checked when the rule was set, so the step cannot fail.

use embedded_graphics::prelude::*;
use lifelet::rule::RuleRef;
use lifelet::{AnyRule, GenerationsRule, Rule};

use super::Grid;
use crate::error::{Reporter, Status};

const OTHER_RULES: &str = " (names and other families need lifelet_grid_set_any_rule)";

impl Grid {
    pub(crate) fn set_rule(&mut self, text: &str, report: &mut Reporter<'_>) -> Result<(), Status> {
        let rule = GenerationsRule::parse_notation(text).map_err(|error| {
            // The error's own words quote the character, which takes 6 KB with Unicode's tables.
            let position = ("at character ", error.offset() + 1, ": ");
            report.fail_with_number(Status::BadRule, position);
            report.fail(Status::BadRule, &[error.reason(), OTHER_RULES])
        })?;
        self.check_states(rule.states(), report)?;
        // With two states, that is a Life-like rule.
        self.change_rule(&AnyRule::Generations(rule), Self::step_generations);
        Ok(())
    }

    pub(crate) fn set_any_rule(
        &mut self,
        text: &str,
        report: &mut Reporter<'_>,
    ) -> Result<(), Status> {
        self.adopt(self.parse_any_rule(text, report)?);
        Ok(())
    }

    pub(super) fn parse_any_rule(
        &self,
        text: &str,
        report: &mut Reporter<'_>,
    ) -> Result<AnyRule, Status> {
        let rule =
            AnyRule::parse(text).map_err(|error| report.fail_with(Status::BadRule, &error))?;
        self.check_states(rule.states(), report)?;
        Ok(rule)
    }

    pub(super) fn adopt(&mut self, rule: AnyRule) {
        self.change_rule(&rule, Self::step_any_rule);
    }

    fn change_rule(&mut self, rule: &AnyRule, take_steps: fn(&mut Self, u32)) {
        // A caller may look a state up in a palette that is only as long as the rule needs.
        if rule.states() < self.rule.states() {
            self.kill_states_from(rule.states());
        }
        self.rule = *rule;
        self.take_steps = take_steps;
        self.reset_progress();
    }

    fn kill_states_from(&mut self, first: u16) {
        for cell in self.cells.bounding_box().points() {
            if u16::from(self.cells.state(cell)) >= first {
                self.cells.set_state(cell, 0);
            }
        }
    }

    fn check_states(&self, states: u16, report: &mut Reporter<'_>) -> Result<(), Status> {
        if states > self.states {
            let message =
                ("the rule has ", states.into(), " states, so make the grid with that many");
            return Err(report.fail_with_number(Status::BadRule, message));
        }
        Ok(())
    }

    pub(super) fn step_life(&mut self, steps: u32) {
        _ = RuleRef::Life(&Rule::LIFE).step_compact(&mut self.cells, &mut self.progress, steps);
    }

    fn step_generations(&mut self, steps: u32) {
        if let AnyRule::Generations(rule) = &self.rule {
            _ = RuleRef::Generations(rule).step_compact(&mut self.cells, &mut self.progress, steps);
        }
    }

    fn step_any_rule(&mut self, steps: u32) {
        _ = self.rule.by_ref().step_compact(&mut self.cells, &mut self.progress, steps);
    }
}
