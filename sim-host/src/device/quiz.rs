//! Finding out how a panel is wired, by asking what it shows.
//!
//! The colours are asked about first. Then every way to set the keys of the wiring is a candidate, and
//! each question lights the pixel that best tells the remaining candidates apart.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use itertools::Itertools;
use lifelet_device::description::{Display, LedOrder, NO_LED};

use super::Device;
use super::file::form::{Control, Form};
use super::file::value::ROTATIONS;
use crate::platform::Platform;

/// The keys that are asked about, for a display with fine pixels and for a chain.
const MOUNTING_KEYS: &[&str] = &["rotation", "mirror"];
const CHAIN_KEYS: &[&str] =
    &["rotation", "mirror", "columns", "serpentine", "tile_rotation", "serpentine_tiles"];
const COLOR_KEY: &str = "color_order";
const CHANNELS: [char; 3] = ['r', 'g', 'b'];
const LIT: u8 = 200;

pub const COLORS: [&str; 3] = ["Red", "Green", "Blue"];
/// The places that a dot can be in, in reading order.
pub const PLACES: [&str; 9] = [
    "Top left corner",
    "Top edge",
    "Top right corner",
    "Left edge",
    "Not at an edge",
    "Right edge",
    "Bottom left corner",
    "Bottom edge",
    "Bottom right corner",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// Which of [`COLORS`] the whole panel has, when it is sent one of them.
    Color(usize),
    /// Which of [`PLACES`] one of the probes is in.
    Place(usize),
}

pub struct Quiz {
    /// The device that the board has meanwhile.
    device: Device,
    /// The pixels that may be lit, as that device has them.
    probes: Vec<Point>,
    /// Each form that agrees with the answers so far, with the place of each probe. The one that differs
    /// least from the device's own is first.
    candidates: Vec<(Form, Vec<usize>)>,
    /// What was seen for red, and then for green.
    colors_seen: Vec<usize>,
}

impl Quiz {
    pub fn new(platform: &dyn Platform, form: &Form) -> Result<Self> {
        let device = form.device(platform, "")?.device;
        let probes = probes_of(&device);
        let leds = Vec::from_iter(probes.iter().map(|&pixel| led_of(&device, pixel)));
        let candidate = |form: Form| {
            let other = form.device(platform, "").ok()?.device;
            let is_same_glass = is_chain(&device) || glass_of(&other) == glass_of(&device);
            let pixels = probes_of(&other).into_iter().map(|pixel| (led_of(&other, pixel), pixel));
            let pixels: HashMap<_, _> = pixels.collect();
            let place = |led: &Option<Point>| Some(place_of(*pixels.get(led)?, other.size()));
            Some((form, leds.iter().map(place).collect::<Option<_>>().filter(|_| is_same_glass)?))
        };
        let keys = if is_chain(&device) { CHAIN_KEYS } else { MOUNTING_KEYS };
        let candidates = variations_of(form, keys).into_iter().filter_map(candidate).collect();
        Ok(Self { device, probes, candidates, colors_seen: Vec::new() })
    }

    fn first_form(&self) -> &Form {
        &self.candidates[0].0
    }

    /// Returns the next question, or `None` if the wiring is known.
    pub fn question(&self) -> Option<Question> {
        let has_colors = self.first_form().fields.iter().any(|field| field.key == COLOR_KEY);
        if has_colors && self.colors_seen.len() < 2 {
            return Some(Question::Color(self.colors_seen.len()));
        }
        let answers =
            |&probe: &usize| self.candidates.iter().map(|it| it.1[probe]).unique().count();
        let best = (0..self.probes.len()).rev().max_by_key(answers);
        best.filter(|probe| answers(probe) > 1).map(Question::Place)
    }

    /// Draws a question, as RGB bytes in reading order.
    pub fn frame(&self, question: Question) -> Vec<u8> {
        let size = self.device.size();
        let reach = if is_chain(&self.device) { 0 } else { size.width.min(size.height) / 16 };
        let color = |pixel: Point| match question {
            Question::Color(channel) => [0, 1, 2].map(|it| if it == channel { LIT } else { 0 }),
            Question::Place(probe) => {
                let Point { x, y } = (pixel - self.probes[probe]).abs();
                [if x.max(y) <= reach as i32 { u8::MAX } else { 0 }; 3]
            }
        };
        Rectangle::new(Point::zero(), size).points().flat_map(color).collect()
    }

    /// Takes the index of what was seen. It fails, and changes nothing, if no wiring would show that.
    pub fn answer(&mut self, question: Question, seen: usize) -> Result<()> {
        const IMPOSSIBLE: &str =
            "no wiring shows that; look again, or check the panel's size and its tiles";
        match question {
            Question::Color(_) => {
                ensure!(!self.colors_seen.contains(&seen), IMPOSSIBLE);
                self.colors_seen.push(seen);
            }
            Question::Place(probe) => {
                ensure!(self.candidates.iter().any(|it| it.1[probe] == seen), IMPOSSIBLE);
                self.candidates.retain(|it| it.1[probe] == seen);
            }
        }
        Ok(())
    }

    /// Returns the form that the answers point to.
    pub fn form(&self) -> Form {
        let mut form = self.first_form().clone();
        let order = form.fields.iter_mut().find(|field| field.key == COLOR_KEY);
        if let (Some(order), &[red, green]) = (order, &self.colors_seen[..]) {
            let seen = [red, green, 3 - red - green];
            let real = |sent: char| {
                CHANNELS.iter().position(|&it| it == sent).map_or(sent, |at| CHANNELS[seen[at]])
            };
            order.value = order.value.chars().map(real).collect();
        }
        form
    }
}

