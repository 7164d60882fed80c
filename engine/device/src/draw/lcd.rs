//! Rows for a colour LCD.

use embassy_futures::join::join;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::render::Leds;
use lifelet::render::format::{PixelFormat, Rgb565Bytes};
use lifelet::show::{ColorTable, Frame};

use crate::description::{Axes, Lcd, Light};

impl Lcd {
    /// Returns the brightness with no gamma, since the glass has a screen's gamma already.
    pub const fn light(&self) -> Light {
        Light { brightness: self.brightness, gamma_tenths: 10 }
    }

    /// Returns the way from the picture to the chip's memory.
    fn axes(&self) -> Axes {
        let axes = self.mounting.axes();
        Axes { reverse_x: axes.reverse_x != self.chip.is_mirrored(), ..axes }
    }

    /// Returns the value of the chip's MADCTL register, which turns the picture.
    pub fn memory_order(&self) -> u8 {
        let axes = self.axes();
        u8::from(axes.reverse_y) << 7
            | u8::from(axes.reverse_x) << 6
            | u8::from(axes.are_swapped) << 5
            | u8::from(self.bgr) << 3
    }

    /// Returns the first and last of the picture's columns, and then of its rows, as the chip
    /// counts them once it is turned. On a reversed axis it counts from the far end of its memory.
    pub fn window(&self) -> [[u16; 2]; 2] {
        let span = |first: u32, len: u32, memory_len: u32, is_reversed: bool| {
            let first = if is_reversed { memory_len - len - first } else { first };
            [first as u16, (first + len - 1) as u16]
        };
        let axes = self.axes();
        let glass = self.mounting.panel_size();
        let [column, row] = self.corner();
        let columns = span(column, glass.width, self.memory().width, axes.reverse_x);
        let rows = span(row, glass.height, self.memory().height, axes.reverse_y);
        if axes.are_swapped { [rows, columns] } else { [columns, rows] }
    }
}

#[derive(Debug)]
struct Dimmed(Leds);

impl PixelFormat for Dimmed {
    /// The two bytes in the order that they are sent. As one number, they are stored in one go.
    type Pixel = u16;
    const BLANK: u16 = 0;

    fn correction(&self) -> Option<Leds> {
        Some(self.0)
    }

    #[inline(always)]
    fn encode(&self, levels: Rgb888) -> u16 {
        u16::from_ne_bytes(Rgb565Bytes::BigEndian.encode(levels))
    }
}

#[derive(Debug)]
pub struct Rows {
    colors: ColorTable<Dimmed>,
    buffers: [[u16; Lcd::MAX_SIDE]; 2],
}

impl Rows {
    pub fn new(config: &Lcd) -> Self {
        let colors = ColorTable::new(Dimmed(config.light().leds()));
        Self { colors, buffers: [[0; _]; 2] }
    }

    /// Sends each row of a frame from the top, and draws the next while it goes. The rows of pixels
    /// that one row of cells covers are drawn only once.
    pub async fn send<E>(
        &mut self,
        frame: &Frame<'_, Rgb888>,
        mut send: impl AsyncFnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let width = frame.size().width as usize;
        let [mut sending, mut next] = self.buffers.each_mut().map(|row| &mut row[..width]);
        let mut y = 0;
        let mut repeats = frame.write_row(y, &mut self.colors, sending);
        while repeats > 0 {
            y += repeats;
            let send_all = async {
                for _ in 0..repeats {
                    send(bytemuck::must_cast_slice(sending)).await?;
                }
                Ok(())
            };
            let draw_next = async { frame.write_row(y, &mut self.colors, next) };
            let (sent, next_repeats) = join(send_all, draw_next).await;
            sent?;
            repeats = next_repeats;
            core::mem::swap(&mut sending, &mut next);
        }
        Ok(())
    }
}
