//! `lifelet pack`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::Size;
use lifelet_sim::device::show_file::PlainShow;
use lifelet_sim::device::uf2::Image;
use lifelet_sim::device::{Device, show_file};

use super::device::device_parser;
use super::output::warn;
use super::world_args::parse_size;
use crate::desktop::DESKTOP;
use crate::desktop::is_same_file;

/// Room for an ELF file's debugging information.
const MAX_FIRMWARE_BYTES: u64 = 256 << 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A show file, `default`, or `test-card` to check the wiring
    show: PathBuf,

    /// The display that the show must fit
    #[arg(long, value_name = "NAME", value_parser = device_parser())]
    device: &'static Device,

    /// The panel's size, if the firmware was built for another
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,

    /// A .uf2 to drag onto a Pico, or a .show to build into other firmware
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,

    /// Pico firmware, as ELF or UF2, to put in the same UF2
    #[arg(long, value_name = "FILE")]
    firmware: Option<PathBuf>,
}

pub fn execute(args: &Args) -> Result<()> {
    let has_extension = |wanted: &str| {
        args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    };
    let is_uf2 = has_extension("uf2");
    ensure!(is_uf2 || has_extension("show"), "give -o a name that ends in .uf2 or .show");
    ensure!(is_uf2 || args.firmware.is_none(), "--firmware needs a .uf2 to go into");
    ensure!(
        !is_uf2 || args.device.takes_uf2,
        "{} takes its show at build time: write a .show, and name that in LIFELET_SHOW when you build",
        args.device.name
    );
    ensure!(
        !is_same_file(&args.show, &args.output),
        "packing would replace the show itself: give -o another name than {}",
        args.output.display()
    );
    DESKTOP.check_writable(&args.output)?;

    let in_show = || args.show.display().to_string();
    let size = args.size.unwrap_or(args.device.size);
    let PlainShow { text, warnings } =
        show_file::load(DESKTOP, &args.show, args.device, size).with_context(in_show)?;
    warn(&warnings);
    if !is_uf2 {
        return DESKTOP.write_to(&args.output, |out| Ok(out.write_all(text.as_bytes())?));
    }
    let mut image = match &args.firmware {
        Some(path) => read_firmware(path).with_context(|| path.display().to_string())?,
        None => Image::default(),
    };
    image.add_show(&text).with_context(in_show)?;
    DESKTOP.write_to(&args.output, |out| Ok(image.write(out)?))
}

fn read_firmware(path: &Path) -> Result<Image> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FIRMWARE_BYTES).read_to_end(&mut bytes)?;
    Image::from_firmware(&bytes)
}
