//! Telling from firmware's bytes which board it is for, and who built it.

use anyhow::{Context, Result, bail};

use super::{Image, Piece, SECTOR_LEN};
use crate::board::Board;

/// The word that starts the block which an RP2350's boot ROM looks for in the first sector.
const RP2350_BLOCK_START: [u8; 4] = 0xFFFF_DED3_u32.to_le_bytes();
const MICROBIT_V1_RAM_END: u32 = 0x2000_4000;
const MICROBIT_V2_RAM_END: u32 = 0x2002_0000;

impl Image {
    /// Returns whether the firmware holds a text, such as its [label](crate::board::BoardSpec::firmware_label).
    pub fn has_label(&self, label: &str) -> bool {
        // The show comes after the firmware, and its text could pass for a label.
        let firmware = self.sectors.range(self.board.spec().firmware_flash);
        let bytes: Vec<u8> = firmware.flat_map(|(_, sector)| sector).copied().collect();
        bytes.windows(label.len()).any(|part| part == label.as_bytes())
    }
}

/// For the files that do not name their chip.
pub(super) fn board(pieces: &[Piece]) -> Result<Board> {
    let (start, bytes) = pieces.iter().min_by_key(|(start, _)| start).context("it is empty")?;
    if *start == Board::Pico.spec().firmware_flash.start {
        let is_early = |(address, _): &&Piece| ((address - start) as usize) < SECTOR_LEN;
        let starts_a_block = |(_, bytes): &Piece| {
            bytes.as_chunks().0.iter().take(SECTOR_LEN / 4).any(|word| *word == RP2350_BLOCK_START)
        };
        let is_rp2350 = pieces.iter().filter(is_early).any(starts_a_block);
        return Ok(if is_rp2350 { Board::Pico2 } else { Board::Pico });
    }
    // The vector table starts with the top of the stack, which is the end of RAM.
    match (start, bytes.first_chunk().copied().map(u32::from_le_bytes)) {
        (0, Some(MICROBIT_V1_RAM_END)) => Ok(Board::MicrobitV1),
        (0, Some(MICROBIT_V2_RAM_END)) => Ok(Board::MicrobitV2),
        _ => bail!("it is for another chip than a Pico's, a Pico 2's or a micro:bit's"),
    }
}
