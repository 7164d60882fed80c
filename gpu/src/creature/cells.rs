//! The forms that an entry's `cells` take.

use embedded_graphics::prelude::*;
use serde_json::value::RawValue;

use super::json::{items_of, read_value};
use super::levels;
use crate::{Error, Field};

/// Reads run-length text or rows of numbers, and takes their number from `room`.
pub(super) fn read(cells: &RawValue, room: &mut u32) -> Result<Field, Error> {
    if !cells.get().contains('"') {
        return read_numbers(cells, room);
    }
    let texts = texts_of_channels(cells)?;
    let mut size = Size::zero();
    for text in &texts {
        size = size.component_max(levels::measure(text)?);
    }
    reserve(size, texts.len(), room)?;
    let mut field = Field::with_channels(size, texts.len())?;
    for (channel, text) in texts.iter().enumerate() {
        levels::decode(text, &mut field, channel)?;
    }
    Ok(field)
}

fn reserve(size: Size, channels: usize, room: &mut u32) -> Result<(), Error> {
    Field::check_size(size, channels)?;
    let left = room.checked_sub(size.width * size.height * channels as u32);
    *room = left.ok_or_else(|| Error::syntax("too large: a file holds at most 2^26 cells"))?;
    Ok(())
}

/// Returns each channel's text. A channel is one string or a string for each row.
fn texts_of_channels(cells: &RawValue) -> Result<Vec<String>, Error> {
    let mut texts: Vec<String> = Vec::new();
    let mut is_mid_channel = false;
    for item in items_of(cells)? {
        let rows = items_of(item)?.into_iter().map(read_value::<String>);
        let text = rows.collect::<Result<String, _>>()?;
        // Only the last row of a channel ends in anything else.
        let goes_on = !item.get().starts_with('[') && text.trim_end().ends_with(['$', '%']);
        match texts.last_mut().filter(|_| is_mid_channel) {
            Some(channel) => *channel += &text,
            None => texts.push(text),
        }
        is_mid_channel = goes_on;
    }
    Ok(texts)
}

/// Reads rows of numbers, or a list that has such rows for each channel.
fn read_numbers(cells: &RawValue, room: &mut u32) -> Result<Field, Error> {
    let channels: Vec<Vec<Vec<f32>>> = read_value(cells)
        .map(|rows| vec![rows])
        .or_else(|_| read_value(cells))
        .map_err(|_| Error::syntax("\"cells\" should be run-length text, or rows of numbers"))?;
    let height = channels.first().map_or(0, Vec::len);
    let width = channels.iter().flatten().next().map_or(0, Vec::len);
    if channels.iter().any(|rows| rows.len() != height || rows.iter().any(|row| row.len() != width))
    {
        return Err(Error::syntax("the rows of \"cells\" are not all as long as the first"));
    }
    let mut values = channels.iter().flatten().flatten();
    if let Some(cell) = values.find(|cell| !(0.0..=1.0).contains(*cell)) {
        return Err(Error::syntax(format!("\"cells\" has {cell}, but a cell is from 0 to 1")));
    }
    let size = Size::new(width as u32, height as u32);
    reserve(size, channels.len(), room)?;
    Field::from_channels_fn(size, channels.len(), |channel, cell| {
        channels[channel][cell.y as usize][cell.x as usize]
    })
}
