//! From a scene's lines to its settings.

use super::key::{Key, MOST_KEYS};
use super::lines::{Line, Lines};
use super::scene::{COLORINGS, EDGES, FOLLOWS, WHEN_SETTLED};
use super::spelling::{after_lone_separator, trim};
use super::value::{milliseconds, one_of, size, thousandths, whole};
use super::{Palette, Resolved, Scene, Start};
use crate::Density;
use crate::show::ShowError;
use crate::show::error::Cause;

impl<'a> Scene<'a> {
    /// Reads and checks one scene of version 1, from its `scene` line on.
    ///
    /// # Errors
    ///
    /// With the line, the cause, and the text at fault.
    pub fn parse(text: &'a str) -> Result<Self, ShowError> {
        Self::parse_lines(Lines::new(text))
    }

    pub(super) fn parse_lines(source: Lines<'a>) -> Result<Self, ShowError> {
        let mut resolved = Resolved::blank();
        resolved.read(source)?;
        Ok(resolved.scene)
    }

    /// Becomes the scene in some lines, without checking its values' ranges or how they go together.
    #[inline(never)]
    pub(super) fn read(&mut self, source: Lines<'a>) -> Result<(), ShowError> {
        *self = Self { source, ..Self::default() };
        let mut given = heapless::Vec::<Key, MOST_KEYS>::new();
        let mut has_separators = false;
        let mut is_text_unseparated = false;
        for (key, line) in source.settings() {
            if given.is_empty() && key != Key::Scene {
                return Err(line.fault(Cause::Said(Key::Scene.expected())));
            }
            #[cfg(feature = "effects")]
            if matches!(key, Key::Effect(_)) && source.version == super::Version::One {
                return Err(line.fault(super::check_effects::NEEDS_VERSION_2));
            }
            self.set(key, line.value).ok_or_else(|| bad_value(key, &line))?;
            if given.iter().any(|earlier| earlier.excludes(key)) {
                return Err(line.fault(Cause::Said(repeated(key))));
            }
            // There is room, since no key gets here twice.
            _ = given.push(key);
            has_separators |= line.has_separator();
            is_text_unseparated |= key.is_text() && !line.has_separator();
        }
        if given.is_empty() {
            return Err(Cause::Said(Key::Scene.expected()).at(source.number));
        }
        // `text = Ada` shows its equals sign, unless the scene's other lines are written that way.
        if let Some(text) = self.text_mut()
            && has_separators
            && is_text_unseparated
        {
            *text = after_lone_separator(text).unwrap_or(text);
        }
        Ok(())
    }

    fn text_mut(&mut self) -> Option<&mut &'a str> {
        match &mut self.start {
            Start::Text(text) => Some(text),
            #[cfg(feature = "effects")]
            _ => self.effects.text.as_mut(),
            #[cfg(not(feature = "effects"))]
            _ => None,
        }
    }

    /// `None` if the value cannot be read.
    fn set(&mut self, key: Key, value: &'a str) -> Option<()> {
        match key {
            Key::Scene => self.name = value,
            Key::Rule => self.rule = Some(trim(value)),
            Key::Soup => self.start = Start::Soup(Density::parse(value).ok()?),
            Key::Pattern => self.start = Start::Pattern(trim(value)),
            Key::Rle => self.start = Start::Rle(value),
            Key::File => self.start = Start::File(value),
            Key::Text => self.start = Start::Text(value),
            Key::TestCard => self.start = value.is_empty().then_some(Start::TestCard)?,
            Key::Size => self.size = Some(size(value)?),
            Key::CellSize => self.cell_size = Some(whole(value)?),
            Key::Edges => self.edges = Some(one_of(value, &EDGES)?),
            Key::Ants => self.ants = Some(whole(value)?),
            Key::Fps => self.fps_thousandths = thousandths(value)?,
            Key::StepsPerFrame => self.steps_per_frame = whole(value)?,
            Key::Time => self.time_ms = milliseconds(value)?,
            Key::Settled => self.when_settled = one_of(value, &WHEN_SETTLED)?,
            Key::Palette => self.palette = Some(Palette::parse(value).ok()?),
            Key::Color => self.coloring = one_of(value, COLORINGS)?,
            Key::Trail => self.trail = whole(value)?.try_into().ok()?,
            Key::View => self.follows = one_of(value, &FOLLOWS)?,
            #[cfg(feature = "effects")]
            Key::Effect(key) => self.effects.set(key, value)?,
            Key::Lifelet | Key::Seed | Key::Unknown => return None,
        }
        Some(())
    }
}

fn bad_value(key: Key, line: &Line<'_>) -> ShowError {
    let error = line.fault(Cause::Said(key.expected()));
    match key {
        // A palette is too long to quote whole.
        Key::Palette => Palette::parse(line.value).err().map_or(error, |word| error.quoting(word)),
        Key::CellSize | Key::Ants | Key::Fps | Key::StepsPerFrame | Key::Trail
            if whole(line.value).is_none() =>
        {
            line.fault(Cause::NotANumber(key.expected()))
        }
        _ => error,
    }
}

fn repeated(key: Key) -> &'static str {
    if key.is_start() {
        "a scene has only one start: one line of soup, pattern, rle, file, text or test-card"
    } else {
        "the scene has this setting already"
    }
}
