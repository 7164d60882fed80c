//! Opening and saving from the studio.

use std::path::Path;

use anyhow::Result;
use lifelet::Soup;

use super::line_start::LineStart;
use super::{Message, Sheet, Studio, Timeline};
use crate::export::animation::{self, Take};
use crate::export::canvas::Look;
use crate::export::{Format, text};
use crate::files::{Source, fingerprint};
use crate::world::Shape;
use crate::world::setup::{LIVELY, Setup, SizedBy};
use crate::world::start::{Opened, Start};

impl Studio {
    pub(super) fn open(&mut self, source: Source) -> Result<()> {
        let opened = Start { source: Some(source), setup: Setup::default(), seed: 0 }
            .open(crate::world::start::FIRST_BOARD)?;
        self.history.record(self.sheet.clone());
        self.take_in(opened);
        self.resize(self.camera.pixels)
    }

    pub(super) fn take_in(
        &mut self,
        Opened { name, world, sized_by, creatures, warnings }: Opened,
    ) {
        let library = name.clone().zip(creatures.filter(|creatures| creatures.len() > 1));
        self.library = library.or(self.library.take());
        let follows_window =
            sized_by == SizedBy::Default && world.board().shape() != Shape::Growing;
        let line_start =
            if world.newest_row().is_some() { LineStart::of(&world) } else { LineStart::default() };
        self.timeline = Timeline::new(&world);
        self.sheet = Sheet { world, offstage: Vec::new(), follows_window, line_start };
        self.edited();
        (self.name, self.saved_at_edit, self.needs_framing) = (name, self.edits, true);
        self.message = (!warnings.is_empty()).then(|| Message::Note(warnings.join(". ")));
    }

    pub(super) fn start_from_bytes(&mut self, path: &Path) -> Result<()> {
        let (soup, room) = (Soup::new(LIVELY, fingerprint(path)?), self.room());
        self.edit(|sheet| sheet.fill_with_soup(sheet.world.rule().clone(), soup, room))
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let mut notes = vec![format!("Saved {}", path.display())];
        match Format::of(path)? {
            Format::Text(format) => {
                notes.extend(text::save(&self.sheet.world, format, path)?);
                if format.restores(self.sheet.world.rule()) {
                    self.saved_at_edit = self.edits;
                }
            }
            picture => {
                let (mut world, take) = (
                    self.sheet.world.clone(),
                    Take { generations: 0, steps_per_frame: 1, fps: 1.0 },
                );
                let area = take.area(&world, || Ok(()))?;
                animation::record(path, picture, false, |sink| {
                    take.film(&mut world, &self.look(), area, sink)
                })?;
            }
        }
        if !self.sheet.offstage.is_empty() {
            notes.push(format!(
                "{} cells beyond the board's edge were left out",
                self.sheet.offstage.len()
            ));
        }
        self.message = Some(Message::Note(notes.join("; ")));
        Ok(())
    }

    pub fn look(&self) -> Look {
        let grid_lines = self.grid_lines && self.sheet.world.rule().lenia().is_none();
        Look { theme: self.theme.clone(), zoom: self.camera.zoom(), grid_lines }
    }
}
