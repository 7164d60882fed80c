//! The devices that have a name.
//!
//! `presets.txt` has a device file for each. Its first line, and its only comment, has
//! its name and what it is. `(with its chip)` after the name marks a whole circuit board.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::name::{letters_and_digits, plain_name};
use super::{Device, file};

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it is a whole circuit board, so that no other controller can drive it.
    pub has_own_chip: bool,
    device: Device,
}

pub static PRESETS: LazyLock<Vec<Preset>> =
    LazyLock::new(|| include_str!("presets.txt").split("# ").filter_map(Preset::parse).collect());

impl Preset {
    /// Returns the preset that has the most of some words, such as "Cosmic Unicorn". It has the first.
    pub(super) fn best_described_by(text: &str) -> Option<&'static Self> {
        let words_of = |text: &str| {
            let words = text.split([' ', '-', '_', ',']).map(letters_and_digits);
            Vec::from_iter(words.map(|word| plain_name(&word).to_owned()))
        };
        let typed = words_of(text);
        let score = |preset: &Self| {
            let own = words_of(&format!("{} {}", preset.name, preset.about));
            let shared = typed.iter().filter(|word| own.contains(word)).count();
            own.contains(typed.first()?).then_some(shared)
        };
        let scored = PRESETS.iter().filter_map(|preset| Some((preset, score(preset)?)));
        scored.min_by_key(|&(_, shared)| Reverse(shared)).map(|(preset, _)| preset)
    }

    fn parse(text: &'static str) -> Option<Self> {
        let (heading, text) = text.split_once('\n')?;
        let (name, about) = heading.trim_end().split_once(": ")?;
        let board_name = name.strip_suffix(" (with its chip)");
        let name = board_name.unwrap_or(name);
        let no_files = |_: &str| anyhow::bail!("a preset has no ledmap");
        let mut device = file::parse(name, text, &no_files).expect("a preset is valid").device;
        device.is_plain_kind = name == device.kind().name;
        Some(Self { name, about, has_own_chip: board_name.is_some(), device })
    }

    /// Finds a preset by its name, ignoring case.
    pub fn named(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    pub fn device(&self) -> &Device {
        &self.device
    }
}
