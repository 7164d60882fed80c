//! One scene's settings.

use embedded_graphics::prelude::Size;

use super::Cursor;
use super::lines::{Line, one_of, size, thousandths, whole};
use super::palette::{self, Palette};
use crate::pattern::{PatternFile, catalog};
use crate::render::font;
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::{AnyRule, Density, Edges, Pattern};

const MAX_TEXT_BYTES: usize = 200;
pub(in crate::show) const MAX_ANTS: u32 = 255;

#[derive(Clone, Copy, Debug)]
pub(in crate::show) enum Start<'a> {
    /// A soup for a two-dimensional rule, one cell for a line, and an empty board for a turmite.
    Usual,
    Soup(Density),
    Pattern(Pattern<'a>),
    Text(&'a str),
    TestCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::show) enum Coloring {
    State,
    Age,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::show) enum WhenSettled {
    Next,
    Reseed,
    Stay,
}

/// The settings that a scene may have, each at most once. The starts count as one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::show) enum Key {
    Scene,
    Rule,
    Start,
    Size,
    CellSize,
    Edges,
    Ants,
    Fps,
    StepsPerFrame,
    Time,
    Settled,
    Palette,
    Color,
    Trail,
    View,
}

#[derive(Clone, Debug)]
pub(in crate::show) struct Scene<'a> {
    pub(in crate::show) name: &'a str,
    pub(in crate::show) rule: AnyRule,
    pub(in crate::show) start: Start<'a>,
    pub(in crate::show) size: Option<Size>,
    pub(in crate::show) cell_size: Option<u32>,
    pub(in crate::show) edges: Edges,
    pub(in crate::show) ants: u32,
    pub(in crate::show) frame_ms: u32,
    pub(in crate::show) steps_per_frame: u32,
    pub(in crate::show) time_ms: u32,
    pub(in crate::show) when_settled: WhenSettled,
    pub(in crate::show) palette: Palette,
    pub(in crate::show) coloring: Coloring,
    pub(in crate::show) trail: u8,
    pub(in crate::show) follows: bool,
    /// Where each key was given, or 0.
    lines: [u32; Key::View as usize + 1],
}

impl<'a> Scene<'a> {
    /// Filled in place from here on, since copies of a rule are large for a small stack.
    #[inline(never)]
    pub(in crate::show) fn blank() -> Self {
        Self {
            name: "",
            rule: AnyRule::default(),
            start: Start::Usual,
            size: None,
            cell_size: None,
            edges: Edges::Wrap,
            ants: 1,
            frame_ms: 100,
            steps_per_frame: 1,
            time_ms: 60_000,
            when_settled: WhenSettled::Next,
            palette: Palette::new(),
            coloring: Coloring::State,
            trail: 0,
            follows: true,
            lines: [0; _],
        }
    }

