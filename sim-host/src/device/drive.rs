//! Telling a board's drive from any other folder, by the note that its boot loader keeps there.

use std::io::Read;
use std::path::Path;

use lifelet_device::board::Board;

use crate::platform::{Entry, Platform};

const MAX_NOTE_BYTES: u64 = 4096;

/// A file, how one of its lines starts, and the board that this means.
const SIGNS: [(&str, &str, Board); 8] = [
    ("INFO_UF2.TXT", "Board-ID: RPI-RP2", Board::Pico),
    ("INFO_UF2.TXT", "Board-ID: RP2350", Board::Pico2),
    ("DETAILS.TXT", "Unique ID: 9900", Board::MicrobitV1),
    ("DETAILS.TXT", "Unique ID: 9901", Board::MicrobitV1),
    ("DETAILS.TXT", "Unique ID: 9903", Board::MicrobitV2),
    ("DETAILS.TXT", "Unique ID: 9904", Board::MicrobitV2),
    ("DETAILS.TXT", "Unique ID: 9905", Board::MicrobitV2),
    ("DETAILS.TXT", "Unique ID: 9906", Board::MicrobitV2),
];

/// A micro:bit that is plugged in with reset held takes a file as firmware for its USB chip.
const MAINTENANCE_SIGN: (&str, &str) = ("DETAILS.TXT", "Daplink Mode: Bootloader");

pub fn board_of(platform: &dyn Platform, folder: &Path) -> Option<Board> {
    let has_line = |file: &str, start: &str| {
        read_note(platform, &folder.join(file))
            .is_some_and(|note| note.lines().any(|line| line.starts_with(start)))
    };
    let (file, start) = MAINTENANCE_SIGN;
    if has_line(file, start) {
        return None;
    }
    SIGNS.into_iter().find(|(file, start, _)| has_line(file, start)).map(|(.., board)| board)
}

fn read_note(platform: &dyn Platform, path: &Path) -> Option<String> {
    let Entry::File { .. } = platform.entry(path)? else { return None };
    let mut bytes = Vec::new();
    platform.open(path).ok()?.take(MAX_NOTE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}
