//! From a scene's settings to its lines, changing as little of what was typed as can be.

use core::fmt::{self, Write};

use super::key::Key;
use super::lines::{Line, Lines, split_value};
use super::plain;
use super::scene::{COLORINGS, EDGES, FOLLOWS, WHEN_SETTLED};
use super::spelling::{QUOTES, after_lone_separator, is_blank, is_separator, trim};
use super::value::{Decimal, name_of};
#[cfg(feature = "effects")]
use super::{Effect, Effects};
use super::{Scene, Start};

const INDENTATION: &str = "  ";

/// Prints the text that the scene was read from, with the lines of changed settings rewritten and
/// new ones added after the last. It always ends in a line break.
impl fmt::Display for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printer::new(self, Spelling::AsTyped).print(f)
    }
}

impl Scene<'_> {
    /// Prints as the end of a show, whose last line needs no break if it had none.
    pub(super) fn write_last(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Printer { ends_last_line: false, ..Printer::new(self, Spelling::AsTyped) }.print(f)
    }

    /// Prints like [`Display`](fmt::Display), but in the plain spelling that every player of
    /// its [version](Self::lowest_version) reads. Lines that are plain already are kept, and comments get lines of their own.
    ///
    /// A turmite whose ants die has no such spelling, since release 0.1.0 cannot play one.
    #[doc(hidden)]
    pub fn plain(&self) -> impl fmt::Display {
        fmt::from_fn(|f| Printer::new(&plain::spelt_out(self), Spelling::Plain).print(f))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    AsTyped,
    Plain,
}

struct Printer<'a> {
    scene: &'a Scene<'a>,
    /// The scene before any changes.
    typed: Scene<'a>,
    spelling: Spelling,
    line_break: &'a str,
    ends_last_line: bool,
}

impl<'a> Printer<'a> {
    fn new(scene: &'a Scene<'a>, spelling: Spelling) -> Self {
        let mut typed = Scene::default();
        // A scene that was never read has no lines, and stays as it is.
        _ = typed.read(scene.source);
        let mut lines = scene.source;
        let (_, first_break) = lines.take_text();
        let is_own_break = spelling == Spelling::AsTyped && !first_break.is_empty();
        let line_break = if is_own_break { first_break } else { "\n" };
        Self { scene, typed, spelling, line_break, ends_last_line: true }
    }

    fn print(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = self.scene.source;
        let Some((last_key, last_setting)) = source.settings().last() else {
            self.write_new_line(f, "", Key::Scene)?;
            return self.write_new_settings(f, INDENTATION);
        };
        let indentation = match self.spelling {
            Spelling::AsTyped if last_key != Key::Scene => last_setting.indentation(),
            _ => INDENTATION,
        };
        for mut line in source {
            let is_before_new = line.number == last_setting.number && self.new_keys().count() > 0;
            let lacks_break = line.line_break.is_empty() && (is_before_new || self.ends_last_line);
            if lacks_break || self.spelling == Spelling::Plain {
                line.line_break = self.line_break;
            }
            match line.key {
                Some(key) if !self.keeps(key, &line) => self.rewrite(f, key, &line)?,
                _ if self.spelling == Spelling::Plain => plain::write_line(f, &line)?,
                _ => write!(f, "{}{}", line.text, line.line_break)?,
            }
            if is_before_new {
                self.write_new_settings(f, indentation)?;
            }
        }
        Ok(())
    }

    fn keeps(&self, key: Key, line: &Line<'_>) -> bool {
        if !self.scene.agrees(&self.typed, key) {
            return false;
        }
        let depends_on_others = key.is_text() && after_lone_separator(line.value).is_some();
        match self.spelling {
            Spelling::AsTyped => !depends_on_others || *self.scene == self.typed,
            Spelling::Plain => plain::is_plain(self.scene, key, line),
        }
    }