    /// Becomes the scene at `cursor`, and returns where the next one starts.
    pub(in crate::show) fn read(
        &mut self,
        Cursor(mut lines): Cursor<'a>,
    ) -> Result<Option<Cursor<'a>>, ShowError> {
        *self = Self::blank();
        let mut rule = None;
        let next = loop {
            let before = lines;
            match lines.next() {
                None => break None,
                Some(line) if line.is("scene") && self.has(Key::Scene) => {
                    break Some(Cursor(before));
                }
                Some(line) => {
                    let key = self.set(&line, &mut rule)?;
                    if self.has(key) {
                        let reason = if key == Key::Start {
                            "a scene has only one start"
                        } else {
                            "the scene has this setting already"
                        };
                        return Err(Cause::Said(reason).at(line.number));
                    }
                    self.lines[key as usize] = line.number;
                }
            }
        };
        if let Some(text) = rule {
            self.set_rule(text)?;
        }
        if self.palette.is_empty() {
            self.palette = if matches!(self.start, Start::TestCard) {
                palette::test_card()
            } else {
                palette::default()
            };
        }
        self.check().map(|()| next)
    }

    #[inline(never)]
    fn set_rule(&mut self, text: &str) -> Result<(), ShowError> {
        self.rule = AnyRule::parse(text).map_err(|error| self.rule_fault(Cause::Rule(error)))?;
        Ok(())
    }

    /// `rule` is the scene's own, or else its pattern's.
    fn set(&mut self, line: &Line<'a>, rule: &mut Option<&'a str>) -> Result<Key, ShowError> {
        const KEYS: [(&str, Key); 14] = [
            ("scene", Key::Scene),
            ("rule", Key::Rule),
            ("size", Key::Size),
            ("cell-size", Key::CellSize),
            ("edges", Key::Edges),
            ("ants", Key::Ants),
            ("fps", Key::Fps),
            ("steps-per-frame", Key::StepsPerFrame),
            ("time", Key::Time),
            ("settled", Key::Settled),
            ("palette", Key::Palette),
            ("color", Key::Color),
            ("trail", Key::Trail),
            ("view", Key::View),
        ];
        let key = KEYS.iter().find(|(name, _)| line.is(name)).map_or(Key::Start, |&(_, key)| key);
        let (value, wrong) =
            (line.value, |reason: &'static str| Cause::Said(reason).at(line.number));
        match key {
            Key::Scene => self.name = value,
            Key::Rule => *rule = Some(value),
            Key::Start => self.start = start(line, rule)?,
            Key::Size => {
                self.size = Some(size(value).ok_or(wrong("write the board's size as 32x32"))?);
            }
            Key::CellSize => {
                self.cell_size =
                    Some(whole(value, 1..=64).ok_or(wrong("a cell is 1 to 64 pixels"))?);
            }
            Key::Edges => {
                self.edges = one_of(value, &[("wrap", Edges::Wrap), ("dead", Edges::Dead)])
                    .ok_or(wrong("edges are wrap or dead"))?;
            }
            Key::Ants => {
                self.ants = whole(value, 1..=MAX_ANTS).ok_or(wrong("there are 1 to 255 ants"))?;
            }
            Key::Fps => match thousandths(value) {
                Some((rate @ 100..=50_000, "")) => self.frame_ms = (1_000_000 + rate / 2) / rate,
                _ => return Err(wrong("there are 0.1 to 50 frames a second")),
            },
            Key::StepsPerFrame => {
                self.steps_per_frame =
                    whole(value, 1..=10_000).ok_or(wrong("there are 1 to 10000 steps a frame"))?;
            }
            Key::Time => {
                let ms = thousandths(value).and_then(|(count, unit)| {
                    count.checked_mul(one_of(unit, &[("s", 1), ("m", 60), ("min", 60)])?)
                });
                self.time_ms = ms
                    .filter(|ms| (1000..=3_600_000).contains(ms))
                    .ok_or(wrong("time is 1s to 60m"))?;
            }
            Key::Settled => {
                let choices = [
                    ("next", WhenSettled::Next),
                    ("reseed", WhenSettled::Reseed),
                    ("stay", WhenSettled::Stay),
                ];
                self.when_settled =
                    one_of(value, &choices).ok_or(wrong("settled is next, reseed or stay"))?;
            }
            Key::Palette => self.palette = palette::parse(value).ok_or(wrong(palette::EXPECTED))?,
            Key::Color => {
                self.coloring =
                    one_of(value, &[("state", Coloring::State), ("age", Coloring::Age)])
                        .ok_or(wrong("color is state or age"))?;
            }
            Key::Trail => {
                self.trail =
                    whole(value, 0..=100).ok_or(wrong("a trail lasts 0 to 100 frames"))? as u8;
            }
            Key::View => {
                self.follows = one_of(value, &[("follow", true), ("fixed", false)])
                    .ok_or(wrong("view is follow or fixed"))?;
            }
        }
        Ok(key)
    }

    /// Settings that are each fine, but not together.
    fn check(&self) -> Result<(), ShowError> {
        let (key, reason) = match (&self.rule, self.start) {
            (rule, Start::Pattern(pattern)) if pattern.states() > rule.states() => {
                (Key::Start, "the pattern has states that the rule lacks")
            }
            (AnyRule::Turmite(_), _) if self.edges != Edges::Wrap => {
                (Key::Edges, "an ant would walk off dead edges")
            }
            (AnyRule::Turmite(_), _) => return Ok(()),
            _ if self.has(Key::Ants) => (Key::Ants, "only turmites have ants"),
            _ => return Ok(()),
        };
        Err(self.fault(key, Cause::Said(reason)))
    }

    pub(in crate::show) fn states(&self) -> u16 {
        if matches!(self.start, Start::TestCard) { 4 } else { self.rule.states() }
    }

    fn has(&self, key: Key) -> bool {
        self.lines[key as usize] != 0
    }

    /// An error at a setting's line, or at the scene's if it was left out.
    pub(in crate::show) fn fault(&self, key: Key, cause: Cause) -> ShowError {
        cause.at(self.lines[if self.has(key) { key } else { Key::Scene } as usize])
    }

    pub(in crate::show) fn rule_fault(&self, cause: Cause) -> ShowError {
        self.fault(if self.has(Key::Rule) { Key::Rule } else { Key::Start }, cause)
    }
}

fn start<'a>(line: &Line<'a>, rule: &mut Option<&'a str>) -> Result<Start<'a>, ShowError> {
    let (value, wrong) = (line.value, |reason: &'static str| Cause::Said(reason).at(line.number));
    if line.is("soup") {
        Density::parse(value)
            .map(Start::Soup)
            .map_err(|_| wrong("write a soup's density as 35% or 0.35"))
    } else if line.is("pattern") {
        let unknown = wrong("no built-in pattern has this name; use file or rle for your own");
        let (own_rule, cells) = catalog::find_source(value).ok_or(unknown)?;
        rule.get_or_insert(own_rule);
        read_rle(cells, line.number, rule)
    } else if line.is("rle") {
        read_rle(value, line.number, rule)
    } else if line.is("text") {
        match value.chars().find(|&character| !font::has(character)) {
            Some(missing) => Err(Cause::Character(missing).at(line.number)),
            None if (1..=MAX_TEXT_BYTES).contains(&value.len()) => Ok(Start::Text(value)),
            None => Err(wrong("text is 1 to 200 bytes")),
        }
    } else if line.is("test-card") && value.is_empty() {
        Ok(Start::TestCard)
    } else if line.is("file") {
        Err(wrong("a device cannot open files; `lifelet pack` copies them into the show"))
    } else {
        Err(wrong(
            "unknown setting; there are rule, soup, pattern, rle, file, text, test-card, size, \
             cell-size, edges, ants, fps, steps-per-frame, time, settled, palette, color, trail and view",
        ))
    }
}

fn read_rle<'a>(
    text: &'a str,
    line: u32,
    rule: &mut Option<&'a str>,
) -> Result<Start<'a>, ShowError> {
    let file = PatternFile::from_rle(text.as_bytes());
    let file =
        file.map_err(|error| Cause::Pattern(error).at(line.saturating_add(error.line() - 1)))?;
    if file.is_cut_short() {
        return Err(Cause::UnfinishedRle.at(line));
    }
    *rule = rule.or(file.rule_line().map(|line| line.rule()));
    Ok(Start::Pattern(*file.pattern()))
}
