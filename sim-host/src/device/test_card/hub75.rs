//! The test cards that tell a wall's order, and an outdoor panel's map.

use std::collections::HashMap;
use std::num::NonZeroU8;

use embedded_graphics::mono_font::{MonoTextStyle, ascii};
use embedded_graphics::primitives::{Line, PrimitiveStyle, Rectangle};
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{geometry::AnchorPoint, pixelcolor::Rgb888, prelude::*};
use itertools::Itertools;
use lifelet_device::description::{Hub75, Led, Multiplex};

use super::Card;
use crate::device::wiring::panels_from_board;
use crate::export::canvas::{Canvas, pixels};

pub(super) fn cards(chain: &Hub75) -> Vec<Card> {
    let panels = panels_from_board(chain);
    let mut cards = Vec::from_iter((panels.len() > 1).then(|| panel_numbers(chain, &panels)));
    cards.extend(maps(chain).map(|(number, mapped)| map_card(chain, number, &mapped)));
    cards
}

/// Gives each panel its number from the board. A panel shows its own, wherever it hangs.
fn panel_numbers(chain: &Hub75, panels: &[Rectangle]) -> Card {
    let mut cells = Canvas::new(chain.mounting.size);
    for (number, panel) in (1..).zip(panels) {
        label(&mut cells, panel, number);
    }
    Card { name: "Panel numbers".to_owned(), cells, cell_size: 1 }
}

/// Lists the maps that its panels may have, each with the chain as it would then be.
fn maps(chain: &Hub75) -> impl Iterator<Item = (u8, Hub75)> {
    let with_map = |number: u8| {
        let mut mapped = *chain;
        mapped.scanning.multiplex = NonZeroU8::new(number);
        (number, mapped)
    };
    let numbers = Multiplex::NUMBERS.into_iter().filter(|_| chain.is_multiplexed());
    let fitting = numbers.map(with_map).filter(|(_, mapped)| mapped.multiplex().is_some());
    fitting.unique_by(|(_, mapped)| mapped.multiplex())
}

/// Draws a map's number over a cross, scrambled so that it is whole only on panels that have that map.
fn map_card(chain: &Hub75, number: u8, mapped: &Hub75) -> Card {
    let mut whole = Canvas::new(chain.mounting.size);
    for panel in panels_from_board(chain) {
        line(&mut whole, &panel, [AnchorPoint::TopLeft, AnchorPoint::BottomRight], Rgb888::BLUE);
        line(&mut whole, &panel, [AnchorPoint::TopRight, AnchorPoint::BottomLeft], Rgb888::BLUE);
        label(&mut whole, &panel, number);
    }
    let all = whole.bounding_box();
    let leds_of =
        |chain: Hub75| all.points().map(move |at| chain.led(at.x as usize, at.y as usize));
    let colors: HashMap<Led, Rgb888> = leds_of(*mapped).zip(pixels(&whole)).collect();
    let mut cells = Canvas::new(all.size);
    let Ok(()) = cells.fill_contiguous(&all, leds_of(*chain).map(|led| colors[&led]));
    Card { name: format!("Multiplex {number}"), cells, cell_size: 1 }
}

/// Draws a green number in the middle of a panel, and a red line along its top.
fn label(cells: &mut Canvas, panel: &Rectangle, number: u8) {
    let font = match panel.size.width.min(panel.size.height) {
        32.. => &ascii::FONT_10X20,
        16.. => &ascii::FONT_6X9,
        _ => &ascii::FONT_4X6,
    };
    let mut style = MonoTextStyle::new(font, Rgb888::GREEN);
    style.background_color = Some(Rgb888::BLACK);
    let digits = number.to_string();
    let text = Text::with_baseline(&digits, Point::zero(), style, Baseline::Top);
    let place = Rectangle::with_center(panel.center(), text.bounding_box().size);
    let Ok(_) = text.translate(place.top_left).draw(&mut cells.clipped(panel));
    line(cells, panel, [AnchorPoint::TopLeft, AnchorPoint::TopRight], Rgb888::RED);
}

fn line(cells: &mut Canvas, panel: &Rectangle, ends: [AnchorPoint; 2], color: Rgb888) {
    let [start, end] = ends.map(|corner| panel.anchor_point(corner));
    let Ok(()) =
        Line::new(start, end).into_styled(PrimitiveStyle::with_stroke(color, 1)).draw(cells);
}
