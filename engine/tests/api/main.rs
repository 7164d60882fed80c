//! The engine through its public API.

mod automata;
mod catalog;
#[cfg(all(feature = "fonts", feature = "lenia"))]
mod effects;
#[cfg(feature = "all-rules")]
mod extended;
mod film;
mod grid;
mod leds;
mod margolus;
mod memory;
mod outputs;
mod patterns;
mod player;
mod released;
mod render;
mod rules;
mod script;
mod shows;
#[cfg(feature = "cards")]
mod wall;

use lifelet::DynGrid;
use lifelet::prelude::*;
use lifelet::show::{DynPlayer, Screen, Show};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn heap_grid(width: u32, height: u32, planes: usize) -> DynGrid<Vec<u32>> {
    DynGrid::with_buffers(Size::new(width, height), planes, |words| vec![0; words]).unwrap()
}

/// Returns a show's text, from scenes that have `; ` for each line break.
fn text_of(version: u8, scenes: &str) -> &'static str {
    format!("lifelet show {version}\n{}", scenes.replace("; ", "\n")).leak()
}

/// Parses scenes as version 1, which draws any text on any display.
fn show(scenes: &str) -> Show<'static> {
    Show::parse(text_of(1, scenes)).unwrap()
}

/// Starts a show in exactly the memory that it needs, which holds litter.
fn heap_player(show: Show<'_>, screen: impl Into<Screen> + Copy, seed: u64) -> DynPlayer<'_> {
    let memory = vec![0xA5C3_0F96; show.needs(screen).unwrap().words()].leak();
    DynPlayer::new(memory, show, screen, seed).unwrap()
}

/// The players that release 0.1.0 had for each display.
mod devices {
    use lifelet::show::{NoTrails, Player, Trails};

    pub type Microbit = Player<'static, 32, 32, 2, 4, Trails>;
    pub type OneColor = Player<'static, 128, 64, 2, 8, NoTrails>;
    pub type Lcd = Player<'static, 160, 160, 5, 16, Trails>;
    pub type LedChain = Player<'static, 64, 64, 5, 8, Trails>;
    pub type Hub75 = Player<'static, 128, 128, 5, 16, Trails>;
}
