//! Rule tables, a cell at a time.
//!
//! Three rows are kept with a byte for each cell. Each cell's neighbours lead through the table to
//! its next state, and only the cells that change are written back.

use crate::grid::Edges;
use crate::grid::layout::{LEFTMOST, Layout, MAX_PLANES, WORD_BITS};
use crate::grid::transpose::transpose;
use crate::rule::TableRule;
use crate::rule::extended::table::{Entries, value_of};

/// Three that move down the board, and a copy of the first for when the last row wraps round.
const ROWS: usize = 4;

/// With a cell on either side, in whole words.
const fn row_bytes(layout: Layout) -> usize {
    layout.stride() * WORD_BITS + size_of::<u32>()
}

pub(crate) const fn workspace_words(layout: Layout) -> usize {
    ROWS * row_bytes(layout) / size_of::<u32>()
}

pub(crate) fn step(
    rule: &TableRule<'_>,
    layout: Layout,
    cells: &mut [u32],
    edges: Edges,
    workspace: &mut [u32],
) {
    let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(workspace);
    let mut rows = bytes.chunks_exact_mut(row_bytes(layout));
    let [mut above, mut middle, mut below, mut beyond_bottom] =
        [(); ROWS].map(|()| Row { states: rows.next().unwrap_or_default(), is_empty: true });
    middle.read(layout, cells, 0, edges);
    if edges == Edges::Wrap {
        above.read(layout, cells, layout.height - 1, edges);
        beyond_bottom.read(layout, cells, 0, edges);
    } else {
        above.states.fill(0);
        beyond_bottom.states.fill(0);
    }

    let keeps_empty_space = !rule.lights_empty_space();
    for y in 0..layout.height {
        if y + 1 < layout.height {
            below.read(layout, cells, y + 1, edges);
        } else {
            core::mem::swap(&mut below, &mut beyond_bottom);
        }
        if !(keeps_empty_space && above.is_empty && middle.is_empty && below.is_empty) {
            let len = layout.width + 2;
            let block = [&above.states[..len], &middle.states[..len], &below.states[..len]];
            let changes = &mut Changes {
                cells: &mut cells[y * layout.stride()..],
                plane_len: layout.plane_len(),
                states: rule.states().into(),
            };
            match rule.entries() {
                Entries::Cross { row_numbers, rows } => {
                    step_cross(row_numbers, rows, block, changes);
                }
                Entries::Tree { digits: 2, nodes } => step_tree::<2>(rule, nodes, block, changes),
                Entries::Tree { nodes, .. } => step_tree::<3>(rule, nodes, block, changes),
            }
        }
        core::mem::swap(&mut above, &mut middle);
        core::mem::swap(&mut middle, &mut below);
    }
}

struct Row<'a> {
    /// The board's first cell is the second byte.
    states: &'a mut [u8],
    is_empty: bool,
}

impl Row<'_> {
    #[inline(never)]
    fn read(&mut self, layout: Layout, cells: &[u32], y: usize, edges: Edges) {
        let mut any = 0;
        let mut planes = [0; MAX_PLANES];
        for (word, states) in self.states[1..].as_chunks_mut().0.iter_mut().enumerate() {
            for (plane, bits) in planes[..layout.planes].iter_mut().enumerate() {
                *bits = cells[layout.row_start(plane, y) + word];
                any |= *bits;
            }
            transpose(&planes, states);
        }
        let wrapped = |state: u8| if edges == Edges::Wrap { state } else { 0 };
        self.states[0] = wrapped(self.states[layout.width]);
        self.states[layout.width + 1] = wrapped(self.states[1]);
        self.is_empty = any == 0;
    }
}

/// The planes of one row of the board.
struct Changes<'a> {
    /// From the row's first word on.
    cells: &'a mut [u32],
    plane_len: usize,
    states: usize,
}

impl Changes<'_> {
    #[inline(never)]
    fn write(&mut self, x: usize, old: u8, new: usize) {
        // Only a damaged table gives a state that the rule lacks.
        if new >= self.states {
            return;
        }
        let cell = LEFTMOST >> (x % WORD_BITS);
        let mut changing = usize::from(old) ^ new;
        let mut at = x / WORD_BITS;
        while let Some(word) = self.cells.get_mut(at) {
            *word ^= (changing & 1) as u32 * cell;
            changing >>= 1;
            at += self.plane_len;
        }
    }
}

/// Each row has the cells beyond its ends too.
type Block<'a> = [&'a [u8]; 3];

// In both layouts, a cell whose way leads out of the table keeps its state.

#[inline(never)]
fn step_cross(row_numbers: &[[u8; 2]], rows: &[u8], block: Block<'_>, changes: &mut Changes<'_>) {
    let states = changes.states;
    // With every slice of one length, the loop needs no bounds checks.
    let width = block[1].len() - 2;
    let north = &block[0][1..][..width];
    let south = &block[2][1..][..width];
    let west = &block[1][..width];
    let middle = &block[1][1..][..width];
    let east = &block[1][2..][..width];
    for x in 0..width {
        let append = |index: usize, state: u8| index * states + usize::from(state);
        let own = middle[x];
        let three = append(append(west[x].into(), own), east[x]);
        let Some(row) = row_numbers.get(three) else { continue };
        let Some(&entry) = rows.get(append(append(value_of(row), north[x]), south[x])) else {
            continue;
        };
        let next = value_of(&[entry]);
        if next != own.into() {
            changes.write(x, own, next);
        }
    }
}

#[inline(never)]
fn step_tree<const DIGITS: usize>(
    rule: &TableRule<'_>,
    nodes: &[u8],
    block: Block<'_>,
    changes: &mut Changes<'_>,
) {
    let (entries, _) = nodes.as_chunks::<DIGITS>();
    let states = changes.states;
    let own = &block[1][1..block[1].len() - 1];
    let mut inputs = [own; 9];
    let inputs = &mut inputs[..rule.inputs().len()];
    for (input, (row, column)) in inputs.iter_mut().zip(rule.inputs()) {
        *input = &block[row][column..];
    }
    for (x, &own) in own.iter().enumerate() {
        let descend = |node: usize, input: &&[u8]| {
            Some(value_of(entries.get(node * states + usize::from(input[x]))?))
        };
        if let Some(next) = inputs.iter().try_fold(0, descend).filter(|&next| next != own.into()) {
            changes.write(x, own, next);
        }
    }
}
