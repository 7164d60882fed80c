//! A lone ant on two colours, over a long run.
//!
//! Each step waits for the last one's cell, so what counts is the length of that chain. Here the
//! moves for both colours are made while the cell is still loading, and the cell only picks one.

use core::hint::select_unpredictable;

use embedded_graphics::prelude::*;

use super::{Ant, Heading};
use crate::grid::GridViewMut;
use crate::grid::layout::{LEFTMOST, WORD_BITS};
use crate::rule::TurmiteRule;

/// A shorter run does not repay filling the table.
pub(super) const MIN_STEPS: u32 = 1024;

/// An ant is packed into a number, so that a move is one addition. The low byte is its pose: its state
/// and heading. Above that is its column, and then its cell counted through the grid's words.
const COLUMN: u32 = 8;
const CELL: u32 = 32;
pub(super) const MAX_WIDTH: u32 = u32::MAX >> COLUMN;

fn pack(ant: &Ant, pitch: i32) -> u64 {
    let [x, y] = [ant.position.x, ant.position.y].map(i64::from);
    let pose = i64::from(ant.state) << 2 | ant.heading as i64;
    (((y * i64::from(pitch) + x) << CELL) + (x << COLUMN) + pose) as u64
}

fn unpack(packed: u64, pitch: i32) -> Ant {
    let pose = packed as u8;
    let x = (packed as u32 >> COLUMN) as i32;
    let cell = (packed >> CELL) as i32;
    let position = Point::new(x, (cell - x) / pitch);
    Ant { position, heading: Heading::ALL[usize::from(pose % 4)], state: pose / 4 }
}

/// What an ant does in each pose. Separate arrays save a multiplication a step.
struct Moves {
    /// What to add to the packed ant, for each colour.
    additions: [[u64; 256]; 2],
    /// Masks: whether the cell is first kept or cleared, and then whether it is flipped.
    keeps: [u32; 256],
    flips: [u32; 256],
}

impl Moves {
    fn new(rule: &TurmiteRule, pitch: i32) -> Self {
        let mut moves = Self { additions: [[0; _]; _], keeps: [0; _], flips: [0; _] };
        for pose in 0..4 * usize::from(rule.ant_states()) {
            let start = pose as u64;
            let [on_dead, on_live] = [0, 1].map(|color: u8| {
                let mut ant = unpack(start, pitch);
                let paint = ant.advance(rule, color);
                moves.additions[usize::from(color)][pose] = pack(&ant, pitch).wrapping_sub(start);
                u32::from(paint).wrapping_neg()
            });
            moves.keeps[pose] = on_dead ^ on_live;
            moves.flips[pose] = on_dead;
        }
        moves
    }

    /// Stops once the ant is off the top or bottom, or might leave by a side. Returns the steps left.
    #[inline(never)]
    fn walk(&self, words: &mut [u32], width: u32, packed: &mut u64, mut steps: u32) -> u32 {
        let mut ant = *packed;
        while steps > 0
            && let Some(word) = words.get_mut((ant >> CELL) as usize / WORD_BITS)
        {
            let pose = usize::from(ant as u8);
            let cell = LEFTMOST >> ((ant >> CELL) as usize % WORD_BITS);
            let [if_dead, if_live] =
                [0, 1].map(|color| ant.wrapping_add(self.additions[color][pose]));
            // Testing both also stops LLVM from choosing first and loading the move afterwards.
            if if_dead as u32 >= width << COLUMN || if_live as u32 >= width << COLUMN {
                break;
            }
            ant = select_unpredictable(*word & cell != 0, if_live, if_dead);
            *word = *word & (!cell | self.keeps[pose]) ^ cell & self.flips[pose];
            steps -= 1;
        }
        *packed = ant;
        steps
    }
}

/// The grid has one plane, and the ant is on it.
pub(super) fn run(mut grid: GridViewMut<'_>, ant: &mut Ant, rule: &TurmiteRule, mut steps: u32) {
    let width = grid.size().width;
    let pitch = (grid.layout().stride() * WORD_BITS) as i32;
    let moves = Moves::new(rule, pitch);
    while steps > 0 {
        // An ordinary step wraps round a side, and brings a state that is too high into the table.
        grid.step_ant(ant, rule);
        let mut packed = pack(ant, pitch);
        steps = moves.walk(grid.words_mut(), width, &mut packed, steps - 1);
        *ant = unpack(packed, pitch);
        ant.wrap(grid.size());
    }
}
