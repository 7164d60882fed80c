//! Counting the whole frames of a show, scene by scene.

use core::hint::black_box;

use embassy_futures::block_on;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::show::{Action, DynPlayer, Frame, Show};
use lifelet_device::description::Display;
use lifelet_device::draw::{hub75::Painter, lcd::Rows, leds::Chain, max7219::Modules, oled::Pages};

use crate::machine;

/// Every frame of a large display would take minutes, so only this many pixels a tick are drawn.
const PIXELS_A_TICK: u32 = 8192;

/// The instructions of some runs of one piece of work.
#[derive(Default)]
struct Tally {
    instructions: u64,
    runs: u64,
}

impl Tally {
    #[inline(never)]
    fn add(&mut self, work: &mut dyn FnMut()) {
        let start = machine::start_counting();
        black_box(work)();
        let end = machine::stop_counting();
        self.instructions += u64::from(machine::instructions(start, end));
        self.runs += 1;
    }

    fn mean(&self) -> u64 {
        self.instructions / self.runs
    }
}

/// Draws a player's frame, as far as the bytes that DMA sends.
type Draw<'a> = &'a mut dyn FnMut(&DynPlayer<'_>);

/// Calls `run` with the firmware's drawing for a display.
pub fn with_drawing(display: &Display<'_>, buffer: &mut [u32], run: &mut dyn FnMut(Draw<'_>)) {
    match (black_box(display), display.scanned_panel()) {
        (_, Some(panel)) => {
            let mut painter = Painter::new(&panel);
            let scan = &mut buffer[..panel.scan_words()];
            run(&mut |player| painter.draw(&player.frame(), black_box(scan)));
        }
        (Display::LedChain(leds), _) => {
            let mut chain = Chain::new(leds, buffer);
            run(&mut |player| _ = black_box(chain.draw(&player.frame())));
        }
        (Display::Oled(oled), _) => {
            let mut pages = Pages::new(oled, buffer);
            run(&mut |player| _ = black_box(pages.draw(&player.frame())));
        }
        (Display::Max7219(chain), _) => {
            let mut modules = Modules::new(chain, buffer);
            run(&mut |player| _ = black_box(modules.draw(&player.frame(), u8::MAX)));
        }
        (Display::Lcd(lcd), _) => {
            let mut rows = Rows::new(lcd);
            let send = async |row: &[u8]| {
                black_box(row);
                Ok::<(), ()>(())
            };
            run(&mut |player| _ = block_on(rows.send(&player.frame(), send)));
        }
        (Display::Hub75(_) | Display::Unicorn(_), None) => unreachable!(),
    }
}

/// Plays each scene for up to `scene_ms`, and prints the mean instructions of a tick, of `draw`, and of
/// reading the frame through `Frame::row`.
pub fn probe_scenes(
    text: &str,
    display: &Display<'_>,
    scene_ms: u32,
    memory: &mut [u32],
    draw: Draw<'_>,
) {
    let size = display.size();
    let show = Show::parse(black_box(text)).unwrap();
    let mut player = DynPlayer::new(memory, show, display.kind().screen(size), 1).unwrap();
    let ticks_apart = u64::from((size.width * size.height).div_ceil(PIXELS_A_TICK));
    let mut now_ms = 0;
    let mut tick = player.tick(now_ms);
    for scene in 0..show.scene_count() {
        let mut ticks = Tally::default();
        let mut drawing = Tally::default();
        let mut rows = Tally::default();
        let mut tick_mean = 0;
        let start_ms = now_ms;
        while player.scene_index() == scene && now_ms - start_ms < scene_ms {
            if ticks.runs.is_multiple_of(ticks_apart) {
                drawing.add(&mut || draw(&player));
                rows.add(&mut || read_rows(&player.frame()));
            }
            // The last tick of all starts the next scene, so it is left out.
            if ticks.runs > 0 {
                tick_mean = ticks.mean();
            }
            now_ms += tick.next_in_ms.unwrap();
            if now_ms - start_ms >= scene_ms {
                player.act(Action::Next);
            }
            ticks.add(&mut || tick = player.tick(now_ms));
        }
        semihosting::println!("{tick_mean} {} {}", drawing.mean(), rows.mean());
    }
}

/// Prints the mean instructions of a whole frame at the start of a show, and of the same frames in
/// the middle of the fade that reseeding begins.
pub fn probe_fade(text: &str, display: &Display<'_>, draw: Draw<'_>) {
    const MIDDLE_FRAMES: core::ops::Range<u32> = 6..18;
    let kind = display.kind();
    let screen = kind.screen(display.size());
    let show = Show::parse(black_box(text)).unwrap();
    let mut memory = [0; 16 * 1024];
    let mut player = DynPlayer::new(&mut memory, show, screen, 1).unwrap();
    let mut now_ms = 0;
    let [plain, fading] = [(); 2].map(|()| {
        let mut frames = Tally::default();
        for frame in 0..MIDDLE_FRAMES.end {
            let mut play = || {
                now_ms += player.tick(now_ms).next_in_ms.unwrap();
                draw(&player);
            };
            if MIDDLE_FRAMES.contains(&frame) { frames.add(&mut play) } else { play() }
        }
        player.act(Action::Reseed);
        frames.mean()
    });
    semihosting::println!("{} {plain} {fading}", kind.name);
}

fn read_rows(frame: &Frame<'_, Rgb888>) {
    for y in 0..frame.size().height {
        for pixel in frame.row(y) {
            black_box(pixel);
        }
    }
}
