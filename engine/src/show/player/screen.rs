//! What a show is played on, and how each scene fits there.

use embedded_graphics::prelude::Size;
#[cfg(feature = "effects")]
use embedded_graphics::{prelude::Point, primitives::Rectangle};

use crate::grid::layout::{Layout, MAX_PLANES};
use crate::grid::{Edges, planes_for};
use crate::pattern::Board;
use crate::show::error::Cause;
use crate::show::frame::Look;
use crate::show::layers::shade;
#[cfg(feature = "effects")]
use crate::show::script::Effect;
use crate::show::script::{Coloring, Key, MAX_ANTS, Resolved, Scene};
use crate::show::{Show, ShowError};

/// The longest side of a display, and of a board that no player's type limits.
const MAX_SIDE: u32 = 4096;

/// A display's size in pixels, and the limits on the scenes that play there.
///
/// A [`Size`] converts into a screen that takes any scene with a board of up to 4096×4096 cells.
/// [`Player::screen`](super::Player::screen) gives one with that player's limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub(super) size: Size,
    /// They also settle what a scene leaves unsaid, such as its cell size.
    pub(super) limits: Limits,
    /// Whether a scene that asks for more than the limits is refused.
    pub(super) is_strict: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Limits {
    pub(super) board: Size,
    pub(super) planes: usize,
    pub(super) ants: usize,
    pub(super) has_shades: bool,
    /// Whether there is memory for what version 2 needs besides cells, ants and shades.
    #[cfg(feature = "effects")]
    pub(super) has_spare: bool,
}

/// A scene's board on a screen, and how much of each buffer it uses.
#[derive(Clone, Copy, Debug)]
pub(in crate::show) struct Fit {
    pub(in crate::show) layout: Layout,
    pub(super) edges: Edges,
    pub(super) cell_size: u32,
    /// The cells that the display has room for.
    pub(super) view: Size,
    /// Whether the view moves over the board.
    pub(super) is_following: bool,
    pub(super) ants: usize,
    /// Enough for every cell, or none.
    pub(super) shade_words: usize,
    pub(super) colors: usize,
    /// The part of the board that is wholly on the display at the start.
    #[cfg(feature = "effects")]
    pub(super) whole_cells: Rectangle,
    #[cfg(feature = "effects")]
    pub(super) spare_words: usize,
    /// Whether it is ever mixed with an earlier picture.
    #[cfg(feature = "effects")]
    pub(super) mixes: bool,
    #[cfg(feature = "lenia")]
    pub(super) lens: Option<crate::show::layers::lens::Lens>,
}

impl Fit {
    pub(super) const NONE: Self = Self {
        layout: Layout { width: 1, height: 1, planes: 1 },
        edges: Edges::Wrap,
        cell_size: 1,
        view: Size::zero(),
        is_following: false,
        ants: 0,
        shade_words: 0,
        colors: 0,
        #[cfg(feature = "effects")]
        whole_cells: Rectangle::zero(),
        #[cfg(feature = "effects")]
        spare_words: 0,
        #[cfg(feature = "effects")]
        mixes: false,
        #[cfg(feature = "lenia")]
        lens: None,
    };
}

impl From<Size> for Screen {
    fn from(size: Size) -> Self {
        Self { size, limits: Limits::WIDEST, is_strict: true }
    }
}

impl Screen {
    /// Takes any scene that a plain [`Size`] takes. The scenes that this screen took before keep
    /// their frames.
    #[must_use]
    pub const fn without_limits(self) -> Self {
        Self { is_strict: false, ..self }
    }

    /// The board that a scene gets here. A pattern file is not opened, so it counts as empty.
    ///
    /// # Errors
    ///
    /// With the line of the first setting that is wrong, or that does not fit.
    #[doc(hidden)]
    pub fn board_for(&self, scene: &Scene<'_>) -> Result<Board, ShowError> {
        self.check_size()?;
        let fit = self.check(&Resolved::of(scene.clone())?)?;
        Ok(Board { size: fit.layout.size(), edges: fit.edges })
    }

