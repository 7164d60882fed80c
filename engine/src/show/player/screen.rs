//! What a show is played on, and how each scene fits there.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Features, Show};
use crate::grid::layout::Layout;
use crate::grid::{Edges, planes_for};
use crate::pattern::Board;
use crate::show::ShowError;
use crate::show::card::Card;
use crate::show::error::Cause;
use crate::show::frame::Look;
use crate::show::layers::shade;
use crate::show::script::{Coloring, Key, Resolved, Scene, Tracking};

/// The longest side of a display, and of a board.
const MAX_SIDE: u32 = 4096;
/// Cells are enlarged until a scene's default board is within this.
const MAX_DEFAULT_BOARD: Size = Size::new_equal(160);

/// A display's size in pixels, and the defaults of the scenes that play there.
///
/// A [`Size`] converts into a screen, and suits any show that `lifelet pack` wrote.
///
/// ```
/// use lifelet::prelude::*;
/// use lifelet::show::{Screen, script::Scene};
///
/// // A scene with no size gets the smallest cells that keep its board within 160×160.
/// let board = Screen::new(Size::new(240, 240)).board_for(&Scene::default())?;
/// assert_eq!(board.size, Size::new(120, 120));
/// # Ok::<(), lifelet::show::ShowError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub(super) size: Size,
    max_default_board: Size,
    /// Whether a scene gets shades only so that its view can follow the action.
    keeps_ages_to_follow: bool,
    /// The pixels that words keep from each edge.
    text_inset: u16,
}

/// A scene's board on a screen, and how much of each buffer it uses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub(super) layout: Layout,
    pub(super) edges: Edges,
    pub(super) cell_size: u32,
    /// The cells that the display has room for.
    pub(super) view: Size,
    /// Whether the view moves over the board.
    pub(super) is_following: bool,
    /// The part of the board that is wholly on the display at the start.
    pub(super) whole_cells: Rectangle,
    /// The cells that words keep from each edge of the view.
    pub(super) text_inset: u16,
    pub(super) ants: usize,
    /// The words of shades: enough for every cell, or none.
    pub(super) shade_words: usize,
    pub(super) colors: usize,
    pub(super) spare_words: usize,
    /// Whether the scene is ever mixed with an earlier picture.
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
        whole_cells: Rectangle::zero(),
        text_inset: 0,
        ants: 0,
        shade_words: 0,
        colors: 0,
        spare_words: 0,
        mixes: false,
        #[cfg(feature = "lenia")]
        lens: None,
    };

    /// Returns the part of the board that words and digits are laid out in.
    pub(super) fn text_cells(&self) -> Rectangle {
        let origin = Point::zero() + self.layout.size() / 2 - self.view / 2;
        let inside = Rectangle::new(origin, self.view).offset(-i32::from(self.text_inset));
        if self.text_inset == 0 { self.whole_cells } else { inside.intersection(&self.whole_cells) }
    }
}

impl From<Size> for Screen {
    fn from(size: Size) -> Self {
        Self::new(size)
    }
}

