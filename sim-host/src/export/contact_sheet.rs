//! Labelled pictures side by side: of many rules, or of the objects of a census.

use anyhow::Result;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13};
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::render::color::{FULL, mix};
use lifelet::{Density, Edges, Soup};

use super::canvas::{Canvas, DrawOptions, Zoom, new_canvas, scene};
use super::theme::Theme;
use crate::formats::WorldRule;
use crate::world::{Shape, World};

const PICTURE: Size = Size::new(144, 144);
const GAP: u32 = 8;
const LINE_HEIGHT: u32 = 13;
const LABEL_MARGIN: u32 = 3;
const LARGEST_CELL: u32 = 12;

pub struct Exhibit {
    pub world: World,
    /// The first line is the brightest.
    pub label: Vec<String>,
}

impl Exhibit {
    /// Runs a soup under a rule, to show what the rule makes of it.
    pub fn of_rule(rule: WorldRule, seed: u64, label: Vec<String>) -> Result<Self> {
        const BOARD: Size = Size::new(72, 72);
        const GENERATIONS: u64 = 200;
        let mut world = World::new(rule, Shape::Finite(BOARD, Edges::Wrap))?;
        world.add_soup(Soup::new(Density::percent(50), seed), BOARD)?;
        world.step(GENERATIONS)?;
        Ok(Self { world, label })
    }
}

pub fn draw(exhibits: &[Exhibit], theme: &Theme) -> Result<Canvas> {
    let count = exhibits.len().max(1) as u32;
    // A little wider than high, like a screen.
    let columns = (count * 3 / 2).isqrt().min(count);
    let lines = exhibits.iter().map(|exhibit| exhibit.label.len() as u32).max().unwrap_or(0);
    let pitch = PICTURE + Size::new(GAP, LABEL_MARGIN + lines * LINE_HEIGHT + 1 + GAP);
    let size = pitch.component_mul(Size::new(columns, count.div_ceil(columns)));
    let mut sheet = new_canvas(size + Size::new_equal(GAP), theme.grid)?;
    for (index, exhibit) in (0..).zip(exhibits) {
        let corner = Point::new_equal(GAP as i32)
            + pitch.component_mul(Size::new(index % columns, index / columns));
        draw_world(&exhibit.world, Rectangle::new(corner, PICTURE), theme, &mut sheet);
        let below = corner + Size::new(0, PICTURE.height + LABEL_MARGIN);
        draw_label(&exhibit.label, below, theme, &mut sheet);
    }
    Ok(sheet)
}

fn draw_world(world: &World, frame: Rectangle, theme: &Theme, sheet: &mut Canvas) {
    let area = scene(world);
    let zoom = Zoom::to_fit(area.size, frame.size).at_most(LARGEST_CELL);
    // Large cells are easier to count with lines between them.
    let look = DrawOptions {
        grid_lines: matches!(zoom, Zoom::In(5..)),
        ..DrawOptions::new(theme.clone(), zoom)
    };
    let margins = frame.size.saturating_sub(look.size_of(world, area));
    let Ok(()) = sheet.fill_solid(&frame, theme.background);
    look.draw(world, area, frame.top_left + margins / 2, sheet);
}

fn draw_label(lines: &[String], corner: Point, theme: &Theme, sheet: &mut Canvas) {
    const LONGEST_LINE: usize = (PICTURE.width / FONT_7X13.character_size.width) as usize;
    for (row, line) in (0..).zip(lines) {
        let color = if row == 0 { theme.cell } else { mix(theme.cell, theme.grid, FULL * 2 / 5) };
        let line = if line.chars().count() > LONGEST_LINE {
            line.chars().take(LONGEST_LINE - 2).chain(['.'; 2]).collect()
        } else {
            line.clone()
        };
        let top_left = corner + Size::new(0, row * LINE_HEIGHT);
        let style = MonoTextStyle::new(&FONT_7X13, color);
        let Ok(_) = Text::with_baseline(&line, top_left, style, Baseline::Top).draw(sheet);
    }
}
