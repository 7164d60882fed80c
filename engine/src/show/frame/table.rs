//! Drawing rows straight into the bytes that a display is sent.

use core::fmt;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use super::Frame;
use super::content::{Content, Indices};
use super::cover::Brush;
use super::encoder::{Curve, Encoded, Encoder};
use super::look::{Look, MAX_COLORS};
use crate::render::color::from_hex;
use crate::render::format::PixelFormat;

/// Every colour of the current scene, ready to send in some [format](crate::render::format).
///
/// Keep it from frame to frame. It fills itself, and again whenever the scene's colours or the
/// brightness change. It takes about 850 bytes for RGB565, and 1,650 for LEDs. The
/// `effects` feature adds 540.
///
/// ```
/// use lifelet::prelude::*;
/// use lifelet::render::format::Rgb565Bytes;
/// use lifelet::show::{ColorTable, Player, Show};
///
/// let show = Show::parse("lifelet show 2\nscene\nrle o!\ncell-size 2\npalette #00f #f00")?;
/// let mut player = Player::<2, 1>::new();
/// player.start(show, Size::new(4, 2), 0)?;
///
/// let mut colors = ColorTable::new(Rgb565Bytes::BigEndian);
/// let mut row = [[0; 2]; 4];
/// assert_eq!(player.frame().write_row(0, &mut colors, &mut row), 2);
/// assert_eq!(row.as_flattened(), [0x00, 0x1F, 0x00, 0x1F, 0xF8, 0x00, 0xF8, 0x00]);
/// # Ok::<(), lifelet::show::ShowError>(())
/// ```
pub struct ColorTable<F: PixelFormat> {
    pixels: [F::Pixel; MAX_COLORS],
    /// What the pixels were made for.
    look: Option<Look>,
    pub(super) format: F,
    /// Kept only to save clearing it for each row.
    indices: Indices,
    curve: Curve,
    /// The colour that a card last asked for, and its pixel.
    last_card_color: Option<(u32, F::Pixel)>,
}

impl<F: PixelFormat> ColorTable<F> {
    /// Creates an empty table.
    pub const fn new(format: F) -> Self {
        Self {
            pixels: [F::BLANK; _],
            look: None,
            format,
            indices: [0; _],
            curve: Curve::UNFILLED,
            last_card_color: None,
        }
    }

    pub(super) fn refresh(&mut self, content: &Content<'_>) {
        if self.look.as_ref() == Some(content.look) {
            return;
        }
        let colors = &content.colors[..content.look.color_count()];
        for (index, &color) in colors.iter().enumerate() {
            // Most shades have the colour of the one before, and encoding is slow.
            let is_repeat = index > 0 && color == colors[index - 1];
            self.pixels[index] = if is_repeat {
                self.pixels[index - 1]
            } else {
                self.encode(from_hex(color), color != colors[0])
            };
        }
        self.look = Some(content.look.clone());
    }

    /// Corrects and encodes a colour. One that `is_lit` does not round to black.
    fn encode(&self, color: Rgb888, is_lit: bool) -> F::Pixel {
        let Some(leds) = self.format.correction() else { return self.format.encode(color) };
        let levels = leds.correct(color);
        self.format.encode(if is_lit { leds.kept_lit(color, levels) } else { levels })
    }

    /// Writes part of a row, which must be on the display. Call `refresh` with this content first.
    #[inline(always)]
    pub(super) fn write(
        &mut self,
        content: &Content<'_>,
        x: usize,
        y: usize,
        pixels: &mut [F::Pixel],
    ) {
        if content.any_cover().is_some() {
            return content.write_covered(x, y, pixels, self);
        }
        self.draw_cells(content, x, y, pixels);
    }

    #[inline(never)]
    fn encode_card_color(&mut self, color: u32) -> F::Pixel {
        /// A colour with any of these bits is plainly lit, and never rounds to black.
        const BRIGHT_BITS: u32 = 0xE0_E0E0;
        const HALF_A_LEVEL: u8 = 8;
        let curve = self.curve.filled_for(&self.format);
        let encoder = Encoded { table: &[], curve, format: &self.format };
        let faint = || encoder.of_faint_color(color, color & BRIGHT_BITS != 0);
        encoder.of_color(color, HALF_A_LEVEL).unwrap_or_else(faint)
    }
}