    /// The settings that need a line and have none.
    fn new_keys(&self) -> impl Iterator<Item = Key> {
        let has_line =
            |key: Key| self.scene.source.settings().any(|(typed, _)| typed.excludes(key));
        Key::of_scenes().filter(move |&key| {
            let is_usual = self.scene.agrees(&Scene::default(), key);
            key != Key::Scene && !is_usual && self.scene.has(key) && !has_line(key)
        })
    }

    fn write_new_settings(&self, f: &mut fmt::Formatter<'_>, indentation: &str) -> fmt::Result {
        self.new_keys().try_for_each(|key| self.write_new_line(f, indentation, key))
    }

    fn write_new_line(
        &self,
        f: &mut fmt::Formatter<'_>,
        indentation: &str,
        key: Key,
    ) -> fmt::Result {
        f.write_str(indentation)?;
        self.write_setting(f, key)?;
        f.write_str(self.line_break)
    }

    /// Writes a line anew, or leaves it out if its setting is gone. Its comment stays either way.
    fn rewrite(&self, f: &mut fmt::Formatter<'_>, old_key: Key, line: &Line<'_>) -> fmt::Result {
        let key = Key::of_scenes().find(|&key| key.excludes(old_key) && self.scene.has(key));
        let indentation = match self.spelling {
            Spelling::AsTyped => line.indentation(),
            Spelling::Plain if old_key == Key::Scene => "",
            Spelling::Plain => INDENTATION,
        };
        // After these keys, or with no space after it, a `#` could be taken for part of the value.
        let comment_can_follow = self.spelling == Spelling::AsTyped
            && key.is_some_and(|key| !key.is_text() && !key.is_path() && key != Key::Rle)
            && line.comment.starts_with("# ");
        if !line.comment.is_empty() && !comment_can_follow {
            write!(f, "{indentation}{}{}", line.comment, self.line_break)?;
        }
        let Some(key) = key else { return Ok(()) };
        f.write_str(indentation)?;
        self.write_setting(f, key)?;
        if comment_can_follow {
            write!(f, " {}", line.comment)?;
        }
        f.write_str(line.line_break)
    }

    fn write_setting(&self, f: &mut fmt::Formatter<'_>, key: Key) -> fmt::Result {
        let scene = self.scene;
        f.write_str(key.name())?;
        match key {
            Key::Scene if scene.name.is_empty() => Ok(()),
            Key::Scene => write_name(f, key, scene.name),
            Key::Rule if self.spelling == Spelling::Plain => plain::write_rule(f, scene),
            Key::Rule => write_name(f, key, scene.rule.unwrap_or_default()),
            Key::Soup | Key::Pattern | Key::Rle | Key::File | Key::Text | Key::TestCard => {
                self.write_start(f)
            }
            Key::Size => {
                let size = scene.size.unwrap_or_default();
                write!(f, " {}x{}", size.width, size.height)
            }
            Key::CellSize => write!(f, " {}", scene.cell_size.unwrap_or_default()),
            Key::Edges => write!(f, " {}", name_of(scene.edges.unwrap_or_default(), &EDGES)),
            Key::Ants => write!(f, " {}", scene.ants.unwrap_or_default()),
            Key::Fps => write!(f, " {}", Decimal { digits: scene.fps_thousandths, places: 3 }),
            Key::StepsPerFrame => write!(f, " {}", scene.steps_per_frame),
            Key::Time => write!(f, " {}s", Decimal { digits: scene.time_ms, places: 3 }),
            Key::Settled => write!(f, " {}", name_of(scene.when_settled, &WHEN_SETTLED)),
            Key::Palette if self.spelling == Spelling::Plain => {
                scene.palette.iter().try_for_each(|palette| write!(f, " {}", palette.plain()))
            }
            Key::Palette => scene.palette.iter().try_for_each(|palette| write!(f, " {palette}")),
            Key::Color => write!(f, " {}", name_of(scene.coloring, COLORINGS)),
            Key::Trail => write!(f, " {}", scene.trail),
            Key::View => write!(f, " {}", name_of(scene.follows, &FOLLOWS)),
            #[cfg(feature = "effects")]
            Key::Effect(effect) => match effect {
                Effect::Text => self.write_text(f, scene.effects.text.unwrap_or_default()),
                Effect::Font => write_name(f, key, scene.effects.font.unwrap_or_default()),
                Effect::Lettering => {
                    write_name(f, key, scene.effects.lettering.unwrap_or_default())
                }
                _ => scene.effects.write_value(f, effect),
            },
            Key::Lifelet | Key::Seed | Key::Unknown => Ok(()),
        }
    }