impl Screen {
    /// Makes a screen whose size alone decides the defaults.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            max_default_board: MAX_DEFAULT_BOARD,
            keeps_ages_to_follow: true,
            text_inset: 0,
        }
    }

    /// Keeps default boards within `board` too, by enlarging their cells.
    #[must_use]
    pub const fn with_max_default_board(mut self, board: Size) -> Self {
        if board.width < self.max_default_board.width {
            self.max_default_board.width = board.width;
        }
        if board.height < self.max_default_board.height {
            self.max_default_board.height = board.height;
        }
        self
    }

    /// Has a view follow all the live cells, unless its scene keeps their ages for a trail or colours.
    #[must_use]
    pub const fn without_ages_to_follow(self) -> Self {
        Self { keeps_ages_to_follow: false, ..self }
    }

    /// Makes the display a circle, and keeps text and clocks to the square inside that.
    #[must_use]
    pub const fn round(self) -> Self {
        // The square's side is 0.7 of the circle's diameter.
        Self { text_inset: (self.size.height.saturating_mul(3) / 20) as u16, ..self }
    }

    /// Returns the pixels that text is kept to.
    pub fn text_area(&self) -> Rectangle {
        Rectangle::new(Point::zero(), self.size).offset(-i32::from(self.text_inset))
    }

    /// Returns the board that a scene gets here. A pattern file is not opened, so it counts as empty.
    ///
    /// # Errors
    ///
    /// Gives the line of the first setting that is wrong, or that does not fit.
    pub fn board_for(&self, scene: &Scene<'_>) -> Result<Board, ShowError> {
        let fit = self.check(&Resolved::of(scene.clone())?, &Features::ALL)?;
        Ok(Board { size: fit.layout.size(), edges: fit.edges })
    }

    /// Returns the pixels that show a scene's board at its start, and the side of a cell.
    ///
    /// # Errors
    ///
    /// Fails as [`board_for`](Self::board_for) does.
    pub fn area_of_board(&self, scene: &Scene<'_>) -> Result<(Rectangle, u32), ShowError> {
        let fit = self.fit(&Resolved::of(scene.clone())?, &Features::ALL)?;
        let board = fit.layout.size();
        let origin = Point::zero() + board / 2 - fit.view / 2;
        let area = Rectangle::new(-origin * fit.cell_size as i32, board * fit.cell_size);
        Ok((area.intersection(&Rectangle::new(Point::zero(), self.size)), fit.cell_size))
    }

    /// Writes this screen's own defaults into a scene, so that it plays the same from a plain [`Size`].
    ///
    /// # Errors
    ///
    /// Fails as [`board_for`](Self::board_for) does.
    pub fn write_defaults(&self, scene: &mut Scene<'_>) -> Result<(), ShowError> {
        let resolved = Resolved::of(scene.clone())?;
        let fit = self.fit(&resolved, &Features::ALL)?;
        if !resolved.is_lenia && fit.cell_size != Self::new(self.size).cell_size(&resolved) {
            scene.cell_size = Some(fit.cell_size);
        }
        if fit.is_following && fit.shade_words == 0 {
            scene.tracking = Tracking::AllCells;
        }
        Ok(())
    }

    /// Fits every scene of a show in turn, and stops at the first error.
    pub(super) fn fit_each(
        &self,
        show: &Show<'_>,
        visit: &mut dyn FnMut(&Resolved<'_>, &Fit) -> Result<(), ShowError>,
    ) -> Result<(), ShowError> {
        show.try_each_scene(&mut |resolved| visit(resolved, &self.check(resolved, &show.features)?))
    }

    /// Fits a scene, and makes the slower checks that need not be made each time that it starts.
    fn check(&self, resolved: &Resolved<'_>, features: &Features) -> Result<Fit, ShowError> {
        resolved.check_names_are_known()?;
        resolved.check_place_is_known()?;
        if let Some(key) = resolved.effect_key().filter(|_| features.effects.is_none()) {
            return Err(resolved.scene.error_at(key, Cause::Feature("effects")));
        }
        if let Some(size) = resolved.card.map(Card::size).filter(|&size| size != self.size) {
            let cause = Cause::Size("card", size, "the display is", self.size);
            return Err(resolved.scene.error_at(Key::Card, cause));
        }
        let fit = self.fit(resolved, features)?;
        resolved.check_words(&fit, features)?;
        if resolved.scene.clock.is_some() {
            let missing = || resolved.scene.error_at(Key::Clock, Cause::Feature("clock"));
            (features.clock.ok_or_else(missing)?.check)(&resolved.scene, &fit, self.size)?;
        }
        Ok(fit)
    }

    /// Works out a scene's board, and the memory that it uses.
    pub(super) fn fit(
        &self,
        resolved: &Resolved<'_>,
        features: &Features,
    ) -> Result<Fit, ShowError> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&self.size.width) || !sides.contains(&self.size.height) {
            return Err(Cause::DisplaySize.at(1));
        }
        let scene = &resolved.scene;
        let mut fit = match features.lenia {
            _ if !resolved.is_lenia => self.fit_cells(resolved)?,
            Some(lenia) => (lenia.fit)(self, resolved)?,
            None => return Err(scene.rule_error(Cause::Feature("lenia"))),
        };
        let board = fit.layout.size();
        resolved.check_pattern_is_on(board)?;

        let origin = Point::zero() + board / 2 - fit.view / 2;
        let on_display = Rectangle::new(origin, self.size / fit.cell_size);
        fit.whole_cells = on_display.intersection(&Rectangle::new(Point::zero(), board));
        fit.colors = Look::new(resolved, u8::MAX).color_count();
        fit.mixes = scene.transition.is_some() || scene.blends || resolved.inherits_from_card;
        if let Some(rules) = features.rules() {
            fit.spare_words += (rules.workspace_words)(&resolved.rule, board);
        }
        if scene.dull.is_some() {
            fit.spare_words +=
                if resolved.is_lenia { fit.shade_words } else { fit.layout.cells_len() };
        }
        Ok(fit)
    }

    /// Fits a scene whose cells have whole-number states.
    fn fit_cells(&self, resolved: &Resolved<'_>) -> Result<Fit, ShowError> {
        let scene = &resolved.scene;
        let cell_size = self.cell_size(resolved);
        let view =
            Size::new(self.size.width.div_ceil(cell_size), self.size.height.div_ceil(cell_size));
        let board = resolved.size.unwrap_or(view);
        resolved.check_board_fits(board, Size::new_equal(MAX_SIDE))?;

        let planes = planes_for(resolved.states());
        let layout = Layout { width: board.width as usize, height: board.height as usize, planes };
        let is_following = scene.tracking != Tracking::Fixed && exceeds(board, view);
        let draws_shades = scene.trail > 0 || scene.coloring != Coloring::State;
        let follows_ages =
            is_following && scene.tracking == Tracking::Action && self.keeps_ages_to_follow;
        let shaded_rows = if draws_shades || follows_ages { layout.height } else { 0 };
        let inset = u32::from(self.text_inset);
        // The view's last cells may reach past the display's edge.
        let overhang = if inset > 0 { view.height * cell_size - self.size.height } else { 0 };
        Ok(Fit {
            layout,
            text_inset: (inset + overhang).div_ceil(cell_size) as u16,
            edges: resolved.edges.unwrap_or_default(),
            cell_size,
            view,
            is_following,
            ants: resolved.ants() as usize,
            shade_words: shaded_rows * shade::row_words(layout.width),
            ..Fit::NONE
        })
    }

    /// Returns a scene's cell size. By default that is the largest that shows all of its board, or
    /// with no board the smallest that keeps the default one within bounds. Behind an overlay, the
    /// finest cells would look like noise.
    fn cell_size(&self, resolved: &Resolved<'_>) -> u32 {
        let Size { width, height } = self.size;
        let most = self.max_default_board.component_max(Size::new_equal(1));
        let least = match width.min(height) {
            _ if !resolved.scene.has_overlay => 1,
            ..64 => 1,
            64..192 => 2,
            _ => 3,
        };
        match (resolved.scene.cell_size, resolved.size) {
            (Some(cell_size), _) => cell_size,
            (None, Some(board)) => (width / board.width).min(height / board.height).max(1),
            (None, None) => width.div_ceil(most.width).max(height.div_ceil(most.height)).max(least),
        }
    }
}

