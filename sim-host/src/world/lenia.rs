//! Lenia's cells: a copy in memory to draw and edit, kept in step with the backend's own.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::{Soup, Symmetry};
use lifelet_gpu::{Backend, Field, Lenia, LeniaRule};

use super::Value;
use super::area::union;

static BACKEND: OnceLock<Backend> = OnceLock::new();

/// Sets the process's one backend. This must come before its first use.
pub fn use_backend(backend: Backend) {
    BACKEND.get_or_init(|| backend);
}

pub fn backend() -> &'static Backend {
    BACKEND.get_or_init(Backend::auto)
}

/// Copies, such as those kept for undo, share one runner.
#[derive(Clone, Debug)]
pub struct LeniaCells {
    field: Field,
    runner: Arc<Mutex<Runner>>,
    /// The runner's version that `field` is a copy of, but for the area that has been `painted`.
    version: Option<u64>,
    painted: Rectangle,
}

#[derive(Debug, Default)]
struct Runner {
    /// Made for the first step.
    lenia: Option<Lenia>,
    version: u64,
}

impl LeniaCells {
    pub fn new(size: Size, channels: usize) -> Result<Self> {
        Ok(Self {
            field: Field::with_channels(size, channels)?,
            runner: Arc::default(),
            version: None,
            painted: Rectangle::zero(),
        })
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    /// Edits the field. `change` returns the area that it touched.
    pub fn paint(&mut self, change: impl FnOnce(&mut Field) -> Rectangle) {
        self.painted = union(self.painted, change(&mut self.field));
    }

    /// Replaces all the cells with those of a field of the same size and channels.
    pub fn replace(&mut self, field: Field) {
        self.painted = field.bounding_box();
        self.field = field;
    }

    pub fn fill(&mut self, area: Rectangle, value: Value) {
        self.paint(|field| {
            let area = area.intersection(&field.bounding_box());
            area.points().for_each(|cell| value.write(field, cell));
            area
        });
    }

    pub fn fill_soup(&mut self, rule: &LeniaRule, soup: Soup, symmetry: Symmetry) {
        self.paint(|field| {
            field.fill_soup(soup, rule);
            for cell in field.bounding_box().points() {
                let original = symmetry.original(cell, field.size());
                for channel in 0..field.channels() {
                    let value = original.map_or(0.0, |original| field.get_in(channel, original));
                    field.set_in(channel, cell, value);
                }
            }
            field.bounding_box()
        });
    }

    pub fn step(&mut self, rule: &LeniaRule, steps: u64) -> Result<()> {
        let Runner { lenia, version } =
            &mut *self.runner.lock().unwrap_or_else(PoisonError::into_inner);
        let stale =
            if self.version == Some(*version) { self.painted } else { self.field.bounding_box() };
        // Counted first, so that after a failure no copy trusts what the runner holds.
        *version += 1;
        let lenia = match lenia {
            Some(lenia) => lenia,
            None => lenia.insert(Lenia::new(rule.clone(), self.field.size(), backend())?),
        };
        lenia.set_rule(rule.clone())?;
        if !stale.is_zero_sized() {
            lenia.write(&self.field.cropped(&stale), stale.top_left)?;
        }
        lenia.step(steps)?;
        self.field = lenia.read()?;
        self.version = Some(*version);
        self.painted = Rectangle::zero();
        Ok(())
    }
}

impl PartialEq for LeniaCells {
    fn eq(&self, other: &Self) -> bool {
        self.field == other.field
    }
}
