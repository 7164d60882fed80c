//! What a grid needs for WireWorld, rule tables, Larger than Life and cyclic rules.

use embedded_graphics::prelude::*;
use lifelet::rule::{ExtendedRule, RuleError, RuleErrorKind};

use super::{Grid, HeldRule};
use crate::error::{Reporter, Status};

/// Its functions are pointers, so that only a program which extends a grid links those families.
pub(super) struct Extension {
    workspace: &'static mut [u32],
    parse: Parse,
    pub(super) take_steps: fn(&mut Grid, u32),
}

/// `None` if the text is not meant as an extended rule.
type Parse = fn(&Grid, &'static str, &mut Reporter<'_>) -> Option<Result<HeldRule, Status>>;

impl Grid {
    pub(crate) fn extend(
        &mut self,
        workspace: &'static mut [u32],
        report: &mut Reporter<'_>,
    ) -> Result<(), Status> {
        if let HeldRule::Extended(rule) = &self.rule {
            self.check_workspace(rule, workspace.len(), report)?;
        }
        let parse = Self::parse_extended;
        self.extension = Some(Extension { workspace, parse, take_steps: Self::step_extended });
        Ok(())
    }

    /// `None` if the grid has not been extended, or the text is not meant as an extended rule.
    pub(super) fn parse_if_extended(
        &self,
        text: &'static str,
        report: &mut Reporter<'_>,
    ) -> Option<Result<HeldRule, Status>> {
        (self.extension.as_ref()?.parse)(self, text, report)
    }

    fn parse_extended(
        &self,
        text: &'static str,
        report: &mut Reporter<'_>,
    ) -> Option<Result<HeldRule, Status>> {
        let words = self.extension.as_ref()?.workspace.len();
        let is_other_family = |error: &RuleError| error.kind() == RuleErrorKind::WrongFamily;
        match ExtendedRule::parse(text) {
            Ok(rule) => {
                Some(self.check_workspace(&rule, words, report).map(|()| HeldRule::Extended(rule)))
            }
            Err(error) if is_other_family(&error) => None,
            Err(error) => Some(Err(report.fail_with(Status::BadRule, &error))),
        }
    }

    fn check_workspace(
        &self,
        rule: &ExtendedRule<'_>,
        words: usize,
        report: &mut Reporter<'_>,
    ) -> Result<(), Status> {
        let needed = rule.workspace_words(self.cells.size());
        if words < needed {
            let message = ("the rule needs a workspace of ", needed, " words");
            return Err(report.fail_with_number(Status::TooShort, message));
        }
        Ok(())
    }

    /// The planes and the workspace were checked when the rule was set, so a step cannot fail.
    fn step_extended(&mut self, steps: u32) {
        if let (HeldRule::Extended(rule), Some(extension)) = (&self.rule, &mut self.extension) {
            for _ in 0..steps {
                _ = rule.step(&mut self.cells, self.progress.edges, extension.workspace);
            }
        }
    }
}
