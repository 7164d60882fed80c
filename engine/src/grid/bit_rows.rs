//! Rows as `bitvec`'s slices.

use bitvec::{order::Msb0, slice::BitSlice};

use super::{GridBase, Storage, StorageMut};

impl<S: Storage> GridBase<S> {
    /// Returns one row of a two-state grid, or of the lowest plane, or `None` past the last row.
    ///
    /// Not available on Xtensa. Use [`words`](Self::words) there.
    ///
    /// ```
    /// use lifelet::prelude::*;
    ///
    /// let mut grid = Grid::<5, 5>::new();
    /// grid.row_mut(2).unwrap()[1..4].fill(true);
    /// assert!(grid.row(2).unwrap().iter_ones().eq([1, 2, 3]));
    /// ```
    pub fn row(&self, y: usize) -> Option<&BitSlice<u32, Msb0>> {
        let layout = self.layout();
        let words = (y < layout.height).then(|| &self.words()[layout.row_start(0, y)..])?;
        Some(&BitSlice::from_slice(words)[..layout.width])
    }
}

impl<S: StorageMut> GridBase<S> {
    /// Returns one row of a two-state grid, or of the lowest plane, or `None` past the last row.
    ///
    /// Not available on Xtensa. Use [`edit_words`](Self::edit_words) there.
    pub fn row_mut(&mut self, y: usize) -> Option<&mut BitSlice<u32, Msb0>> {
        let layout = self.layout();
        let words = self.words_mut()[..layout.plane_len()].chunks_mut(layout.stride()).nth(y)?;
        Some(&mut BitSlice::from_slice_mut(words)[..layout.width])
    }
}
