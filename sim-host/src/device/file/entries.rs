//! The keys that a device file has, with their lines.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use toml::{Spanned, Value as Toml};

use super::settings::{Section, plain_key, plain_name};
use crate::formats::excerpt;

type Table = BTreeMap<Spanned<String>, Toml>;

/// A second reading, since the keys of a table inside a [`Toml`] have lost their places.
#[derive(Deserialize)]
struct Pins {
    #[serde(default, alias = "Pins", alias = "PINS")]
    pins: Table,
}

pub struct Entry {
    pub section: Section,
    /// In its plain spelling.
    pub key: String,
    pub value: Toml,
    pub line: usize,
}

impl Entry {
    /// To go before an error about it.
    pub fn place(&self) -> String {
        format!("line {}: `{}`", self.line, excerpt(&self.key))
    }
}

/// In the order of the file.
pub struct Entries(Vec<Entry>);

impl Entries {
    pub fn parse(typed: &str) -> Result<Self> {
        let text = as_on_a_keyboard(typed);
        let line_at =
            |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let explain = |error: toml::de::Error| {
            let line = line_at(error.span().map_or(0, |span| span.start));
            let found = text.lines().nth(line - 1).unwrap_or("").trim();
            anyhow!("line {line}: {} (found: {}){}", error.message(), excerpt(found), advice(found))
        };
        let mut top: Table = toml::from_str(&text).map_err(explain)?;
        top.retain(|key, _| !["pins", "Pins", "PINS"].contains(&key.as_ref().as_str()));
        let Pins { pins } = toml::from_str(&text).map_err(explain)?;

        let mut entries: Vec<Entry> = Vec::new();
        for (section, table) in [(Section::Top, top), (Section::Pins, pins)] {
            for (typed_key, value) in table {
                let key = plain_key(typed_key.as_ref(), section);
                let entry = Entry { section, key, value, line: line_at(typed_key.span().start) };
                if entries.iter().any(|other| other.section == section && other.key == entry.key) {
                    bail!("{} is given twice", entry.place());
                }
                entries.push(entry);
            }
        }
        entries.sort_by_key(|entry| entry.line);
        Ok(Self(entries))
    }

    pub fn has(&self, section: Section, key: &str) -> bool {
        self.0.iter().any(|entry| entry.section == section && entry.key == key)
    }

    /// Removes a key that goes at the top.
    pub fn take(&mut self, key: &str) -> Option<Entry> {
        let is_it = |entry: &Entry| entry.section == Section::Top && entry.key == key;
        Some(self.0.remove(self.0.iter().position(is_it)?))
    }

    /// Removes a key whose value must be one of some names.
    pub fn take_choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let names = names.join(", ");
        let entry = self.take(key);
        let entry = entry
            .with_context(|| format!("it needs a `{key}` line at the top, with one of: {names}"))?;
        // "Pico 2" and "micro:bit" are names too.
        let typed = entry.value.as_str().unwrap_or("").to_lowercase();
        let typed: String = typed.chars().filter(char::is_ascii_alphanumeric).collect();
        let plain = plain_name(&typed);
        let choice = choices.iter().find(|(name, _)| *name == plain).map(|(_, choice)| *choice);
        choice.with_context(|| format!("{} is one of: {names}", entry.place()))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter()
    }
}

/// For a line that is not TOML, whose parser speaks to programmers.
fn advice(line: &str) -> &'static str {
    if line.contains('\\') {
        "; write a path with / between its folders"
    } else if line.contains('=') {
        "; a value is a number such as 2 or 2.2, true or false, or text in quotes"
    } else {
        ""
    }
}

/// Undoes what word processors and web pages do to quotes, spaces and the ends of lines.
fn as_on_a_keyboard(typed: &str) -> String {
    let plain = |character: char| match character {
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '\u{A0}' => ' ',
        '\r' => '\n',
        _ => character,
    };
    typed.replace("\r\n", "\n").chars().map(plain).collect()
}
