//! Telling from firmware's bytes which board and which display it is for.

use anyhow::{Context, Result, bail};
use crc::{CRC_32_ISO_HDLC, Crc};

use super::{Image, Piece, SECTOR_LEN};
use crate::board::{Board, READS_DESCRIPTIONS};
use crate::kind::{self, Kind};

/// Release 0.1.0 has no labels, so it is known by the length and the CRC of its built-in show.
const FIRST_RELEASES_SHOWS: [(&Kind, usize, u32); 6] = [
    (kind::MICROBIT, 569, 0x54BF_BE12),
    (kind::SSD1306, 623, 0xE692_3993),
    (kind::ST7789, 928, 0x4A1D_EC10),
    (kind::WS2812, 708, 0x339E_F726),
    (kind::MAX7219, 432, 0xEB1C_AA4A),
    (kind::HUB75, 726, 0xFC8B_5460),
];

/// The word that starts the block which an RP2350's boot ROM looks for in the first sector.
const RP2350_BLOCK_START: [u8; 4] = 0xFFFF_DED3_u32.to_le_bytes();
const MICROBIT_V1_RAM_END: u32 = 0x2000_4000;
const MICROBIT_V2_RAM_END: u32 = 0x2002_0000;

/// What firmware was built to drive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// Whatever a description says.
    AnyDisplay,
    /// One kind, with settings of its own.
    OneKind(&'static Kind),
    /// The same, from release 0.1.0.
    FirstRelease(&'static Kind),
    /// It is someone's own.
    Unknown,
}

impl Image {
    /// Ask before adding a show, whose text could pass for a label.
    pub fn purpose(&self) -> Purpose {
        let bytes: Vec<u8> = self.sectors.values().flatten().copied().collect();
        let holds = |text: &str| bytes.windows(text.len()).any(|part| part == text.as_bytes());
        if holds(READS_DESCRIPTIONS) {
            return Purpose::AnyDisplay;
        }
        if let Some(kind) = kind::ALL.into_iter().find(|kind| holds(kind.label)) {
            return Purpose::OneKind(kind);
        }
        let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC);
        for (kind, len, checksum) in FIRST_RELEASES_SHOWS {
            let mut shows = bytes.windows(len).filter(|part| part.starts_with(b"lifelet show 1"));
            if shows.any(|show| crc.checksum(show) == checksum) {
                return Purpose::FirstRelease(kind);
            }
        }
        Purpose::Unknown
    }
}

/// For the files that do not name their chip.
pub(super) fn board(pieces: &[Piece]) -> Result<Board> {
    let (start, bytes) = pieces.iter().min_by_key(|(start, _)| start).context("it is empty")?;
    if *start == Board::Pico.firmware_flash().start {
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
