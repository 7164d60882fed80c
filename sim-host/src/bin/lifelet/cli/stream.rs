//! `lifelet stream`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::Size;
use lifelet::show::TimeOfDay;
use lifelet_sim::desktop::DESKTOP;
use lifelet_sim::desktop::link::Link;
use lifelet_sim::desktop::usb::Address;
use lifelet_sim::device::{ChainOrder, Device, Running, View};
use lifelet_sim::formats::parse_size;
use lifelet_sim::stream::Target;
use lifelet_sim::stream::schedule::{Schedule, Turn};

use super::any_seed;
use super::device_args::{DEFAULT_SHOW_NAME, device_of_show, find_device, load, parse_time};
use super::events::{Event, Events};
use crate::output::{tell, warn};

const SLOW_PORT_WARNING: &str = "the port is not keeping up, so frames are left out. A higher \
    @BAUD helps if the receiver is set to the same: WLED stays at 115200 until you change the \
    baud rate in its Sync settings";
/// If the show's time of day is further out than this, the computer has slept or changed its clock.
const MOST_DRIFT_MS: u32 = 30_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A show file, or a name from `lifelet list shows`; `test-card` checks the wiring
    #[arg(default_value = DEFAULT_SHOW_NAME)]
    show: PathBuf,

    /// The display's size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,

    /// A name from `lifelet list devices` or a device file, for its size, gamma, brightness and current limit
    #[arg(long)]
    device: Option<PathBuf>,

    /// usb[:PORT] for a board that runs lifelet, ddp://HOST[:PORT] for WLED, artnet://HOST[:PORT] for AWTRIX, adalight:SERIAL_PORT[@BAUD], or - for RGB bytes on standard output
    #[arg(long, value_name = "TARGET", verbatim_doc_comment)]
    to: Target,

    /// Stop after this many frames, of which a still picture is one [default: play until Ctrl-C]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,

    /// The random seed, if the show names none [default: any, or 0 with --frames]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The time of day at the first frame [default: now]
    #[arg(long, value_name = "HH:MM", value_parser = parse_time)]
    time: Option<TimeOfDay>,

    /// Send the pixels as the player has them, before gamma, brightness and the current limit
    #[arg(long)]
    raw: bool,

    /// Send the LEDs in the device's own order, for a receiver that knows only a strip
    #[arg(long, requires = "device")]
    chain_order: bool,
}

/// A show that is ready to send.
struct Loaded {
    running: Running,
    chain: Option<ChainOrder>,
}

impl Args {
    /// Returns the device of the board that the frames go to, if they go to one.
    fn boards_device(&self) -> Result<Option<Device>> {
        let Target::Usb { port } = &self.to else { return Ok(None) };
        ensure!(
            !self.chain_order,
            "a board puts its LEDs in order itself, so leave out --chain-order"
        );
        let (_, attached) = Address::require(port.as_deref())?.connect()?;
        let device =
            attached.device.context("the board does not know its display; flash it first")?;
        Ok(Some(device))
    }

    fn load(&self, board: Option<&Device>, seed: u64) -> Result<Loaded> {
        let device = match (&self.device, self.size, board) {
            (Some(name), size, _) => find_device(name, size, None)?,
            (None, Some(size), _) => Device::receiver(size),
            // The computer plays the show, so the board's memory is no limit.
            (None, None, Some(board)) if board.kind().has_colors => Device::receiver(board.size()),
            (None, None, Some(board)) => board.clone(),
            (None, None, None) => find_device(
                &device_of_show(&self.show, "give the display's --size, or a --device")?,
                None,
                None,
            )?,
        };
        let Size { width, height } = board.unwrap_or(&device).size();
        ensure!(
            device.size() == Size::new(width, height),
            "the board's display is {width}x{height}"
        );
        let chain = || {
            device.chain().context(
                "--chain-order needs a chain of LEDs, which only a ws2812 or an apa102 has",
            )
        };
        let chain = self.chain_order.then(chain).transpose()?;
        let pixels = (width as usize).saturating_mul(height as usize);
        self.to.check_pixels(chain.as_ref().map_or(pixels, |chain| chain.led_count))?;
        let text = load(&device, &self.show, None, self.seed)?;
        Ok(Loaded { running: Running::start(device, text, seed)?, chain })
    }
}

