//! One scene in progress: setting it up, stepping it, and knowing when it is over.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::banner::Banner;
use super::buffers::{Buffers, Parts};
#[cfg(feature = "effects")]
use super::opening::{GivenText, Opening};
use super::screen::{Fit, Screen};
use crate::automata::Heading;
use crate::automata::cycle::Schedule;
use crate::grid::GridViewMut;
use crate::rule::RuleRef;
use crate::show::layers::ants::{self, Slot};
use crate::show::layers::shade;
use crate::show::layers::viewport::Viewport;
use crate::show::script::{Coloring, Resolved, Start, WhenSettled};
use crate::{Ant, Edges, LineCursor, Soup};

/// How long text rests before the rule takes it, a settled board is left up, and a dead one.
const READ_MS: u32 = 1500;
const SETTLED_MS: u32 = 1500;
const DEAD_MS: u32 = 500;

#[derive(Clone, Debug)]
pub(super) struct Stage<'a> {
    pub(super) resolved: Resolved<'a>,
    pub(super) fit: Fit,
    pub(super) view: Viewport,
    pub(super) banner: Option<Banner<'a>>,
    pub(super) line: LineCursor,
    schedule: Schedule,
    /// In the show's own time, which the speed action stretches. It starts once any text has
    /// scrolled in for the first time.
    pub(super) elapsed_ms: u32,
    /// When a board that has died or settled is taken down.
    leave_at_ms: Option<u32>,
    #[cfg(feature = "effects")]
    pub(super) opening: Option<Opening>,
    #[cfg(feature = "effects")]
    pub(super) given: GivenText,
    /// The frames that the rule has made since the start.
    #[cfg(feature = "effects")]
    pub(super) frames: u32,
    /// How long the view has been nearly empty.
    #[cfg(feature = "effects")]
    pub(super) dark_ms: u32,
    #[cfg(feature = "lenia")]
    pub(super) plan: crate::lenia::Plan,
}

pub(super) enum Outcome {
    Changed,
    Unchanged,
    Reseed,
    Over,
}

impl<'a> Stage<'a> {
    pub(super) fn blank() -> Self {
        Self {
            resolved: Resolved::blank(),
            fit: Fit::NONE,
            view: Viewport::centered(Fit::NONE.layout, Size::zero(), 1),
            banner: None,
            line: LineCursor::new(),
            schedule: Schedule::new(),
            elapsed_ms: 0,
            leave_at_ms: None,
            #[cfg(feature = "effects")]
            opening: None,
            #[cfg(feature = "effects")]
            given: GivenText::default(),
            #[cfg(feature = "effects")]
            frames: 0,
            #[cfg(feature = "effects")]
            dark_ms: 0,
            #[cfg(feature = "lenia")]
            plan: crate::lenia::Plan::default(),
        }
    }

    /// Sets up the first frame of the scene, which has been checked to fit.
    pub(super) fn begin(&mut self, buffers: &mut Buffers<'_>, screen: &Screen, seed: u64) {
        let Ok(fit) = screen.fit(&self.resolved) else { return };
        self.fit = fit;
        self.view = Viewport::centered(fit.layout, fit.view, fit.cell_size);
        self.schedule = Schedule::new();
        self.leave_at_ms = None;
        self.banner = None;
        self.begin_board(buffers, seed);
        #[cfg(feature = "effects")]
        {
            self.frames = 0;
            self.has_gone_dull(buffers);
        }
    }

    fn begin_board(&mut self, buffers: &mut Buffers<'_>, seed: u64) {
        #[cfg(feature = "lenia")]
        if self.resolved.is_lenia() {
            return self.begin_lenia(buffers, seed);
        }
        let Parts { mut grid, ant_slots, .. } = buffers.parts(&self.fit);
        grid.kill_all();
        let newest_row = self.draw_start(&mut grid, seed);
        let starts_at_top = self.resolved.rule().is_line() && self.banner.is_none();
        #[cfg(feature = "effects")]
        let (newest_row, starts_at_top) = match self.finish_start(&mut grid) {
            Some(row) => (row, false),
            None => (newest_row, starts_at_top),
        };
        self.line = LineCursor::from_row(newest_row).with_edges(self.fit.edges);
        place_ants(ant_slots, grid.size(), seed);
        if starts_at_top {
            self.view.origin.y = self.view.origin.y.min(0);
        }
        self.restart_history(buffers);
    }

    /// Takes the cells as they are for the first frame: no trails, and nothing earlier to repeat.
    pub(super) fn restart_history(&self, buffers: &mut Buffers<'_>) {
        buffers.parts(&self.fit).shades.fill(0);
        self.update_shades(buffers);
        #[cfg(feature = "effects")]
        if self.inherits() {
            self.found_colonies(buffers);
        }
        buffers.take_snapshot(&self.fit);
    }

