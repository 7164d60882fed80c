//! The engine's grid, with its words on the heap.

use anyhow::{Context, Result};
use embedded_graphics::prelude::Size;
use lifelet::DynGrid;

pub type HeapGrid = DynGrid<Vec<u32>>;

pub fn new_grid(size: Size, planes: usize) -> Result<HeapGrid> {
    DynGrid::with_buffers(size, planes, |words| vec![0; words])
        .with_context(|| format!("cannot make a {}x{} board", size.width, size.height))
}
