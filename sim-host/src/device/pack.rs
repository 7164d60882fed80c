//! Putting firmware, a description and a show together.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use lifelet::show::Show;
use lifelet::show::script::{Script, Version};
use lifelet_device::board::Board;
use lifelet_device::image::{Image, Purpose};

use super::show_file::{self, PlainShow};
use super::{Device, Preset};
use crate::platform::Platform;

/// Room for an ELF file's debugging information.
const MAX_FIRMWARE_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct Firmware {
    name: String,
    image: Image,
    purpose: Purpose,
}

impl Firmware {
    pub fn read(platform: &dyn Platform, path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let read = || {
            let mut bytes = Vec::new();
            platform.open(path)?.take(MAX_FIRMWARE_BYTES).read_to_end(&mut bytes)?;
            Image::from_firmware(&bytes)
        };
        let image = read().with_context(|| name.clone())?;
        Ok(Self { name, purpose: image.purpose(), image })
    }

    pub fn board(&self) -> Board {
        self.image.board()
    }

    /// Refuses firmware for another chip or display.
    fn check(&self, device: &Device) -> Result<()> {
        let name = &self.name;
        let board = self.board();
        let right_file = device.board.firmware_file();
        ensure!(
            board.name() == device.board.name(),
            "{name} is firmware for a {board}, but the device's board is \"{}\"; \
             use {right_file}, or change the board",
            device.board.name()
        );
        match self.purpose {
            Purpose::OneKind(kind) | Purpose::FirstRelease(kind) if kind != device.kind() => bail!(
                "{name} is firmware for the {} display, not for {}; {right_file} drives every display",
                kind.name,
                device.kind().name
            ),
            Purpose::FirstRelease(_) | Purpose::Unknown if board.is_microbit() => {
                bail!(
                    "{name} cannot read a packed show; `cargo firmware microbit` builds one that can"
                )
            }
            _ => Ok(()),
        }
    }
}

#[derive(Debug)]
pub struct Packed {
    pub image: Image,
    pub warnings: Vec<String>,
}

/// With no firmware, the image is for a board that has it already.
pub fn pack(
    platform: &dyn Platform,
    show: &Path,
    device: &Device,
    firmware: Option<&Firmware>,
) -> Result<Packed> {
    let purpose = firmware.map_or(Purpose::Unknown, |firmware| firmware.purpose);
    if let Some(firmware) = firmware {
        firmware.check(device)?;
    }
    if purpose == Purpose::AnyDisplay {
        device.check()?;
    }
    let is_for_one_kind = matches!(purpose, Purpose::OneKind(_) | Purpose::FirstRelease(_));
    let has_fixed_limits = is_for_one_kind && !device.board.is_microbit();
    let device = &Device { has_fixed_limits, ..device.clone() };

    let in_show = || show.display().to_string();
    let PlainShow { text, mut warnings } =
        show_file::load(platform, show, device).with_context(in_show)?;
    if let Some(Firmware { name, .. }) = firmware.filter(|_| has_fixed_limits) {
        ensure!(
            is_version_1(&text),
            "{} needs version 2 of shows, but {name} plays only version 1; {} plays both",
            show.display(),
            device.board.firmware_file()
        );
    }
    warnings.extend(match firmware {
        Some(Firmware { name, .. }) if is_for_one_kind => doubt_about_settings(name, device),
        _ if purpose == Purpose::Unknown => doubt_about_limits(&text, device),
        _ => None,
    });

    let image = image_of(&text, device, firmware).with_context(in_show)?;
    let is_described = device.checked_description().is_some() || device.board.is_microbit();
    if !is_described && purpose == Purpose::Unknown {
        warnings.push("the file describes no display, so it suits only your own firmware".into());
    }
    Ok(Packed { image, warnings })
}

/// Packs a show in the plain spelling with lifelet's own firmware.
pub fn pack_with_firmware(platform: &dyn Platform, text: &str, device: &Device) -> Result<Image> {
    let firmware = Firmware::read(platform, &platform.find_firmware(device.board)?)?;
    firmware.check(device)?;
    device.check()?;
    show_file::check_memory(text, device)?;
    image_of(text, device, Some(&firmware))
}

fn image_of(text: &str, device: &Device, firmware: Option<&Firmware>) -> Result<Image> {
    let mut image = firmware.map_or(Image::empty(device.board), |firmware| firmware.image.clone());
    image.add_show(text)?;
    if let Some(description) = device.checked_description() {
        image.add_description(&description)?;
    }
    Ok(image)
}

/// Firmware that was built for one kind of display reads no description.
fn doubt_about_settings(firmware_name: &str, device: &Device) -> Option<String> {
    (!has_usual_settings(device)).then(|| {
        format!(
            "{firmware_name} has settings of its own, and ignores those of {}; {} follows them",
            device.name,
            device.board.firmware_file()
        )
    })
}

/// `--size` alone may well be for firmware that was built for that size.
fn has_usual_settings(device: &Device) -> bool {
    let usual = Preset::named(device.kind().name);
    device.is_plain_kind || usual.is_some_and(|usual| usual.device().hardware == device.hardware)
}

/// A device that is named only by its kind may have firmware that was built for that kind alone.
pub fn doubt_about_limits(text: &str, device: &Device) -> Option<String> {
    let screen = (device.kind().screen)(device.size());
    let is_too_large = Show::parse(text).is_ok_and(|show| show.needs(screen).is_err());
    let is_too_much = !device.board.is_microbit() && (is_too_large || !is_version_1(text));
    (device.is_plain_kind && is_too_much).then(|| {
        format!(
            "this show needs {}; firmware that was built for {} alone cannot play it",
            device.board.firmware_file(),
            device.kind().name
        )
    })
}

fn is_version_1(text: &str) -> bool {
    Script::parse(text).is_ok_and(|script| script.version() == Version::One)
}
