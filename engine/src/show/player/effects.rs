//! What version 2 does to a scene's cells as it plays.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::buffers::{Buffers, Parts};
use super::inherit::{self, Generation};
use super::stage::Stage;
use crate::grid::layout::{Area, LEFTMOST, Layout, WORD_BITS};
use crate::show::frame::{Content, Look};
use crate::show::layers::colony::FULL_TRAIL;
use crate::show::script::Coloring;
use crate::{Density, LineCursor, Rule};

/// Cells are compared with those of so many frames before. Ash repeats within it, with its periods
/// of 1, 2, 3, 4 and 6.
const DULL_FRAMES: u32 = 12;
/// A smaller change in one of Lenia's levels is hardly seen.
const VISIBLE_CHANGE: u8 = 16;
/// A view with a smaller share of live cells than this is dull too, after so long.
const DARK: Density = Density::percent(4);
const LONGEST_DARK_MS: u32 = 1200;

impl Stage<'_> {
    pub(super) fn inherits(&self) -> bool {
        self.resolved.scene.coloring == Coloring::Inherit
    }

    pub(super) fn found_colonies(&self, buffers: &mut Buffers<'_>) {
        let Parts { grid, shades, .. } = buffers.parts(&self.fit);
        let look = Look::new(&self.resolved, u8::MAX);
        inherit::found_colonies(shades, &grid.view(), &look, self.resolved.scene.effects.symmetry);
    }

    /// A frame's steps, with the colonies kept up after each.
    pub(super) fn step_colonies(&self, buffers: &mut Buffers<'_>, rule: &Rule, states: u16) {
        let look = Look::new(&self.resolved, u8::MAX);
        let trail = u32::from(look.colony_trail()).max(1);
        let faded_by = |frames: u32| frames * u32::from(FULL_TRAIL) / trail;
        let phase = self.frames % trail;
        let mut fading = (faded_by(phase + 1) - faded_by(phase)) as u8;
        for step in 0..self.resolved.scene.steps_per_frame {
            buffers.step_cells(&self.fit, rule, states);
            let Parts { grid, shades, .. } = buffers.parts(&self.fit);
            let turn = (self.frames + step) as usize % look.colonies();
            Generation { grid: grid.view(), look: &look, edges: self.fit.edges, turn, fading }
                .update(shades);
            fading = 0;
        }
    }

    /// It is to be called once for each frame, from the first.
    pub(super) fn has_gone_dull(&mut self, buffers: &mut Buffers<'_>) -> bool {
        let Some(dull) = self.resolved.scene.effects.dull else { return false };
        let is_dark = self.frames > 0 && self.is_view_dark(buffers);
        self.dark_ms = if is_dark { self.dark_ms + self.resolved.frame_ms } else { 0 };
        self.changes_less_than(dull, buffers) || self.dark_ms >= LONGEST_DARK_MS
    }

    /// The cells that count: those on the display, or all of them if the view follows the action.
    fn watched_area(&self) -> Area {
        let layout = self.fit.layout;
        let board = Rectangle::new(Point::zero(), layout.size());
        let view = Rectangle::new(self.view.origin, self.view.size);
        layout.clip(if self.fit.is_following { &board } else { &view })
    }

    /// A view that follows the action is never dark.
    fn is_view_dark(&self, buffers: &mut Buffers<'_>) -> bool {
        if self.fit.is_following || self.resolved.is_lenia() {
            return false;
        }
        let grid = buffers.parts(&self.fit).grid;
        let area = self.watched_area();
        let live = count_in(&area, self.fit.layout, |word| grid.live_word(word));
        live < DARK.least_out_of(cells_in(&area)).max(1)
    }

    fn changes_less_than(&self, dull: Density, buffers: &mut Buffers<'_>) -> bool {
        if !self.frames.is_multiple_of(DULL_FRAMES) {
            return false;
        }
        let layout = self.fit.layout;
        let is_lenia = self.resolved.is_lenia();
        let now = if is_lenia {
            &buffers.shades[..self.fit.shade_words]
        } else {
            &buffers.cells[..layout.cells_len()]
        };
        let then = &mut buffers.spare[self.fit.spare_words - now.len()..][..now.len()];
        let (changed, watched) = if is_lenia {
            (changed_levels(now, then), (layout.width * layout.height) as u32)
        } else {
            let area = self.watched_area();
            let changes = |word: usize| {
                let in_each_plane = (word..now.len()).step_by(layout.plane_len());
                in_each_plane.fold(0, |changed, at| changed | (now[at] ^ then[at]))
            };
            (count_in(&area, layout, changes), cells_in(&area))
        };
        then.copy_from_slice(now);
        self.frames > 0 && changed < dull.least_out_of(watched)
    }

    /// Replaces the start with the cells that an earlier picture has lit, if it has any.
    pub(super) fn take_over(
        &mut self,
        earlier: &Content<'_>,
        display: Size,
        buffers: &mut Buffers<'_>,
    ) {
        let mut lit_cells = self.cells_lit_in(earlier, display).peekable();
        if lit_cells.peek().is_none() {
            return;
        }
        #[cfg(feature = "lenia")]
        if self.resolved.is_lenia() {
            return self.take_over_field(lit_cells, buffers);
        }
        let mut grid = buffers.parts(&self.fit).grid;
        grid.kill_all();
        let mut bottom_row = 0;
        for cell in lit_cells {
            grid.set(cell, true);
            bottom_row = cell.y as usize;
        }
        self.line = LineCursor::from_row(bottom_row).with_edges(self.fit.edges);
        self.restart_history(buffers);
    }

    /// This scene's cells whose middle pixel is lit in some picture, from the top.
    fn cells_lit_in<'b>(
        &self,
        picture: &'b Content<'b>,
        display: Size,
    ) -> impl Iterator<Item = Point> + use<'b> {
        let view = self.view;
        let apart = view.cell_size as usize;
        let tops = (apart / 2..display.height as usize).step_by(apart);
        let cells = tops.flat_map(move |top| {
            let mut lit = 0;
            let mut first = None;
            (apart / 2..display.width as usize).step_by(apart).filter_map(move |left| {
                if first.is_none_or(|first| left >= first + WORD_BITS) {
                    first = Some(left);
                    lit = picture.lit_pixels(left, top);
                }
                let is_lit = lit << (left - first?) & LEFTMOST != 0;
                is_lit.then(|| view.cell_at(left, top))
            })
        });
        let board = Rectangle::new(Point::zero(), view.board.size());
        cells.filter(move |&cell| board.contains(cell))
    }
}

fn cells_in(area: &Area) -> u32 {
    (area.rows.len() * area.columns.len()) as u32
}

/// The cells of an area that are set in a plane, which `word_at` gives a word at a time.
fn count_in(area: &Area, layout: Layout, word_at: impl Fn(usize) -> u32) -> u32 {
    let in_row = |y: usize| {
        let count = |(word, mask): (usize, u32)| {
            (word_at(layout.row_start(0, y) + word) & mask).count_ones()
        };
        area.words().map(count).sum::<u32>()
    };
    area.rows.clone().map(in_row).sum()
}

fn changed_levels(now: &[u32], then: &[u32]) -> u32 {
    let [now, then]: [&[u8]; 2] = [now, then].map(bytemuck::must_cast_slice);
    now.iter().zip(then).filter(|&(now, &then)| now.abs_diff(then) >= VISIBLE_CHANGE).count() as u32
}
