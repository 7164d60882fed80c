//! `lifelet stream`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use embedded_graphics::prelude::Size;
use lifelet::show::TimeOfDay;
use lifelet_gpu::{Backend, Creature};
use lifelet_sim::desktop::DESKTOP;
use lifelet_sim::desktop::link::Link;
use lifelet_sim::desktop::usb::Address;
use lifelet_sim::device::{ChainOrder, Device, Running, View};
use lifelet_sim::export::theme::Theme;
use lifelet_sim::formats::{Source, has_extension, parse_size};
use lifelet_sim::stream::Target;
use lifelet_sim::stream::schedule::{Schedule, Turn};
use lifelet_sim::studio::miniature;
use lifelet_sim::world::{World, lenia, setup::Setup};

use super::device_args::{DEFAULT_SHOW_NAME, device_of_show, find_device, load, parse_time};
use super::events::{Event, Events};
use super::{any_seed, input};
use crate::output::{tell, warn};

const SLOW_PORT_WARNING: &str = "the port is not keeping up, so frames are left out. A higher \
    @BAUD helps if the receiver is set to the same: WLED stays at 115200 until you change the \
    baud rate in its Sync settings";
/// If the show's time of day is further out than this, the computer has slept or changed its clock.
const MOST_DRIFT_MS: u32 = 30_000;
const CREATURE_FPS: f64 = 25.0;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A show file, a name from `lifelet list shows`, or a Lenia creature; `test-card` checks the wiring
    #[arg(default_value = DEFAULT_SHOW_NAME)]
    show: PathBuf,

    /// Which creature of a Lenia file to stream
    #[arg(long, value_name = "INDEX|CODE|NAME")]
    pick: Option<String>,

    /// Parameters to change in a creature's rule, such as lenia:T=20
    #[arg(long)]
    rule: Option<String>,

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

/// What is ready to send.
enum Loaded {
    Show(Box<Running>, Option<ChainOrder>),
    Creature(Box<World>, Size),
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

    fn names_a_creature(&self) -> bool {
        let is_built_in =
            self.show.to_str().and_then(Creature::named).is_some() && !DESKTOP.exists(&self.show);
        is_built_in || self.pick.is_some() || has_extension(&self.show, "json")
    }

    /// Puts a creature on a board that has the display's shape.
    fn load_creature(&self, board: Option<&Device>) -> Result<Loaded> {
        ensure!(
            self.device.is_none(),
            "a creature is streamed with --size, or to a board on USB, and not with --device"
        );
        let size = board.map(Device::size).or(self.size).context("give the display's --size")?;
        ensure!(
            size.width.max(size.height) <= miniature::MAX_SIDE,
            "a creature is streamed at up to 512 pixels a side"
        );
        self.to.check_pixels(size.width as usize * size.height as usize)?;
        // A panel's few cells are not worth a GPU.
        lenia::use_backend(Backend::cpu());
        let source = Source::creature(&input::creature(
            &self.show,
            self.pick.as_deref(),
            self.rule.clone(),
        )?);
        let world = Setup::default().build(Some(&source.parse()?))?.world;
        Ok(Loaded::Creature(world.close_up(size).unwrap_or(world).into(), size))
    }

    fn load(&self, board: Option<&Device>, seed: u64) -> Result<Loaded> {
        if self.names_a_creature() {
            return self.load_creature(board);
        }
        ensure!(
            self.rule.is_none(),
            "--rule is for a Lenia creature; a show's scenes have their own"
        );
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
        Ok(Loaded::Show(Running::start(device, text, seed)?.into(), chain))
    }

    fn view(&self) -> View {
        if self.raw { View::Raw } else { self.to.view() }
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
            let scene =
                if let Loaded::Show(running, _) = &loaded { running.scene_index() } else { 0 };
            match load() {
                Ok(new) => loaded = new,
                Err(error) => tell(format_args!("error: {error:#}")),
            }
            if let Loaded::Show(running, _) = &mut loaded {
                running.set_time(args.time.or(DESKTOP.time_of_day()));
                running.go_to_scene(scene);
            }
        }
    }

    /// Returns why it has stopped.
    fn play(&mut self, loaded: &mut Loaded) -> Result<Event> {
        let args = self.args;
        match loaded {
            Loaded::Show(running, chain) => {
                let now = DESKTOP.time_of_day();
                running.set_time(args.time.or(now));
                let keeps_time =
                    running.uses_time() && args.time.is_none() && args.frames.is_none();
                let frames =
                    running.film(0..self.frames_left, &[], args.view()).map(|(canvas, seconds)| {
                        let rows = canvas.to_be_bytes();
                        Ok((
                            chain.as_ref().map(|chain| chain.reorder(&rows)).unwrap_or(rows),
                            seconds,
                        ))
                    });
                self.send_in_turn(frames, now.filter(|_| keeps_time))
            }
            Loaded::Creature(world, size) => {
                let light = args.view().receivers_light();
                let frames = (0..self.frames_left).map(|_| {
                    let frame = miniature::frame(world, &Theme::default(), *size, light)?;
                    world.step(1)?;
                    Ok((frame, CREATURE_FPS.recip()))
                });
                self.send_in_turn(frames, None)
            }
        }
    }

    /// Sends each frame when its turn comes. `shows_time` is the time of day at the first, if they follow it.
    fn send_in_turn(
        &mut self,
        frames: impl Iterator<Item = Result<(Vec<u8>, f64)>>,
        mut shows_time: Option<TimeOfDay>,
    ) -> Result<Event> {
        let args = self.args;
        let is_usb = matches!(args.to, Target::Usb { .. });
        let started = Instant::now();
        let mut schedule = Schedule::default();
        for frame in frames {
            let (bytes, seconds) = frame?;
            if let Ok(event) = self.link.hold(started + schedule.next_turn(), &self.events.receiver)
            {
                return Ok(event);
            }
            let drift_ms = shows_time.zip(DESKTOP.time_of_day()).map(|(own, now)| own.ms_from(now));
            if drift_ms > Some(MOST_DRIFT_MS) {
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
            let sending = Instant::now();
            self.link.send(bytes)?;
            // A serial port may be too slow for the show.
            if matches!(args.to, Target::Adalight { .. }) || is_usb && args.frames.is_none() {
                schedule.make_up_for(sending.elapsed());
            }
        }
        _ = self.link.hold(started + schedule.next_turn(), &self.events.receiver);
        Ok(Event::Stop)
    }
}
