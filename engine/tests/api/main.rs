//! The engine through its public API.

mod automata;
mod catalog;
mod dyn_player;
#[cfg(all(feature = "fonts", feature = "lenia"))]
mod effects;
#[cfg(feature = "all-rules")]
mod extended;
mod grid;
mod leds;
mod outputs;
mod patterns;
mod player;
mod released;
mod render;
mod rules;
mod script;
mod shows;

use lifelet::DynGrid;
use lifelet::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn heap_grid(width: u32, height: u32, planes: usize) -> DynGrid<Vec<u32>> {
    DynGrid::with_buffers(Size::new(width, height), planes, |words| vec![0; words]).unwrap()
}
