//! Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the underscore come strips five cells high, with `z` between them. Each column of a strip is
//! one base-32 digit, whose lowest bit is the top cell:
//!
//! ```text
//! ###   1 1 1
//! ..#   . . 2
//! .#.   . 4 .
//!       1 5 3
//! ```

use embedded_graphics::prelude::*;

use super::clump::Clump;
use super::orbit::Orbit;

const STRIP: i32 = 5;
/// Catagolue calls an object with a longer code oversized.
const LONGEST_CODE: usize = 1280;
/// The most empty columns that `y` and one digit stand for.
const LONGEST_GAP: u32 = 39;

/// The one phase and orientation that an object is known by.
pub struct Canonical {
    pub apgcode: String,
    pub shape: Vec<Point>,
    /// How far that shape moves in one period.
    pub shift: Point,
}

/// Of all phases and orientations, the one with the shortest code, and then the first in the alphabet.
pub fn canonical(orbit: &Orbit) -> Canonical {
    let first = &orbit.phases[0];
    let (letter, number) = match orbit.period() {
        period if orbit.shift != Point::zero() => ('q', period),
        1 => ('s', first.shape.len() as u32),
        period => ('p', period),
    };
    let views = orbit.phases.iter().flat_map(|phase| ORIENTATIONS.map(|turn| (phase, turn)));
    let encoded = views.filter_map(|(phase, turn)| {
        let shape = Clump::new(phase.shape.iter().copied().map(turn).collect()).shape;
        let apgcode = format!("x{letter}{number}_{}", encode(&shape)?);
        Some(Canonical { apgcode, shape, shift: turn(orbit.shift) })
    });
    // One shape has one future, so views with equal codes are equal in all.
    let best =
        encoded.min_by(|a, b| (a.apgcode.len(), &a.apgcode).cmp(&(b.apgcode.len(), &b.apgcode)));
    best.unwrap_or_else(|| Canonical {
        apgcode: format!("ov_{letter}{number}"),
        shape: first.shape.clone(),
        shift: orbit.shift,
    })
}

const ORIENTATIONS: [fn(Point) -> Point; 8] = [
    |Point { x, y }| Point::new(x, y),
    |Point { x, y }| Point::new(-x, y),
    |Point { x, y }| Point::new(x, -y),
    |Point { x, y }| Point::new(-x, -y),
    |Point { x, y }| Point::new(y, x),
    |Point { x, y }| Point::new(-y, x),
    |Point { x, y }| Point::new(y, -x),
    |Point { x, y }| Point::new(-y, -x),
];

/// `None` if it is oversized.
fn encode(shape: &[Point]) -> Option<String> {
    let column_of = |cell: &Point| (cell.y / STRIP, cell.x);
    let mut cells = shape.to_vec();
    cells.sort_unstable_by_key(column_of);

    let mut code = String::new();
    let mut pen_strip = 0;
    let mut pen_x = 0;
    for column in cells.chunk_by(|a, b| column_of(a) == column_of(b)) {
        let (strip, x) = column_of(&column[0]);
        if strip != pen_strip {
            code.extend((pen_strip..strip).map(|_| 'z'));
            pen_strip = strip;
            pen_x = 0;
        }
        push_gap(&mut code, x.abs_diff(pen_x))?;
        code.push(digit(column.iter().map(|cell| 1 << (cell.y % STRIP)).sum())?);
        pen_x = x + 1;
        if code.len() > LONGEST_CODE {
            return None;
        }
    }
    Some(code)
}

fn push_gap(code: &mut String, mut columns: u32) -> Option<()> {
    while columns > 0 {
        let taken = columns.min(LONGEST_GAP);
        match taken {
            1 => code.push('0'),
            2 => code.push('w'),
            3 => code.push('x'),
            _ => code.extend(['y', digit(taken - 4)?]),
        }
        columns -= taken;
    }
    Some(())
}

fn digit(value: u32) -> Option<char> {
    char::from_digit(value, 36)
}
