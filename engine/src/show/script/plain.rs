//! The plain spelling of a show, which is the only one that the players of release 0.1.0 read.

use core::fmt::{self, Write};

use super::key::Key;
use super::lines::{Line, Lines};
use super::spelling::{before, is_invisible, trim};
use super::value::one_of;
use super::{Palette, Scene, Start};
use crate::AnyRule;
use crate::pattern::{RuleLine, catalog};
use crate::render::font;

/// The scene with a line of its own for each thing that an old player would miss in its rule.
pub(super) fn spelt_out<'a>(scene: &Scene<'a>) -> Scene<'a> {
    let mut scene = scene.clone();
    if let Ok(Some(board)) = scene.rule_board() {
        scene.size = Some(board.size);
        scene.edges = Some(board.edges);
    }
    if let Ok((_, Some(pattern_rule))) = scene.pattern()
        && !is_plain_rule(pattern_rule.rule())
    {
        scene.rule.get_or_insert(pattern_rule.rule());
    }
    scene
}

/// Whether a line that `scene` was read from needs only [`write_line`].
pub(super) fn is_plain(scene: &Scene<'_>, key: Key, line: &Line<'_>) -> bool {
    let value = line.value;
    let is_plain_value = match key {
        Key::Rule => is_plain_rule(value),
        Key::Soup => !value.contains(','),
        Key::Pattern => value.is_ascii(),
        Key::Rle => !rle_cells(value).any(|cells| cells.contains('z')),
        Key::Text => scene.start == Start::Text(value) && font::plain(value).eq(value.chars()),
        Key::Size => !value.contains(['×', '*']),
        Key::Fps => is_plain_number(value),
        Key::Time => {
            let unit = value.trim_start_matches(|next: char| !next.is_ascii_alphabetic());
            let is_plain_unit = one_of(unit, &[("s", ()), ("m", ()), ("min", ())]).is_some();
            is_plain_unit && is_plain_number(trim(before(value, unit)))
        }
        Key::Palette => Palette::is_plain(value),
        #[cfg(feature = "effects")]
        Key::Effect(_) => false,
        _ => true,
    };
    is_plain_value && is_bare(key, line)
}

/// Whether a line has only its key, plainly spelt, and its value.
pub(super) fn is_bare(key: Key, line: &Line<'_>) -> bool {
    let rest = line.text.get(line.lead.len()..).unwrap_or_default();
    trim(line.lead).eq_ignore_ascii_case(key.name())
        && !trim(line.text).contains(is_invisible)
        && trim(rest) == trim(line.value)
}

fn is_plain_number(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit()) && !text.contains([',', ':'])
}

fn is_plain_rule(text: &str) -> bool {
    let has_suffix = RuleLine::new(text).rule() != text;
    // Old players know neither `Conway--` nor `Turmite-`.
    let has_new_dash = text.ends_with('-') || text.contains('-') && !text.contains('/');
    text.is_ascii() && !has_suffix && !has_new_dash
}

/// Copies a line with ordinary spaces and line breaks.
pub(super) fn write_line(f: &mut fmt::Formatter<'_>, line: &Line<'_>) -> fmt::Result {
    let mut lines = Lines::new(line.text);
    loop {
        write_spaced(f, lines.take_text().0)?;
        f.write_char('\n')?;
        if lines.text.is_empty() {
            return Ok(());
        }
    }
}

fn write_spaced(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    for character in text.chars().filter(|&character| !is_invisible(character)) {
        let is_odd_space = character.is_whitespace() && !character.is_ascii_whitespace();
        f.write_char(if is_odd_space { ' ' } else { character })?;
    }
    Ok(())
}

pub(super) fn write_rule(f: &mut fmt::Formatter<'_>, scene: &Scene<'_>) -> fmt::Result {
    f.write_char(' ')?;
    if let Some(rule) = scene.lenia_rule() {
        return write_spaced(f, Lines::new(rule).take_text().0);
    }
    let text = RuleLine::new(scene.rule.unwrap_or_default()).rule();
    match AnyRule::parse(text) {
        Ok(rule) if !is_plain_rule(text) || text.contains(['\r', '\n']) => write!(f, "{rule}"),
        _ => write_spaced(f, Lines::new(text).take_text().0),
    }
}

pub(super) fn write_pattern(f: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
    write!(
        f,
        " {}",
        catalog::find(name).map_or(Lines::new(name).take_text().0, |entry| entry.name())
    )
}

pub(super) fn write_text(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    f.write_char(' ')?;
    font::plain(text).try_for_each(|character| f.write_char(character))
}

/// Old players do not know that `z` marks a live cell.
pub(super) fn write_rle_line(f: &mut fmt::Formatter<'_>, line: &str) -> fmt::Result {
    let cells = cells_in(line);
    write_spaced(f, before(line, cells))?;
    let mut runs = cells.split('z');
    write_spaced(f, runs.next().unwrap_or_default())?;
    for run in runs {
        f.write_char('o')?;
        write_spaced(f, run)?;
    }
    Ok(())
}

fn rle_cells(rle: &str) -> impl Iterator<Item = &str> {
    rle.split(['\r', '\n']).map(cells_in)
}

/// The end of a line of RLE, after any comment or header.
fn cells_in(line: &str) -> &str {
    if trim(line).starts_with('#') {
        return "";
    }
    let before_end = line.split('!').next().unwrap_or_default();
    let Some((header, _)) = before_end.rsplit_once('=') else { return line };
    let last_value = line.get(header.len() + 1..).unwrap_or_default().trim_start();
    // A width or a height has no letters, so the cells may follow it without a space.
    if header.trim_end().ends_with(['x', 'y', 'X', 'Y']) {
        return last_value;
    }
    last_value.trim_start_matches(|next: char| next != ' ')
}
