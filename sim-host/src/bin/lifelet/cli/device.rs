//! `lifelet device`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use embedded_graphics::prelude::Size;
use lifelet::show::{Action, TimeOfDay};
use lifelet_sim::desktop::{DESKTOP, inputs};
use lifelet_sim::device::show_file::is_show;
use lifelet_sim::device::{ACTIONS, Device, Running, View, sheet};
use lifelet_sim::export::Format;
use lifelet_sim::export::animation::{Recorder, Reel};
use lifelet_sim::export::canvas::write_png;
use lifelet_sim::formats::parse_size;
use lifelet_sim::overwrite::Replacement;
use lifelet_sim::studio::reloader::Reloader;

use super::device_args::{
    DEFAULT_SHOW_NAME, device_of_show, find_device, load, parse_time, warn_if_undrivable,
};
use super::{any_seed, progress};
use crate::native;
use crate::output::warn;

#[derive(Clone, Debug, clap::Args)]
pub struct Args {
    /// A name from `lifelet list devices`, a device file, or a show that names its device
    device: PathBuf,

    /// A show file, or a name from `lifelet list shows`; `test-card` checks the wiring
    #[arg(default_value = DEFAULT_SHOW_NAME)]
    show: PathBuf,

    /// Another panel of the same kind, in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,

    /// Play only this scene, by its number from 1 or by its name
    #[arg(long, value_name = "N|NAME")]
    scene: Option<String>,

    /// Draw the whole show as one .png, with stills and times for each scene
    #[arg(long, conflicts_with_all = ["frames", "raw", "action"])]
    sheet: bool,

    /// Stands in for the board's random seed, if the show names none [default: 0, or any in a window]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The time of day at the first frame [default: now in a window, and otherwise 10:08:50]
    #[arg(long, value_name = "HH:MM", value_parser = parse_time)]
    time: Option<TimeOfDay>,

    /// Record a .gif, .apng, .mp4, .webm, a folder/ of PNG frames, or a .png of the last frame, with no window
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Frames to record
    #[arg(long, value_name = "N", default_value_t = 200, requires = "output", value_parser = clap::value_parser!(u64).range(1..))]
    frames: u64,

    /// Record the pixels as the firmware has them, before gamma, brightness and the display's look
    #[arg(long, requires = "output")]
    raw: bool,

    /// Before a frame: next, pause, reseed, speed or brightness; may be repeated
    #[arg(long, value_name = "FRAME:ACTION", requires = "output", value_parser = parse_action)]
    action: Vec<(u64, Action)>,
}

impl Args {
    /// Finds the device, and packs the show for it.
    fn load(&self) -> Result<(Device, String)> {
        let device = find_device(&self.device, self.size, None)?;
        warn_if_undrivable(&device);
        warn(device.check_supply().err().map(|error| format!("the preview is dim: {error}")));
        let text = load(&device, &self.show, self.scene.as_deref(), self.seed)?;
        Ok((device, text))
    }

    fn start(&self, (device, text): (Device, String), seed: u64) -> Result<Running> {
        let mut running = Running::start(device, text, seed)?;
        running.set_time(self.time.or(DESKTOP.time_of_day().filter(|_| self.output.is_none())));
        Ok(running)
    }
}

pub fn execute(args: &Args) -> Result<()> {
    if args.show == Path::new(DEFAULT_SHOW_NAME) && is_show(DESKTOP, &args.device) {
        let device = device_of_show(&args.device, "write `lifelet device DEVICE SHOW`")?;
        return execute(&Args { device, show: args.device.clone(), ..args.clone() });
    }
    let default_seed = if args.output.is_some() { 0 } else { any_seed() };
    let seed = args.seed.unwrap_or(default_seed);
    let (device, text) = args.load()?;
    if let Some(path) = &args.output {
        inputs::check_overwrite(path, Replacement::Other)?;
    }
    if args.sheet {
        let is_png = |path: &&PathBuf| Format::of(DESKTOP, path).is_ok_and(|it| it == Format::Png);
        let path = args.output.as_ref().filter(is_png);
        let path = path.context("a sheet is one picture, so give -o a name such as sheet.png")?;
        DESKTOP.check_writable(path)?;
        let sheet = sheet::draw(&device, &text, seed, args.time)?;
        return DESKTOP.write_to(path, |out| write_png(&sheet, None, out));
    }
    let mut running = args.start((device, text), seed)?;

    let Some(path) = &args.output else {
        let own_args = args.clone();
        let reload = move || own_args.start(own_args.load()?, seed);
        let reloader = Reloader::new(DESKTOP, &args.device, &args.show, reload);
        let Err(error) = native::show_device(running, reloader) else { return Ok(()) };
        bail!("{}; record with -o show.gif instead", error.downcast::<native::NoDisplay>()?);
    };
    let format = Format::of(DESKTOP, path)
        .ok()
        .filter(|format| !matches!(format, Format::Text(_) | Format::Svg | Format::Npy))
        .context("a show is recorded as a .gif, .apng, .mp4, .webm, .png or a folder/")?;
    let late = args.action.iter().filter(|&&(frame, _)| frame >= args.frames);
    warn(late.map(|(frame, _)| {
        format!(
            "--action has no effect before frame {frame}, since the last is {}",
            args.frames - 1
        )
    }));
    let view = if args.raw { View::Raw } else { View::Picture };
    let first = if format == Format::Png { args.frames - 1 } else { 0 };
    let bar = progress::bar(args.frames - first, "frames");
    Recorder { platform: DESKTOP, path, format, loops_forever: true }.record(
        Reel::of_show(args.frames - first),
        |sink| {
            let frames = running.film(first..args.frames, &args.action, view);
            bar.wrap_iter(frames).try_for_each(|(frame, seconds)| sink(&frame, seconds))
        },
    )
}

fn parse_action(text: &str) -> Result<(u64, Action), &'static str> {
    let parse = |(frame, name): (&str, &str)| {
        Some((frame.parse().ok()?, ACTIONS.iter().find(|action| action.1 == name)?.0))
    };
    text.split_once(':')
        .and_then(parse)
        .ok_or("write a frame and next, pause, reseed, speed or brightness, such as 50:next")
}
