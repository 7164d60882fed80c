//! The picture that a player shows.

use core::{fmt, marker::PhantomData};

use embedded_graphics::pixelcolor::{
    Bgr555, Bgr565, Bgr666, Bgr888, BinaryColor, Gray2, Gray4, Gray8, Rgb555, Rgb565, Rgb666,
    Rgb888,
};
use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::player::ants::{self, Slot};
use super::player::shade::Shade;
use super::player::stage::Stage;
use super::script::{Coloring, Start};
use crate::grid::GridView;
use crate::render::color::{FULL, gradient, mix};

/// A colour type that a [`Frame`] can be drawn in.
pub trait FrameColor: PixelColor {
    /// Picks from the two ways of seeing a pixel. Only the one that is called is worked out.
    fn choose(is_lit: impl FnOnce() -> bool, color: impl FnOnce() -> Rgb888) -> Self;
}

/// Palettes, trails and brightness are left out. Dying cells and even colours are off.
impl FrameColor for BinaryColor {
    fn choose(is_lit: impl FnOnce() -> bool, _: impl FnOnce() -> Rgb888) -> Self {
        is_lit().into()
    }
}

macro_rules! from_rgb {
    ($($color:ident),+) => {$(
        impl FrameColor for $color {
            fn choose(_: impl FnOnce() -> bool, color: impl FnOnce() -> Rgb888) -> Self {
                color().into()
            }
        }
    )+};
}

from_rgb!(Rgb888, Bgr888, Rgb666, Bgr666, Rgb565, Bgr565, Rgb555, Bgr555, Gray2, Gray4, Gray8);

/// A player's current picture: an embedded-graphics image that also gives rows and pages for DMA.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// use lifelet::show::{Player, Show};
///
/// let show = Show::parse("lifelet show 1\nscene\nrle o!\npalette #000 #f00")?;
/// let mut player = Player::<3, 1>::new();
/// player.start(show, Size::new(3, 1), 0)?;
/// assert!(player.frame::<Rgb565>().row(0).eq([Rgb565::BLACK, Rgb565::RED, Rgb565::BLACK]));
/// # Ok::<(), lifelet::show::ShowError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Frame<'a, C> {
    pub(super) content: Option<Content<'a>>,
    size: Size,
    color: PhantomData<C>,
}

#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub(super) stage: &'a Stage<'a>,
    pub(super) grid: GridView<'a>,
    shades: &'a [u8],
    pub(super) ants: &'a [Slot],
    brightness: u8,
}

impl<'a, C: FrameColor> Frame<'a, C> {
    pub(super) fn blank() -> Self {
        Self { content: None, size: Size::zero(), color: PhantomData }
    }

    pub(super) fn new(
        stage: &'a Stage<'a>,
        grid: GridView<'a>,
        shades: &'a [u8],
        ants: &'a [Slot],
        size: Size,
        brightness: u8,
    ) -> Self {
        Self {
            content: Some(Content { stage, grid, shades, ants, brightness }),
            size,
            color: PhantomData,
        }
    }

    /// The pixels of row `y`, from the left. There are none past the last row.
    pub fn row(&self, y: u32) -> impl Iterator<Item = C> + use<'a, C> {
        self.span(0, y, if y < self.size.height { self.size.width } else { 0 })
    }

    /// Each cell is worked out once, however many pixels wide it is.
    pub(super) fn span(&self, x: u32, y: u32, len: u32) -> impl Iterator<Item = C> + use<'a, C> {
        let content = self.content;
        let cell_size = content.map_or(1, |content| content.stage.view.cell_size);
        let row = y / cell_size;
        let mut column = x / cell_size;
        let mut current = None;
        let mut repeats = cell_size - x % cell_size;
        (0..len).map_while(move |_| {
            if repeats == 0 {
                current = None;
                repeats = cell_size;
                column += 1;
            }
            repeats -= 1;
            if current.is_none() {
                let content = content.as_ref()?;
                let cell = content.cell_at(column, row);
                current = Some(C::choose(|| content.is_lit(cell), || content.color(cell)));
            }
            current
        })
    }
}

