//! A search for Lenia's creatures, and a map of where one lives, in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use embedded_graphics::prelude::Point;
use lifelet_gpu::Creature;
use lifelet_gpu::search::{Fate, Find, Map, Options, Search};

use super::job::Job;
use crate::platform::Platform;
use crate::world::lenia::backend;

/// Where finds are saved, under the home folder.
const FOLDER: &str = "lifelet-finds";
/// A search ends after this many worlds, so that a forgotten window does not keep the cores busy.
const MOST_WORLDS: u64 = 100_000;

pub struct LiveSearch {
    pub finds: Vec<Find>,
    pub worlds_tried: u64,
    /// The file that each find is saved to at once, if there is a home folder.
    pub path: Option<PathBuf>,
    job: Option<Job<()>>,
    news: Receiver<(u64, Vec<Find>)>,
}

impl LiveSearch {
    pub fn start(
        platform: &'static dyn Platform,
        origin: Option<&Creature>,
        options: Options,
    ) -> Result<Self> {
        let mut search = Search::new(origin, options, backend().clone())?;
        let folder = platform.home_folder().map(|home| home.join(FOLDER));
        let path = folder.and_then(|folder| {
            let mut paths = (1..).map(|number| folder.join(format!("found-{number}.json")));
            paths.find(|path| !platform.exists(path))
        });
        let (sender, news) = mpsc::channel();
        let own_path = path.clone();
        let job = Job::start(platform, move |progress| {
            let mut text = String::new();
            while search.worlds_tried() < MOST_WORLDS {
                let finds = search.run_batch(&|| progress.proceed().is_ok())?.to_vec();
                text.extend(finds.iter().map(line_of));
                let path = own_path.as_ref().filter(|_| !finds.is_empty());
                let saved = path.map_or(Ok(()), |path| platform.keep(path, text.as_bytes()));
                _ = sender.send((search.worlds_tried(), finds));
                saved?;
            }
            Ok(())
        });
        Ok(Self { finds: Vec::new(), worlds_tried: 0, path, job: Some(job), news })
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    /// Takes in what has been found.
    pub fn advance(&mut self) -> Result<()> {
        let outcome = Job::take_outcome(&mut self.job);
        for (worlds_tried, finds) in self.news.try_iter() {
            self.worlds_tried = worlds_tried;
            self.finds.extend(finds);
        }
        outcome.unwrap_or(Ok(()))
    }
}

/// Writes a find as a line of a list that has no brackets, as Chan's searches do, so that more can follow.
pub fn line_of(find: &Find) -> String {
    find.creature.to_json() + ",\n"
}

pub struct LiveMap {
    /// The index of the kernel that it is for.
    pub kernel: usize,
    /// The fates so far, in reading order.
    pub fates: Vec<Fate>,
    creature: Creature,
    map: Arc<Map>,
    job: Option<Job<()>>,
    rows: Receiver<Vec<Fate>>,
}

impl LiveMap {
    pub fn start(
        platform: &'static dyn Platform,
        creature: Creature,
        kernel: usize,
    ) -> Result<Self> {
        let map = Arc::new(Map::new(&creature, kernel, backend().clone())?);
        let (sender, rows) = mpsc::channel();
        let own_map = Arc::clone(&map);
        let job = Job::start(platform, move |progress| {
            for row in 0..Map::SIDE {
                _ = sender.send(own_map.run_row(row, &|| progress.proceed().is_ok())?);
            }
            Ok(())
        });
        Ok(Self { kernel, fates: Vec::new(), creature, map, job: Some(job), rows })
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Takes in the rows that are done.
    pub fn advance(&mut self) -> Result<()> {
        let outcome = Job::take_outcome(&mut self.job);
        self.fates.extend(self.rows.try_iter().flatten());
        outcome.unwrap_or(Ok(()))
    }

    /// Returns the creature as it was when the map was begun, under the rule at a place.
    pub fn creature_at(&self, place: Point) -> Result<Creature> {
        Ok(self.creature.evolved(self.map.rule_at(place)?, self.creature.cells()).without_board())
    }
}
