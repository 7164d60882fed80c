//! The cells as an array for numpy, in version 1.0 of its format.

use std::io::Write;

use anyhow::{Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::render::CellSource;

use crate::world::Board;

const MAGIC: &[u8] = b"\x93NUMPY\x01\x00";
const MAX_CELLS: u64 = 1 << 28;

/// Writes an area: Lenia's values as `float32`, with the channel first if there are several, or else
/// states as `uint8`.
pub(super) fn write(board: &Board, area: Rectangle, out: &mut dyn Write) -> Result<()> {
    let Size { width, height } = area.size;
    ensure!(
        u64::from(width) * u64::from(height) <= MAX_CELLS,
        "an array of {width}x{height} cells is too large: the limit is 2^28; crop it"
    );
    let Some(field) = board.field() else {
        write_header("|u1", &format!("{height}, {width}"), out)?;
        let mut states = vec![0; width as usize];
        for y in area.rows() {
            states.fill(0);
            board.read_row(Point::new(area.top_left.x, y), 1, &mut states);
            out.write_all(&states)?;
        }
        return Ok(());
    };
    let shape = match field.channels() {
        1 => format!("{height}, {width}"),
        channels => format!("{channels}, {height}, {width}"),
    };
    write_header("<f4", &shape, out)?;
    for channel in 0..field.channels() {
        area.points()
            .try_for_each(|cell| out.write_all(&field.get_in(channel, cell).to_le_bytes()))?;
    }
    Ok(())
}

/// Writes the header, padded so that the cells start 128 bytes in.
fn write_header(element: &str, shape: &str, out: &mut dyn Write) -> Result<()> {
    let keys = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({shape}), }}");
    let header = format!("{keys:117}\n");
    out.write_all(MAGIC)?;
    out.write_all(&(header.len() as u16).to_le_bytes())?;
    Ok(out.write_all(header.as_bytes())?)
}