pub fn execute(args: &Args) -> Result<()> {
    let board = args.boards_device()?;
    let seed = args.seed.unwrap_or(if args.frames.is_some() { 0 } else { any_seed() });
    let load = || args.load(board.as_ref(), seed);
    let loaded = load()?;
    let report = |message: Option<String>| match message {
        Some(message) => warn([message]),
        None => tell("Sending again."),
    };
    let link = Link::open(&args.to, Box::new(report))?;
    let mut sender = Sender {
        args,
        link,
        events: Events::new()?,
        frames_left: args.frames.unwrap_or(u64::MAX),
        has_skipped: false,
    };
    let played = sender.play_and_reload(loaded, &load);
    let closed = sender.link.close();
    played?;
    Ok(closed?)
}

struct Sender<'a> {
    args: &'a Args,
    link: Link,
    events: Events,
    frames_left: u64,
    has_skipped: bool,
}

impl Sender<'_> {
    /// Plays until the last frame has had its time, or the user presses Ctrl-C. When the show's files
    /// change, the scene that was playing starts again.
    fn play_and_reload(
        &mut self,
        mut loaded: Loaded,
        load: &dyn Fn() -> Result<Loaded>,
    ) -> Result<()> {
        let args = self.args;
        self.events.watch(&args.show, args.device.as_deref());
        if args.to != Target::Stdout {
            tell(format_args!("Streaming to {}. Ctrl-C stops.", args.to));
        }
        if self.link.wait_until_ready(&self.events.receiver)? == Some(Event::Stop) {
            return Ok(());
        }
        loop {
            let event = self.play(&mut loaded)?;
            if self.events.settle(event) == Event::Stop {
                return Ok(());
            }
            self.events.watch(&args.show, args.device.as_deref());
            let scene = loaded.running.scene_index();
            match load() {
                Ok(new) => loaded = new,
                Err(error) => tell(format_args!("error: {error:#}")),
            }
            loaded.running.set_time(args.time.or(DESKTOP.time_of_day()));
            loaded.running.go_to_scene(scene);
        }
    }

    /// Sends each frame when its turn comes. Returns why it has stopped.
    fn play(&mut self, Loaded { running, chain }: &mut Loaded) -> Result<Event> {
        let args = self.args;
        let is_usb = matches!(args.to, Target::Usb { .. });
        let view = if args.raw { View::Raw } else { args.to.view() };
        let mut shows_time =
            DESKTOP.time_of_day().filter(|_| args.time.is_none() && args.frames.is_none());
        running.set_time(args.time.or(DESKTOP.time_of_day()));
        let uses_time = running.uses_time();
        let started = Instant::now();
        let mut schedule = Schedule::default();
        for (canvas, seconds) in running.film(0..self.frames_left, &[], view) {
            if let Ok(event) = self.link.hold(started + schedule.next_turn(), &self.events.receiver)
            {
                return Ok(event);
            }
            let drift_ms = shows_time.zip(DESKTOP.time_of_day()).map(|(own, now)| own.ms_from(now));
            if uses_time && drift_ms > Some(MOST_DRIFT_MS) {
                return Ok(Event::Change);
            }
            let duration = Duration::from_secs_f64(seconds);
            shows_time = shows_time.map(|time| time.after(duration.as_millis() as u32));
            self.frames_left -= 1;
            if schedule.take_turn(started.elapsed(), duration) == Turn::LeaveOut {
                if !is_usb && !std::mem::replace(&mut self.has_skipped, true) {
                    warn([SLOW_PORT_WARNING]);
                }
                continue;
            }
            let rows = canvas.to_be_bytes();
            let sending = Instant::now();
            self.link.send(chain.as_ref().map(|chain| chain.reorder(&rows)).unwrap_or(rows))?;
            // A serial port may be too slow for the show.
            if matches!(args.to, Target::Adalight { .. }) || is_usb && args.frames.is_none() {
                schedule.make_up_for(sending.elapsed());
            }
        }
        _ = self.link.hold(started + schedule.next_turn(), &self.events.receiver);
        Ok(Event::Stop)
    }
}
