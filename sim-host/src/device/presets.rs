//! The devices that have a name.
//!
//! `presets.txt` has a device file for each. Its first line, and its only comment, has
//! its name and what it is.

use std::sync::{LazyLock, OnceLock};

use super::{Device, file};

#[derive(Debug)]
pub struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
    /// It is read when it is first wanted.
    device: OnceLock<Device>,
}

pub static PRESETS: LazyLock<Vec<Preset>> =
    LazyLock::new(|| include_str!("presets.txt").split("# ").filter_map(Preset::parse).collect());

impl Preset {
    fn parse(text: &'static str) -> Option<Self> {
        let (heading, text) = text.split_once('\n')?;
        let (name, about) = heading.trim_end().split_once(": ")?;
        Some(Self { name, about, text, device: OnceLock::new() })
    }

    /// In any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    pub fn device(&self) -> &Device {
        self.device.get_or_init(|| self.read_device())
    }

    fn read_device(&self) -> Device {
        let no_files = |_: &str| anyhow::bail!("a preset has no ledmap");
        let found = file::parse(self.name, self.text, &no_files);
        let mut device = found.expect("a test reads every preset").device;
        device.is_plain_kind = self.name == device.kind().name;
        device
    }
}
