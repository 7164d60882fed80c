//! Cells in ordinary memory.

mod paint;
pub(crate) mod torus;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::render::CellSource;

use crate::Error;
use crate::rule::check_channels;

/// A rectangle of cells, each with a value from 0 to 1 in each of one or more channels.
///
/// It is a [`CellSource`] whose states are its [levels](Self::level), so a [`lifelet::Picture`] with
/// 256 colours draws it on any embedded-graphics display.
///
/// ```
/// use lifelet::prelude::*;
/// use lifelet_gpu::Field;
///
/// let mut field = Field::from_fn(Size::new(3, 2), |cell| cell.x as f32 / 4.0)?;
/// field.set(Point::new(0, 1), 7.0);
/// assert_eq!(field.cells(), [0.0, 0.25, 0.5, 1.0, 0.25, 0.5]);
/// assert_eq!(field.mass(), 2.5);
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    size: Size,
    channels: usize,
    cells: Vec<f32>,
}

impl Field {
    /// The most cells in a field, counting each channel's: 2²⁶.
    pub const MAX_CELLS: u32 = crate::error::MAX_CELLS;

    /// Creates a field of zeros, with one channel.
    ///
    /// # Errors
    ///
    /// If it would have more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn new(size: Size) -> Result<Self, Error> {
        Self::with_channels(size, 1)
    }

    /// Creates a field of zeros, with some channels.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if there are not 1 to 8 channels.
    pub fn with_channels(size: Size, channels: usize) -> Result<Self, Error> {
        Self::check_size(size, channels)?;
        let cells = vec![0.0; size.width as usize * size.height as usize * channels];
        Ok(Self { size, channels, cells })
    }

    /// Creates a field of one channel from a function's values, clamped as by [`set`](Self::set).
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_fn(size: Size, mut value: impl FnMut(Point) -> f32) -> Result<Self, Error> {
        Self::from_channels_fn(size, 1, |_, cell| value(cell))
    }

    /// Creates a field from a function of the channel and the cell.
    ///
    /// # Errors
    ///
    /// As for [`with_channels`](Self::with_channels).
    pub fn from_channels_fn(
        size: Size,
        channels: usize,
        value: impl FnMut(usize, Point) -> f32,
    ) -> Result<Self, Error> {
        Self::check_size(size, channels)?;
        Ok(Self::unchecked(size, channels, value))
    }

    fn unchecked(size: Size, channels: usize, mut value: impl FnMut(usize, Point) -> f32) -> Self {
        let mut cells = Vec::with_capacity(size.width as usize * size.height as usize * channels);
        for channel in 0..channels {
            for y in 0..size.height as i32 {
                cells
                    .extend((0..size.width as i32).map(|x| clip(value(channel, Point::new(x, y)))));
            }
        }
        Self { size, channels, cells }
    }

    pub(crate) fn check_size(size: Size, channels: usize) -> Result<(), Error> {
        check_channels(channels)?;
        let cells = size.width.max(1).saturating_mul(size.height.max(1));
        let fits = cells.saturating_mul(channels as u32) <= Self::MAX_CELLS;
        if fits { Ok(()) } else { Err(Error::FieldTooLarge(size)) }
    }

    /// Returns the number of channels.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Returns the cells in reading order, a channel at a time.
    pub fn cells(&self) -> &[f32] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [f32] {
        &mut self.cells
    }

    /// Returns one channel's cells in reading order. A channel that is not there has none.
    pub fn channel(&self, channel: usize) -> &[f32] {
        self.cells.chunks(self.area().max(1)).nth(channel).unwrap_or_default()
    }

    fn area(&self) -> usize {
        self.size.width as usize * self.size.height as usize
    }

    pub(crate) fn rows(&self, channel: usize) -> impl Iterator<Item = &[f32]> {
        self.channel(channel).chunks_exact(self.size.width.max(1) as usize)
    }

    /// Lists the rows of every channel, each with its number.
    fn numbered_rows(&self) -> impl Iterator<Item = (usize, &[f32])> {
        (0..self.channels).flat_map(|channel| self.rows(channel).enumerate())
    }

    fn index(&self, channel: usize, Point { x, y }: Point) -> Option<usize> {
        let is_inside = (x as u32) < self.size.width && (y as u32) < self.size.height;
        (is_inside && channel < self.channels)
            .then(|| channel * self.area() + y as usize * self.size.width as usize + x as usize)
    }

    /// Returns a cell's value, which is its highest in any channel. A cell off the field is 0.
    pub fn get(&self, cell: Point) -> f32 {
        (0..self.channels).map(|channel| self.get_in(channel, cell)).fold(0.0, f32::max)
    }

    /// Returns a cell's value in one channel.
    pub fn get_in(&self, channel: usize, cell: Point) -> f32 {
        self.index(channel, cell).map_or(0.0, |index| self.cells[index])
    }

    /// Sets a cell in every channel, clamped to between 0 and 1. NaN becomes 0, and a cell off the field
    /// is ignored.
    pub fn set(&mut self, cell: Point, value: f32) {
        (0..self.channels).for_each(|channel| self.set_in(channel, cell, value));
    }

    /// Sets a cell in one channel.
    pub fn set_in(&mut self, channel: usize, cell: Point, value: f32) {
        if let Some(index) = self.index(channel, cell) {
            self.cells[index] = clip(value);
        }
    }

    /// Returns a cell's [level](Self::level) in one channel.
    pub fn level_in(&self, channel: usize, cell: Point) -> u8 {
        level(self.get_in(channel, cell))
    }

    /// Returns a cell's value in 255ths, which is how files hold it.
    pub fn level(&self, cell: Point) -> u8 {
        level(self.get(cell))
    }

    /// Returns the sum of all cells.
    pub fn mass(&self) -> f64 {
        self.masses().iter().sum()
    }

    /// Returns the sum of each channel.
    pub fn masses(&self) -> Vec<f64> {
        let mass = |channel| self.channel(channel).iter().fold(0.0, |sum, &it| sum + f64::from(it));
        (0..self.channels).map(mass).collect()
    }

    /// Returns the smallest rectangle round the cells whose level is not 0.
    pub fn live_bounds(&self) -> Option<Rectangle> {
        let is_live = |&value: &f32| level(value) != 0;
        let ends = |(y, row): (usize, &[f32])| {
            let left = row.iter().position(is_live)?;
            let right = row.iter().rposition(is_live)?;
            Some((Point::new(left as i32, y as i32), Point::new(right as i32, y as i32)))
        };
        let rows = self.numbered_rows().filter_map(ends);
        let (low, high) = rows.reduce(|a, b| (a.0.component_min(b.0), a.1.component_max(b.1)))?;
        Some(Rectangle::with_corners(low, high))
    }

    /// Returns a copy of the part of an area that is on the field.
    #[must_use]
    pub fn cropped(&self, area: &Rectangle) -> Self {
        let area = self.clip(area);
        let value = |channel, cell: Point| self.get_in(channel, cell + area.top_left);
        Self::unchecked(area.size, self.channels, value)
    }

    /// Returns a copy with some channels. A lone channel fills them all, and otherwise new ones are empty.
    pub(crate) fn with_channel_count(&self, channels: usize) -> Self {
        Self::unchecked(self.size, channels, |channel, cell| {
            self.get_in(self.source_for(channel), cell)
        })
    }

    /// Returns which of its channels goes into a channel of another field.
    pub(crate) fn source_for(&self, channel: usize) -> usize {
        if self.channels == 1 { 0 } else { channel }
    }

    /// Returns the part of an area that is on the field. `Rectangle::intersection` would overflow.
    fn clip(&self, area: &Rectangle) -> Rectangle {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let start = i64::from(area.top_left[axis]);
            let len = i64::from(area.size[axis]);
            let [start, end] = [start, start + len].map(|at| at.clamp(0, self.size[axis].into()));
            (start as i32, (end - start) as u32)
        });
        Rectangle::new(Point::new(x, y), Size::new(width, height))
    }
}

