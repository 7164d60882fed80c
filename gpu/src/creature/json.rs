//! Reading and writing Chan's JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;

use embedded_graphics::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::{Creature, cells, levels};
use crate::rule::check_kernels;
use crate::rule::saved::{Params, free_rings, rule_of};
use crate::{Error, Field};

/// One entry of a file. With neither `params` nor `cells`, it is a heading.
#[derive(Deserialize, Serialize)]
struct Entry<P, C> {
    #[serde(default)]
    code: String,
    #[serde(default)]
    name: String,
    /// The Chinese name.
    #[serde(default)]
    cname: Value,
    /// Only LeniaF writes this.
    #[serde(skip_serializing)]
    model: Option<IgnoredAny>,
    params: Option<P>,
    /// Our addition, which Chan's program ignores.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Placement>,
    cells: Option<C>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// The keys of an entry that mean nothing to lifelet, which are written back as they were.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct UnknownKeys {
    pub(super) of_entry: Map<String, Value>,
    /// Those of each kernel, by its index.
    of_params: BTreeMap<usize, Map<String, Value>>,
}

/// A value for each kernel or channel. A classic rule's stands by itself, as in `animals.json`.
#[derive(Serialize)]
#[serde(untagged)]
enum OneOrList<T> {
    One(T),
    List(Vec<T>),
}

impl<T> OneOrList<T> {
    fn new(is_one: bool, count: usize, item: impl Fn(usize) -> T) -> Self {
        if is_one { Self::One(item(0)) } else { Self::List((0..count).map(item).collect()) }
    }
}

/// The headings that an entry is under, from the outermost.
#[derive(Default)]
struct Headings(Vec<(u8, String)>);

impl Headings {
    /// Replaces the headings of a depth and below. A long one is cut, since each creature has a copy.
    fn enter(&mut self, depth: u8, text: &str) {
        // `animals.json` starts each with its rank, as in "family: ".
        let name = text.split_once(": ").filter(|_| depth > 0).map_or(text, |(_, name)| name);
        let depth = depth.min(8);
        self.0.retain(|&(outer, _)| outer < depth);
        self.0.push((depth, format!("{:.80}", name.trim())));
    }

    fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(|(_, name)| name.as_str())).join(" › ")
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
struct Placement {
    width: u32,
    height: u32,
    x: u32,
    y: u32,
}

type Unread<'a> = Entry<&'a RawValue, &'a RawValue>;

/// An entry is a hundred bytes in memory, however short its text.
const MAX_ENTRIES: usize = 1 << 16;

impl Creature {
    /// Reads a list of entries, with or without its brackets. Headings give the creatures their groups.
    ///
    /// # Errors
    ///
    /// If an entry is malformed, or if there are over 65,536 entries or over
    /// [`Field::MAX_CELLS`] cells in all.
    pub fn parse_all(json: &str) -> Result<Vec<Self>, Error> {
        let json = json.trim_start_matches('\u{feff}');
        let count = |wanted: u8| json.bytes().filter(|&byte| byte == wanted).count();
        if count(b'{') > 3 * MAX_ENTRIES || count(b',') > 64 * MAX_ENTRIES {
            return Err(Error::Syntax(format!("too large: the limit is {MAX_ENTRIES} entries")));
        }
        let list = if json.trim_start().starts_with('[') {
            Cow::Borrowed(json)
        } else {
            // Entries that were copied out of a list, or that a search wrote, each end in a comma.
            Cow::Owned(format!("[{}]", json.trim_end().trim_end_matches(',')))
        };
        let items: Vec<&RawValue> = serde_json::from_str(&list).map_err(Error::syntax)?;
        let mut room = Field::MAX_CELLS;
        let mut creatures = Vec::new();
        let mut headings = Headings::default();
        let mut next_index = 0;
        for item in items {
            // A bare string is a heading that has no index.
            if item.get().starts_with('"') {
                headings.enter(0, &read_value::<String>(item)?);
                continue;
            }
            let index = next_index;
            next_index += 1;
            let entry: Unread<'_> = read_value(item)
                .map_err(|error| Error::syntax(format!("entry {index}: {error}")))?;
            let named = |error: Error| {
                Error::syntax(format!("entry {index} ({:.40}): {error}", entry.name))
            };
            match entry.read(&mut room).map_err(named)? {
                Some(found) => creatures.push(Self { index, group: headings.text(), ..found }),
                None => {
                    let depth = entry.code.trim_start_matches('>').parse().unwrap_or(1);
                    headings.enter(depth, &entry.name);
                }
            }
        }
        Ok(creatures)
    }