    /// Returns the row that a line carries on from.
    fn draw_start(&mut self, grid: &mut GridViewMut<'_>, seed: u64) -> usize {
        let rule = self.resolved.rule();
        match self.resolved.scene.start {
            Start::Usual => rule.draw_usual_start(grid, seed),
            Start::Soup(density) => rule.fill_soup(grid, Soup::new(density, seed)),
            Start::TestCard => draw_test_card(grid),
            Start::Text(text) => {
                let banner = self.banner.insert(Banner::new(text, &self.view));
                banner.draw(grid);
                return banner.bottom_row();
            }
            Start::Pattern(_) | Start::Rle(_) | Start::File(_) => {
                let Some(pattern) = &self.resolved.pattern else { return 0 };
                let centered = Point::zero() + grid.size() / 2 - pattern.size() / 2;
                grid.place(pattern, if rule.is_line() { centered.x_axis() } else { centered });
                return pattern.size().height.saturating_sub(1) as usize;
            }
        }
        0
    }

    /// How long the current frame stays up.
    pub(super) fn frame_ms(&self) -> u32 {
        #[cfg(feature = "effects")]
        if let Some(opening) = &self.opening {
            return opening.frame_ms();
        }
        match self.banner {
            Some(banner) if banner.is_at_rest() => READ_MS,
            Some(banner) => banner.frame_ms(),
            None => self.resolved.frame_ms,
        }
    }

    /// How much of the scene's time the current frame uses up. Text is free only the first time,
    /// or a scene that keeps reseeding would outlast its time many times over.
    fn counted_ms(&self) -> u32 {
        #[cfg(feature = "effects")]
        if self.opening.is_some() && self.elapsed_ms == 0 {
            return 0;
        }
        match self.banner {
            Some(banner) if self.elapsed_ms == 0 && banner.is_at_rest() => self.resolved.frame_ms,
            Some(_) if self.elapsed_ms == 0 => 0,
            _ => self.frame_ms(),
        }
    }

    pub(super) fn period(&self) -> Option<u32> {
        self.schedule.period()
    }

    pub(super) fn advance(&mut self, buffers: &mut Buffers<'_>) -> Outcome {
        self.elapsed_ms += self.counted_ms();
        if self.elapsed_ms >= self.resolved.scene.time_ms {
            return Outcome::Over;
        }
        match &mut self.banner {
            Some(banner) if !banner.is_at_rest() => {
                banner.scroll();
                banner.draw(&mut buffers.parts(&self.fit).grid);
                // Trails would smear the letters.
                self.restart_history(buffers);
                return Outcome::Changed;
            }
            _ => self.banner = None,
        }
        #[cfg(feature = "effects")]
        if self.advance_opening(buffers) {
            return Outcome::Changed;
        }
        if self.leave_at_ms.is_some_and(|leave_at| self.elapsed_ms >= leave_at) {
            return if self.resolved.scene.when_settled == WhenSettled::Reseed {
                Outcome::Reseed
            } else {
                Outcome::Over
            };
        }
        let is_frozen = self.period() == Some(1)
            && self.resolved.scene.trail == 0
            && self.resolved.scene.coloring == Coloring::State;
        if is_frozen || matches!(self.resolved.scene.start, Start::TestCard) {
            return Outcome::Unchanged;
        }
        self.make_frame(buffers);
        #[cfg(feature = "effects")]
        {
            self.frames += 1;
            if self.has_gone_dull(buffers) && !self.is_filling() {
                self.leave_at_ms = Some(self.elapsed_ms);
            }
        }
        Outcome::Changed
    }

    fn make_frame(&mut self, buffers: &mut Buffers<'_>) {
        #[cfg(feature = "lenia")]
        if self.resolved.is_lenia() {
            if !self.step_lenia(buffers) {
                self.leave_at_ms.get_or_insert(self.elapsed_ms + DEAD_MS);
            }
            return;
        }
        self.step(buffers);
        self.update_shades(buffers);
        self.follow(buffers);
        self.watch_for_the_end(buffers);
    }

