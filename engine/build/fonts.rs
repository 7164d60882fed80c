//! Packing embedded-graphics' fonts, with each character stored once.
//!
//! Those fonts have a code page for each group of languages, and every page repeats ASCII.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{self, MonoFont, mapping};
use embedded_graphics::prelude::*;

/// Lists the code pages of one size of font, each with its characters.
macro_rules! pages {
    ($size:ident) => {
        [
            (mapping::ISO_8859_1, mono_font::iso_8859_1::$size), // Western
            (mapping::ISO_8859_2, mono_font::iso_8859_2::$size), // Central European
            (mapping::ISO_8859_3, mono_font::iso_8859_3::$size), // Turkish, Maltese and Esperanto
            (mapping::ISO_8859_5, mono_font::iso_8859_5::$size), // Cyrillic
            (mapping::ISO_8859_7, mono_font::iso_8859_7::$size), // Greek
            (mapping::ISO_8859_13, mono_font::iso_8859_13::$size), // Baltic
            (mapping::ISO_8859_16, mono_font::iso_8859_16::$size), // Romanian, and French œ
        ]
    };
}

type Pages = [(mapping::StrGlyphMapping<'static>, MonoFont<'static>); 7];

/// Writes `fonts.rs`, which `render/font_table.rs` includes.
pub fn write() -> io::Result<()> {
    let sizes = [
        pages!(FONT_4X6),
        pages!(FONT_5X8),
        pages!(FONT_6X10),
        pages!(FONT_7X14),
        pages!(FONT_10X20),
    ];
    let codes: Vec<u32> = glyphs(&sizes[0]).into_keys().map(u32::from).collect();
    let fonts = sizes.each_ref().map(font_source).join(", ");
    let source = format!(
        "static CHARACTERS: &[u16] = &{codes:?};\n\
         pub(super) static FONTS: [Font; {}] = [{fonts}];\n",
        sizes.len()
    );
    let folder = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&folder).join("fonts.rs"), source)
}

/// Returns one size as a Rust expression.
fn font_source(pages: &Pages) -> String {
    let Size { width, height } = pages[0].1.character_size;
    let dots: Vec<bool> = glyphs(pages).into_values().flatten().collect();
    let pack = |dots: &[bool]| dots.iter().rfold(0, |byte, &dot| byte << 1 | u8::from(dot));
    let bytes: Vec<u8> = dots.chunks(8).map(pack).collect();
    format!("Font {{ size: Size::new({width}, {height}), dots: &{bytes:?} }}")
}

/// Returns the dots of each character, from the first page that has it.
fn glyphs(pages: &Pages) -> BTreeMap<char, Vec<bool>> {
    let mut glyphs = BTreeMap::new();
    for (characters, font) in pages {
        for character in characters.chars().filter(|character| !character.is_control()) {
            glyphs.entry(character).or_insert_with(|| dots(font, character));
        }
    }
    glyphs
}

/// Returns a character's dots, column by column from the top left.
fn dots(font: &MonoFont<'_>, character: char) -> Vec<bool> {
    let Size { width, height } = font.character_size;
    let index = font.glyph_mapping.index(character) as u32;
    let glyphs_per_row = font.image.size().width / width;
    let column = index % glyphs_per_row;
    let row = index / glyphs_per_row;
    let corner = Point::zero() + Size::new(column * width, row * height);
    let offsets = (0..width).flat_map(|x| (0..height).map(move |y| Size::new(x, y)));
    offsets.map(|offset| font.image.pixel(corner + offset).is_some_and(|dot| dot.is_on())).collect()
}
