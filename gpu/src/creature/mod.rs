//! A rule with some cells, and the files that hold them.

mod cells;
mod json;
mod levels;

use std::sync::LazyLock;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::{Field, LeniaRule};
use json::UnknownKeys;

/// Named cells, and the rule that they live under.
///
/// The file format is that of `animals.json` in Bert Chan's Lenia.
///
/// ```
/// use lifelet_gpu::Creature;
///
/// let text = r#"{"name": "dot", "cells": "A.o$2yO!",
///     "params": {"R": 13, "T": 10, "b": "1", "m": 0.15, "s": 0.015, "kn": 1, "gn": 1}}"#;
/// let creatures = Creature::parse_all(text)?;
/// assert_eq!(creatures[0].cells().cells(), [1.0 / 255.0, 0.0, 1.0, 1.0, 1.0, 0.0]);
/// assert_eq!(Creature::parse_all(&creatures[0].to_json())?, creatures);
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Creature {
    index: usize,
    code: String,
    name: String,
    chinese_name: String,
    group: String,
    rule: LeniaRule,
    cells: Field,
    board: Option<(Size, Point)>,
    unknown_keys: UnknownKeys,
}

impl Creature {
    /// Makes a creature of a field's live part, and records the field's size and its place on it.
    /// A field of one channel fills all of the rule's.
    pub fn new(name: impl Into<String>, rule: LeniaRule, field: &Field) -> Self {
        let live = field.live_bounds().unwrap_or_default();
        let mut cells = field.cropped(&live);
        if cells.channels() != rule.channels() {
            cells = cells.with_channel_count(rule.channels());
        }
        let board = Some((field.size(), live.top_left));
        Self {
            index: 0,
            code: String::new(),
            name: name.into(),
            chinese_name: String::new(),
            group: String::new(),
            rule,
            cells,
            board,
            unknown_keys: UnknownKeys::default(),
        }
    }

    /// Makes a creature that is in one piece, of cells that may lie across a field's edges. It has no board.
    pub fn isolated(name: impl Into<String>, rule: LeniaRule, field: &Field) -> Self {
        let centered = field.centered();
        let cells = if rule.has_soft_clip() {
            // No cell is quite 0, so all but the body and a margin are cut away.
            let body = field.extent(Field::FAINT) + Size::new_equal(rule.reach());
            centered.cropped(&Rectangle::with_center(field.bounding_box().center(), body))
        } else {
            let live_area = |field: &Field| {
                let size = field.live_bounds().unwrap_or_default().size;
                size.width * size.height
            };
            std::cmp::min_by_key(field.clone(), centered, live_area)
        };
        Self::new(name, rule, &cells).without_board()
    }

    /// Makes a creature as [`new`](Self::new) does, with this one's code, names and unknown keys.
    #[must_use]
    #[doc(hidden)]
    pub fn evolved(&self, rule: LeniaRule, field: &Field) -> Self {
        Self {
            code: self.code.clone(),
            chinese_name: self.chinese_name.clone(),
            unknown_keys: self.unknown_keys.clone(),
            ..Self::new(&self.name, rule, field)
        }
    }

    /// Forgets the field that the creature was saved from.
    #[must_use]
    pub fn without_board(self) -> Self {
        Self { board: None, ..self }
    }

    /// Adds a key to the creature's entry in a file.
    pub(crate) fn note(&mut self, key: &str, value: impl Into<serde_json::Value>) {
        self.unknown_keys.of_entry.insert(key.to_owned(), value.into());
    }

    /// Returns the creatures that come with this crate, Orbium first.
    pub fn built_in() -> &'static [Self] {
        static ALL: LazyLock<Vec<Creature>> = LazyLock::new(|| {
            Creature::parse_all(include_str!("built_in.json")).expect("the tests read this file")
        });
        &ALL
    }

    /// Finds a built-in creature by name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::built_in().iter().find(|creature| creature.name.eq_ignore_ascii_case(name))
    }

    /// Returns the creature's place in its file, counted from 0 over all objects, headings included.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Returns a short label such as `O2u`, which need not be unique and may be empty.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Returns the name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the headings that it is under in its file, from the outermost, with ` › ` between them.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// Returns the rule that the creature lives under.
    pub fn rule(&self) -> &LeniaRule {
        &self.rule
    }

    /// Returns the cells, with no blank margin.
    pub fn cells(&self) -> &Field {
        &self.cells
    }

    /// Returns the size of the field that the creature was saved from, and its top left there.
    pub fn board(&self) -> Option<(Size, Point)> {
        self.board
    }
}
