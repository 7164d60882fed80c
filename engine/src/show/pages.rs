//! A two-colour frame in the byte order of SSD1306-style displays.

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};

use super::Frame;
use crate::grid::GridView;
use crate::grid::layout::WORD_BITS;

const PAGE_ROWS: usize = 8;

impl Frame<'_, BinaryColor> {
    /// Fills `pages` as SSD1306, SH1106 and ST7565 memory is laid out: for each eight rows from
    /// `first_page` on, a byte for each column, with the top row in the lowest bit.
    ///
    /// The buffer may hold one page or all of them. What is past the frame is cleared.
    pub fn write_pages(&self, first_page: u32, pages: &mut [u8]) {
        let width = self.size().width.max(1) as usize;
        let grid = self.grid_as_shown();
        for (page, bytes) in pages.chunks_mut(width).enumerate() {
            let top = (first_page as usize).saturating_add(page).saturating_mul(PAGE_ROWS);
            let whole_page = grid.as_ref().and_then(|grid| {
                let stride = grid.layout().stride();
                Some((
                    grid.words().get(top.checked_mul(stride)?..)?.get(..PAGE_ROWS * stride)?,
                    stride,
                ))
            });
            for (word, bytes) in bytes.chunks_mut(WORD_BITS).enumerate() {
                let mut rows = [0; PAGE_ROWS];
                match whole_page {
                    Some((words, stride)) => rows
                        .iter_mut()
                        .enumerate()
                        .for_each(|(y, row)| *row = words[y * stride + word]),
                    None => rows
                        .iter_mut()
                        .enumerate()
                        .for_each(|(y, row)| *row = self.word(word, top.saturating_add(y))),
                }
                match bytes.first_chunk_mut() {
                    Some(all) => transpose(&mut rows, all),
                    None => {
                        let mut all = [0; WORD_BITS];
                        transpose(&mut rows, &mut all);
                        bytes.iter_mut().zip(all).for_each(|(byte, column)| *byte = column);
                    }
                }
            }
        }
    }

    /// The grid, if its words are the frame's pixels as they stand.
    fn grid_as_shown(&self) -> Option<GridView<'_>> {
        let content = self
            .content
            .filter(|content| content.stage.view.cell_size == 1 && content.ants.is_empty())?;
        (content.grid.size() == self.size() && content.grid.planes() == 1).then_some(content.grid)
    }

    /// 32 pixels of a row, the leftmost in the top bit.
    #[inline(never)]
    fn word(&self, word: usize, y: usize) -> u32 {
        let x = (word * WORD_BITS) as u32;
        let len = if y < self.size().height as usize {
            self.size().width.saturating_sub(x).min(32)
        } else {
            0
        };
        self.span(x, y as u32, len)
            .fold(0, |bits, pixel| bits << 1 | u32::from(pixel.is_on()))
            .unbounded_shl(32 - len)
    }
}

/// Four 8×8 blocks at once, by swapping halves, then quarters, then single bits.
#[inline(never)]
fn transpose(rows: &mut [u32; PAGE_ROWS], columns: &mut [u8; WORD_BITS]) {
    macro_rules! swap {
        ($distance:literal, $mask:literal, $($row:literal)+) => {$(
            let differing = (rows[$row] >> $distance ^ rows[$row + $distance]) & $mask;
            rows[$row] ^= differing << $distance;
            rows[$row + $distance] ^= differing;
        )+};
    }
    swap!(4, 0x0F0F_0F0F, 0 1 2 3);
    swap!(2, 0x3333_3333, 0 1 4 5);
    swap!(1, 0x5555_5555, 0 2 4 6);
    for (index, bits) in rows.iter().enumerate() {
        [columns[7 - index], columns[15 - index], columns[23 - index], columns[31 - index]] =
            bits.to_be_bytes();
    }
}
