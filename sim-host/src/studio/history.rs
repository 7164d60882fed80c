//! Undo and redo, as whole copies.

use std::collections::VecDeque;

use super::Sheet;

const MAX_EDITS: usize = 200;
/// The latest edit is kept even if it is larger.
const MAX_BYTES: usize = 256 << 20;

#[derive(Debug, Default)]
pub struct History {
    undo: VecDeque<Sheet>,
    redo: Vec<Sheet>,
    in_gesture: bool,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes the sheet as it was before an edit.
    pub(super) fn record(&mut self, before: Sheet) {
        if !std::mem::replace(&mut self.in_gesture, true) {
            self.undo.push_back(before);
            self.redo.clear();
            while self.undo.len() > MAX_EDITS
                || self.undo.len() > 1
                    && self.undo.iter().map(|sheet| sheet.world.bytes()).sum::<usize>() > MAX_BYTES
            {
                self.undo.pop_front();
            }
        }
    }

    pub(super) fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// Returns whether one was under way. It cannot be redone.
    pub(super) fn take_back_gesture(&mut self, sheet: &mut Sheet) -> bool {
        let before = std::mem::take(&mut self.in_gesture).then(|| self.undo.pop_back()).flatten();
        before.map(|before| *sheet = before).is_some()
    }

    pub(super) fn undo(&mut self, sheet: &mut Sheet) -> bool {
        self.undo
            .pop_back()
            .map(|earlier| self.redo.push(std::mem::replace(sheet, earlier)))
            .is_some()
    }

    pub(super) fn redo(&mut self, sheet: &mut Sheet) -> bool {
        self.redo.pop().map(|later| self.undo.push_back(std::mem::replace(sheet, later))).is_some()
    }
}
