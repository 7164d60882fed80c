//! Making Lenia's cells larger or smaller, to go with another radius.

use anyhow::{Context, Result};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use image::{ImageBuffer, Luma, imageops};
use lifelet_gpu::{Creature, Field};

use super::{Board, World};

/// Scales a creature to another radius. A board that it was saved on is scaled with it.
pub fn creature(creature: &Creature, radius: f64) -> Result<Creature> {
    let old_rule = creature.rule();
    let rule = old_rule.with_radius(radius)?;
    let cells = creature.cells();
    let (size, corner) = creature.board().unwrap_or((cells.size(), Point::zero()));
    let field = scaled(&placed(cells, size, corner)?, radius / old_rule.radius())
        .with_context(|| format!("cannot scale the creature to R={radius}"))?;
    let rescaled = creature.evolved(rule, &field);
    Ok(if creature.board().is_some() { rescaled } else { rescaled.without_board() })
}

/// Returns a field of some size, with the top left of `cells` at `corner`.
fn placed(cells: &Field, size: Size, corner: Point) -> Result<Field> {
    let value = |channel, cell: Point| cells.get_in(channel, cell - corner);
    Ok(Field::from_channels_fn(size, cells.channels(), value)?)
}

/// Returns a field of some size, with `cells` in its middle.
pub(super) fn in_middle(cells: &Field, size: Size) -> Result<Field> {
    let middle = Rectangle::new(Point::zero(), size).center();
    placed(cells, size, middle - cells.bounding_box().center())
}

/// Resamples a field to `scale` times its size.
fn scaled(field: &Field, scale: f64) -> Result<Field> {
    let Size { width, height } = field.size();
    let side = |cells: u32| ((f64::from(cells) * scale).round() as u32).max(1);
    // Made first, so that a size past the limit is refused before any work.
    let mut result = Field::with_channels(Size::new(side(width), side(height)), field.channels())?;
    for channel in 0..field.channels() {
        let value = |x: u32, y: u32| Luma([field.get_in(channel, Point::new(x as i32, y as i32))]);
        let values = ImageBuffer::from_fn(width, height, value);
        let filter = imageops::FilterType::CatmullRom;
        let values = imageops::resize(&values, side(width), side(height), filter);
        for (x, y, value) in values.enumerate_pixels() {
            result.set_in(channel, Point::new(x as i32, y as i32), value[0]);
        }
    }
    Ok(result)
}

impl World {
    /// Scales Lenia's cells about their middle. The board keeps its size.
    pub fn rescale(&mut self, scale: f64) -> Result<()> {
        let Board::Lenia(cells) = &mut self.board else { return Ok(()) };
        let board = cells.field().bounding_box();
        let offset = cells.field().offset_from_middle();
        let centered = cells.field().rolled(offset);
        // Only what will still be on the board is enlarged.
        let kept_side = |cells: u32| (f64::from(cells) / scale.max(1.0)).ceil() as u32;
        let kept = Size::new(kept_side(board.size.width), kept_side(board.size.height));
        let kept = Rectangle::with_center(board.center(), kept);
        let scaled = scaled(&centered.cropped(&kept), scale)?;
        cells.replace(in_middle(&scaled, board.size)?.rolled(-offset));
        Ok(())
    }

    /// Moves Lenia's cells round the torus, until their centre is in its middle.
    pub fn center_field(&mut self) {
        if let Board::Lenia(cells) = &mut self.board {
            let offset = cells.field().offset_from_middle();
            if offset != Point::zero() {
                cells.replace(cells.field().rolled(offset));
            }
        }
    }

    /// Returns Lenia's cells as a creature that is in one piece, and has no board.
    pub fn creature(&self, name: &str) -> Option<Creature> {
        let (rule, field) = self.rule.lenia().zip(self.board.field())?;
        Some(Creature::isolated(name, rule.clone(), field))
    }
}
