//! How long steps take in this browser. `site/benchmark.html` shows it.

use std::path::Path;

use anyhow::Result;
use embedded_graphics::primitives::Rectangle;
use lifelet::prelude::*;
use lifelet_sim::export::canvas::{Canvas, DrawOptions, Zoom};
use lifelet_sim::export::theme::Theme;
use lifelet_sim::formats::Source;
use lifelet_sim::world::World;
use lifelet_sim::world::setup::Setup;
use lifelet_sim::world::start::Start;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::browser::BROWSER;

const ROUNDS: usize = 9;
/// A browser's clock is coarse, so each round has many steps.
const STEPS_A_ROUND: u32 = 50;
const PICTURE_SIDE: u32 = 768;

/// Times some worlds. Returns a JSON list, with a `name`, `step_ms` and `frame_ms` for each.
#[wasm_bindgen]
pub fn benchmark() -> Result<String, String> {
    measure_all().map(|rows| rows.to_string()).map_err(|error| format!("{error:#}"))
}

fn measure_all() -> Result<Value> {
    let soup = Setup { soup: Some(Soup::new(Density::percent(35), 1)), ..Setup::default() };
    let orbium = Source::find(BROWSER, Path::new("orbium"))?;
    Ok(json!([
        measure("Life, 256×256", 256, None, soup)?,
        measure("Orbium, 128×128", 128, Some(orbium), Setup::default())?,
    ]))
}

fn measure(name: &str, side: u32, source: Option<Source>, setup: Setup) -> Result<Value> {
    let size = Size::new_equal(side);
    let setup = Setup { size: Some(size), ..setup };
    let world = Start { source, setup, seed: 1 }.open(size)?.world;
    let zoom = Zoom::In(PICTURE_SIDE / side);
    let look = DrawOptions::new(Theme::default(), zoom);
    let area = Rectangle::new(Point::zero(), size);
    let mut canvas = Canvas::new(look.size_of(&world, area));
    let step_ms = median_ms(&world, |_| {})?;
    let frame_ms = median_ms(&world, |world| look.draw(world, area, area.top_left, &mut canvas))?;
    Ok(json!({ "name": name, "step_ms": step_ms, "frame_ms": frame_ms }))
}

/// Each round starts afresh, so that a soup has no time to settle.
fn median_ms(first: &World, mut after_step: impl FnMut(&World)) -> Result<f64> {
    let mut times = Vec::new();
    for _ in 0..ROUNDS {
        let mut world = first.clone();
        let start = BROWSER.now();
        for _ in 0..STEPS_A_ROUND {
            world.step(1)?;
            after_step(&world);
        }
        times.push((BROWSER.now() - start) / STEPS_A_ROUND);
    }
    times.sort();
    Ok(times[ROUNDS / 2].as_secs_f64() * 1000.0)
}
