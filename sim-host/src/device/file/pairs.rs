//! The keys that a device file has, with their lines.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use toml::{Spanned, Value as Toml};

use super::settings::Section;
use crate::device::name::{letters_and_digits, plain_name};
use crate::device::other_ways;
use crate::formats::excerpt;

type Table = BTreeMap<Spanned<String>, Toml>;

/// The `[pins]` table. It is read separately, since keys inside a [`Toml`] have lost their places.
#[derive(Deserialize)]
struct Pins {
    #[serde(default, alias = "Pins", alias = "PINS")]
    pins: Table,
}

/// A `key = value` line.
pub struct KeyValue {
    pub section: Section,
    /// The key in its plain spelling.
    pub key: String,
    pub value: Toml,
    pub line: usize,
}

impl KeyValue {
    /// Returns its line and key, to go before an error.
    pub fn place(&self) -> String {
        format!("line {}: `{}`", self.line, excerpt(&self.key))
    }
}

/// A file's keys and values, in order.
pub struct KeyValues(pub Vec<KeyValue>);

impl KeyValues {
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

        let mut pairs: Vec<KeyValue> = Vec::new();
        for (section, table) in [(Section::Top, top), (Section::Pins, pins)] {
            for (typed_key, value) in table {
                let key = plain_key(typed_key.as_ref(), section);
                let pair = KeyValue { section, key, value, line: line_at(typed_key.span().start) };
                if pairs.iter().any(|other| other.section == section && other.key == pair.key) {
                    bail!("{} is given twice", pair.place());
                }
                pairs.push(pair);
            }
        }
        pairs.sort_by_key(|pair| pair.line);
        Ok(Self(pairs))
    }

    pub fn has(&self, section: Section, key: &str) -> bool {
        self.0.iter().any(|pair| pair.section == section && pair.key == key)
    }

    /// Removes a key that goes at the top.
    pub fn take(&mut self, key: &str) -> Option<KeyValue> {
        let is_it = |pair: &KeyValue| pair.section == Section::Top && pair.key == key;
        Some(self.0.remove(self.0.iter().position(is_it)?))
    }

    /// Removes a key whose value must be one of some names.
    pub fn take_choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let names = names.join(", ");
        let pair = self.take(key);
        let pair = pair
            .with_context(|| format!("it needs a `{key}` line at the top, with one of: {names}"))?;
        let typed = letters_and_digits(pair.value.as_str().unwrap_or(""));
        let plain = plain_name(&typed);
        let choice = choices.iter().find(|(name, _)| *name == plain).map(|(_, choice)| *choice);
        choice.with_context(|| {
            format!("{} is one of: {names}. {}", pair.place(), other_ways::advice(&typed))
        })
    }
}

/// Returns advice on a line that is not TOML, whose parser speaks to programmers.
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

/// Returns the key that a typed one stands for. Pins may go by what is printed on the part.
fn plain_key(typed: &str, section: Section) -> String {
    let key = typed.to_lowercase().replace(['-', ' '], "_").replace("colour", "color");
    let plain = match (section, key.as_str()) {
        (Section::Top, "mirrored") => "mirror",
        (Section::Top, "multiplexing") => "multiplex",
        (Section::Pins, "di") => "data",
        (Section::Pins, "ci") => "clock",
        (Section::Top, "i2c_address") => "address",
        (Section::Pins, "din" | "mosi") => "data",
        (Section::Pins, "clk" | "sck") => "clock",
        (Section::Pins, "lat" | "stb") => "latch",
        (Section::Pins, "rst" | "res") => "reset",
        (Section::Pins, "bl" | "blk") => "backlight",
        _ => return key,
    };
    plain.to_owned()
}
