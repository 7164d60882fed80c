//! The options that name a device, and playing a show on one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::Size;
use lifelet::show::{Show, TimeOfDay};
use lifelet_device::board::Board;
use lifelet_sim::desktop::DESKTOP;
use lifelet_sim::device::pack::Firmware;
use lifelet_sim::device::show_file::{self, PackedText};
use lifelet_sim::device::{Device, Found, other_ways, pico_named};
use lifelet_sim::formats::parse_size;

use crate::output::{warn, warn_unused};

/// The show that plays when none is named, even if a file is called `default`.
pub const DEFAULT_SHOW_NAME: &str = "builtin:default";

/// A show, and the device that it is packed for.
#[derive(Debug, clap::Args)]
pub struct PackingArgs {
    /// A show file, or a name from `lifelet list shows`; `test-card` checks the wiring
    #[arg(default_value = DEFAULT_SHOW_NAME)]
    pub show: PathBuf,

    /// A name from `lifelet list devices`, or a device file [default: the one that the show names]
    #[arg(long)]
    pub device: Option<PathBuf>,

    /// The panel's size, in place of the device's
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<Size>,
}

impl PackingArgs {
    /// Returns whether a device is given, or is named by the show.
    pub fn has_device(&self) -> bool {
        let named = || show_file::device_named_in(DESKTOP, &self.show);
        self.device.is_some() || !matches!(named(), Ok(None))
    }

    pub fn find_device(&self, board: Option<Board>) -> Result<Device> {
        let name = match &self.device {
            Some(name) => name.clone(),
            None => device_of_show(&self.show, "give --device")?,
        };
        find_device(&name, self.size, board)
    }
}

/// Returns the device that a show names. `advice` says how else to choose one.
pub fn device_of_show(show: &Path, advice: &str) -> Result<PathBuf> {
    let name =
        show_file::device_named_in(DESKTOP, show).with_context(|| show.display().to_string());
    name?.with_context(|| {
        format!("the show names no device; {advice}, as in `lifelet list devices`")
    })
}

/// Finds a preset or a device file, with `--size` and `--board` in place of its own.
pub fn find_device(name: &Path, size: Option<Size>, board: Option<Board>) -> Result<Device> {
    let Found { mut device, warnings } = Device::find(DESKTOP, name)?;
    if let Some(size) = size {
        device.resize(size);
    }
    if let Some(board) = board {
        ensure!(device.board.drives_same_displays(board), "--board is for a Pico's displays");
        device.board = board;
    }
    // A plain kind may be for a stream, or for someone's own firmware.
    let outcome = if device.is_plain_kind { device.check_chain() } else { device.check() };
    outcome.with_context(|| device.name.clone())?;
    warn(warnings.iter().map(|warning| format!("{}: {warning}", device.name)));
    Ok(device)
}

/// Warns if the device needs other firmware than lifelet's.
pub fn warn_if_undrivable(device: &Device) {
    let firmware = device.board.spec().firmware_file;
    warn(device.check().err().map(|error| format!("{firmware} cannot drive this: {error}")));
}

/// Reads firmware from a file, or else one of lifelet's own by its name.
pub fn read_firmware(name: &Path) -> Result<Firmware> {
    let own = Board::ALL.into_iter().find(|board| name == Path::new(board.spec().firmware_file));
    match own {
        Some(board) if !DESKTOP.exists(name) => {
            Firmware::read(DESKTOP, &DESKTOP.find_firmware(board)?)
        }
        _ => Firmware::read(DESKTOP, name),
    }
}

pub fn parse_time(text: &str) -> Result<TimeOfDay, &'static str> {
    TimeOfDay::parse(text).ok_or("write a time of day, such as 09:41")
}

pub fn parse_board(text: &str) -> Result<Board, String> {
    pico_named(text).ok_or_else(|| format!("write pico or pico2. {}", other_ways::advice(text)))
}

/// Packs a show, or just one of its scenes. `seed` is `--seed`.
pub fn load(
    device: &Device,
    show: &Path,
    scene: Option<&str>,
    seed: Option<u64>,
) -> Result<String> {
    let PackedText { text, warnings } = show_file::load(DESKTOP, show, device)?;
    let has_own_seed = Show::parse(&text).is_ok_and(|show| show.seed().is_some());
    warn(&warnings);
    warn_unused(&[("--seed", seed.is_some() && has_own_seed)], "on a show with its own seed");
    match scene {
        Some(wanted) => {
            show_file::only_scene(&text, wanted).with_context(|| show.display().to_string())
        }
        None => Ok(text),
    }
}
