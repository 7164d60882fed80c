//! Device files, which `docs/devices.md` describes.

pub mod form;
mod ledmap;
mod pairs;
pub(super) mod settings;
pub(super) mod value;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use lifelet_device::board::Board;
use lifelet_device::description::{
    Description, DescriptionError, Display, Hub75, Lcd, LedChain, Max7219, Oled, OledChip, Unicorn,
};
use lifelet_device::kind::{self, Kind};

use super::{Device, DisplayConfig, Found, show_file};
use crate::formats::nearest;
use crate::platform::Platform;
use ledmap::LedMap;
use pairs::{KeyValue, KeyValues};
use settings::{Section, Setting};

const MAX_TEXT_BYTES: usize = 64 << 10;
const LEDMAP: &str = "ledmap";

const ORDER_KEYS: [&str; 5] =
    ["columns", "serpentine", "tile_size", "tile_rotation", "serpentine_tiles"];

const BOARDS: [(&str, Board); 3] = [
    (Board::Pico.spec().name, Board::Pico),
    (Board::Pico2.spec().name, Board::Pico2),
    (Board::MicrobitV2.spec().name, Board::MicrobitV2),
];

/// The defaults of each `display`, until the other keys say otherwise.
const DISPLAYS: [(&str, DisplayConfig); 12] = [
    on_a_pico(Display::Oled(Oled::DEFAULT), [14, 15]),
    on_a_pico(Display::Oled(Oled { chip: OledChip::Sh1106, ..Oled::DEFAULT }), [14, 15]),
    on_a_pico(Display::Lcd(Lcd::ST7789), [15, 17]),
    on_a_pico(Display::Lcd(Lcd::GC9A01), [15, 17]),
    on_a_pico(Display::Lcd(Lcd::ILI9341), [15, 17]),
    on_a_pico(Display::Lcd(Lcd::ST7735), [15, 17]),
    on_a_pico(Display::LedChain(LedChain::WS2812), [14, 15]),
    on_a_pico(Display::LedChain(LedChain::APA102), [14, 15]),
    on_a_pico(Display::Max7219(Max7219::DEFAULT), [14, 15]),
    on_a_pico(Display::Hub75(Hub75::DEFAULT), [14, 15]),
    on_a_pico(Display::Unicorn(Unicorn::DEFAULT), [0, 1]),
    (kind::MICROBIT.name, DisplayConfig::Microbit(kind::MICROBIT.default_size)),
];

const fn on_a_pico(display: Display<'static>, [a, b]: [u8; 2]) -> (&'static str, DisplayConfig) {
    (
        display.kind().name,
        DisplayConfig::Pico(Description {
            buttons: [Some(a), Some(b)],
            display,
            ds3231: [None; 2],
        }),
    )
}

/// Reads a device file. Its ledmap is looked for beside it.
pub fn read(platform: &dyn Platform, path: &Path) -> Result<Found> {
    let read_beside = |name: &str| read_named(platform, &path.with_file_name("").join(name));
    parse(&path.to_string_lossy(), &show_file::read(platform, path)?, &read_beside)
}

/// Reads a file that a device file names.
fn read_named(platform: &dyn Platform, path: &Path) -> Result<String> {
    platform.check_not_special(path)?;
    show_file::read(platform, path)
}

/// Parses a device file and [checks](Device::check) the device. `read_file` gives the text of a ledmap.
pub fn parse(name: &str, text: &str, read_file: &dyn Fn(&str) -> Result<String>) -> Result<Found> {
    ensure!(text.len() <= MAX_TEXT_BYTES, "a device file is at most 64 KiB");
    ensure!(
        !text.trim_start().starts_with("lifelet show"),
        "it is a show, and not a device file; to preview one, write `lifelet device DEVICE SHOW`"
    );
    let mut pairs = KeyValues::parse(text)?;
    let board = pairs.take_choice("board", &BOARDS)?;
    let config = pairs.take_choice("display", &DISPLAYS)?;
    ensure!(
        board.has_own_display() == matches!(config, DisplayConfig::Microbit(_)),
        "the board \"microbit\" and the display \"microbit\" go only with each other"
    );
    if let Some(pair) = pairs.0.first().filter(|_| board.has_own_display()) {
        bail!("{}: a micro:bit has no settings", pair.place());
    }

    let mut device = Device::new(name, board, config);
    let ledmap = if device.is_chain() { pairs.take(LEDMAP) } else { None };
    apply(&pairs, &mut device)?;
    if let DisplayConfig::Pico(description) = &mut device.config {
        match (&mut description.display, ledmap) {
            (Display::Oled(oled), _) if !pairs.has(Section::Pins, "scl") => {
                oled.scl = oled.sda.saturating_add(1);
            }
            (Display::LedChain(leds), Some(pair)) => {
                let map = read_ledmap(&pair, &pairs, leds, read_file);
                device.led_map = map.with_context(|| pair.place())?;
            }
            _ => {}
        }
    }
    let mut warnings = Vec::new();
    if !pairs.has(Section::Pins, "buttons") {
        warnings.extend(std::iter::from_fn(|| give_up_taken_button(&mut device)));
    }
    device.check()?;
    Ok(Found { device, warnings })
}

