//! The state that every format's decoder shares, and the pass that checks and measures a pattern.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::error::Fault;
use super::format::picture::{self, Alphabet};
use super::format::{apgcode, coordinates, rle, sections};
use super::{MAX_COORDINATE, Pattern, PatternError, Run};
use crate::text::Scanner;

/// The next live cells, `None` at the end, or a fault at the scanner's position.
pub(super) type Decoded = Result<Option<Run>, Fault>;
pub(super) type NextRun = fn(&mut Decoder<'_>) -> Decoded;

/// How cells are written.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Rle,
    /// RLE in which odd states are alive and even ones are dead.
    HistoryRle,
    /// RLE on `#L` lines.
    MCell,
    /// The same, where letters are only ages, and so all alive.
    MCellLife,
    Picture(Alphabet),
    /// Sections of `x y` pairs.
    Pairs,
    /// Sections that may be pictures too, where a blank line is not a row.
    Blocks,
    RowColumn,
    Apgcode,
}

impl Encoding {
    pub(super) const PLAIN_PICTURE: Self = Self::Picture(Alphabet::PLAIN);

    pub(super) const fn is_mcell(self) -> bool {
        matches!(self, Self::MCell | Self::MCellLife)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Decoder<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) encoding: Encoding,
    /// The next cell.
    pub(super) pen: Point,
    /// The top left of the section being read, or of an apgcode's column.
    pub(super) origin: Point,
}

impl<'a> Decoder<'a> {
    pub(super) const fn new(scanner: Scanner<'a>, encoding: Encoding) -> Self {
        Self { scanner, encoding, pen: Point::zero(), origin: Point::zero() }
    }

    pub(super) const fn move_origin(&mut self, origin: Point) {
        self.origin = origin;
        self.pen = origin;
    }

    pub(super) const fn is_at_row_start(&self) -> bool {
        self.pen.x == self.origin.x
    }

    pub(super) const fn skip(&mut self, cells: u32) {
        self.pen.x = self.pen.x.saturating_add_unsigned(cells);
    }

    pub(super) const fn next_row(&mut self, rows: u32) {
        self.pen = Point::new(self.origin.x, self.pen.y.saturating_add_unsigned(rows));
    }

    /// Draws cells at the pen.
    #[inline]
    pub(super) const fn draw(&mut self, len: u32, state: u8) -> Decoded {
        let start = self.pen;
        self.skip(len);
        // RLE counts from its corner and not its middle, so it needs twice the reach.
        let highest = match self.encoding {
            Encoding::Rle | Encoding::HistoryRle => 2 * MAX_COORDINATE,
            _ => MAX_COORDINATE,
        };
        if min(start.x, start.y) < -MAX_COORDINATE || max(self.pen.x - 1, start.y) > highest {
            return Err(Fault::out_of_range(
                "too large: cells lie over 1000000000 from the middle",
            ));
        }
        Ok(Some(Run { start, len, state }))
    }

    /// Decodes everything once. Also returns where decoding ended. With `ONLY_RLE`, no other
    /// decoder is linked.
    pub(super) const fn check<const ONLY_RLE: bool>(
        self,
        states: u16,
    ) -> Result<(Pattern<'a>, Scanner<'a>), PatternError> {
        let mut decoder = self;
        let (mut low, mut high) = (Point::new_equal(i32::MAX), Point::new_equal(i32::MIN));
        let mut highest_state = 1;
        loop {
            let run = match if ONLY_RLE { rle::next_run(&mut decoder) } else { decoder.next_run() }
            {
                Ok(Some(run)) => run,
                Ok(None) => break,
                Err(fault) => return Err(fault.at(&decoder.scanner)),
            };
            if run.state as u16 >= states {
                decoder.scanner.retreat();
                let reason =
                    "the rule has no such state; with two states, write b for dead and o for alive";
                return Err(Fault::out_of_range(reason).at(&decoder.scanner));
            }
            let right = run.start.x + run.len as i32;
            low = Point::new(min(low.x, run.start.x), min(low.y, run.start.y));
            high = Point::new(max(high.x, right), max(high.y, run.start.y + 1));
            highest_state = max(highest_state, run.state as i32);
        }
        let bounds = match high.x > low.x {
            true => Rectangle::new(low, Size::new(high.x.abs_diff(low.x), high.y.abs_diff(low.y))),
            false => Rectangle::zero(),
        };
        let pattern = Pattern {
            start: self,
            next_run: if ONLY_RLE { rle::next_run } else { self.pointer() },
            bounds,
            highest_state: highest_state as u8,
        };
        Ok((pattern, decoder.scanner))
    }
}

/// Lists each encoding's decoder once, since `const` code cannot call through a pointer.
macro_rules! decoders {
    ($($encoding:pat => $decoder:path,)+) => {
        impl Decoder<'_> {
            #[inline]
            const fn next_run(&mut self) -> Decoded {
                match self.encoding {
                    $($encoding => $decoder(self),)+
                }
            }

            const fn pointer(&self) -> NextRun {
                match self.encoding {
                    $($encoding => $decoder,)+
                }
            }
        }
    };
}

decoders! {
    Encoding::Rle | Encoding::HistoryRle | Encoding::MCell | Encoding::MCellLife => rle::next_run,
    Encoding::Picture(_) => picture::next_run,
    Encoding::Pairs | Encoding::Blocks => sections::next_run,
    Encoding::RowColumn => coordinates::next_run,
    Encoding::Apgcode => apgcode::next_run,
}

const fn min(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

const fn max(a: i32, b: i32) -> i32 {
    if a > b { a } else { b }
}
