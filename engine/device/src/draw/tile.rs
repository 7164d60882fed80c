//! Drawing one HUB75 panel's part of a frame into a scan.
//!
//! A byte of the scan holds two pixels, from the two halves of the panel. If the panel is on its side,
//! they are in one row of the picture, and otherwise in two. Either way, pairs that are side by side in
//! the picture are evenly spaced in the scan, so a turn costs nothing.

use lifelet::render::format::Hub75Planes;

use super::bit_planes::PLANES;
use crate::description::{Hub75, Multiplex, Tile, locate};

/// The pixels that are looked up at a time. That is a whole column of any panel.
const SPAN: usize = Hub75::MAX_ROWS;

pub(super) struct TilePainter<'a> {
    tile: Tile,
    /// The panel's own columns and rows, and the rows of its upper half.
    columns: usize,
    rows: usize,
    half_rows: usize,
    multiplex: Option<Multiplex>,
    /// The scan, from this panel's first column on.
    scan: &'a mut [u8],
    pitch: usize,
}

impl<'a> TilePainter<'a> {
    pub(super) fn new(config: &Hub75, tile: Tile, scan: &'a mut [u8]) -> Self {
        Self {
            tile,
            columns: config.tile_size().width as usize,
            rows: config.tile_size().height as usize,
            half_rows: config.half_rows(),
            multiplex: config.multiplex(),
            scan: &mut scan[config.extra_columns() + tile.place * config.tile_columns()..],
            pitch: config.scan_columns(),
        }
    }

    /// Draws the pixels that `write_span` gives from a column and a row of the picture on.
    pub(super) fn draw(&mut self, write_span: &mut impl FnMut(usize, usize, &mut [u32])) {
        // A panel that has no lower half leaves the second of these black.
        let spans = &mut [[0; SPAN]; 2];
        if self.tile.axes.are_swapped {
            self.draw_columns(write_span, spans);
        } else {
            self.draw_rows(write_span, spans);
        }
    }

    /// Draws a panel whose rows are the picture's.
    fn draw_rows(
        &mut self,
        write_span: &mut impl FnMut(usize, usize, &mut [u32]),
        [upper, lower]: &mut [[u32; SPAN]; 2],
    ) {
        let Tile { corner: (left, top), axes, .. } = self.tile;
        let rows = self.rows;
        let y_of = |row: usize| top + counted(row, rows, axes.reverse_y);
        for row in 0..self.half_rows {
            let mut x = 0;
            while x < self.columns {
                let len = SPAN.min(self.columns - x);
                write_span(left + x, y_of(row), &mut upper[..len]);
                if self.half_rows < rows {
                    write_span(left + x, y_of(row + self.half_rows), &mut lower[..len]);
                }
                let column = counted(x, self.columns, axes.reverse_x);
                self.deal([&upper[..len], &lower[..len]], [column, row], 0, axes.reverse_x);
                x += len;
            }
        }
    }

    /// Draws a panel whose columns are the picture's rows.
    fn draw_columns(
        &mut self,
        write_span: &mut impl FnMut(usize, usize, &mut [u32]),
        [span, black]: &mut [[u32; SPAN]; 2],
    ) {
        let Tile { corner: (left, top), axes, .. } = self.tile;
        let first_row = counted(0, self.half_rows, axes.reverse_y);
        for y in 0..self.columns {
            write_span(left, top + y, &mut span[..self.rows]);
            let halves = match span[..self.rows].split_at(self.half_rows) {
                (whole, []) => [whole, &black[..whole.len()]],
                (lower, upper) if axes.reverse_y => [upper, lower],
                (upper, lower) => [upper, lower],
            };
            let column = counted(y, self.columns, axes.reverse_x);
            self.deal(halves, [column, first_row], 1, axes.reverse_y);
        }
    }

    /// Deals pairs of pixels from a column and a row of the upper half on, along one of those two axes.
    #[inline(never)]
    fn deal(&mut self, mut halves: [&[u32]; 2], mut at: [usize; 2], axis: usize, backwards: bool) {
        let address_bytes = PLANES * self.pitch;
        let direction = if backwards { -1 } else { 1 };
        loop {
            let located = locate(self.multiplex, at[0], at[1]);
            let (step, around) = match axis {
                0 => (located.column_step, located.columns_around),
                _ => (address_bytes as isize, located.rows_around),
            };
            let len = around[usize::from(!backwards)].min(halves[0].len());
            let first = located.address * address_bytes + located.place;
            let stretch = [&halves[0][..len], halves[1]];
            // The largest scan's places fit 16 bits, and a step that does not still wraps to the right one.
            Hub75Planes::deal(
                stretch,
                self.scan,
                self.pitch,
                first as u16,
                (direction * step) as i16,
            );
            if len == halves[0].len() {
                return;
            }
            halves = [&halves[0][len..], &halves[1][len..]];
            at[axis] = at[axis].wrapping_add_signed(direction * len as isize);
        }
    }
}

/// Counts one of `len` pixels from the other end, if its axis is reversed.
fn counted(pixel: usize, len: usize, is_reversed: bool) -> usize {
    if is_reversed { len - 1 - pixel } else { pixel }
}
