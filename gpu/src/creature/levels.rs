//! Cells as run-length text, in 255ths.

use std::fmt::Write;

use embedded_graphics::prelude::*;

use crate::{Error, Field};

/// `A` to `X` are levels 1 to 24, and each prefix from `p` adds this many more.
const LETTERS: u32 = 24;

/// The size of the cells that the text describes, blank ones at the end of a row aside.
pub(super) fn measure(text: &str) -> Result<Size, Error> {
    let mut size = Size::zero();
    for_each_run(text, |start, len, _| {
        size = size.component_max(Size::new(
            start.width.saturating_add(len),
            start.height.saturating_add(1),
        ));
    })?;
    Ok(size)
}

/// Writes the cells into a channel of a field that is large enough.
pub(super) fn decode(text: &str, field: &mut Field, channel: usize) -> Result<(), Error> {
    for_each_run(text, |start, len, level| {
        for dx in 0..len {
            field.set_in(channel, Point::new(dx as i32, 0) + start, f32::from(level) / 255.0);
        }
    })
}

/// Visits each run of live cells with its distance from the top left, its length and its level.
fn for_each_run(text: &str, mut visit: impl FnMut(Size, u32, u8)) -> Result<(), Error> {
    let mut at = Size::zero();
    let mut count = None::<u32>;
    let mut prefix = 0;
    for (place, letter) in
        (1_usize..).zip(text.chars()).filter(|(_, letter)| !letter.is_whitespace())
    {
        let error = |problem: &str| {
            Error::Syntax(format!("{letter:?} at character {place} of \"cells\" {problem}"))
        };
        let after = |first: char| letter as u32 - first as u32;
        let level = match letter {
            'A'..='X' => std::mem::take(&mut prefix) + after('A') + 1,
            _ if prefix != 0 => return Err(error("should be a letter from A to X")),
            '.' | 'b' => 0,
            'o' => 255,
            'p'..='y' => {
                prefix = LETTERS * (after('p') + 1);
                continue;
            }
            '0'..='9' => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(after('0')));
                continue;
            }
            '$' => {
                at = Size::new(0, at.height.saturating_add(count.take().unwrap_or(1)));
                continue;
            }
            '!' => break,
            '%' | '#' | '@' => {
                return Err(error("starts a third dimension, and 3D Lenia is not supported"));
            }
            _ => return Err(error("is not a count, a level or $")),
        };
        let level = u8::try_from(level).map_err(|_| error("is a level above 255"))?;
        let len = count.take().unwrap_or(1);
        if level != 0 && len != 0 {
            visit(at, len, level);
        }
        at.width = at.width.saturating_add(len);
    }
    match (count, prefix) {
        (None, 0) => Ok(()),
        _ => Err(Error::syntax("\"cells\" ends in the middle of a run")),
    }
}

pub(super) fn encode(field: &Field, channel: usize) -> String {
    let mut text = String::new();
    for y in field.bounding_box().rows() {
        let row: Vec<u8> = field
            .bounding_box()
            .columns()
            .map(|x| field.level_in(channel, Point::new(x, y)))
            .collect();
        let live = row.iter().rposition(|&level| level != 0).map_or(0, |last| last + 1);
        text.extend((y > 0).then_some('$'));
        for run in row[..live].chunk_by(u8::eq) {
            if run.len() > 1 {
                _ = write!(text, "{}", run.len());
            }
            match run[0].checked_sub(1).map(|level| (level / LETTERS as u8, level % LETTERS as u8))
            {
                None => text.push('.'),
                Some((0, letter)) => text.push(char::from(b'A' + letter)),
                Some((prefix, letter)) => {
                    text.extend([b'o' + prefix, b'A' + letter].map(char::from));
                }
            }
        }
    }
    text + "!"
}