impl Resolved<'_> {
    /// Refuses a board that is larger than `room`, at the line that chose it.
    pub(super) fn check_board_fits(&self, board: Size, room: Size) -> Result<(), ShowError> {
        if !exceeds(board, room) {
            return Ok(());
        }
        let cause = Cause::Size("board", board, "the device has room for", room);
        Err(match (self.scene.size, self.size) {
            (Some(_), _) => self.scene.error_at(Key::Size, cause),
            (None, Some(_)) => self.scene.rule_error(cause),
            (None, None) => self.scene.error_at(Key::CellSize, cause),
        })
    }

    /// Refuses a pattern that is larger than the board, or that `at` puts partly off it.
    fn check_pattern_is_on(&self, board: Size) -> Result<(), ShowError> {
        let Some(size) = self.start_pattern().map(|pattern| pattern.size()) else { return Ok(()) };
        if exceeds(size, board) {
            return Err(self.scene.start_error(Cause::Size(
                "pattern",
                size,
                "the board is",
                board,
            )));
        }
        let Some(at) = self.scene.at else { return Ok(()) };
        let reach = Size::new(at.x.unsigned_abs(), at.y.unsigned_abs()).saturating_add(size);
        if exceeds(reach, board) || at.x < 0 || at.y < 0 {
            let cause = Cause::Size("pattern with its margins", reach, "the board is", board);
            return Err(self.scene.error_at(Key::At, cause));
        }
        Ok(())
    }
}

/// Returns whether `size` is wider or taller than `room`.
pub(super) fn exceeds(size: Size, room: Size) -> bool {
    size.width > room.width || size.height > room.height
}
