//! `lifelet pack`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lifelet_device::board::Board;
use lifelet_sim::device::Device;
use lifelet_sim::device::pack::{Packed, doubt_about_limits, pack};
use lifelet_sim::device::show_file::{self, PlainShow};
use lifelet_sim::export::c_header;

use super::device_args::{PackingArgs, parse_board, read_firmware};
use super::output::{tell, warn};
use crate::desktop::{DESKTOP, is_same_file};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    packing: PackingArgs,

    /// pico or pico2, in place of the device's
    #[arg(long, value_parser = parse_board)]
    board: Option<Board>,

    /// A .uf2 to drag onto a Pico, a .hex for a micro:bit, a .show to build into other firmware, or a .h for C and Arduino
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,

    /// Firmware to put in the same file, as UF2, HEX or ELF; pico.uf2 and the like name lifelet's own
    #[arg(long, value_name = "FILE")]
    firmware: Option<PathBuf>,
}

pub fn execute(args: &Args) -> Result<()> {
    let device = args.packing.find_device(args.board)?;
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let is_microbit = device.board.is_microbit();
    match extension.to_str() {
        Some("show" | "h") => {
            ensure!(args.firmware.is_none(), "--firmware needs a .uf2 or a .hex to go into");
        }
        Some("uf2") => ensure!(!is_microbit, "a micro:bit takes a .hex, and not a .uf2"),
        Some("hex") if !is_microbit => bail!("a Pico takes a .uf2, and not a .hex"),
        Some("hex") => ensure!(
            args.firmware.is_some(),
            "a .hex replaces all that is on a micro:bit, so give --firmware microbit-v1.hex or microbit-v2.hex"
        ),
        _ => bail!("give -o a name that ends in .uf2, .hex, .show or .h"),
    }
    ensure!(
        !is_same_file(&args.packing.show, &args.output),
        "packing would replace the show itself: give -o another name than {}",
        args.output.display()
    );
    DESKTOP.check_writable(&args.output)?;
    if extension == "show" {
        return write_plain_show(args, &device);
    }
    if extension == "h" {
        return write_c_header(args, &device);
    }

    let firmware = args.firmware.as_deref().map(read_firmware).transpose()?;
    let Packed { image, warnings } = pack(DESKTOP, &args.packing.show, &device, firmware.as_ref())?;
    warn(warnings);
    DESKTOP.write_to(&args.output, |out| image.write(out))?;
    if firmware.is_none() {
        tell(format_args!(
            "This is for a board that has lifelet already. For a new one, add --firmware {}.",
            device.board.firmware_file()
        ));
    }
    Ok(())
}

fn load_show(args: &Args, device: &Device) -> Result<PlainShow> {
    let show = show_file::load(DESKTOP, &args.packing.show, device);
    show.with_context(|| args.packing.show.display().to_string())
}

fn write_c_header(args: &Args, device: &Device) -> Result<()> {
    let PlainShow { text, warnings } = load_show(args, device)?;
    warn(warnings);
    let name = args.output.file_stem().unwrap_or_default().to_string_lossy();
    DESKTOP.write_to(&args.output, |out| c_header::write_show(&text, device, &name, out))
}

fn write_plain_show(args: &Args, device: &Device) -> Result<()> {
    let PlainShow { text, warnings } = load_show(args, device)?;
    // `default` is left out, since build scripts pack it again and again.
    let is_template =
        ["badge", "calm", "lenia"].iter().any(|name| args.packing.show == Path::new(name));
    let holds_other_text = DESKTOP.file_len(&args.output) > 0
        && show_file::read(DESKTOP, &args.output).is_ok_and(|old| old != text);
    ensure!(
        !(is_template && holds_other_text),
        "{} holds another show, which would be lost: give -o another name",
        args.output.display()
    );
    warn(warnings.into_iter().chain(doubt_about_limits(&text, device)));
    DESKTOP.write_to(&args.output, |out| Ok(out.write_all(text.as_bytes())?))
}
