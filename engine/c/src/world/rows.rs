//! Reading a grid a row at a time.

use embedded_graphics::prelude::*;

use super::Grid;
use crate::error::Status;

const WORD_BITS: usize = u32::BITS as usize;

impl Grid {
    /// The words of row `y` in each plane, from the lowest bit of the state.
    fn row_planes(&self, y: i32) -> Result<impl Iterator<Item = &[u32]>, Status> {
        self.check_cell(Point::new(0, y))?;
        let size = self.cells.size();
        let row_words = (size.width as usize).div_ceil(WORD_BITS);
        let planes = self.cells.words().chunks(row_words * size.height as usize);
        Ok(planes.map(move |plane| &plane[y as usize * row_words..][..row_words]))
    }

    pub(crate) fn write_states(&self, y: i32, states: &mut [u8]) -> Result<(), Status> {
        let planes = self.row_planes(y)?;
        let width = self.cells.size().width as usize;
        let states = states.get_mut(..width).ok_or(Status::TooShort)?;
        states.fill(0);
        for (plane, words) in planes.enumerate() {
            for (states, &word) in states.chunks_mut(WORD_BITS).zip(words) {
                for (x, state) in states.iter_mut().enumerate() {
                    *state |= ((word << x >> (WORD_BITS - 1)) as u8) << plane;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn write_bits(&self, y: i32, bits: &mut [u8]) -> Result<(), Status> {
        let planes = self.row_planes(y)?;
        let len = self.cells.size().width.div_ceil(u8::BITS) as usize;
        let bits = bits.get_mut(..len).ok_or(Status::TooShort)?;
        bits.fill(0);
        for words in planes {
            let cells = words.iter().flat_map(|word| word.to_be_bytes());
            bits.iter_mut().zip(cells).for_each(|(byte, cells)| *byte |= cells);
        }
        Ok(())
    }
}