    /// Writes one entry, on one line. Cells are rounded to 255ths, and unknown keys are kept.
    pub fn to_json(&self) -> String {
        let rule = &self.rule;
        let params = |index: usize| {
            let unknown = self.unknown_keys.of_params.get(&index).cloned();
            Params::of(rule, index, unknown.unwrap_or_default())
        };
        let cells = |channel: usize| levels::encode(&self.cells, channel);
        let entry = Entry {
            code: self.code.clone(),
            name: self.name.clone(),
            cname: self.chinese_name.clone().into(),
            model: None,
            params: Some(OneOrList::new(rule.is_classic(), rule.kernels().len(), params)),
            board: self.board.map(|(Size { width, height }, at)| Placement {
                width,
                height,
                x: at.x as u32,
                y: at.y as u32,
            }),
            cells: Some(OneOrList::new(rule.is_classic(), rule.channels(), cells)),
            unknown: self.unknown_keys.of_entry.clone(),
        };
        serde_json::to_string(&entry).expect("every key is a string")
    }
}

impl Unread<'_> {
    /// Reads the creature, if this is one. `room` is the number of cells that the file may still hold.
    fn read(&self, room: &mut u32) -> Result<Option<Creature>, Error> {
        let (params, cells, unknown_keys) = match (self.params, self.cells) {
            (None, None) => return Ok(None),
            _ if self.model.is_some() => return Err(free_rings()),
            (Some(params), Some(cells)) => {
                let params = read_kernels(params)?;
                let unknown = params.iter().map(|params| params.unknown.clone()).enumerate();
                let of_params = unknown.filter(|(_, keys)| !keys.is_empty()).collect();
                (params, cells, UnknownKeys { of_entry: self.unknown.clone(), of_params })
            }
            (None, Some(cells)) if self.unknown.contains_key("R") => {
                let params = Params::from_tutorial(self.unknown.clone())?;
                let of_entry = params.unknown.clone();
                (vec![params], cells, UnknownKeys { of_entry, of_params: BTreeMap::new() })
            }
            _ => return Err(Error::syntax("it needs both \"params\" and \"cells\"")),
        };
        let field = cells::read(cells, room)?;
        let size = field.size();
        let found = Creature::new(&self.name, rule_of(&params, field.channels())?, &field);
        let margin = found.board.map_or(Point::zero(), |(_, top_left)| top_left);
        let board = match self.board {
            None => None,
            Some(Placement { width, height, x, y }) => {
                Field::check_size(Size::new(width, height), field.channels())?;
                if x.saturating_add(size.width) > width || y.saturating_add(size.height) > height {
                    return Err(Error::syntax("the cells do not fit \"board\""));
                }
                Some((Size::new(width, height), margin + Size::new(x, y)))
            }
        };
        let chinese_name = self.cname.as_str().unwrap_or_default().to_owned();
        let code = self.code.clone();
        Ok(Some(Creature { code, chinese_name, board, unknown_keys, ..found }))
    }
}

/// Reads one kernel, or a list of them.
fn read_kernels(params: &RawValue) -> Result<Vec<Params>, Error> {
    let kernels = items_of(params)?;
    check_kernels(kernels.len())?;
    kernels.into_iter().map(read_value).collect()
}

/// Returns what is in a list, or the value itself if it is not a list.
pub(super) fn items_of(value: &RawValue) -> Result<Vec<&RawValue>, Error> {
    if value.get().starts_with('[') { read_value(value) } else { Ok(vec![value]) }
}

pub(super) fn read_value<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T, Error> {
    // The place that serde gives is counted from the start of the value, and would mislead.
    serde_json::from_str(value.get()).map_err(|error| {
        Error::syntax(error.to_string().split(" at line ").next().unwrap_or_default())
    })
}
