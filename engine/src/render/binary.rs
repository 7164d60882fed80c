//! A grid as a two-colour image and as a draw target.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};

use crate::grid::layout::{Area, LEFTMOST, WORD_BITS};
use crate::grid::{GridBase, Storage, StorageMut};

/// Live cells are on, one pixel each.
impl<S: Storage> ImageDrawable for GridBase<S> {
    type Color = BinaryColor;

    fn draw<D: DrawTarget<Color = BinaryColor>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_sub_image(target, &self.bounding_box())
    }

    #[inline]
    fn draw_sub_image<D: DrawTarget<Color = BinaryColor>>(
        &self,
        target: &mut D,
        area: &Rectangle,
    ) -> Result<(), D::Error> {
        let area = self.layout().clip(area);
        if area.columns.is_empty() {
            return Ok(());
        }
        let size = Size::new(area.columns.len() as u32, area.rows.len() as u32);
        let pixels = Pixels { grid: self, x: area.columns.start, word: 0, left_in_word: 0, area };
        target.fill_contiguous(&Rectangle::new(Point::zero(), size), pixels)
    }
}

/// Shifts pixels out of a word, which takes under half the instructions of a bit-slice iterator.
struct Pixels<'a, S> {
    grid: &'a GridBase<S>,
    /// Its rows shrink as they are read.
    area: Area,
    x: usize,
    word: u32,
    left_in_word: usize,
}

impl<S: Storage> Iterator for Pixels<'_, S> {
    type Item = BinaryColor;

    #[inline]
    fn next(&mut self) -> Option<BinaryColor> {
        if self.left_in_word == 0 {
            if self.x == self.area.columns.end {
                self.x = self.area.columns.start;
                self.area.rows.start += 1;
            }
            if self.area.rows.is_empty() {
                return None;
            }
            let index = self.grid.layout().row_start(0, self.area.rows.start) + self.x / WORD_BITS;
            self.word = self.grid.live_word(index) << (self.x % WORD_BITS);
            self.left_in_word =
                (WORD_BITS - self.x % WORD_BITS).min(self.area.columns.end - self.x);
            self.x += self.left_in_word;
        }
        let alive = self.word & LEFTMOST != 0;
        self.word <<= 1;
        self.left_in_word -= 1;
        Some(alive.into())
    }
}

/// Pixels that are on become live cells, so that text and shapes can seed a grid.
///
/// ```
/// use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
/// use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, text::Text};
///
/// let mut grid = lifelet::Grid::<64, 32>::new();
/// let style = MonoTextStyle::new(&FONT_6X10, BinaryColor::On);
/// let Ok(_) = Text::new("Hello", Point::new(17, 18), style).draw(&mut grid);
/// assert!(grid.population() > 50);
/// ```
impl<S: StorageMut> DrawTarget for GridBase<S> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|Pixel(point, color)| self.set(point, color.is_on()));
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: BinaryColor) -> Result<(), Infallible> {
        self.fill_rect(area, color.is_on());
        Ok(())
    }
}
