//! `lifelet stream`

use std::fmt;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use clap::ArgGroup;
use embedded_graphics::prelude::Size;
use lifelet_sim::device::{Device, View};
use lifelet_sim::export::canvas::Canvas;
use lifelet_sim::formats::parse_size;
use lifelet_sim::stream::Target;

use super::any_seed;
use super::device_args::{find_device, start};
use super::output::{tell, warn};
use crate::desktop::link::Link;

/// After a longer stall, such as a laptop's sleep, the show carries on from where it was.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(2);

#[derive(Debug, clap::Args)]
#[command(group = ArgGroup::new("display").args(["size", "device"]).required(true).multiple(true))]
pub struct Args {
    /// A show file, `default`, or `test-card` to check the wiring
    #[arg(default_value = "default")]
    show: PathBuf,

    /// The display's size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,

    /// A name from `lifelet list devices` or a device file, for its size, gamma, brightness and current limit
    #[arg(long)]
    device: Option<PathBuf>,

    /// ddp://HOST[:PORT] for WLED, adalight:SERIAL_PORT[@BAUD], or - for RGB bytes on standard output
    #[arg(long, value_name = "TARGET", verbatim_doc_comment)]
    to: Target,

    /// Stop after this many frames [default: play until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,

    /// The random seed, if the show names none [default: any, or 0 with --frames]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Send the pixels as the player has them, before gamma, brightness and the current limit
    #[arg(long)]
    raw: bool,

    /// Send the LEDs in the device's own order, for a receiver that knows only a strip
    #[arg(long, requires = "device")]
    chain_order: bool,
}

pub fn execute(args: &Args) -> Result<()> {
    let device = match (&args.device, args.size) {
        (Some(name), size) => find_device(name, size, None)?,
        (None, size) => Device::receiver(size.unwrap_or_default()),
    };
    let chain = args.chain_order.then(|| device.in_chain_order(&[]));
    ensure!(
        chain != Some(None),
        "--chain-order is for a chain of LEDs, which only a ws2812 device has"
    );
    let size = device.size();
    let pixels = (size.width as usize).saturating_mul(size.height as usize);
    args.to.check_pixels(chain.flatten().map_or(pixels, |chain| chain.len() / 3))?;
    let usual_seed = if args.frames.is_some() { 0 } else { any_seed() };
    let mut running = start(device.clone(), &args.show, args.seed, usual_seed)?;

    let mut pacer = Pacer::start(&args.to)?;
    let view = if args.raw { View::Raw } else { View::Levels };
    let played = running.film(
        args.frames.unwrap_or(u64::MAX),
        &[],
        view,
        &mut |canvas: &Canvas, seconds| {
            let rows = canvas.to_be_bytes();
            let chain = args.chain_order.then(|| device.in_chain_order(&rows)).flatten();
            pacer.show(chain.unwrap_or(rows), Duration::from_secs_f64(seconds))
        },
    );
    let played = played.and_then(|()| pacer.wait_for_turn());
    let closed = pacer.link.close();
    match played {
        Err(error) if !error.is::<Stopped>() => Err(error),
        _ => Ok(closed?),
    }
}

/// The user pressed Ctrl-C.
#[derive(Debug)]
struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("stopped")
    }
}

/// Sends each frame when its turn comes. Turns are counted from the start, so delays do not add up.
struct Pacer {
    link: Link,
    stops: Receiver<()>,
    next_turn: Instant,
    /// A serial port may be too slow for the show.
    may_skip: bool,
    has_skipped: bool,
}

impl Pacer {
    fn start(target: &Target) -> Result<Self> {
        let report = |trouble: Option<String>| match trouble {
            Some(trouble) => warn([trouble]),
            None => tell("Sending again."),
        };
        let link = Link::open(target, Box::new(report))?;
        let (stop, stops) = mpsc::channel();
        let mut was_asked = false;
        ctrlc::set_handler(move || {
            // The first request cannot end a write to a pipe that nobody reads.
            if std::mem::replace(&mut was_asked, true) {
                std::process::exit(130);
            }
            _ = stop.send(());
        })?;
        if *target != Target::Stdout {
            tell(format_args!("Streaming to {target}. Ctrl-C stops."));
        }
        let may_skip = matches!(target, Target::Adalight { .. });
        Ok(Self { link, stops, next_turn: Instant::now(), may_skip, has_skipped: false })
    }

    fn wait_for_turn(&mut self) -> Result<()> {
        if self.link.hold(self.next_turn, &self.stops).is_ok() {
            bail!(Stopped);
        }
        Ok(())
    }

    fn show(&mut self, frame: Vec<u8>, duration: Duration) -> Result<()> {
        self.wait_for_turn()?;
        if self.next_turn.elapsed() > LONGEST_CATCH_UP && !self.may_skip {
            self.next_turn = Instant::now();
        }
        self.next_turn += duration;
        let is_over_already = Instant::now() >= self.next_turn;
        if !(self.may_skip && is_over_already) {
            return Ok(self.link.send(frame)?);
        }
        if !std::mem::replace(&mut self.has_skipped, true) {
            warn(["the port is not keeping up, so frames are left out; a higher @BAUD may help"]);
        }
        Ok(())
    }
}