    /// This is `RuleRef::step`, but with the player's own ants and its smaller kernels.
    fn step(&mut self, buffers: &mut Buffers<'_>) {
        let steps = self.resolved.scene.steps_per_frame;
        let fit = &self.fit;
        match self.resolved.rule() {
            #[cfg(feature = "effects")]
            RuleRef::Life(rule) if self.inherits() => self.step_colonies(buffers, rule, 2),
            #[cfg(feature = "effects")]
            RuleRef::Generations(rule) if self.inherits() => {
                self.step_colonies(buffers, rule.rule(), rule.states());
            }
            RuleRef::Life(rule) => (0..steps).for_each(|_| buffers.step_cells(fit, rule, 2)),
            RuleRef::Generations(rule) => {
                (0..steps).for_each(|_| buffers.step_cells(fit, rule.rule(), rule.states()));
            }
            RuleRef::Line(rule) => {
                // The planes were checked when the show started.
                _ = self.line.step(&mut buffers.parts(fit).grid, rule, steps);
            }
            RuleRef::Turmite(rule) => {
                let Parts { mut grid, ant_slots, .. } = buffers.parts(fit);
                ants::step(ant_slots, &mut grid, rule, steps);
            }
            #[cfg(feature = "extended")]
            RuleRef::Extended(rule) => {
                let mut grid = GridViewMut::within((buffers.cells, &mut []), fit.layout);
                // The planes and the workspace were checked when the show started.
                _ = (0..steps).try_for_each(|_| rule.step(&mut grid, fit.edges, buffers.spare));
            }
        }
    }

    /// Whether it has shades that hold ages.
    fn counts_ages(&self) -> bool {
        #[cfg(feature = "effects")]
        if self.inherits() {
            return false;
        }
        self.fit.shade_words > 0
    }

    /// Until a line has filled its picture, its place in the picture is part of its state.
    fn is_filling(&self) -> bool {
        self.resolved.rule().is_line() && self.line.newest_row() + 1 < self.fit.layout.height
    }

    fn update_shades(&self, buffers: &mut Buffers<'_>) {
        if self.counts_ages() {
            let Parts { grid, shades, .. } = buffers.parts(&self.fit);
            shade::update(shades, &grid.view());
        }
    }

    fn follow(&mut self, buffers: &mut Buffers<'_>) {
        if !self.fit.is_following {
            return;
        }
        let Parts { grid, ant_slots, shades } = buffers.parts(&self.fit);
        if self.resolved.rule().is_line() {
            let newest_at_bottom = self.line.newest_row() as i32 + 1 - self.view.size.height as i32;
            self.view.origin.y = self.view.origin.y.max(newest_at_bottom);
        } else if let Some(ant) = ants::living(ant_slots).next() {
            self.view.follow_point(ant.position, grid.size());
        } else {
            let ages = if self.counts_ages() { &*shades } else { &[] };
            self.view.follow_cells(&grid.view(), ages, self.fit.edges == Edges::Wrap);
        }
    }

    fn watch_for_the_end(&mut self, buffers: &mut Buffers<'_>) {
        if self.leave_at_ms.is_some() {
            return;
        }
        let rule = self.resolved.rule();
        if self.is_filling() || self.schedule.observe(|| buffers.equals_snapshot(&self.fit)) {
            buffers.take_snapshot(&self.fit);
        }
        let Parts { grid, ant_slots, .. } = buffers.parts(&self.fit);
        let has_ants = ants::living(ant_slots).next().is_some();
        let is_dead = !has_ants && !rule.lights_empty_space() && grid.is_empty();
        let linger_ms = match self.period() {
            _ if is_dead => DEAD_MS,
            Some(_) if self.resolved.scene.when_settled != WhenSettled::Stay => SETTLED_MS,
            _ => return,
        };
        self.leave_at_ms = Some(self.elapsed_ms + linger_ms);
    }
}

/// A line along the top, a shorter one down the left, and a dot in the far corner.
fn draw_test_card(grid: &mut GridViewMut<'_>) {
    let size = grid.size();
    let left = Rectangle::new(Point::zero(), Size::new(1, size.height.div_ceil(2)));
    let top = Rectangle::new(Point::zero(), Size::new(size.width, 1));
    grid.fill_rect_state(&left, 2);
    grid.fill_rect_state(&top, 1);
    grid.set_state(Point::new(-1, -1) + size, 3);
}

/// The first ant starts in the middle, and the others anywhere.
fn place_ants(slots: &mut [Slot], board: Size, seed: u64) {
    let Some((first, others)) = slots.split_first_mut() else { return };
    *first = ants::pack(Ant::new(Point::zero() + board / 2));
    let mut random = Xoshiro128PlusPlus::seed_from_u64(!seed);
    let mut below = |limit: u32| random.next_u32() % limit;
    for slot in others {
        let position = Point::new(below(board.width) as i32, below(board.height) as i32);
        let heading = Heading::ALL[below(4) as usize];
        *slot = ants::pack(Ant { heading, ..Ant::new(position) });
    }
}