impl Content<'_> {
    /// The view wraps round a larger board, and has a blank border round a smaller one.
    fn cell_at(&self, column: u32, row: u32) -> Option<(usize, usize)> {
        let view = &self.stage.view;
        let board = self.grid.size();
        let along = |offset: u32, origin: i32, board: u32, view: u32| {
            let cell = origin + offset as i32;
            if board > view && cell >= board as i32 { cell - board as i32 } else { cell }
        };
        let x = along(column, view.origin.x, board.width, view.size.width);
        self.grid
            .layout()
            .locate(Point::new(x, along(row, view.origin.y, board.height, view.size.height)))
    }

    fn has_ant(&self, (x, y): (usize, usize)) -> bool {
        ants::living(self.ants).any(|ant| ant.position == Point::new(x as i32, y as i32))
    }

    fn is_lit(&self, cell: Option<(usize, usize)>) -> bool {
        let Some((x, y)) = cell else { return false };
        let state = self.grid.state_at(x, y);
        let resolved = &self.stage.resolved;
        if matches!(resolved.scene.start, Start::TestCard) {
            return state != 0;
        }
        resolved.rule().is_lit(state) || self.has_ant((x, y))
    }

    fn palette(&self) -> &[Rgb888] {
        self.stage.resolved.palette.colors()
    }

    fn color(&self, cell: Option<(usize, usize)>) -> Rgb888 {
        let color = cell.map_or(self.palette()[0], |cell| self.undimmed(cell));
        if self.brightness == u8::MAX {
            color
        } else {
            mix(Rgb888::BLACK, color, self.brightness.into())
        }
    }

    fn undimmed(&self, (x, y): (usize, usize)) -> Rgb888 {
        let scene = &self.stage.resolved.scene;
        let states = || self.stage.resolved.states();
        let background = self.palette()[0];
        let live = &self.palette()[1..];
        let shade =
            || Shade(self.shades.get(y * self.grid.layout().width + x).map_or(0, |&shade| shade));
        match u32::from(self.grid.state_at(x, y)) {
            _ if self.has_ant((x, y)) => {
                if Gray8::from(background).luma() < 128 {
                    Rgb888::WHITE
                } else {
                    Rgb888::BLACK
                }
            }
            0 if scene.trail == 0 || shade().trail() == 0 => background,
            // A trail starts well below a live cell, so that the two are never confused.
            0 => mix(
                background,
                live[live.len() - 1],
                u32::from(shade().trail()) * (FULL * 5 / 8) / u32::from(scene.trail),
            ),
            _ if scene.coloring == Coloring::Age => {
                // Most cells die young, so most of the gradient goes to the first few frames.
                let age = u32::from(shade().age().unwrap_or(0));
                gradient(live, (FULL + 16) * age / (age + 4))
            }
            state if usize::from(states()) <= self.palette().len() => live[state as usize - 1],
            state => gradient(live, (state - 1) * FULL / (u32::from(states()) - 2)),
        }
    }
}

impl<C> OriginDimensions for Frame<'_, C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: FrameColor> ImageDrawable for Frame<'_, C> {
    type Color = C;

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &self.bounding_box())
    }

    fn draw_sub_image<D: DrawTarget<Color = C>>(
        &self,
        target: &mut D,
        area: &Rectangle,
    ) -> Result<(), D::Error> {
        let area = area.intersection(&self.bounding_box());
        let pixels =
            area.rows().flat_map(|y| self.span(area.top_left.x as u32, y as u32, area.size.width));
        target.fill_contiguous(&Rectangle::new(Point::zero(), area.size), pixels)
    }
}

impl<C> fmt::Debug for Frame<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("size", &self.size).finish_non_exhaustive()
    }
}
