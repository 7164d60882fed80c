//! A device file as fields to fill in.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::entries::Entries;
use super::settings::{self, Section};
use super::{DISPLAYS, LEDMAP, ORDER_KEYS};
use crate::device::{Device, Found, show_file};
use crate::formats::split_line_number;
use crate::platform::Platform;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Control {
    /// `true` or `false`.
    Switch,
    Choice(Vec<String>),
    /// Values with commas between them. It may be empty.
    List,
    /// Left empty, the setting is left out.
    Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub key: &'static str,
    pub help: &'static str,
    pub is_pin: bool,
    pub control: Control,
    /// With no quotes or brackets.
    pub value: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    pub board: &'static str,
    pub display: &'static str,
    pub fields: Vec<Field>,
    pub ledmap: Option<PathBuf>,
}

impl Form {
    pub fn displays() -> [&'static str; DISPLAYS.len()] {
        DISPLAYS.map(|(name, _)| name)
    }

    pub fn of(device: &Device) -> Self {
        let mut description = device.description();
        let settings = description.iter_mut().flat_map(settings::of);
        let fields = settings.map(|setting| {
            let written = setting.value.write().unwrap_or_default();
            let control = match setting.value.choices() {
                choices if !choices.is_empty() => Control::Choice(choices),
                _ if written.parse::<bool>().is_ok() => Control::Switch,
                _ if written.starts_with('[') && setting.section == Section::Pins => Control::List,
                _ => Control::Text,
            };
            let is_pin = setting.section == Section::Pins;
            let value = bare(&written);
            Field { key: setting.key, help: setting.help, is_pin, control, value }
        });
        let fields = fields.collect();
        Self { board: device.board.name(), display: device.kind().name, fields, ledmap: None }
    }

    /// The text of a device file that is in `folder`.
    pub fn of_text(platform: &dyn Platform, text: &str, folder: &Path) -> Result<Self> {
        let read_file = |name: &str| show_file::read(platform, &folder.join(name));
        let device = super::parse("", text, &read_file)?.device;
        let ledmap = Entries::parse(text)?.take(LEDMAP);
        let ledmap = ledmap.and_then(|entry| Some(folder.join(entry.value.as_str()?)));
        Ok(Self { ledmap, ..Self::of(&device) })
    }

    /// Whether a ledmap takes the place of a field.
    pub fn overrides(&self, key: &str) -> bool {
        self.ledmap.is_some() && ORDER_KEYS.contains(&key)
    }

    /// An error names the field at fault.
    pub fn device(&self, platform: &dyn Platform, name: &str) -> Result<Found> {
        let read_file = |name: &str| show_file::read(platform, Path::new(name));
        let found = super::parse(name, &self.text(), &read_file);
        found.map_err(|error| anyhow!("{}", split_line_number(&format!("{error:#}")).1))
    }

    /// A device file with the values as they are typed. Its ledmap has its full path.
    pub fn text(&self) -> String {
        let mut text = format!("board = \"{}\"\ndisplay = \"{}\"\n", self.board, self.display);
        text += &self.ledmap_line(Path::new(""));
        let mut is_below_pins = false;
        for field in self.fields.iter().filter(|field| !self.overrides(field.key)) {
            if field.is_pin && !is_below_pins {
                text += "[pins]\n";
                is_below_pins = true;
            }
            // The errors show values as a file has them, so they may be typed that way.
            let bare = bare(&field.value);
            let items: Vec<&str> =
                bare.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
            let value = match items[..] {
                [] if field.control != Control::List => continue,
                [item] if field.control != Control::List => quoted(item),
                _ => format!("[{}]", Vec::from_iter(items.into_iter().map(quoted)).join(", ")),
            };
            _ = writeln!(text, "{} = {value}", field.key);
        }
        text
    }

    /// The file to save in `folder`, with a word on each key.
    pub fn print(&self, device: &Device, folder: &Path) -> String {
        self.ledmap_line(folder) + &super::print(device)
    }

    fn ledmap_line(&self, folder: &Path) -> String {
        let path = self.ledmap.as_deref().map(|path| path.strip_prefix(folder).unwrap_or(path));
        path.map_or(String::new(), |path| {
            format!("{LEDMAP} = {}\n", quoted(&path.to_string_lossy()))
        })
    }
}

/// With no quotes or brackets.
pub fn bare(text: &str) -> String {
    text.replace(['"', '[', ']'], "")
}

/// A JSON string is a TOML one too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
