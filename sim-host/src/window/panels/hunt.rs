//! The controls of a search for Lenia's creatures.

use egui::Ui;
use lifelet_gpu::LeniaRule;
use lifelet_gpu::search::{Find, Options};

use crate::studio::Studio;
use crate::studio::hunt::LiveSearch;
use crate::window::controls::{self, fold, hint, number_row, row};
use crate::window::fields;

pub struct HuntControls {
    channels: usize,
    seed: u64,
    /// The finds of the searches before this one.
    earlier: Vec<Find>,
    live: Option<LiveSearch>,
}

impl Default for HuntControls {
    fn default() -> Self {
        Self { channels: 3, seed: 1, earlier: Vec::new(), live: None }
    }
}

impl HuntControls {
    pub fn finds(&self) -> impl Iterator<Item = &Find> {
        self.earlier.iter().chain(self.live.iter().flat_map(|live| &live.finds))
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let is_running = self.live.as_ref().is_some_and(LiveSearch::is_running);
        fold(ui, "Find new creatures", |ui| {
            ui.add_enabled_ui(!is_running, |ui| self.show_options(ui, studio));
        });
        let Some(live) = &mut self.live else { return };
        studio.report(live.advance());
        ui.horizontal(|ui| {
            ui.label(format!("{} found in {} worlds", live.finds.len(), live.worlds_tried));
            if is_running && ui.button("Stop searching").clicked() {
                live.stop();
            }
        });
        if let Some(path) = live.path.as_ref().filter(|_| !live.finds.is_empty()) {
            hint(ui, &format!("Saved in {}", path.display()));
        }
        if is_running {
            ui.ctx().request_repaint_after_secs(0.2);
        }
    }

    fn show_options(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let channels = fields::number(ui, &mut self.channels, 1..=LeniaRule::MAX_CHANNELS);
        number_row(ui, "Their channels", channels.speed(0.05));
        row(ui, "Seed", |ui| controls::seed(ui, "Search seed", &mut self.seed));
        ui.horizontal(|ui| {
            let origin = if ui.button("Mutate this one").clicked() {
                studio.world().creature("")
            } else if ui.button("Start from soups").clicked() {
                None
            } else {
                return;
            };
            // A creature that has several channels keeps them.
            let own_channels = origin.as_ref().map(|it| it.rule().channels()).filter(|&it| it > 1);
            let channels = own_channels.or(Some(self.channels));
            let earlier_finds = self.finds().count();
            let options = Options { seed: self.seed, channels, side: None, earlier_finds };
            let started = LiveSearch::start(studio.platform, origin.as_ref(), options);
            studio.report(started.map(|live| {
                self.earlier.extend(self.live.replace(live).into_iter().flat_map(|old| old.finds));
                self.seed = self.seed.wrapping_add(1);
            }));
        });
    }
}
