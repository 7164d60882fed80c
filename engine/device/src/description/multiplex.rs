//! How the LEDs of a HUB75 panel that lights four rows at a time are wired.
//!
//! Each half of such a panel lights two rows from one shift register, which runs through a block of one
//! row, and then through the same columns of the other. This is map 4, as places in the register:
//!
//! ```text
//! upper row    0  1 ..  7   16 17 .. 23
//! lower row    8  9 .. 15   24 25 .. 31
//! ```

use embedded_graphics::prelude::Size;

/// One way to wire a panel of some size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Multiplex {
    /// The columns of a block.
    block: u16,
    /// How far the lower row is below the upper.
    band: u16,
    is_upper_first: bool,
    /// Whether the register runs backwards in the upper row, and in the lower.
    is_reversed: [bool; 2],
    /// Whether the rows take turns at being first.
    alternates: bool,
}

impl Multiplex {
    /// The numbers of the maps. Those under 100 are the same as for rpi-rgb-led-matrix's `--led-multiplexing`.
    pub const NUMBERS: [u8; 18] =
        [1, 2, 3, 4, 5, 6, 8, 10, 11, 12, 13, 14, 17, 20, 21, 22, 108, 116];

    /// Returns the map of some number, if there is one and it suits the panel.
    pub const fn numbered(number: u8, panel: Size) -> Option<Self> {
        let width = panel.width;
        let quarter = panel.height / 4;
        let map = match number {
            1 => Self::lower_first(width, quarter),
            2 => Self::lower_first(width / 2, quarter),
            3 => Self::upper_first(width / 4, quarter).reversed([true, false]),
            4 => Self::upper_first(8, 4),
            5 => Self { alternates: true, ..Self::upper_first(4, 4) },
            6 => Self::upper_first(width / 2, quarter),
            8 => Self::lower_first(8, 4),
            10 => Self::lower_first(4, 5),
            11 => Self::lower_first(8, 4).reversed([true, false]),
            12 => Self::lower_first(8, 4).reversed([true, true]),
            13 => Self::upper_first(8, 4).reversed([true, false]),
            14 => Self::upper_first(8, 4).reversed([false, true]),
            17 => Self::upper_first(width, quarter),
            20 => Self::lower_first(1, quarter),
            21 => Self::lower_first(width / 4, quarter),
            22 => Self::upper_first(8, 10).reversed([true, false]),
            108 => Self::lower_first(8, quarter),
            116 => Self::lower_first(16, quarter),
            _ => return None,
        };
        let fits = width.is_multiple_of(map.block as u32)
            && panel.height.is_multiple_of(4 * map.band as u32);
        if fits { Some(map) } else { None }
    }

    const fn lower_first(block: u32, band: u32) -> Self {
        Self {
            block: block as u16,
            band: band as u16,
            is_upper_first: false,
            is_reversed: [false; 2],
            alternates: false,
        }
    }

    const fn upper_first(block: u32, band: u32) -> Self {
        Self { is_upper_first: true, ..Self::lower_first(block, band) }
    }

    const fn reversed(self, is_reversed: [bool; 2]) -> Self {
        Self { is_reversed, ..self }
    }

    /// Returns where a pixel of half a panel is lit from.
    pub(crate) fn locate(&self, column: usize, row: usize) -> Located {
        let block = usize::from(self.block);
        let band = usize::from(self.band);
        let is_lower = row / band % 2 == 1;
        let is_reversed = self.is_reversed[usize::from(is_lower)];
        let is_swapped = self.alternates && column / block % 2 == 1;
        let is_second = (is_lower == self.is_upper_first) != is_swapped;
        let offset = if is_reversed { block - 1 - column % block } else { column % block };
        // Blocks of one column are evenly spaced, so a whole row of them is one stretch.
        let (column_step, columns_around) = match block {
            1 => (2, [usize::MAX; 2]),
            _ => (if is_reversed { -1 } else { 1 }, around(column, block)),
        };
        Located {
            address: row / band / 2 * band + row % band,
            place: (column / block * 2 + usize::from(is_second)) * block + offset,
            column_step,
            columns_around,
            rows_around: around(row, band),
        }
    }
}

/// Returns how many pixels of a group there are up to one of them, and from it on. Both count the pixel.
fn around(pixel: usize, group: usize) -> [usize; 2] {
    [pixel % group + 1, group - pixel % group]
}

/// Where a pixel is lit from, and how far its neighbours follow on evenly.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub(crate) address: usize,
    /// The place in the shift register, where 0 is sent first.
    pub(crate) place: usize,
    /// How the place changes from one column to the next. The address rises by one from row to row.
    pub(crate) column_step: isize,
    /// The columns for which that holds, backwards and forwards, and then the rows.
    pub(crate) columns_around: [usize; 2],
    pub(crate) rows_around: [usize; 2],
}

impl Located {
    /// Locates a pixel of a panel that has a shift register for each row that it lights.
    pub(crate) const fn plain(column: usize, row: usize) -> Self {
        let all = [usize::MAX; 2];
        Self { address: row, place: column, column_step: 1, columns_around: all, rows_around: all }
    }
}
