//! Rule tables, a cell at a time.
//!
//! Three rows are kept with a byte for each cell. Each cell's neighbours lead down the table's tree to
//! its next state, and only the cells that change are written back.

use crate::grid::Edges;
use crate::grid::layout::{LEFTMOST, Layout, MAX_PLANES, WORD_BITS};
use crate::grid::transpose::transpose;
use crate::rule::TableRule;
use crate::rule::extended::table::value_of;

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
            let block = [&*above.states, &*middle.states, &*below.states];
            step_row(rule, layout, block, &mut cells[y * layout.stride()..]);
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

/// `cells` starts at the row's first word.
fn step_row(rule: &TableRule<'_>, layout: Layout, block: [&[u8]; 3], cells: &mut [u32]) {
    for word in 0..layout.stride() {
        let start = word * WORD_BITS;
        let states_at = |(row, column): (usize, usize)| {
            block[row][start + column..].first_chunk().unwrap_or(&[0; WORD_BITS])
        };
        let own = states_at((1, 1));
        let mut inputs = [own; 9];
        inputs.iter_mut().zip(rule.inputs()).for_each(|(input, place)| *input = states_at(place));
        let mut next = *own;
        match (&inputs[..rule.inputs().len()], rule.root_inputs(), rule.digits()) {
            // The self-copying loops are all like this, and worth a loop that knows it.
            (&[a, b, c, d, e], 3, 2) => look_up_five(rule, [a, b, c, d, e], &mut next),
            (inputs, _, 2) => look_up_any::<2>(rule, inputs, &mut next),
            (inputs, ..) => look_up_any::<3>(rule, inputs, &mut next),
        }
        let len = WORD_BITS.min(layout.width - start);
        write_changes(&own[..len], &next, rule.states(), layout.plane_len(), &mut cells[word..]);
    }
}

/// The states of one neighbour of each of a word's cells.
type Input<'a> = &'a [u8; WORD_BITS];

#[inline(never)]
fn look_up_five(rule: &TableRule<'_>, inputs: [Input<'_>; 5], next: &mut [u8; WORD_BITS]) {
    look_up::<2>(rule, &inputs[..3], &inputs[3..], next);
}

#[inline(never)]
fn look_up_any<const DIGITS: usize>(
    rule: &TableRule<'_>,
    inputs: &[Input<'_>],
    next: &mut [u8; WORD_BITS],
) {
    let (of_root, others) = inputs.split_at(rule.root_inputs());
    look_up::<DIGITS>(rule, of_root, others, next);
}

/// A cell whose way leads out of the table keeps its state.
#[inline(always)]
fn look_up<const DIGITS: usize>(
    rule: &TableRule<'_>,
    of_root: &[Input<'_>],
    others: &[Input<'_>],
    next: &mut [u8; WORD_BITS],
) {
    let (entries, _) = rule.entries().as_chunks::<DIGITS>();
    let states = usize::from(rule.states());
    let root = rule.root();
    'cells: for (x, next) in next.iter_mut().enumerate() {
        let choose = |node: usize, input: &Input<'_>| node * states + usize::from(input[x]);
        let Some(entry) = entries.get(root + of_root.iter().fold(0, choose)) else { continue };
        let mut value = value_of(entry);
        for input in others {
            let Some(entry) = entries.get(choose(value, input)) else { continue 'cells };
            value = value_of(entry);
        }
        *next = value as u8;
    }
}

/// `cells` starts at the word's place in the first plane.
#[inline(never)]
fn write_changes(
    old: &[u8],
    next: &[u8; WORD_BITS],
    states: u16,
    plane_len: usize,
    cells: &mut [u32],
) {
    for (x, (&old, &next)) in old.iter().zip(next).enumerate() {
        // Only a damaged table gives a state that the rule lacks.
        if next == old || u16::from(next) >= states {
            continue;
        }
        let mut changes = old ^ next;
        let mut at = 0;
        while changes != 0 {
            cells[at] ^= (u32::from(changes) << 31 & LEFTMOST) >> x;
            changes >>= 1;
            at += plane_len;
        }
    }
}