impl Default for Field {
    fn default() -> Self {
        Self { size: Size::zero(), channels: 1, cells: Vec::new() }
    }
}

impl OriginDimensions for Field {
    fn size(&self) -> Size {
        self.size
    }
}

/// A square's state is the level of its highest cell.
impl CellSource for Field {
    fn read_row(&self, top_left: Point, block: u32, states: &mut [u8]) {
        let width = block.saturating_mul(states.len() as u32);
        let area = self.clip(&Rectangle::new(top_left, Size::new(width, block)));
        let skipped = area.top_left.x.abs_diff(top_left.x);
        let rows_of = |channel| {
            self.rows(channel).skip(area.top_left.y as usize).take(area.size.height as usize)
        };
        for row in (0..self.channels).flat_map(rows_of) {
            let row = &row[area.top_left.x as usize..][..area.size.width as usize];
            for (x, &value) in (0..).zip(row) {
                let state = &mut states[((skipped + x) / block) as usize];
                *state = level(value).max(*state);
            }
        }
    }
}

#[inline(always)]
pub(crate) fn clip(value: f32) -> f32 {
    // Each comparison is one vector instruction, and the first takes care of NaN.
    let value = if value > 0.0 { value } else { 0.0 };
    if value < 1.0 { value } else { 1.0 }
}

fn level(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}
