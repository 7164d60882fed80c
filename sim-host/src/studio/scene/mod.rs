//! Between the board and the scenes of a show.

mod draft;

use anyhow::Result;
use embedded_graphics::{geometry::AnchorY, primitives::Rectangle};

pub use draft::{Draft, draft, draft_of_object};

use super::stamp;
use crate::export::text::rle;
use crate::world::World;

/// The first line of a new show.
pub const NEW_HEADING: &str = "lifelet show 2\n";

/// The cells that a scene would start from: all the live ones, or a line's first row.
pub(super) fn start_of(world: &World) -> Rectangle {
    let bounds = world.board().live_bounds().unwrap_or_default();
    if world.rule().is_line() { bounds.resized_height(1, AnchorY::Top) } else { bounds }
}

/// The cells of an area as the value of an `rle` line, and how many they are.
pub(super) fn rle_of(world: &World, area: Rectangle) -> Result<(String, u64)> {
    let part = stamp::cut_out(world, area)?;
    let cells = rle::body(&part, rle::LINE_WIDTH).replace('\n', "\n    ");
    Ok((cells, part.board().population()))
}