    fn write_start(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scene.start {
            Start::Usual | Start::TestCard => Ok(()),
            Start::Soup(density) => write!(f, " {}%", Decimal::percentage(density)),
            Start::Pattern(name) if self.spelling == Spelling::Plain => {
                plain::write_pattern(f, name)
            }
            Start::Pattern(name) => write_name(f, Key::Pattern, name),
            Start::File(path) => write_name(f, Key::File, path),
            Start::Rle(rle) => self.write_rle(f, rle),
            Start::Text(text) => self.write_text(f, text),
        }
    }

    fn write_text(&self, f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
        if self.spelling == Spelling::Plain {
            return plain::write_text(f, text);
        }
        if after_lone_separator(trim(text)).is_some() {
            f.write_char(':')?;
        }
        write!(f, " {}", OneLine(text))
    }

    /// Stops where a reader would, so that nothing after the RLE's end is taken for a setting.
    fn write_rle(&self, f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
        let (rle, _) = Lines::new(trim(text)).take_rle();
        let mut lines = Lines::new(rle);
        f.write_char(' ')?;
        loop {
            let (line, _) = lines.take_text();
            match self.spelling {
                Spelling::AsTyped => f.write_str(line)?,
                Spelling::Plain => plain::write_rle_line(f, line)?,
            }
            if lines.text.is_empty() {
                return Ok(());
            }
            f.write_str(self.line_break)?;
        }
    }
}

impl Scene<'_> {
    /// Whether a line with this key would have a value.
    fn has(&self, key: Key) -> bool {
        match key {
            Key::Rule => self.rule.is_some(),
            Key::Size => self.size.is_some(),
            Key::CellSize => self.cell_size.is_some(),
            Key::Edges => self.edges.is_some(),
            Key::Ants => self.ants.is_some(),
            Key::Palette => self.palette.is_some(),
            #[cfg(feature = "effects")]
            Key::Effect(key) => !self.effects.agrees(&Effects::default(), key),
            _ => !key.is_start() || self.start.key() == Some(key),
        }
    }
}

/// Whether a name has to be in quotes to be read back as it is.
fn needs_quotes(key: Key, name: &str) -> bool {
    name.starts_with(is_blank)
        || name.ends_with(is_blank)
        || name.starts_with(is_separator)
        || split_value(key, name) != (name, "")
}

fn write_name(f: &mut fmt::Formatter<'_>, key: Key, name: &str) -> fmt::Result {
    let is_free = |(_, closing): &&(char, &str)| !closing.chars().any(|quote| name.contains(quote));
    match QUOTES.iter().find(is_free) {
        Some((opening, closing)) if needs_quotes(key, name) => {
            let closing = closing.chars().next().unwrap_or(*opening);
            write!(f, " {opening}{}{closing}", OneLine(name))
        }
        _ => write!(f, " {}", OneLine(name)),
    }
}

/// A user's words with spaces for their line breaks, so that they cannot become settings.
struct OneLine<'a>(&'a str);

impl fmt::Display for OneLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flatten =
            |character: char| if matches!(character, '\r' | '\n') { ' ' } else { character };
        self.0.chars().map(flatten).try_for_each(|character| f.write_char(character))
    }
}
