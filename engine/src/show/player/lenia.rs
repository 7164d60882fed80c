//! A scene of Lenia: its board and its scale on a screen, its start, and its steps.
//!
//! Its levels are where other scenes have their shades, and it has no bit planes.

use embedded_graphics::prelude::*;

use super::buffers::Buffers;
use super::screen::{Fit, Screen, exceeds};
use super::stage::Stage;
use crate::grid::layout::Layout;
use crate::lenia::{Field, FieldError, LeniaRule, Plan};
use crate::show::ShowError;
use crate::show::error::Cause;
use crate::show::layers::lens::Lens;
use crate::show::script::{Key, Resolved, Start};
use crate::{Density, Soup};

const USUAL_DENSITY: Density = Density::percent(50);
const MOST_CELLS_A_PIXEL: u32 = 8;

impl Screen {
    pub(super) fn fit_lenia(
        &self,
        resolved: &Resolved<'_>,
        rule: &LeniaRule,
    ) -> Result<Fit, ShowError> {
        let scene = &resolved.scene;
        let reach = rule.reach();
        let cells = resolved.pattern.map(|pattern| pattern.size());
        // A creature may turn, and what grows from a soup is about as wide as the kernel.
        let creature = cells.map_or(2 * reach, |size| size.width.max(size.height));
        let shorter_side = self.size.width.min(self.size.height);
        // With less, a creature would feel itself round the edges.
        let least_side = creature.saturating_add(reach).max(2 * reach + 1);
        let pixels = match (scene.cell_size, resolved.size) {
            (Some(pixels), _) => pixels,
            (None, Some(board)) => {
                (self.size.width / board.width).min(self.size.height / board.height)
            }
            (None, None) => shorter_side / least_side,
        };
        let may_shrink = scene.cell_size.is_none() && pixels == 0;
        // A creature's rim is faint, so it is better cut off than the whole shown at half size.
        let body = creature - creature / 6;
        let cells_a_pixel = if may_shrink { body.div_ceil(shorter_side) } else { 1 };
        let lens = Lens::new(
            self.size,
            pixels.max(1),
            cells_a_pixel.clamp(1, MOST_CELLS_A_PIXEL),
            creature,
        );

        let board = resolved.size.unwrap_or(lens.view().component_max(Size::new_equal(least_side)));
        if let Some(cells) = cells.filter(|&cells| exceeds(cells, board)) {
            return Err(scene.start_fault(Cause::Size("creature", cells, "the board is", board)));
        }
        let [level_words, work_words] = Plan::words(board, rule).map_err(|error| {
            let is_of_size = error != FieldError::RadiusTooLarge && scene.size.is_some();
            scene.fault(if is_of_size { Key::Size } else { Key::Rule }, Cause::Field(error))
        })?;
        Ok(Fit {
            layout: Layout {
                width: board.width as usize,
                height: board.height as usize,
                planes: 0,
            },
            view: lens.view(),
            is_following: scene.follows && exceeds(board, lens.view()),
            shade_words: level_words,
            spare_words: work_words,
            lens: Some(lens.centered_on(board)),
            ..Fit::NONE
        })
    }
}

impl Stage<'_> {
    fn field<'b>(&self, buffers: &'b mut Buffers<'_>) -> Field<'b> {
        self.plan.field(buffers.shades, buffers.spare)
    }

    pub(super) fn begin_lenia(&mut self, buffers: &mut Buffers<'_>, seed: u64) {
        let Some(rule) = &self.resolved.lenia else { return };
        let scene = &self.resolved.scene;
        let board = self.fit.layout.size();
        self.view.lens = self.fit.lens;
        self.plan = Plan::new(board, rule, buffers.spare);
        let mut field = self.field(buffers);
        field.clear();
        if let Some(creature) = &self.resolved.pattern {
            let centered = Point::zero() + (board - creature.size()) / 2;
            field.place(creature, scene.effects.at.unwrap_or(centered));
        } else {
            let density =
                if let Start::Soup(density) = scene.start { density } else { USUAL_DENSITY };
            field.fill_soup(Soup::new(density, seed), rule);
            field.make_symmetric(scene.effects.symmetry);
        }
        self.hold(scene.effects.hold_ms.unwrap_or(0), None);
    }

    pub(super) fn take_over_field(
        &self,
        cells: impl Iterator<Item = Point>,
        buffers: &mut Buffers<'_>,
    ) {
        let mut field = self.field(buffers);
        field.clear();
        for cell in cells {
            field.row_mut(cell.y as usize)[cell.x as usize] = u8::MAX;
        }
    }

    /// Takes a frame's steps, and returns whether anything is left.
    pub(super) fn step_lenia(&mut self, buffers: &mut Buffers<'_>) -> bool {
        let mut field = self.field(buffers);
        for _ in 0..self.resolved.scene.steps_per_frame {
            field.step();
        }
        let is_alive = field.mass() > 0;
        if let Some(lens) = self.view.lens.as_mut().filter(|_| self.fit.is_following) {
            lens.follow(buffers.shades, self.fit.layout);
        }
        is_alive
    }
}