/// Lists each way to set some keys, with the fewest changes first.
fn variations_of(form: &Form, keys: &[&str]) -> Vec<Form> {
    let mut forms = vec![(0, form.clone())];
    for (index, field) in form.fields.iter().enumerate() {
        let values = match &field.control {
            _ if !keys.contains(&field.key) || form.overrides(field.key) => continue,
            Control::Choice(values) => values.clone(),
            Control::Switch => vec![false.to_string(), true.to_string()],
            // A turn for each tile is left as it was typed.
            _ if field.value.contains(',') => continue,
            _ => ROTATIONS.map(|(degrees, _)| degrees.to_string()).into(),
        };
        let vary = |((changes, mut form), value): ((usize, Form), String)| {
            let is_changed = value != field.value;
            form.fields[index].value = value;
            (changes + usize::from(is_changed), form)
        };
        forms = forms.into_iter().cartesian_product(values).map(vary).collect();
    }
    forms.into_iter().sorted_by_key(|&(changes, _)| changes).map(|(_, form)| form).collect()
}

fn is_chain(device: &Device) -> bool {
    matches!(device.display(), Some(Display::LedChain(_) | Display::Max7219(_)))
}

/// Returns the unturned size of the whole display, and of each of its panels.
fn glass_of(device: &Device) -> Option<[Size; 2]> {
    let display = device.display()?;
    let whole = display.mounting().panel_size();
    Some([whole, display.scanned_panel().map_or(whole, |chain| chain.tile_size())])
}

/// Lists the pixels that can be asked about. Those of a display with fine pixels are far apart, and are
/// the same whichever way up it is.
fn probes_of(device: &Device) -> Vec<Point> {
    let Size { width, height } = device.size();
    if is_chain(device) {
        let pixels = Rectangle::new(Point::zero(), device.size()).points();
        return pixels.filter(|&pixel| led_of(device, pixel).is_some()).collect();
    }
    let stops = |side: u32| [0, (side - 1) / 2, side / 2, side - 1].map(|stop| stop as i32);
    let pixels = stops(height).into_iter().cartesian_product(stops(width));
    let pixels = pixels.map(|(y, x)| Point::new(x, y));
    let is_corner = |&pixel: &Point| PLACES[place_of(pixel, device.size())].ends_with("corner");
    pixels.filter(|pixel| !device.kind().is_round || !is_corner(pixel)).collect()
}

/// Returns where a pixel is among the hardware's own: along a chain, or on a panel.
fn led_of(device: &Device, pixel: Point) -> Option<Point> {
    let display = device.display()?;
    let (x, y) = (pixel.x as usize, pixel.y as usize);
    let order = match display {
        Display::LedChain(leds) => leds.order,
        Display::Max7219(chain) => LedOrder::Tiles(chain.modules),
        _ => {
            let (column, row) = display.mounting().panel_pixel(x, y);
            return Some(Point::new(column as i32, row as i32));
        }
    };
    let place = order.place(display.mounting(), x, y);
    (place != NO_LED).then_some(Point::new(place.into(), 0))
}

/// Returns a pixel's index among [`PLACES`].
fn place_of(pixel: Point, size: Size) -> usize {
    let third = |axis: usize| match pixel[axis] as u32 {
        0 => 0,
        last if last + 1 == size[axis] => 2,
        _ => 1,
    };
    3 * third(1) + third(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::desktop::DESKTOP;
    use crate::device::Preset;

    fn quiz_of(preset: &str) -> Quiz {
        Quiz::new(DESKTOP, &Form::of(Preset::named(preset).unwrap().device())).unwrap()
    }

    #[test]
    fn a_round_display_is_not_asked_about_its_corners() {
        let probes = quiz_of("gc9a01").probes;
        assert!(probes.iter().all(|probe| probe.x.abs_diff(120).min(probe.y.abs_diff(120)) <= 1));
    }

    #[test]
    fn no_answer_changes_the_size_of_a_walls_panels() {
        for (form, _) in quiz_of("hub75-64x64-stacked").candidates {
            let device = form.device(DESKTOP, "").unwrap().device;
            assert_eq!(glass_of(&device).unwrap()[1], Size::new(64, 32));
        }
    }

    #[test]
    fn the_answers_lead_to_any_wiring() {
        for preset in ["ws2812", "ws2812-32x8-columns", "max7219", "hub75", "st7789", "gc9a01"] {
            let own = Form::of(Preset::named(preset).unwrap().device());
            let wirings = Quiz::new(DESKTOP, &own).unwrap().candidates;
            for (real, places) in wirings.iter().step_by(wirings.len().div_ceil(12) | 1) {
                let mut quiz = Quiz::new(DESKTOP, &own).unwrap();
                let mut asked = 0;
                while let Some(question) = quiz.question() {
                    let seen = match question {
                        Question::Color(sent) => sent,
                        Question::Place(probe) => places[probe],
                    };
                    quiz.answer(question, seen).unwrap();
                    asked += 1;
                }
                let leds = |form: &Form| {
                    let device = form.device(DESKTOP, "").unwrap().device;
                    Vec::from_iter(quiz.probes.iter().map(|&pixel| led_of(&device, pixel)))
                };
                assert_eq!(leds(&quiz.form()), leds(real), "{preset}: {}", real.text());
                assert!(asked <= 6, "{preset}: {asked}");
            }
        }
    }
}
