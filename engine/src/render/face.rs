//! The fonts of version 2, as columns of dots with no blank ones at the sides.
//!
//! embedded-graphics gives every letter the same width, and a page of 96 to each group of languages.

use embedded_graphics::prelude::*;
#[cfg(feature = "fonts")]
use embedded_graphics::{image::GetPixel, mono_font::MonoFont};

use super::font;

const WIDEST: usize = 10;

/// One size of text.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Face {
    Capitals,
    #[cfg(feature = "fonts")]
    Full(&'static [MonoFont<'static>]),
}

#[cfg(feature = "fonts")]
macro_rules! full {
    ($($size:ident),+) => {{
        use embedded_graphics::mono_font::*;
        &[$(Face::Full(&[
            iso_8859_1::$size,  // Western
            iso_8859_2::$size,  // Central European
            iso_8859_3::$size,  // Turkish, Maltese and Esperanto
            iso_8859_5::$size,  // Cyrillic
            iso_8859_7::$size,  // Greek
            iso_8859_13::$size, // Baltic
            iso_8859_16::$size, // Romanian, and French œ
        ])),+]
    }};
}

/// The smallest comes first.
#[cfg(feature = "fonts")]
pub(crate) static FULL_FACES: &[Face] = full!(FONT_4X6, FONT_5X8, FONT_6X10, FONT_7X14, FONT_10X20);
#[cfg(not(feature = "fonts"))]
pub(crate) static FULL_FACES: &[Face] = &[];

/// A letter's columns from the left, with the top row in the lowest bit. The last are blank.
pub(crate) type Columns = heapless::Vec<u32, { WIDEST + 2 }>;

impl Face {
    /// The room that a letter usually takes.
    pub(crate) fn letter_size(self) -> Size {
        match self {
            Self::Capitals => Size::new(4, font::HEIGHT + 1),
            #[cfg(feature = "fonts")]
            Self::Full(pages) => pages[0].character_size,
        }
    }

    /// The blank columns after each letter.
    pub(crate) fn spacing(self) -> u32 {
        if self.letter_size().width as usize == WIDEST { 2 } else { 1 }
    }

    pub(crate) fn has(self, character: char) -> bool {
        match self {
            Self::Capitals => font::has(character),
            #[cfg(feature = "fonts")]
            Self::Full(pages) => find(pages, character).is_some(),
        }
    }

    /// There are none for a character that it lacks.
    pub(crate) fn columns(self, character: char) -> Columns {
        let mut columns: Columns = match self {
            Self::Capitals => font::columns_of(character).map(u32::from).collect(),
            #[cfg(feature = "fonts")]
            Self::Full(pages) => read(pages, character),
        };
        for _ in 0..self.spacing() {
            // There is room for the spacing after the widest letter.
            _ = columns.push(0);
        }
        columns
    }
}

/// The page that has a character, and its place there.
#[cfg(feature = "fonts")]
fn find<'a>(pages: &'a [MonoFont<'a>], character: char) -> Option<(&'a MonoFont<'a>, u32)> {
    pages.iter().filter(|_| !character.is_control()).find_map(|page| {
        // A page gives the place of its question mark for what it lacks.
        let index = page.glyph_mapping.index(character);
        let is_there = character == '?' || index != page.glyph_mapping.index('?');
        is_there.then_some((page, index as u32))
    })
}

#[cfg(feature = "fonts")]
fn read(pages: &[MonoFont<'_>], character: char) -> Columns {
    let Some((page, index)) = find(pages, character) else { return Columns::new() };
    let Size { width, height } = page.character_size;
    if character == ' ' {
        return (0..width / 3).map(|_| 0).collect();
    }
    let in_a_row = page.image.size().width / width;
    let corner = Point::zero() + Size::new(index % in_a_row * width, index / in_a_row * height);
    let column = |x: u32| -> u32 {
        let is_on =
            |&y: &u32| page.image.pixel(corner + Size::new(x, y)).is_some_and(|dot| dot.is_on());
        (0..height).filter(is_on).map(|y| 1 << y).sum()
    };
    let mut columns: Columns = (0..width).map(column).skip_while(|&dots| dots == 0).collect();
    while columns.last() == Some(&0) {
        columns.pop();
    }
    columns
}
