//! The text that an error is about, copied so that the error borrows nothing.

use core::fmt::{self, Write};

const CAPACITY: usize = 30;

/// The start of one line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Quote {
    bytes: [u8; CAPACITY],
    len: u8,
    is_cut: bool,
}

impl Quote {
    pub(super) fn new(text: &str) -> Self {
        let line = text.split(['\r', '\n']).next().unwrap_or_default();
        let len = line.floor_char_boundary(CAPACITY);
        let mut bytes = [0; CAPACITY];
        bytes[..len].copy_from_slice(&line.as_bytes()[..len]);
        Self { bytes, len: len as u8, is_cut: len < line.len() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }
}

/// Leaves out what could command a terminal, or reorder the message.
impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default();
        for character in text.chars() {
            f.write_char(match character {
                '\t' => ' ',
                '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
                _ if character.is_control() => char::REPLACEMENT_CHARACTER,
                _ => character,
            })?;
        }
        f.write_str(if self.is_cut { "…" } else { "" })
    }
}

impl fmt::Debug for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
