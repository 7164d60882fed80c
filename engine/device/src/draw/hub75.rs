//! The words that keep a HUB75 panel lit for one refresh.
//!
//! The panel has no shades, so a refresh makes a pass for each bit plane of each address, and
//! lights it for a time that doubles from plane to plane. Two lists describe the passes:
//!
//! - The **scan** has a byte for each column, with the six colour pins. It is drawn for each frame.
//! - The **schedule** has one or more words with the address pins, and then one with the time to stay lit.

use embedded_graphics::pixelcolor::Rgb888;
use lifelet::render::format::Hub75Planes;
use lifelet::render::{Dimming, Limiter};
use lifelet::show::{ColorTable, Frame};

use super::bit_planes::{self, PLANES};
use super::tile::TilePainter;
use crate::description::{Hub75, Led};

const WORD_BYTES: usize = size_of::<u32>();
/// The ticks for which the dimmest plane is lit.
const SHORTEST_LIGHT: u32 = 16;
/// Marks a word of address pins that another follows.
const MORE_STEPS: u32 = 1 << 31;

/// The rate of the schedule's ticks, which are 16 ns. A 64×32 panel then refreshes at about 600 Hz.
pub const TICK_HZ: u32 = 62_500_000;

impl Hub75 {
    /// Returns a scan's columns, in whole words. Any extra ones go first, and fall out of the far end.
    pub const fn scan_columns(&self) -> usize {
        self.chain_columns().next_multiple_of(WORD_BYTES)
    }

    pub(super) const fn extra_columns(&self) -> usize {
        self.scan_columns() - self.chain_columns()
    }

    pub const fn scan_words(&self) -> usize {
        self.addresses() * PLANES * self.scan_columns() / WORD_BYTES
    }

    /// Returns the schedule's words for one address. Only its first pass has to select it.
    const fn words_an_address(&self) -> usize {
        self.scanning.row_driver.step_count() - 1 + 2 * PLANES
    }

    /// Returns the words for two scans and the schedule. One scan is drawn while the other is shown.
    pub const fn buffer_words(&self) -> usize {
        2 * self.scan_words() + self.addresses() * self.words_an_address()
    }

    /// Divides a buffer into two blank scans and the finished schedule.
    pub fn prepare<'a>(&self, buffer: &'a mut [u32]) -> ([&'a mut [u32]; 2], &'a [u32]) {
        buffer.fill(0);
        let (first, rest) = buffer.split_at_mut(self.scan_words());
        let (second, schedule) = rest.split_at_mut(self.scan_words());
        let last_step = self.scanning.row_driver.step_count() - 1;
        for (address, words) in (0..).zip(schedule.chunks_mut(self.words_an_address())) {
            let (steps, passes) = words.split_at_mut(last_step);
            for (step, word) in steps.iter_mut().enumerate() {
                *word = self.address_levels(address, step) | MORE_STEPS;
            }
            for (plane, pass) in passes.as_chunks_mut().0.iter_mut().enumerate() {
                *pass = [self.address_levels(address, last_step), (SHORTEST_LIGHT << plane) - 1];
            }
        }
        ([first, second], schedule)
    }

    /// Reads a pixel of the picture back from a scan, with its channels in the order of the pins.
    pub fn read_levels(&self, scan: &[u32], x: usize, y: usize) -> Rgb888 {
        let Led { address, column, half } = self.led(x, y);
        let pitch = self.scan_columns();
        let start = address * PLANES * pitch + self.extra_columns() + column;
        let bytes: &[u8] = &bytemuck::must_cast_slice(scan)[start..];
        let level = |channel: usize| {
            let bit = self.color_bits()[half * 3 + channel];
            (0..PLANES).map(|plane| (bytes[plane * pitch] >> bit & 1) << plane).sum()
        };
        Rgb888::new(level(0), level(1), level(2))
    }

    /// Returns a bit for each GPIO, at one step of selecting an address.
    fn address_levels(&self, address: u8, step: usize) -> u32 {
        let levels = u32::from(self.scanning.row_driver.levels(address, step));
        let pins = self.address.iter().flatten().enumerate();
        pins.map(|(bit, pin)| (levels >> bit & 1) << pin).sum()
    }

    /// Returns the bit of a scan's bytes for each colour pin.
    fn color_bits(&self) -> [u8; 6] {
        self.rgb.map(|pin| pin - self.first_color_pin())
    }
}

#[derive(Debug)]
pub struct Painter {
    config: Hub75,
    colors: ColorTable<Hub75Planes>,
    limiter: Limiter,
}

impl Painter {
    // Inlining this would put more copies of its table on the stack.
    #[inline(never)]
    pub fn new(config: &Hub75) -> Self {
        let format = Hub75Planes::new(config.color_order)
            .with_gamma_tenths(config.light.gamma_tenths)
            .with_peak(config.light.brightness);
        Self { config: *config, colors: ColorTable::new(format), limiter: Limiter::new() }
    }

    pub fn draw(&mut self, frame: &Frame<'_, Rgb888>, scan: &mut [u32]) {
        let bytes = bytemuck::must_cast_slice_mut(scan);
        self.draw_tiles(frame, bytes);
        if !self.config.rgb.is_sorted() {
            reorder_bits(bytes, self.config.color_bits());
        }
        if let Some(budget) = self.config.budget() {
            self.limit_current(scan, budget, frame.limiter_clock_ms());
        }
    }

    #[inline(never)]
    fn draw_tiles(&mut self, frame: &Frame<'_, Rgb888>, bytes: &mut [u8]) {
        let mut write_span = frame.span_writer(&mut self.colors);
        for tile in self.config.tiles() {
            TilePainter::new(&self.config, tile, bytes).draw(&mut write_span);
        }
    }

    /// Dims a scan until the sum of its levels is within `budget`.
    #[inline(never)]
    fn limit_current(&mut self, scan: &mut [u32], budget: u64, now_ms: u32) {
        let plane_words = self.config.scan_columns() / WORD_BYTES;
        let full = u64::from(bit_planes::level_sum(scan, plane_words));
        // The levels that dimming rounds up to 1 are counted in the panel's idle current.
        let load = |dimming: Dimming| full * u64::from(dimming.gain()) / 256;
        let dimming = self.limiter.update(now_ms, budget, &load);
        if let Ok(gain) = dimming.gain().try_into() {
            bit_planes::dim(scan, plane_words, gain);
        }
    }
}

/// Moves bit `n` of each byte to bit `places[n]`.
#[inline(never)]
fn reorder_bits(bytes: &mut [u8], places: [u8; 6]) {
    let mut table = [0; 64];
    for (bit, place) in places.into_iter().enumerate() {
        for lower_bits in 0..1 << bit {
            table[1 << bit | lower_bits] = table[lower_bits] | 1 << place;
        }
    }
    for byte in bytes {
        *byte = table[usize::from(*byte % 64)];
    }
}
