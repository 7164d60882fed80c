//! One scene in progress: setting it up, stepping it, and knowing when it is over.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::banner::Banner;
use super::memory::Buffers;
use super::shade;
use super::viewport::Viewport;
use crate::automata::Heading;
use crate::automata::cycle::Schedule;
use crate::grid::GridViewMut;
use crate::grid::layout::Layout;
use crate::show::script::{Coloring, Scene, Start, WhenSettled};
use crate::{Ant, AnyRule, Density, Edges, LineCursor, Soup};

/// How long text rests before the rule takes it, a settled board is left up, and a dead one.
const READ_MS: u32 = 1500;
const SETTLED_MS: u32 = 1500;
const DEAD_MS: u32 = 500;

#[derive(Clone, Debug)]
pub(in crate::show) struct Stage<'a> {
    pub(in crate::show) scene: Scene<'a>,
    pub(in crate::show) layout: Layout,
    pub(in crate::show) view: Viewport,
    banner: Option<Banner<'a>>,
    line: LineCursor,
    schedule: Schedule,
    /// In the show's own time, which the speed action stretches. It starts once any text has
    /// scrolled in for the first time.
    pub(super) elapsed_ms: u32,
    /// When a board that has died or settled is taken down.
    leave_at_ms: Option<u32>,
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
            scene: Scene::blank(),
            layout: Layout { width: 1, height: 1, planes: 1 },
            view: Viewport::NONE,
            banner: None,
            line: LineCursor::new(),
            schedule: Schedule::new(),
            elapsed_ms: 0,
            leave_at_ms: None,
        }
    }

    /// Sets up the first frame of `self.scene`, which has been checked to fit.
    pub(super) fn begin(&mut self, buffers: &mut Buffers<'_>, display: Size, seed: u64) {
        let Ok((layout, cell_size)) = buffers.capacity.fit(&self.scene, display) else { return };
        (self.layout, self.view) = (layout, Viewport::centered(layout.size(), display, cell_size));
        (self.schedule, self.leave_at_ms, self.banner) = (Schedule::new(), None, None);
        let (mut grid, ants, shades) = buffers.parts(layout);
        grid.kill_all();
        shades.fill(0);
        ants.clear();
        let newest_row = self.draw_start(&mut grid, seed);
        self.line = LineCursor::from_row(newest_row).with_edges(self.scene.edges);

        if matches!(self.scene.rule, AnyRule::Turmite(_)) {
            let mut random = Xoshiro128PlusPlus::seed_from_u64(!seed);
            let mut below = |limit: usize| random.next_u32() as usize % limit;
            _ = ants.push(Ant::new(Point::zero() + layout.size() / 2));
            for _ in 1..self.scene.ants {
                let position = Point::new(below(layout.width) as i32, below(layout.height) as i32);
                _ = ants.push(Ant { heading: Heading::ALL[below(4)], ..Ant::new(position) });
            }
        }
        if matches!(self.scene.rule, AnyRule::Line(_)) && self.banner.is_none() {
            self.view.origin.y = self.view.origin.y.min(0);
        }
        self.update_shades(buffers);
        buffers.take_snapshot(layout);
    }

    /// Returns the row that a line carries on from.
    fn draw_start(&mut self, grid: &mut GridViewMut<'_>, seed: u64) -> usize {
        let (rule, size) = (&self.scene.rule, grid.size());
        let is_line = matches!(rule, AnyRule::Line(_));
        let density = match (self.scene.start, rule) {
            (Start::Soup(density), _) => density,
            (Start::Usual, AnyRule::Life(_) | AnyRule::Generations(_)) => Density::ratio(3, 8),
            (Start::Usual, _) => {
                grid.set(Point::new(size.width as i32 / 2, 0), is_line);
                return 0;
            }
            (Start::Pattern(pattern), _) => {
                let centered = Point::zero() + size / 2 - pattern.size() / 2;
                grid.place(&pattern, if is_line { centered.x_axis() } else { centered });
                return pattern.size().height.saturating_sub(1) as usize;
            }
            (Start::Text(text), _) => {
                let banner = self.banner.insert(Banner::new(text, &self.view));
                banner.draw(grid);
                return banner.bottom_row();
            }
            (Start::TestCard, _) => {
                grid.fill_rect_state(
                    &Rectangle::new(Point::zero(), Size::new(1, size.height.div_ceil(2))),
                    2,
                );
                grid.fill_rect_state(&Rectangle::new(Point::zero(), Size::new(size.width, 1)), 1);
                grid.set_state(Point::new(-1, -1) + size, 3);
                return 0;
            }
        };
        let states = if matches!(rule, AnyRule::Generations(_)) { 2 } else { rule.states() };
        let area =
            Rectangle::new(Point::zero(), if is_line { Size::new(size.width, 1) } else { size });
        grid.fill_rect_soup(&area, Soup::new(density, seed).with_states(states));
        0
    }

    /// How long the current frame stays up.
    pub(super) fn frame_ms(&self) -> u32 {
        match self.banner {
            Some(banner) if banner.is_at_rest() => READ_MS,
            Some(banner) => banner.frame_ms(),
            None => self.scene.frame_ms,
        }
    }

    /// How much of the scene's time the current frame uses up. Text is free only the first time,
    /// or a scene that keeps reseeding would outlast its time many times over.
    fn counted_ms(&self) -> u32 {
        match self.banner {
            Some(banner) if self.elapsed_ms == 0 && banner.is_at_rest() => self.scene.frame_ms,
            Some(_) if self.elapsed_ms == 0 => 0,
            _ => self.frame_ms(),
        }
    }

    pub(super) fn period(&self) -> Option<u32> {
        self.schedule.period()
    }

    pub(super) fn advance(&mut self, buffers: &mut Buffers<'_>) -> Outcome {
        self.elapsed_ms += self.counted_ms();
        if self.elapsed_ms >= self.scene.time_ms {
            return Outcome::Over;
        }
        match &mut self.banner {
            Some(banner) if !banner.is_at_rest() => {
                banner.scroll();
                banner.draw(&mut buffers.grid(self.layout));
                // Trails would smear the letters.
                buffers.shades.fill(0);
                self.update_shades(buffers);
                buffers.take_snapshot(self.layout);
                return Outcome::Changed;
            }
            _ => self.banner = None,
        }
        if self.leave_at_ms.is_some_and(|leave_at| self.elapsed_ms >= leave_at) {
            return if self.scene.when_settled == WhenSettled::Reseed {
                Outcome::Reseed
            } else {
                Outcome::Over
            };
        }
        let is_frozen = self.period() == Some(1)
            && self.scene.trail == 0
            && self.scene.coloring == Coloring::State;
        if is_frozen || matches!(self.scene.start, Start::TestCard) {
            return Outcome::Unchanged;
        }
        self.step(buffers);
        self.update_shades(buffers);
        self.follow(buffers);
        self.watch_for_the_end(buffers);
        Outcome::Changed
    }

    fn step(&mut self, buffers: &mut Buffers<'_>) {
        let (mut grid, ants, _) = buffers.parts(self.layout);
        let Scene { steps_per_frame: steps, edges, .. } = self.scene;
        let (rule, states) = match &self.scene.rule {
            AnyRule::Life(rule) => (rule, 2),
            AnyRule::Generations(rule) => (rule.rule(), rule.states()),
            // The planes were checked when the show started.
            AnyRule::Line(rule) => return self.line.step(&mut grid, rule, steps).unwrap_or(()),
            AnyRule::Turmite(rule) => {
                _ = grid.step_ants(ants, rule, steps);
                return ants.retain(|ant| !ant.is_dead(rule));
            }
        };
        for _ in 0..steps {
            buffers.step(self.layout, rule, states, edges);
        }
    }

    fn is_following(&self) -> bool {
        self.scene.follows && !self.view.sees_all_of(self.layout.size())
    }

    fn update_shades(&self, buffers: &mut Buffers<'_>) {
        if self.scene.trail > 0 || self.scene.coloring == Coloring::Age || self.is_following() {
            let (grid, _, shades) = buffers.parts(self.layout);
            shade::update(shades, &grid, self.scene.trail);
        }
    }

    fn follow(&mut self, buffers: &mut Buffers<'_>) {
        let (grid, ants, shades) = buffers.parts(self.layout);
        match (&self.scene.rule, ants.first()) {
            _ if !self.is_following() => {}
            (AnyRule::Line(_), _) => {
                let newest_at_bottom =
                    self.line.newest_row() as i32 + 1 - self.view.size.height as i32;
                self.view.origin.y = self.view.origin.y.max(newest_at_bottom);
            }
            (_, Some(ant)) => self.view.follow_point(ant.position, grid.size()),
            _ => self.view.follow_cells(&grid, shades, self.scene.edges == Edges::Wrap),
        }
    }

    fn watch_for_the_end(&mut self, buffers: &mut Buffers<'_>) {
        if self.leave_at_ms.is_some() {
            return;
        }
        let rule = &self.scene.rule;
        // Until a line has filled its picture, its place in the picture is part of its state.
        let is_filling =
            matches!(rule, AnyRule::Line(_)) && self.line.newest_row() + 1 < self.layout.height;
        if is_filling || self.schedule.observe(|| buffers.equals_snapshot(self.layout)) {
            buffers.take_snapshot(self.layout);
        }
        let is_dead = buffers.ants.is_empty()
            && !rule.lights_empty_space()
            && buffers.grid(self.layout).is_empty();
        let linger_ms = match self.period() {
            _ if is_dead => DEAD_MS,
            Some(_) if self.scene.when_settled != WhenSettled::Stay => SETTLED_MS,
            _ => return,
        };
        self.leave_at_ms = Some(self.elapsed_ms + linger_ms);
    }
}
