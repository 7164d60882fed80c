//! The shows that have names, and suiting them to a display.

use std::path::Path;

use anyhow::{Result, bail};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::show::script::{Coloring, Palette, Scene, Script, Start};
use lifelet_device::curated;

use super::{Device, test_card};
use crate::formats::{nearest, parse_rule};
use crate::platform::Platform;

/// On a display with a shorter side than this, a scene is a window on a larger board.
const ROOMY_SIDE: u32 = 24;
/// An LCD's pixels are tiny, so there cells are enlarged until its shorter side has about so many.
const CELLS_ON_AN_LCD: u32 = 64;
const MOST_STATES_IN_ONE_COLOR: u16 = 8;

#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub about: &'static str,
    origin: Origin,
}

#[derive(Debug)]
enum Origin {
    Curated,
    Classic,
    TestCard,
    /// One text for every display.
    Tailored(&'static str),
}

pub const BUILT_IN: [BuiltIn; 7] = [
    BuiltIn {
        name: "default",
        about: "the best that each display can do",
        origin: Origin::Curated,
    },
    BuiltIn {
        name: "badge",
        about: "a name badge to copy and change",
        origin: Origin::Tailored(include_str!("../../shows/badge.show")),
    },
    BuiltIn {
        name: "calm",
        about: "slow and soft, for a room",
        origin: Origin::Tailored(include_str!("../../shows/calm.show")),
    },
    BuiltIn {
        name: "lenia",
        about: "creatures that swim",
        origin: Origin::Tailored(include_str!("../../shows/lenia.show")),
    },
    BuiltIn {
        name: "wonders",
        about: "spirals, a circuit, bugs and a sandpile",
        origin: Origin::Tailored(include_str!("../../shows/wonders.show")),
    },
    BuiltIn {
        name: "classic",
        about: "version 1, as firmware for one kind of display has built in",
        origin: Origin::Classic,
    },
    BuiltIn {
        name: "test-card",
        about: "a picture to check the wiring by",
        origin: Origin::TestCard,
    },
];

pub fn named(name: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|show| show.name == name)
}

/// `None` if the name is a file's. Only `default` and `test-card` are never files.
pub(super) fn find(platform: &dyn Platform, name: &Path) -> Result<Option<&'static BuiltIn>> {
    let text = name.to_string_lossy();
    let is_file = platform.exists(name) && !platform.is_folder(name);
    if let Some(show) = named(&text) {
        let is_reserved = matches!(show.origin, Origin::Curated | Origin::TestCard);
        return Ok((is_reserved || !is_file).then_some(show));
    }
    let is_bare_name = name.extension().is_none() && !platform.exists(name);
    match nearest(&text, BUILT_IN.iter().map(|show| show.name)).filter(|_| is_bare_name) {
        Some(meant) => bail!("it is neither a file nor a built-in show; did you mean {meant}?"),
        None => Ok(None),
    }
}

impl BuiltIn {
    pub fn text(&self, device: &Device) -> Result<String> {
        let kind = device.kind();
        // If none fits, the first one's error says why.
        let first_that_fits = |shows: &[&'static str]| {
            device.room().first_that_fits(shows).unwrap_or(shows[0]).to_owned()
        };
        Ok(match self.origin {
            Origin::Curated if !device.has_fixed_limits => {
                first_that_fits(&curated::shows(kind, device.size()))
            }
            Origin::Curated | Origin::Classic => first_that_fits(kind.shows),
            Origin::TestCard => test_card::show(device),
            Origin::Tailored(text) => {
                let script = Script::parse(text)?;
                let mut scenes: Vec<Scene<'_>> = script.scenes().collect::<Result<_, _>>()?;
                scenes.retain(|scene| suits(scene, device));
                scenes.iter_mut().for_each(|scene| tailor(scene, device));
                script.with_scenes(&scenes).to_string()
            }
        })
    }
}

/// A rule with many states lives on its colours.
fn suits(scene: &Scene<'_>, device: &Device) -> bool {
    let rule = scene.rule.and_then(|rule| parse_rule(rule).ok());
    device.kind().has_colors || rule.is_none_or(|rule| rule.states() <= MOST_STATES_IN_ONE_COLOR)
}

fn tailor(scene: &mut Scene<'_>, device: &Device) {
    if !device.kind().has_colors {
        scene.palette = Palette::new(&[Rgb888::BLACK, Rgb888::WHITE]);
        scene.coloring = Coloring::State;
    }
    if device.is_two_color() {
        scene.trail = 0;
        scene.effects.blends = false;
    }
    let size = device.size();
    let shorter_side = size.width.min(size.height);
    if matches!(scene.start, Start::Pattern(_)) {
        // Lenia scales itself. On a long display its board repeats, so that there are two creatures.
        if scene.size.is_none() && shorter_side >= ROOMY_SIDE && size.width >= 3 * size.height {
            scene.size = Some(Size::new(size.width / 2, size.height * 3 / 2));
        }
        return;
    }
    if shorter_side < ROOMY_SIDE {
        // The same on each side, so that the middle of a symmetric soup is in the middle.
        let margin = |side: u32| ROOMY_SIDE.saturating_sub(side) / 2;
        scene.size = Some(size + Size::new(margin(size.width), margin(size.height)) * 2);
        scene.cell_size = Some(1);
        scene.follows = false;
    } else if device.is_two_color() && scene.effects.text.is_none() {
        // With no colours to set them apart, cells of one pixel look like noise.
        scene.cell_size = Some(2);
    } else if shorter_side >= 2 * CELLS_ON_AN_LCD {
        let is_text = scene.effects.text.is_some();
        scene.cell_size = Some(if is_text { 2 } else { (shorter_side / CELLS_ON_AN_LCD).min(64) });
    }
}
