//! The CPU time of a 1280×800 frame, up to the triangles that go to the GPU: `cargo bench --bench window`

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use egui::{Pos2, Rect, vec2};
use embedded_graphics::prelude::Size;
use lifelet_sim::export::canvas::Zoom;
use lifelet_sim::platform::Platform;
use lifelet_sim::studio::{Command, Speed, Studio};
use lifelet_sim::window::App;
use lifelet_sim::world::setup::Setup;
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

/// The median and the 95th percentile, in milliseconds.
fn frame_times(size: Option<Size>, zoom: Zoom, speed: Speed) -> [f64; 2] {
    let start = Start { source: None, setup: Setup { size, ..Setup::default() }, seed: 0 };
    let mut studio = Studio::new(&ClockOnly, start.open(FIRST_BOARD).unwrap(), true, 0);
    for command in [
        Command::Resize(Size::new(940, 700)),
        Command::Zoom(zoom, None),
        Command::Restart,
        Command::SetSpeed(speed),
    ] {
        assert!(studio.apply(command));
    }
    let mut app = App::new(studio, ".".into());
    let ctx = egui::Context::default();
    let frame = |frame: u32| {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 800.0)));
        let time = Some(f64::from(frame) / 60.0);
        let input = egui::RawInput { screen_rect, time, ..Default::default() };
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| app.show(ui));
        std::hint::black_box(ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.textures_delta.clear();
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<f64> = (0..FRAMES).map(frame).collect();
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
}
