//! Finding out whether text is a picture, and what its characters mean.
//!
//! No one line can tell. `#..#` may be a comment and `1 0` a pair of coordinates, and a space may
//! be a dead cell or mere layout. So all the rows are looked at first.

use super::picture::{could_be_hash_row, is_hash_comment};
use super::sections::at_block;
use crate::pattern::decoder::{Alphabet, Digits};
use crate::pattern::error::Fault;
use crate::text::{Scanner, only};

/// A set of characters. All those beyond ASCII count as one.
#[derive(Clone, Copy)]
struct Glyphs(u128);

impl Glyphs {
    const NONE: Self = Self(0);

    const fn of(mut bytes: &[u8]) -> Self {
        let mut glyphs = Self::NONE;
        while let [byte, rest @ ..] = bytes {
            glyphs.insert(*byte);
            bytes = rest;
        }
        glyphs
    }

    const fn insert(&mut self, byte: u8) {
        const DELETE: u8 = 127;
        self.0 |= 1 << if byte.is_ascii() { byte } else { DELETE };
    }

    const fn len(self) -> u32 {
        self.0.count_ones()
    }

    const fn has_any_of(self, bytes: &[u8]) -> bool {
        self.0 & Self::of(bytes).0 != 0
    }

    const fn has_only(self, bytes: &[u8]) -> bool {
        self.0 & !Self::of(bytes).0 == 0
    }
}

/// What some rows have in them.
#[derive(Clone, Copy)]
struct Rows {
    /// All but the spaces and tabs.
    glyphs: Glyphs,
    count: u32,
    /// The fewest and the most cells in a row, not counting spaces.
    narrowest: u32,
    widest: u32,
    /// Whether anywhere two cells touch.
    has_touching: bool,
    /// What sets cells apart: for each gap its comma or semicolon, or else a tab or a space.
    gaps: Glyphs,
}

impl Rows {
    const NONE: Self = Self {
        glyphs: Glyphs::NONE,
        count: 0,
        narrowest: u32::MAX,
        widest: 0,
        has_touching: false,
        gaps: Glyphs::NONE,
    };

    const fn of(line: &[u8]) -> Self {
        let mut rows = Self::NONE;
        let mut scanner = Scanner::new(line);
        let mut cells = 0_u32;
        let mut gap = None;
        while let Some(byte) = scanner.peek() {
            if scanner.eat_space() {
                if gap.is_none() {
                    gap = Some(if byte == b'\t' { byte } else { b' ' });
                }
                continue;
            }
            scanner.advance();
            rows.glyphs.insert(byte);
            match byte {
                b'"' | b'[' => {}
                b',' | b';' => gap = Some(byte),
                b']' => {
                    rows.end_row(cells);
                    cells = 0;
                }
                _ => {
                    match gap {
                        _ if cells == 0 => {}
                        Some(between) => rows.gaps.insert(between),
                        None => rows.has_touching = true,
                    }
                    cells = cells.saturating_add(1);
                    gap = None;
                }
            }
        }
        rows.end_row(cells);
        rows
    }

    const fn end_row(&mut self, cells: u32) {
        if cells > 0 {
            self.add(&Self { count: 1, narrowest: cells, widest: cells, ..Self::NONE });
        }
    }

    const fn add(&mut self, more: &Self) {
        self.glyphs.0 |= more.glyphs.0;
        self.gaps.0 |= more.gaps.0;
        self.has_touching |= more.has_touching;
        self.count = self.count.saturating_add(more.count);
        if more.narrowest < self.narrowest {
            self.narrowest = more.narrowest;
        }
        if more.widest > self.widest {
            self.widest = more.widest;
        }
    }

    /// Where there are dots, spaces are layout if they stand between all the cells or none.
    const fn spaces_are_dead(&self) -> bool {
        !self.glyphs.has_any_of(b"._-") || self.gaps.len() > 0 && self.has_touching
    }

    /// Rows of 0 and 1 that are not also a list of coordinates, whole or damaged.
    const fn is_grid_of_digits(&self) -> bool {
        let has_dots = self.glyphs.has_any_of(b"._-");
        let fits = self.glyphs.has_only(if has_dots { b"1._-" } else { b"01,;\"[]" });
        let is_regular =
            !self.has_touching && self.gaps.len() == 1 && self.narrowest == self.widest;
        fits && (self.gaps.len() == 0 || is_regular && (has_dots || self.widest > 2))
    }
}

