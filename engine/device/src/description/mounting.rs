//! How a panel is turned and flipped.

use embedded_graphics::prelude::*;
use lifelet::render::Rotation;
use serde::{Deserialize, Serialize};

/// A panel as the viewer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mounting {
    /// The picture's size. A panel on its side has its own width and height swapped here.
    #[serde(with = "StoredSize")]
    pub size: Size,
    /// How far the whole panel is turned clockwise.
    #[serde(with = "StoredRotation")]
    pub rotation: Rotation,
    /// Whether the panel's own rows run from the right. It counts before the rotation, so that the
    /// rotation always turns the same way.
    pub mirror: bool,
}

/// The way from a picture's pixel to the panel's: swap x and y, and then reverse the panel's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axes {
    pub are_swapped: bool,
    pub reverse_x: bool,
    pub reverse_y: bool,
}

impl Mounting {
    pub const fn upright(size: Size) -> Self {
        Self { size, rotation: Rotation::None, mirror: false }
    }

    pub const fn is_upright(&self) -> bool {
        matches!(self.rotation, Rotation::None) && !self.mirror
    }

    pub const fn axes(&self) -> Axes {
        use Rotation::{Half, Quarter, ThreeQuarters};
        Axes {
            are_swapped: matches!(self.rotation, Quarter | ThreeQuarters),
            reverse_x: matches!(self.rotation, Half | ThreeQuarters) != self.mirror,
            reverse_y: matches!(self.rotation, Quarter | Half),
        }
    }

    /// Converts a size in the picture to one in the panel's own rows and columns, or back.
    pub const fn turn(&self, size: Size) -> Size {
        if self.axes().are_swapped { Size::new(size.height, size.width) } else { size }
    }

    /// Returns the size in the panel's own rows and columns.
    pub const fn panel_size(&self) -> Size {
        self.turn(self.size)
    }

    pub const fn pixel_count(&self) -> usize {
        (self.size.width as usize).saturating_mul(self.size.height as usize)
    }

    /// Returns the picture's pixel for one of the panel's own.
    pub fn picture_pixel(&self, column: usize, row: usize) -> (usize, usize) {
        let (x, y) = self.reverse(column, row);
        if self.axes().are_swapped { (y, x) } else { (x, y) }
    }

    /// Returns the panel's own column and row for a pixel of the picture.
    pub fn panel_pixel(&self, x: usize, y: usize) -> (usize, usize) {
        if self.axes().are_swapped { self.reverse(y, x) } else { self.reverse(x, y) }
    }

    /// Counts a column and a row from the other end, on each axis that is reversed.
    fn reverse(&self, column: usize, row: usize) -> (usize, usize) {
        let axes = self.axes();
        let panel = self.panel_size();
        let column = if axes.reverse_x { panel.width as usize - 1 - column } else { column };
        let row = if axes.reverse_y { panel.height as usize - 1 - row } else { row };
        (column, row)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Size")]
pub(super) struct StoredSize {
    width: u32,
    height: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Rotation")]
pub(super) enum StoredRotation {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}
