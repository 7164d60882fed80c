//! Where each pixel is along a chain of LEDs.

use embedded_graphics::prelude::*;

/// How far a panel is turned clockwise from having its first LED at the top left, and its first
/// row running to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Rotation {
    /// It starts at the top left and runs right.
    #[default]
    None,
    /// It starts at the top right and runs down.
    Quarter,
    /// It starts at the bottom right and runs left.
    Half,
    /// It starts at the bottom left and runs up.
    ThreeQuarters,
}

/// The order of the LEDs in a matrix of one or more equal panels.
///
/// ```
/// use lifelet::{prelude::*, render::Wiring};
///
/// let wiring = Wiring::new(Size::new(3, 2)).serpentine();
/// let row = |y| [0, 1, 2].map(|x| wiring.index(Point::new(x, y)).unwrap());
/// assert_eq!([row(0), row(1)], [[0, 1, 2], [5, 4, 3]]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wiring {
    panel: Size,
    tiles: Size,
    serpentine: bool,
    serpentine_tiles: bool,
    mirrored: bool,
    rotation: Rotation,
}

impl Wiring {
    /// One panel, whose rows all run left to right from the top. `panel` is its size as mounted.
    pub const fn new(panel: Size) -> Self {
        let tiles = Size::new_equal(1);
        Self {
            panel,
            tiles,
            serpentine: false,
            serpentine_tiles: false,
            mirrored: false,
            rotation: Rotation::None,
        }
    }

    /// Every other row of a panel runs backwards.
    #[must_use]
    pub const fn serpentine(self) -> Self {
        Self { serpentine: true, ..self }
    }

    /// Each panel is turned.
    #[must_use]
    pub const fn rotated(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Each panel is flipped left to right, after any turn.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self { mirrored: true, ..self }
    }

    /// There are `across`×`down` panels, chained in reading order.
    #[must_use]
    pub const fn tiled(self, across: u32, down: u32) -> Self {
        Self { tiles: Size::new(across, down), ..self }
    }

    /// Every other row of panels is chained backwards.
    #[must_use]
    pub const fn serpentine_tiles(self) -> Self {
        Self { serpentine_tiles: true, ..self }
    }

    /// The size of the whole matrix.
    pub const fn size(&self) -> Size {
        Size::new(
            self.panel.width.saturating_mul(self.tiles.width),
            self.panel.height.saturating_mul(self.tiles.height),
        )
    }

    /// The number of LEDs.
    pub const fn led_count(&self) -> usize {
        (self.size().width as usize).saturating_mul(self.size().height as usize)
    }

    /// A pixel's place in the chain, or `None` if it is off the matrix.
    pub fn index(&self, pixel: Point) -> Option<usize> {
        let x = u32::try_from(pixel.x).ok()?;
        let y = u32::try_from(pixel.y).ok()?;
        if x >= self.size().width || y >= self.size().height {
            return None;
        }
        let Size { width, height } = self.panel;
        let tile = along(x / width, y / height, self.tiles.width, self.serpentine_tiles)?;
        let x = if self.mirrored { width - 1 - x % width } else { x % width };
        let y = y % height;
        let (place, row, row_len) = match self.rotation {
            Rotation::None => (x, y, width),
            Rotation::Quarter => (y, width - 1 - x, height),
            Rotation::Half => (width - 1 - x, height - 1 - y, width),
            Rotation::ThreeQuarters => (height - 1 - y, x, height),
        };
        let before = tile.checked_mul(width)?.checked_mul(height)?;
        before.checked_add(along(place, row, row_len, self.serpentine)?)?.try_into().ok()
    }
}

fn along(place: u32, row: u32, row_len: u32, serpentine: bool) -> Option<u32> {
    row.checked_mul(row_len)?.checked_add(if serpentine && row % 2 == 1 {
        row_len - 1 - place
    } else {
        place
    })
}
