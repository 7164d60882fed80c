//! Adding the rows of a one-dimensional rule.

use anyhow::Result;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::grid::planes_for;
use lifelet::pattern::MAX_COORDINATE;
use lifelet::{Edges, LineCursor, LineRule};

use crate::world::cells::Cells;
use crate::world::heap_grid::new_grid;
use crate::world::tile_map::{self, TileMap};

/// Rows of a growing line that are worked out at a time.
const BATCH: u32 = 256;

/// Returns how many of the rows offered were added.
pub fn step_some(
    rule: &LineRule,
    cells: &mut Cells,
    newest_row: &mut i32,
    offered: u32,
) -> Result<u32> {
    match cells {
        Cells::Finite(board) => {
            let mut line = LineCursor::from_row(*newest_row as usize).with_edges(board.edges());
            line.step(board.grid_mut(), rule, offered)?;
            *newest_row = line.newest_row() as i32;
            Ok(offered)
        }
        Cells::Growing(tiles) => {
            let rows = offered.min(BATCH);
            add_rows_below(*newest_row, rule, tiles, rows)?;
            *newest_row += rows as i32;
            Ok(rows)
        }
    }
}

fn add_rows_below(y: i32, rule: &LineRule, tiles: &mut TileMap, rows: u32) -> Result<()> {
    tile_map::check_point(Point::new(0, y.saturating_add_unsigned(rows)))?;
    let whole_row = Rectangle::new(Point::new(-MAX_COORDINATE - 100, y), Size::new(u32::MAX, 1));
    let mut live = Vec::new();
    tiles.for_each_cell_in(&whole_row, |cell, state| live.push((cell.x, state)));
    live.sort_unstable();

    // Cells too far apart to meet are stepped apart, so that gaps cost nothing.
    for group in live.chunk_by(|a, b| b.0.abs_diff(a.0) <= 2 * rows + 2) {
        let left = group[0].0 - rows as i32;
        let right = group[group.len() - 1].0 + rows as i32;
        let size = Size::new(right.abs_diff(left) + 1, rows + 1);
        let mut grid = new_grid(size, planes_for(rule.colors()))?;
        for &(x, state) in group {
            grid.set_state(Point::new(x - left, 0), state);
        }
        LineCursor::new().with_edges(Edges::Dead).step(&mut grid, rule, rows)?;
        tiles.paste(&grid, Point::new(left, y))?;
    }
    Ok(())
}