    /// The cells that are on the display at the start of a scene, less those that its pattern takes
    /// as a logo. This is the room that its text has, or that a picture of its text would have.
    ///
    /// # Errors
    ///
    /// As for [`board_for`](Self::board_for).
    #[cfg(feature = "effects")]
    #[doc(hidden)]
    pub fn room_for_text(&self, scene: &Scene<'_>) -> Result<Size, ShowError> {
        self.check_size()?;
        let resolved = Resolved::of(scene.clone())?;
        let logo = resolved.pattern.map(|logo| logo.size());
        Ok(super::caption::beside_logo(self.fit(&resolved)?.whole_cells.size, logo))
    }

    /// Like [`fit`](Self::fit), with the slower checks that need not be made again.
    fn check(&self, resolved: &Resolved<'_>) -> Result<Fit, ShowError> {
        #[cfg(feature = "effects")]
        resolved.check_names_are_known()?;
        #[cfg(feature = "effects")]
        resolved.check_place_is_known()?;
        let fit = self.fit(resolved)?;
        #[cfg(feature = "effects")]
        resolved.check_words(&fit)?;
        Ok(fit)
    }

    fn check_size(&self) -> Result<(), ShowError> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&self.size.width) || !sides.contains(&self.size.height) {
            return Err(Cause::DisplaySize.at(1));
        }
        Ok(())
    }

    /// Fits every scene of a show in turn, and stops at the first error.
    pub(super) fn fit_each(
        &self,
        show: &Show<'_>,
        visit: &mut dyn FnMut(&Fit) -> Result<(), Cause>,
    ) -> Result<(), ShowError> {
        self.check_size()?;
        show.scenes().try_each(&mut |resolved| {
            visit(&self.check(resolved)?).map_err(|cause| resolved.scene.fault(Key::Scene, cause))
        })
    }

    pub(super) fn fit(&self, resolved: &Resolved<'_>) -> Result<Fit, ShowError> {
        let mut fit = self.fit_board(resolved)?;
        fit.colors = Look::new(resolved, u8::MAX).color_count();
        #[cfg(feature = "effects")]
        self.fit_effects(resolved, &mut fit)?;
        Ok(fit)
    }

    #[cfg(feature = "effects")]
    fn fit_effects(&self, resolved: &Resolved<'_>, fit: &mut Fit) -> Result<(), ShowError> {
        let scene = &resolved.scene;
        let effects = &scene.effects;
        let workspace_words = resolved.rule().workspace_words(fit.layout.size());
        fit.spare_words += workspace_words;
        let wants_spare = [
            (resolved.is_lenia() || workspace_words > 0, Key::Rule),
            (effects.transition.is_some(), Key::Effect(Effect::Transition)),
            (effects.blends, Key::Effect(Effect::Blend)),
            (effects.dull.is_some(), Key::Effect(Effect::Dull)),
        ];
        if let Some((_, key)) = wants_spare.into_iter().find(|&(is_wanted, _)| is_wanted)
            && self.is_strict
            && !self.limits.has_spare
        {
            return Err(scene.fault(key, Cause::NoSpareMemory));
        }
        let board = fit.layout.size();
        if let Some((at, pattern)) = effects.at.zip(resolved.pattern) {
            let reach =
                Size::new(at.x.unsigned_abs(), at.y.unsigned_abs()).saturating_add(pattern.size());
            if exceeds(reach, board) || at.x < 0 || at.y < 0 {
                let cause = Cause::Size("pattern with its margins", reach, "the board is", board);
                return Err(scene.fault(Key::Effect(Effect::At), cause));
            }
        }
        let origin = Point::zero() + board / 2 - fit.view / 2;
        let on_display = Rectangle::new(origin, self.size / fit.cell_size);
        fit.whole_cells = on_display.intersection(&Rectangle::new(Point::zero(), board));
        fit.mixes = effects.transition.is_some() || effects.blends;
        if effects.dull.is_some() {
            fit.spare_words +=
                if resolved.is_lenia() { fit.shade_words } else { fit.layout.cells_len() };
        }
        Ok(())
    }

    fn fit_board(&self, resolved: &Resolved<'_>) -> Result<Fit, ShowError> {
        #[cfg(feature = "lenia")]
        if let Some(rule) = &resolved.lenia {
            return self.fit_lenia(resolved, rule);
        }
        let scene = &resolved.scene;
        let size = resolved.size;
        let edges = resolved.edges.unwrap_or_default();
        let cell_size = scene.cell_size.unwrap_or_else(|| self.usual_cell_size(size));
        let view =
            Size::new(self.size.width.div_ceil(cell_size), self.size.height.div_ceil(cell_size));
        let board = size.unwrap_or(view);
        let planes = planes_for(resolved.states());
        let enforced = if self.is_strict { &self.limits } else { &Limits::WIDEST };
        enforced.check(resolved, board, planes)?;

        let layout = Layout { width: board.width as usize, height: board.height as usize, planes };
        let is_following = scene.follows && exceeds(board, view);
        let draws_shades = scene.trail > 0 || scene.coloring != Coloring::State;
        // A view that follows the action finds it by the cells' ages, if it can have them.
        let follows_shades = is_following && self.limits.has_shades;
        let shaded_rows = if draws_shades || follows_shades { layout.height } else { 0 };
        Ok(Fit {
            layout,
            edges,
            cell_size,
            view,
            is_following,
            ants: resolved.ants() as usize,
            shade_words: shaded_rows * shade::row_words(layout.width),
            ..Fit::NONE
        })
    }

    /// The largest cells that show all of a given board, or else the smallest that the limits allow.
    fn usual_cell_size(&self, board: Option<Size>) -> u32 {
        let Size { width, height } = self.size;
        match board {
            Some(board) => (width / board.width).min(height / board.height).max(1),
            None => {
                let largest = self.limits.board;
                width.div_ceil(largest.width).max(height.div_ceil(largest.height))
            }
        }
    }
}