impl<F: PixelFormat> Brush for ColorTable<F> {
    type Pixel = F::Pixel;

    #[inline(never)]
    fn draw_cells(&mut self, content: &Content<'_>, x: usize, y: usize, pixels: &mut [F::Pixel]) {
        let table = &self.pixels;
        if content.is_mixed(F::DITHERS) {
            let curve = self.curve.filled_for(&self.format);
            let encoder = &Encoded { table, curve, format: &self.format };
            return content.write_mixed(x, y, pixels, &mut self.indices, encoder);
        }
        content.write_pixels(x, y, pixels, &mut self.indices, move |index| table[index]);
    }

    fn background(&self, _: &Content<'_>) -> F::Pixel {
        self.pixels[0]
    }

    #[inline(always)]
    fn pixel(&mut self, color: u32) -> F::Pixel {
        match self.last_card_color {
            Some((last, pixel)) if last == color => pixel,
            _ => {
                let pixel = self.encode_card_color(color);
                self.last_card_color = Some((color, pixel));
                pixel
            }
        }
    }
}

impl<F: PixelFormat + fmt::Debug> fmt::Debug for ColorTable<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColorTable").field("format", &self.format).finish_non_exhaustive()
    }
}

impl Frame<'_, Rgb888> {
    /// Fills `pixels` with row `y`, and returns how many rows from `y` down are sure to be the same.
    /// Send the buffer that many times.
    ///
    /// The table decides the format, so call this on `player.frame()` without naming a colour type.
    /// Past the last row it returns 0. Pixels that are past the frame are left as they were.
    /// [`ColorTable`] has an example.
    pub fn write_row<F: PixelFormat>(
        &self,
        y: u32,
        colors: &mut ColorTable<F>,
        pixels: &mut [F::Pixel],
    ) -> u32 {
        let Size { width, height } = self.size();
        let Some(content) = self.content.as_ref().filter(|_| y < height) else { return 0 };
        colors.refresh(content);
        let len = pixels.len().min(width as usize);
        colors.write(content, 0, y as usize, &mut pixels[..len]);
        let top = y as usize;
        let mut alike = if F::DITHERS && content.is_mixed(true) {
            content.grain() - top % content.grain()
        } else {
            content.rows_alike(top)
        };
        if content.any_cover().is_some() {
            alike = content.covered_rows_alike(top, alike);
        }
        (alike as u32).min(height - y)
    }

    /// Returns a function that takes `x`, `y` and a buffer, and fills that with row `y` from column `x` on.
    /// It is quicker than [`write_row`](Self::write_row) for a display that is drawn in pieces. A span
    /// that is not wholly on the frame is left as it was.
    ///
    /// ```
    /// use lifelet::prelude::*;
    /// use lifelet::render::format::Rgb565Bytes;
    /// use lifelet::show::{ColorTable, Player, Show};
    ///
    /// let mut player = Player::<3, 1>::new();
    /// player.start(Show::parse("lifelet show 2\nscene\nrle o!\npalette #000 #f00")?, Size::new(3, 1), 0)?;
    /// let mut span = [[0; 2]; 2];
    /// player.frame().span_writer(&mut ColorTable::new(Rgb565Bytes::BigEndian))(1, 0, &mut span);
    /// assert_eq!(span, [[0xF8, 0x00], [0x00, 0x00]]);
    /// # Ok::<(), lifelet::show::ShowError>(())
    /// ```
    #[inline(always)]
    pub fn span_writer<F: PixelFormat>(
        &self,
        colors: &mut ColorTable<F>,
    ) -> impl FnMut(usize, usize, &mut [F::Pixel]) {
        let Size { width, height } = self.size();
        let content = self.content.as_ref();
        if let Some(content) = content {
            colors.refresh(content);
        }
        move |x, y, pixels| {
            let is_on_frame =
                x.saturating_add(pixels.len()) <= width as usize && y < height as usize;
            if let Some(content) = content.filter(|_| is_on_frame) {
                colors.write(content, x, y, pixels);
            }
        }
    }
}
