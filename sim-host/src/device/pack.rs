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
            Purpose::OneKind(_) | Purpose::FirstRelease(_) if !has_default_settings(device) => {
                bail!(
                    "{name} has settings of its own, and would ignore those of {}; {right_file} follows them",
                    device.name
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
    // The user's own firmware may drive a display that lifelet's cannot.
    let is_users_own = firmware.is_some() && purpose == Purpose::Unknown;
    if !is_users_own || device.check().is_ok() {
        device.check_flashable().with_context(|| device.name.clone())?;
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
    if purpose == Purpose::Unknown {
        warnings.extend(doubt_about_limits(&text, device));
    }
    let image = image_of(&text, device, firmware).with_context(in_show)?;
    Ok(Packed { image, warnings })
}

/// Packs a show in the plain spelling with lifelet's own firmware.
pub fn pack_with_firmware(platform: &dyn Platform, text: &str, device: &Device) -> Result<Image> {
    let firmware = Firmware::read(platform, &platform.find_firmware(device.board)?)?;
    firmware.check(device)?;
    device.check_flashable()?;
    show_file::check_memory(text, device)?;
    image_of(text, device, Some(&firmware))
}

fn image_of(text: &str, device: &Device, firmware: Option<&Firmware>) -> Result<Image> {
    let mut image = firmware.map_or(Image::empty(device.board), |firmware| firmware.image.clone());
    if firmware.is_some_and(|firmware| firmware.purpose != Purpose::Unknown) {
        image.set_boot_loader(device.options.quad_flash);
    }
    image.add_show(text)?;
    if let Some(description) = device.checked_description() {
        image.add_description(&description)?;
    }
    Ok(image)
}

/// Returns whether firmware for one display, which reads no description, is right for the device.
/// `--size` alone may well be for firmware that was built for that size.
fn has_default_settings(device: &Device) -> bool {
    let default = Preset::named(device.kind().name).map(Preset::device);
    device.is_plain_kind || default.is_some_and(|it| it.description() == device.description())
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
