//! The public API. Tests that need a Vulkan driver are in `gpu`.

mod creatures;
mod field;
mod gpu;
mod in_bytes;
mod rules;
mod search;
mod stepping;

use lifelet::prelude::*;
use lifelet_gpu::{Backend, Field, Lenia, LeniaRule};

/// Three channels, of which the last is read and never fed, with kernels of several sizes and weights.
const COLOR: &str = "R=9,s=0.05,h=0.4,k=2,from=3,m=0.3,s=0.08,share=0.6,k=3,to=2,b=1/2,1,s=0.06,\
    k=4,from=2,to=2,kn=1,m=0.25,s=0.07,h=0.7,k=5,from=2,h=0";

fn rule(text: &str) -> LeniaRule {
    format!("lenia:{text}").parse().unwrap()
}

fn soup(rule: &LeniaRule, width: u32, height: u32) -> Field {
    let mut field = Field::with_channels(Size::new(width, height), rule.channels()).unwrap();
    field.fill_soup(Soup::new(Density::percent(70), 1), rule);
    field
}

fn start(rule: &LeniaRule, field: &Field, backend: &Backend) -> Lenia {
    use embedded_graphics::prelude::OriginDimensions;
    let mut lenia = Lenia::new(rule.clone(), field.size(), backend).unwrap();
    lenia.write(field, Point::zero()).unwrap();
    lenia
}

fn after(steps: u64, rule: &LeniaRule, field: &Field, backend: &Backend) -> Field {
    let mut lenia = start(rule, field, backend);
    lenia.step(steps).unwrap();
    lenia.read().unwrap()
}

#[track_caller]
fn assert_close(a: &Field, b: &Field, what: impl std::fmt::Display) {
    assert_eq!(a.cells().len(), b.cells().len());
    assert!(a.mass() > 1.0, "{what}: nothing is left to compare");
    let worst = a.cells().iter().zip(b.cells()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(worst < 1e-4, "{what}: a cell is out by {worst}");
}

fn config() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
