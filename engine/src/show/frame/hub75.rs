//! A frame as the bit planes of a HUB75 panel.

use core::cell::Cell;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use super::{ColorTable, Frame};
use crate::render::format::Hub75Planes;

const PLANES: usize = 8;
/// The columns that are looked up at a time.
const SPAN: usize = 64;
/// A pixel's three channels in the four dimmer planes.
const DIM_PLANES: u32 = 0x0707_0707;

impl Frame<'_, Rgb888> {
    /// Fills `planes` with eight bit planes, the dimmest first, for each address from
    /// `first_address` on. An address is the two rows that a HUB75 panel lights together: the one
    /// of that number, and the one half the frame's height below it.
    ///
    /// A plane has a byte for each column. Bits 0 to 2 are the upper row's channels, and bits 3 to
    /// 5 the lower row's. The planes start `pitch` bytes apart. That is the frame's width, or more to
    /// leave room for other data, which is not touched.
    ///
    /// Each address takes `8 * pitch` bytes, and the buffer may hold one or all of them. A column is
    /// written only if all eight of its bytes fit. An odd last row has no address.
    ///
    /// ```
    /// use lifelet::prelude::*;
    /// use lifelet::render::format::{ChannelOrder, Hub75Planes};
    /// use lifelet::show::{ColorTable, Player, Show};
    ///
    /// let size = Size::new(2, 2);
    /// let mut player = Player::<2, 2>::new();
    /// player.start(Show::parse("lifelet show 2\nscene\nrle o$bo!\npalette #000 #810000")?, size, 0)?;
    ///
    /// let format = Hub75Planes::new(ChannelOrder::Rgb);
    /// let mut planes = [[0; 2]; 8];
    /// player.frame().write_hub75(0, &mut ColorTable::new(format), planes.as_flattened_mut(), 2);
    /// assert_eq!([planes[0], planes[1], planes[7]], [[1, 8], [0, 0], [1, 8]]);
    /// # Ok::<(), lifelet::show::ShowError>(())
    /// ```
    pub fn write_hub75(
        &self,
        first_address: u32,
        colors: &mut ColorTable<Hub75Planes>,
        planes: &mut [u8],
        pitch: usize,
    ) {
        if pitch == 0 {
            return;
        }
        let mut write_span = self.span_writer(colors);
        let half_height = self.size().height as usize / 2;
        let mut upper = [0; SPAN];
        let mut lower = [0; SPAN];
        let addresses = first_address as usize..half_height;
        for (y, planes) in addresses.zip(planes.chunks_mut(pitch.saturating_mul(PLANES))) {
            let in_last_plane = planes.len().saturating_sub(pitch.saturating_mul(PLANES - 1));
            let width = in_last_plane.min(self.size().width as usize);
            let mut x = 0;
            while x < width {
                let len = SPAN.min(width - x);
                write_span(x, y, &mut upper[..len]);
                write_span(x, y + half_height, &mut lower[..len]);
                Hub75Planes::deal([&upper[..len], &lower[..len]], &mut planes[x..], pitch, 0, 1);
                x += len;
            }
        }
    }
}

impl Hub75Planes {
    /// Deals the bits of pairs of pixels, upper and lower, to eight planes that are `pitch` bytes apart.
    /// The first pair goes to byte `first` of each plane, and each of the others `step` bytes further on.
    ///
    /// With [`Frame::span_writer`], this draws for a panel that is turned, or wired in any other order.
    ///
    /// # Panics
    ///
    /// If a pair does not fit, or there are fewer lower pixels than upper ones.
    ///
    /// ```
    /// use lifelet::render::{color::from_hex, format::*};
    ///
    /// let red = Hub75Planes::new(ChannelOrder::Rgb).encode(from_hex(0x010000));
    /// let mut planes = [[0; 2]; 8];
    /// Hub75Planes::deal([&[red, 0], &[0, red]], planes.as_flattened_mut(), 2, 1, -1);
    /// assert_eq!(planes[..2], [[8, 1], [0, 0]]);
    /// ```
    #[inline(never)]
    pub fn deal(pixels: [&[u32]; 2], planes: &mut [u8], pitch: usize, first: u16, step: i16) {
        let planes = views_of(planes, pitch).expect("there are eight planes");
        let [upper, lower] = pixels;
        // With a `usize`, the compiler would step eight pointers, and a Cortex-M0 lacks the registers.
        let mut place = first;
        for (&upper, &lower) in upper.iter().zip(&lower[..upper.len()]) {
            let at = usize::from(place);
            // Swapping the upper pixel's bright planes with the lower pixel's dim ones leaves the dim
            // planes of both in one word, and the bright planes of both in the other.
            let differing = (upper >> 3 ^ lower) & DIM_PLANES;
            let dim = upper ^ differing << 3;
            let bright = lower ^ differing;
            unrolled!(byte in [0, 1, 2, 3] {
                planes[byte][at].set((dim >> (8 * byte)) as u8);
                planes[byte + 4][at].set((bright >> (8 * byte)) as u8);
            });
            place = place.wrapping_add_signed(step);
        }
    }
}

/// Returns a buffer from the start of each plane on. The views may overlap, and are cut to one length so
/// that one check covers all eight.
#[inline(always)]
fn views_of(bytes: &mut [u8], pitch: usize) -> Option<[&[Cell<u8>]; PLANES]> {
    let first = Cell::from_mut(bytes).as_slice_of_cells();
    let mut rest = first;
    let mut next = || {
        rest = rest.get(pitch..)?;
        Some(rest)
    };
    let mut views = [first, next()?, next()?, next()?, next()?, next()?, next()?, next()?];
    unrolled!(plane in [0, 1, 2, 3, 4, 5, 6] {
        views[plane] = &views[plane][..rest.len()];
    });
    Some(views)
}
