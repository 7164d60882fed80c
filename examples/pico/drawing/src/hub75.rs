//! The words that keep a HUB75 panel lit for one refresh, which is called a scan.
//!
//! A scan has a pass for each bit plane of each pair of rows. A pass is:
//!
//! - 16 bits with the PIO instruction that puts the pair's address on the pins
//! - 16 bits with the number of columns less one
//! - a byte for each column, with the six colour pins
//! - a word with the time to stay lit

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::render::format::Hub75Planes;
use lifelet::show::{ColorTable, Frame};

const PLANES: usize = 8;
const WORD_BYTES: usize = size_of::<u32>();
/// PIO cycles of 16 ns for which the dimmest plane is lit. A 64×32 panel then refreshes at 630 Hz.
const SHORTEST_LIGHT: u32 = 16;
/// `set pins, 0 side 0b100`, which keeps the panel dark. The address goes in its low five bits.
const SET_ADDRESS: u32 = 0xF000;

/// Whole words of columns. Any extra ones go first, and fall out of the panel's far end.
const fn columns(size: Size) -> usize {
    (size.width as usize).next_multiple_of(WORD_BYTES)
}

const fn pass_words(size: Size) -> usize {
    1 + columns(size) / WORD_BYTES + 1
}

/// The length of a scan.
pub const fn scan_words(size: Size) -> usize {
    assert!(size.height <= 64, "five address pins reach 64 rows");
    size.height as usize / 2 * PLANES * pass_words(size)
}

/// Writes the parts of a scan that are the same in every frame.
pub fn prepare(scan: &mut [u32], size: Size) {
    let last_column = columns(size) as u32 - 1;
    for (index, pass) in scan.chunks_exact_mut(pass_words(size)).enumerate() {
        let address = (index / PLANES) as u32;
        let plane = index % PLANES;
        pass[0] = last_column << 16 | SET_ADDRESS | address;
        pass[pass.len() - 1] = (SHORTEST_LIGHT << plane) - 1;
    }
}

/// Writes a frame into a scan that was prepared for its size.
pub fn draw(frame: &Frame<'_, Rgb888>, colors: &mut ColorTable<Hub75Planes>, scan: &mut [u32]) {
    let size = frame.size();
    let pitch = pass_words(size) * WORD_BYTES;
    let first_column = WORD_BYTES + columns(size) - size.width as usize;
    let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(scan);
    frame.write_hub75(0, colors, &mut bytes[first_column..], pitch);
}