fn apply(pairs: &KeyValues, device: &mut Device) -> Result<()> {
    let kind = device.kind();
    let ledmap = device.is_chain().then_some(LEDMAP);
    let mut settings = settings::of(device);
    for pair in &pairs.0 {
        let is_it =
            |setting: &Setting<'_>| setting.section == pair.section && setting.key == pair.key;
        let Some(index) = settings.iter().position(is_it) else {
            return Err(unknown_key(pair, &settings, ledmap, kind));
        };
        (settings[index].value.set)(&pair.value).with_context(|| pair.place())?;
    }
    Ok(())
}

fn unknown_key(
    pair: &KeyValue,
    settings: &[Setting<'_>],
    ledmap: Option<&'static str>,
    kind: &Kind,
) -> Error {
    let place = pair.place();
    let keys_of = |section: Section| {
        settings.iter().filter(move |setting| setting.section == section).map(|setting| setting.key)
    };
    let top_keys = || keys_of(Section::Top).chain(ledmap);
    let keys: Vec<&str> = match pair.section {
        Section::Top if keys_of(Section::Pins).any(|key| key == pair.key) => {
            return anyhow!("{place} is a pin, so it goes below a [pins] line");
        }
        Section::Pins if top_keys().any(|key| key == pair.key) => {
            return anyhow!("{place} is not a pin, so it goes above the [pins] line");
        }
        Section::Top => top_keys().collect(),
        Section::Pins => keys_of(Section::Pins).collect(),
    };
    let subject = kind.name;
    match nearest(&pair.key, keys.iter().copied()) {
        Some(meant) => anyhow!("{place} is an unknown key for {subject}; did you mean `{meant}`?"),
        None => anyhow!("{place} is an unknown key for {subject}; here it has {}", keys.join(", ")),
    }
}

/// Reads a ledmap or a gap file. A ledmap gives the display its size, unless the device file has.
fn read_ledmap(
    pair: &KeyValue,
    pairs: &KeyValues,
    leds: &mut LedChain<'_>,
    read_file: &dyn Fn(&str) -> Result<String>,
) -> Result<Vec<u8>> {
    let name = pair.value.as_str().context("write a file's name in quotes")?;
    let has_size = pairs.has(Section::Top, "size");
    let mut read = || {
        let text = read_file(name)?;
        if ledmap::is_gap_file(&text) {
            ensure!(has_size, "a gap file has no width or height, so give a `size`");
            return LedMap::from_gaps(&text, leds)?.to_bytes(leds.mounting.panel_size());
        }
        // A preset's file has all these keys, so they are named together.
        let given =
            Vec::from_iter(ORDER_KEYS.into_iter().filter(|key| pairs.has(Section::Top, key)));
        ensure!(given.is_empty(), "a ledmap gives the LEDs' order, so remove {}", given.join(", "));
        let map = LedMap::parse(&text)?;
        let mounting = &mut leds.mounting;
        if !has_size {
            let own_size = map.size().context("it has no width or height, so give a `size`")?;
            mounting.size = mounting.turn(own_size);
        }
        map.to_bytes(mounting.panel_size())
    };
    read().with_context(|| name.to_owned())
}

/// Unwires a default button whose pin the display has taken, if there is one. Returns a warning.
fn give_up_taken_button(device: &mut Device) -> Option<String> {
    let error = device.description()?.check(device.board).err()?;
    let DescriptionError::PinUsedTwice(pin, job, _) = error else { return None };
    let DisplayConfig::Pico(Description { buttons, .. }) = &mut device.config else { return None };
    *buttons.iter_mut().find(|button| **button == Some(pin))? = None;
    Some(format!(
        "GPIO {pin} is `{job}`, so it is not a button as usual; set `buttons` to choose others"
    ))
}

/// Describes a device on one line, for a user to check against the part on the desk.
pub fn summary(device: &Device) -> String {
    let size = device.size();
    let display = format!("{}, {}x{}", device.kind().name, size.width, size.height);
    let pins: Vec<String> = settings::of(&mut device.clone())
        .into_iter()
        .filter(|setting| setting.section == Section::Pins)
        .filter(|setting| setting.key != "ds3231" || !setting.value.pins.is_empty())
        .filter_map(|setting| Some(format!("{} = {}", setting.key, setting.value.text?)))
        .collect();
    if pins.is_empty() { display } else { format!("{display}, on GPIOs {}", pins.join(", ")) }
}

/// Prints a device file with a comment on each key. It leaves out `omitted_keys` and any ledmap.
pub fn print(device: &Device, omitted_keys: &[&str]) -> String {
    const VALUE_WIDTH: usize = 26;
    let mut text = String::new();
    let mut add = |line: String, help: &str| {
        let line = if help.is_empty() { line } else { format!("{line:VALUE_WIDTH$} # {help}") };
        _ = writeln!(text, "{line}");
    };
    let boards = if device.board.has_own_display() { "" } else { "pico or pico2" };
    add(format!("board = \"{}\"", device.board.spec().name), boards);
    add(format!("display = \"{}\"", device.kind().name), "");

    let mut device = device.clone();
    let mut settings = settings::of(&mut device);
    settings.retain(|setting| !omitted_keys.contains(&setting.key));
    let mut section = Section::Top;
    for Setting { section: own_section, key, help, value } in settings {
        if std::mem::replace(&mut section, own_section) != own_section {
            add(String::new(), "");
            add("[pins]".to_owned(), "GPIO numbers, not places on the header");
        }
        add(value.text.map_or(format!("# {key} ="), |value| format!("{key} = {value}")), help);
    }
    text
}
