//! `lifelet device`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use embedded_graphics::prelude::Size;
use lifelet::show::{Action, Show};
use lifelet_sim::device::show_file::PlainShow;
use lifelet_sim::device::{ACTIONS, DEVICES, Device, Running, show_file};
use lifelet_sim::export::Format;
use lifelet_sim::export::animation::Recorder;

use super::output::{warn, warn_unused};
use super::world_args::parse_size;
use super::{any_seed, progress};
use crate::desktop::DESKTOP;
use crate::native;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The display
    #[arg(value_parser = device_parser())]
    name: &'static Device,

    /// A show file, `default`, or `test-card` to check the wiring
    #[arg(default_value = "default")]
    show: PathBuf,

    /// Another panel of the same kind, in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,

    /// Stands in for the board's random seed, if the show names none [default: 0, or any in a window]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Record a .gif, a folder/ of PNG frames, or a .png of the last frame, with no window
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Frames to record
    #[arg(long, value_name = "N", default_value_t = 200, requires = "output", value_parser = clap::value_parser!(u64).range(1..))]
    frames: u64,

    /// Record the pixels as the firmware has them, without the display's look
    #[arg(long, requires = "output")]
    raw: bool,

    /// Before a frame: next, pause, reseed, speed or brightness; may be repeated
    #[arg(long, value_name = "FRAME:ACTION", requires = "output", value_parser = parse_action)]
    action: Vec<(u64, Action)>,
}

pub fn execute(args: &Args) -> Result<()> {
    let in_show = || args.show.display().to_string();
    let size = args.size.unwrap_or(args.name.size);
    let PlainShow { text, warnings } =
        show_file::load(DESKTOP, &args.show, args.name, size).with_context(in_show)?;
    let has_own_seed = Show::parse(&text).is_ok_and(|show| show.seed().is_some());
    let seed = args.seed.unwrap_or_else(|| if args.output.is_some() { 0 } else { any_seed() });
    let mut running = Running::start(args.name, text, size, seed).with_context(in_show)?;
    warn(&warnings);
    warn_unused(&[("--seed", args.seed.is_some() && has_own_seed)], "on a show with its own seed");

    let Some(path) = &args.output else {
        return match native::show_device(running)? {
            Ok(()) => Ok(()),
            Err(native::NoDisplay(cause)) => {
                bail!("cannot open a window ({cause}); record with -o show.gif instead")
            }
        };
    };
    let format = Format::of(DESKTOP, path)
        .ok()
        .filter(|format| !matches!(format, Format::Text(_)))
        .context("a show is recorded as a .gif, a .png or a folder/")?;
    let late = args.action.iter().filter(|&&(frame, _)| frame >= args.frames);
    warn(late.map(|(frame, _)| {
        format!(
            "--action has no effect before frame {frame}, since the last is {}",
            args.frames - 1
        )
    }));
    let bar = progress::bar(args.frames, "frames");
    Recorder { format, forever: true, clear: None }.record(DESKTOP, path, |sink| {
        running.film(args.frames, &args.action, args.raw, &mut |frame, seconds| {
            bar.inc(1);
            sink(frame, seconds)
        })
    })
}

pub fn device_parser() -> impl TypedValueParser<Value = &'static Device> {
    PossibleValuesParser::new(DEVICES.iter().map(|device| device.name))
        .try_map(|name| DEVICES.iter().find(|device| device.name == name).ok_or("unknown device"))
}

fn parse_action(text: &str) -> Result<(u64, Action), &'static str> {
    let parse = |(frame, name): (&str, &str)| {
        Some((frame.parse().ok()?, ACTIONS.iter().find(|action| action.1 == name)?.0))
    };
    text.split_once(':')
        .and_then(parse)
        .ok_or("write a frame and next, pause, reseed, speed or brightness, such as 50:next")
}
