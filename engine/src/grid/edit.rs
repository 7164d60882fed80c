//! Changing cells by hand.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::layout::{LEFTMOST, WORD_BITS};
use super::{GridBase, StorageMut};

impl<S: StorageMut> GridBase<S> {
    /// Makes a cell alive (state 1) or dead.
    #[inline]
    pub fn set(&mut self, point: Point, alive: bool) {
        self.set_state(point, alive.into());
    }

    /// Sets the state of a cell. A state too high for the planes becomes the highest they hold.
    #[inline]
    pub fn set_state(&mut self, point: Point, state: u8) {
        if let Some((x, y)) = self.layout().locate(point) {
            self.paint_word(x / WORD_BITS, y, LEFTMOST >> (x % WORD_BITS), state);
        }
    }

    /// Makes every cell of an area alive (state 1) or dead.
    pub fn fill_rect(&mut self, area: &Rectangle, alive: bool) {
        self.fill_rect_state(area, alive.into());
    }

    /// Gives every cell of an area one state, as [`set_state`](Self::set_state) does.
    pub fn fill_rect_state(&mut self, area: &Rectangle, state: u8) {
        let area = self.layout().clip(area);
        for y in area.rows.clone() {
            for (word, cells) in area.words() {
                self.paint_word(word, y, cells, state);
            }
        }
    }

    /// Kills every cell.
    ///
    /// The name keeps it apart from `DrawTarget::clear`, which takes a colour.
    pub fn kill_all(&mut self) {
        self.words_mut().fill(0);
    }

    /// Changes the packed [`words`](Self::words) directly. Bits set in the padding are dropped.
    pub fn edit_words<R>(&mut self, edit: impl FnOnce(&mut [u32]) -> R) -> R {
        let layout = self.layout();
        let result = edit(self.words_mut());
        layout.clear_padding(self.words_mut());
        result
    }

    /// Gives one state to the chosen `cells` of a word.
    #[inline(always)]
    pub(crate) fn paint_word(&mut self, word: usize, y: usize, cells: u32, state: u8) {
        let layout = self.layout();
        let state = u32::from(state).min((1 << layout.planes) - 1);
        for plane in 0..layout.planes {
            let word = &mut self.words_mut()[layout.row_start(plane, y) + word];
            *word = (*word & !cells) | ((state >> plane & 1).wrapping_neg() & cells);
        }
    }
}