impl Limits {
    const WIDEST: Self = Self {
        board: Size::new_equal(MAX_SIDE),
        planes: MAX_PLANES,
        ants: MAX_ANTS as usize,
        has_shades: true,
        #[cfg(feature = "effects")]
        has_spare: true,
    };

    fn check(&self, resolved: &Resolved<'_>, board: Size, planes: usize) -> Result<(), ShowError> {
        let scene = &resolved.scene;
        if exceeds(board, self.board) {
            let cause = Cause::Size("board", board, "the device has room for", self.board);
            return Err(match (scene.size, resolved.size) {
                (Some(_), _) => scene.fault(Key::Size, cause),
                (None, Some(_)) => scene.rule_fault(cause),
                (None, None) => scene.fault(Key::CellSize, cause),
            });
        }
        if let Some(pattern) = resolved.pattern
            && exceeds(pattern.size(), board)
        {
            let cause = Cause::Size("pattern", pattern.size(), "the board is", board);
            return Err(scene.start_fault(cause));
        }
        if planes > self.planes {
            let cause = Cause::Count("states", resolved.states().into(), 1 << self.planes);
            return Err(scene.rule_fault(cause));
        }
        if resolved.ants() as usize > self.ants {
            let cause = Cause::Count("ants", resolved.ants(), self.ants as u32);
            return Err(scene.fault(Key::Ants, cause));
        }
        if scene.trail > 0 && !self.has_shades {
            return Err(scene.fault(Key::Trail, Cause::NoShades));
        }
        if scene.coloring != Coloring::State && !self.has_shades {
            return Err(scene.fault(Key::Color, Cause::NoShades));
        }
        Ok(())
    }
}

pub(super) fn exceeds(size: Size, room: Size) -> bool {
    size.width > room.width || size.height > room.height
}
