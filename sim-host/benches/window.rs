//! The CPU time of a 1280×800 frame, up to the triangles that go to the GPU: `cargo bench --bench window`
//!
//! If `LIFELET_PATTERN` names a file, such as a breeder, that is also timed flat out.

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use egui::{Pos2, Rect, vec2};
use embedded_graphics::prelude::Size;
use lifelet_sim::export::canvas::Zoom;
use lifelet_sim::formats::Source;
use lifelet_sim::platform::Platform;
use lifelet_sim::studio::{Command, Speed, Studio};
use lifelet_sim::window::App;
use lifelet_sim::world::setup::{EdgeMode, Setup};
use lifelet_sim::world::start::{FIRST_BOARD, Start};

const FRAMES: u32 = 120;
/// One step a frame at 60 frames a second, so that every frame is drawn afresh.
const EVERY_FRAME: Speed = Speed(6.0);

#[derive(Debug)]
struct ClockOnly;

impl Platform for ClockOnly {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

/// Returns what shows frame number `n`, and gives its milliseconds and the generation reached.
fn window(start: &Start, zoom: Zoom, speed: Speed) -> impl FnMut(u32) -> (f64, u64) + use<> {
    let mut studio = Studio::new(&ClockOnly, start.open(FIRST_BOARD).unwrap(), true, 0);
    assert!(studio.apply(Command::Resize(Size::new(940, 700))));
    assert!(studio.apply(Command::Zoom(zoom, None)));
    assert!(start.source.is_some() || studio.apply(Command::Restart));
    assert!(studio.apply(Command::SetSpeed(speed)));
    let mut app = App::new(studio, ".".into(), Default::default());
    let ctx = egui::Context::default();
    move |frame: u32| {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0)));
        let time = Some(f64::from(frame) / 60.0);
        let input = egui::RawInput { screen_rect, time, ..Default::default() };
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| app.show(ui));
        std::hint::black_box(ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.textures_delta.clear();
        (start.elapsed().as_secs_f64() * 1e3, app.studio().world().generation())
    }
}

/// Times a pattern file flat out in the window, and then the same generations as `run` takes them.
fn flat_out(path: &Path) {
    const GENERATIONS: u64 = 10_000;
    /// A frame waits for the screen's next refresh.
    const REFRESH_MS: f64 = 1e3 / 60.0;
    let source = Source::read("pattern", std::fs::File::open(path).unwrap()).unwrap();
    let setup = Setup { edges: Some(EdgeMode::Grow), ..Setup::default() };
    let start = Start { source: Some(source), setup, seed: 0 };
    println!("\n| {} | Generations | Window ms | At 60 Hz | `run` ms |", path.display());
    for zoom in [Zoom::In(1), Zoom::Out(4), Zoom::Out(16)] {
        let mut frame = window(&start, zoom, Speed(Speed::FLAT_OUT));
        let mut busy_ms = 0.0;
        let mut paced_ms = 0.0;
        let mut reached = 0;
        let mut number = 0;
        while reached < GENERATIONS {
            let (ms, generation) = frame(number);
            busy_ms += ms;
            paced_ms += (ms / REFRESH_MS).ceil() * REFRESH_MS;
            reached = generation;
            number += 1;
        }
        let mut world = start.open(FIRST_BOARD).unwrap().world;
        let began = Instant::now();
        world.step(reached).unwrap();
        let run_ms = began.elapsed().as_secs_f64() * 1e3;
        println!("| {zoom:?} | {reached} | {busy_ms:.0} | {paced_ms:.0} | {run_ms:.0} |");
    }
}

/// The median and the 95th percentile, in milliseconds.
fn frame_times(size: Option<Size>, zoom: Zoom, speed: Speed) -> [f64; 2] {
    let start = Start { source: None, setup: Setup { size, ..Setup::default() }, seed: 0 };
    let mut frame = window(&start, zoom, speed);
    let mut times: Vec<f64> = (0..FRAMES).map(|number| frame(number).0).collect();
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() * 95 / 100]]
}

fn main() {
    println!("| Board | View | Median ms | 95th percentile |");
    let row = |board: &str, size: Option<u32>, zoom: Zoom, speed: Speed| {
        let [median, slow] = frame_times(size.map(Size::new_equal), zoom, speed);
        println!("| {board} | {zoom:?} | {median:.1} | {slow:.1} |");
    };
    for cell_size in [1, 2, 3, 6, 16, 64] {
        row("the window's", None, Zoom::In(cell_size), EVERY_FRAME);
    }
    for zoom in [Zoom::In(6), Zoom::In(1), Zoom::Out(2), Zoom::Out(6)] {
        row("4096²", Some(4096), zoom, EVERY_FRAME);
    }
    row("4096², flat out", Some(4096), Zoom::Out(6), Speed(Speed::FLAT_OUT));
    if let Some(path) = std::env::var_os("LIFELET_PATTERN") {
        flat_out(path.as_ref());
    }
}