/// Everything from some line to the end of the text.
pub(super) struct Survey {
    /// The rows, if lines that start with `#` are comments...
    plain: Rows,
    /// ...and if they are rows wherever they could be.
    with_hashes: Rows,
    /// Whether a line of nothing but `#`, which could be a blank comment or a banner, is narrower
    /// or wider than the other rows.
    has_odd_hashes: bool,
    has_hash_comments: bool,
    has_blocks: bool,
}

impl Survey {
    /// `follows_text` says whether a title or a `#` comment came before.
    pub(super) const fn of(mut scanner: Scanner<'_>, follows_text: bool) -> Self {
        let mut survey = Self {
            plain: Rows::NONE,
            with_hashes: Rows::NONE,
            has_odd_hashes: false,
            has_hash_comments: follows_text,
            has_blocks: false,
        };
        let mut only_hashes = Rows::NONE;
        let mut others = Rows::NONE;
        scanner.skip_whitespace();
        while scanner.peek().is_some() {
            survey.has_blocks |= scanner.looking_at("#") && at_block(&scanner);
            match scanner.take_line() {
                [b'!', ..] => {}
                line @ [b'#', ..] if is_hash_comment(line) => survey.has_hash_comments = true,
                line @ [b'#', ..] if only(line, b"#") => only_hashes.add(&Rows::of(line)),
                line @ [b'#', ..] if could_be_hash_row(line) => others.add(&Rows::of(line)),
                line => survey.plain.add(&Rows::of(line)),
            }
            scanner.skip_whitespace();
        }
        others.add(&survey.plain);
        survey.with_hashes = others;
        survey.with_hashes.add(&only_hashes);
        survey.has_odd_hashes = only_hashes.count > 0
            && (only_hashes.narrowest != others.widest || only_hashes.widest != others.widest);
        survey
    }

    /// Whether a character occurs outside the comments.
    pub(super) const fn has(&self, glyph: u8) -> bool {
        self.with_hashes.glyphs.has_any_of(&[glyph])
    }

    /// Whether there is nothing but numbers and dots, which as RLE would be no cells at all.
    pub(super) const fn has_no_letters(&self) -> bool {
        self.plain.glyphs.has_only(b"0123456789._-#")
    }

    /// Whether a `#P` line moves the rows after it.
    pub(super) const fn has_blocks(&self) -> bool {
        self.has_blocks
    }

    /// The width and the height, if this is a picture.
    pub(super) const fn extent(&self) -> [u32; 2] {
        [self.with_hashes.widest, self.with_hashes.count]
    }

    /// `None` if this is not a picture, or is a damaged one.
    pub(super) const fn alphabet(&self) -> Result<Option<Alphabet>, Fault> {
        let rows = if self.is_drawn_with_hashes() { &self.with_hashes } else { &self.plain };
        let glyphs = rows.glyphs;
        let mut alphabet = Alphabet { spaces_are_dead: rows.spaces_are_dead(), ..Alphabet::PLAIN };
        let has_dots = glyphs.has_any_of(b"._-");
        if self.is_drawn_with_hashes() {
            if self.has_hash_comments && self.has_odd_hashes {
                return Err(Fault::ambiguous(
                    "a line of # could be cells or a comment; start the comments with !",
                ));
            }
            alphabet.hash_is_alive = true;
        } else if glyphs.has_only(b"Oo*Xx._-") {
            if !has_dots && glyphs.has_any_of(b"Xx") && glyphs.has_any_of(b"Oo") {
                return Err(Fault::ambiguous(
                    "either x or o could be the live cells; write . for the dead ones",
                ));
            }
        } else if rows.is_grid_of_digits() {
            return Ok(Some(Alphabet {
                digits: Digits::Cells,
                blank_line_is_row: has_dots,
                ..Alphabet::PLAIN
            }));
        } else if glyphs.has_only(b"0123456789.Oo*") && self.has_counted_cells() {
            alphabet.digits = Digits::Counts;
        } else {
            return Ok(None);
        }
        if !has_dots && rows.gaps.has_any_of(b"\t") {
            return Err(Fault::ambiguous(
                "a tab could stand for any number of dead cells; write . for each",
            ));
        }
        Ok(Some(alphabet))
    }

    const fn is_drawn_with_hashes(&self) -> bool {
        self.with_hashes.glyphs.has_any_of(b"#") && self.with_hashes.glyphs.has_only(b"#._-")
    }

    /// `3o` with no dot anywhere is a piece of RLE.
    const fn has_counted_cells(&self) -> bool {
        self.plain.glyphs.has_any_of(b"O*") || self.has(b'o') && self.has(b'.')
    }
}
