//! What a show is played on, and how each scene fits there.

use embedded_graphics::prelude::Size;

use crate::AnyRule;
use crate::grid::layout::{Layout, MAX_PLANES};
use crate::grid::planes_for;
use crate::show::error::Cause;
use crate::show::script::{Coloring, Key, MAX_ANTS, Scene, Start};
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
    pub(super) limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Limits {
    pub(super) board: Size,
    pub(super) planes: usize,
    pub(super) ants: usize,
    pub(super) has_shades: bool,
}

/// A scene's board on a screen, and how much of each buffer it uses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub(super) layout: Layout,
    pub(super) cell_size: u32,
    /// The cells that the display has room for.
    pub(super) view: Size,
    /// Whether the view moves over the board.
    pub(super) is_following: bool,
    pub(super) ants: usize,
    /// One for each cell, or none.
    pub(super) shades: usize,
}

impl Fit {
    pub(super) const NONE: Self = Self {
        layout: Layout { width: 1, height: 1, planes: 1 },
        cell_size: 1,
        view: Size::zero(),
        is_following: false,
        ants: 0,
        shades: 0,
    };
}

impl From<Size> for Screen {
    fn from(size: Size) -> Self {
        let limits = Limits {
            board: Size::new_equal(MAX_SIDE),
            planes: MAX_PLANES,
            ants: MAX_ANTS as usize,
            has_shades: true,
        };
        Self { size, limits }
    }
}

impl Screen {
    /// Fits every scene of a show in turn, and stops at the first error.
    pub(super) fn fit_each(
        &self,
        show: &Show<'_>,
        visit: &mut dyn FnMut(&Fit) -> Result<(), Cause>,
    ) -> Result<(), ShowError> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&self.size.width) || !sides.contains(&self.size.height) {
            return Err(Cause::DisplaySize.at(1));
        }
        show.try_each_scene(&mut |scene| {
            visit(&self.fit(scene)?).map_err(|cause| scene.fault(Key::Scene, cause))
        })
    }

    pub(super) fn fit(&self, scene: &Scene<'_>) -> Result<Fit, ShowError> {
        let cell_size = scene.cell_size.unwrap_or_else(|| self.usual_cell_size(scene.size));
        let view =
            Size::new(self.size.width.div_ceil(cell_size), self.size.height.div_ceil(cell_size));
        let board = scene.size.unwrap_or(view);
        let planes = planes_for(scene.states());
        let ants = if matches!(scene.rule, AnyRule::Turmite(_)) { scene.ants } else { 0 };
        self.limits.check(scene, board, planes, ants)?;

        let layout = Layout { width: board.width as usize, height: board.height as usize, planes };
        let is_following = scene.follows && exceeds(board, view);
        // A view that follows the action finds it by the cells' ages, if it can have them.
        let wants_shades = scene.trail > 0 || scene.coloring == Coloring::Age || is_following;
        let shades =
            if wants_shades && self.limits.has_shades { layout.width * layout.height } else { 0 };
        Ok(Fit { layout, cell_size, view, is_following, ants: ants as usize, shades })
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
    fn check(
        &self,
        scene: &Scene<'_>,
        board: Size,
        planes: usize,
        ants: u32,
    ) -> Result<(), ShowError> {
        if exceeds(board, self.board) {
            let key = if scene.size.is_some() { Key::Size } else { Key::CellSize };
            let cause = Cause::Size("board", board, "the device has room for", self.board);
            return Err(scene.fault(key, cause));
        }
        if let Start::Pattern(pattern) = scene.start
            && exceeds(pattern.size(), board)
        {
            let cause = Cause::Size("pattern", pattern.size(), "the board is", board);
            return Err(scene.fault(Key::Start, cause));
        }
        if planes > self.planes {
            let cause = Cause::Count("states", scene.states().into(), 1 << self.planes);
            return Err(scene.rule_fault(cause));
        }
        if ants as usize > self.ants {
            return Err(scene.fault(Key::Ants, Cause::Count("ants", ants, self.ants as u32)));
        }
        if scene.trail > 0 && !self.has_shades {
            return Err(scene.fault(Key::Trail, Cause::NoShades));
        }
        if scene.coloring == Coloring::Age && !self.has_shades {
            return Err(scene.fault(Key::Color, Cause::NoShades));
        }
        Ok(())
    }
}

fn exceeds(size: Size, room: Size) -> bool {
    size.width > room.width || size.height > room.height
}
