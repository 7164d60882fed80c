//! One labelled picture of many rules, each run on the same soup.

use anyhow::Result;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13};
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::{Density, Edges, Soup};

use super::canvas::{Canvas, Look, Zoom, new_canvas};
use super::theme::{Theme, mix};
use crate::formats::WorldRule;
use crate::world::{Shape, World};

const COLUMNS: u32 = 12;
const BOARD: Size = Size::new(72, 72);
const CELL_SIZE: u32 = 2;
const GAP: u32 = 8;
const LABEL_HEIGHT: u32 = 30;
const GENERATIONS: u64 = 200;

/// Each rule comes with two lines of text.
pub fn draw(rules: &[(WorldRule, [String; 2])], seed: u64, theme: &Theme) -> Result<Canvas> {
    let tile = BOARD * CELL_SIZE;
    let pitch = tile + Size::new(GAP, LABEL_HEIGHT + GAP);
    let rows = (rules.len() as u32).div_ceil(COLUMNS);
    let mut sheet = new_canvas(
        pitch.component_mul(Size::new(COLUMNS, rows)) + Size::new_equal(GAP),
        theme.grid,
    )?;
    let look = Look { theme: theme.clone(), zoom: Zoom::In(CELL_SIZE), grid_lines: false };
    for (index, (rule, lines)) in (0..).zip(rules) {
        let corner = Point::new_equal(GAP as i32)
            + pitch.component_mul(Size::new(index % COLUMNS, index / COLUMNS));
        let mut world = World::new(rule.clone(), Shape::Finite(BOARD, Edges::Wrap))?;
        world.add_soup(Soup::new(Density::percent(50), seed), BOARD)?;
        world.step(GENERATIONS)?;
        look.draw(&world, world.board().bounding_box(), corner, &mut sheet);

        let label = Rectangle::new(
            corner + Size::new(0, tile.height + 3),
            Size::new(tile.width, LABEL_HEIGHT),
        );
        for (y, (line, color)) in
            (0..).step_by(13).zip(lines.iter().zip([theme.cell, mix(theme.cell, theme.grid, 0.4)]))
        {
            let text = Text::with_baseline(
                line,
                label.top_left + Point::new(0, y),
                MonoTextStyle::new(&FONT_7X13, color),
                Baseline::Top,
            );
            let Ok(_) = text.draw(&mut sheet.clipped(&label));
        }
    }
    Ok(sheet)
}
