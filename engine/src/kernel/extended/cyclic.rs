//! Cyclic rules, 32 cells at a time.
//!
//! Each cell has a next colour of its own to look for. So the planes of that colour are compared with
//! those of each neighbour in turn, and the matches are counted in planes too.

use super::halo::Halo;
use crate::grid::Edges;
use crate::grid::layout::{Layout, MAX_PLANES, WORD_BITS};
use crate::rule::CyclicRule;

const MOST_RANGE: usize = CyclicRule::MOST_RANGE as usize;
const WIDEST_ROW: usize = 2 * MOST_RANGE + 1;
const MOST_COUNT_BITS: usize = (WIDEST_ROW * WIDEST_ROW).ilog2() as usize + 1;

pub(crate) const fn workspace_words(layout: Layout, rule: &CyclicRule) -> usize {
    layout.planes * Halo::new(layout, rule.neighborhood().range()).len()
}

pub(crate) fn step(
    rule: &CyclicRule,
    layout: Layout,
    cells: &mut [u32],
    edges: Edges,
    workspace: &mut [u32],
) {
    let neighborhood = rule.neighborhood();
    let range = neighborhood.range() as usize;
    let halo = Halo::new(layout, neighborhood.range());
    for plane in 0..layout.planes {
        let old = &cells[layout.row_start(plane, 0)..];
        let read_row =
            |start: usize, row: &mut [u32]| row.copy_from_slice(&old[start..][..row.len()]);
        halo.fill(&mut workspace[plane * halo.len()..], edges, read_row);
    }

    // Each row of the neighbourhood: where it starts in the halo, and how far it reaches.
    let mut rows = [(0, 0); WIDEST_ROW];
    let rows = &mut rows[..2 * range + 1];
    for (index, (_, reach)) in rows.iter_mut().enumerate() {
        *reach = neighborhood.reach_in_row(index.abs_diff(range) as u32) as usize;
    }
    let mut wanted = [0; MAX_PLANES];
    let wanted = &mut wanted[..layout.planes];
    let mut counter = Counter::new(rule.threshold());
    let mut matches = [0; WIDEST_ROW];
    for y in 0..layout.height {
        for (row, (start, _)) in (y as isize - range as isize..).zip(rows.iter_mut()) {
            *start = halo.row_start(row, edges);
        }
        for word in 0..layout.stride() {
            let own = &mut cells[y * layout.stride() + word..];
            next_colors(own, layout.plane_len(), rule.colors(), wanted);
            counter.restart();
            for &(start, reach) in &*rows {
                let matches = &mut matches[..2 * reach + 1];
                find_matches(&workspace[start + word..], halo.len(), wanted, matches);
                counter.add(matches);
            }
            let is_last = word + 1 == layout.stride();
            let changing = counter.reached & u32::MAX << if is_last { layout.padding() } else { 0 };
            for (plane, &wanted) in wanted.iter().enumerate() {
                let bits = &mut own[plane * layout.plane_len()];
                *bits ^= (*bits ^ wanted) & changing;
            }
        }
    }
}

/// Adds one to the colours of a word's cells. The last colour goes back to 0.
#[inline(always)]
fn next_colors(own: &[u32], plane_len: usize, colors: u16, next: &mut [u32]) {
    let mut carry = u32::MAX;
    let mut is_last = u32::MAX;
    for (plane, next) in next.iter_mut().enumerate() {
        let bits = own[plane * plane_len];
        is_last &= if (colors - 1) >> plane & 1 == 1 { bits } else { !bits };
        *next = bits ^ carry;
        carry &= bits;
    }
    next.iter_mut().for_each(|next| *next &= !is_last);
}

/// For each neighbour in one row, from the west, the cells whose wanted colour it has. `old` starts
/// at the word before theirs.
#[inline(always)]
fn find_matches(old: &[u32], plane_len: usize, wanted: &[u32], matches: &mut [u32]) {
    let reach = (matches.len() / 2) as u32;
    for (plane, &wanted) in wanted.iter().enumerate() {
        let Some(&[before, own, after]) = old[plane * plane_len..].first_chunk() else { return };
        let moved_east = |west: u32, word: u32| word >> reach | west << 1 << (31 - reach);
        let mut neighbors =
            u64::from(moved_east(before, own)) << WORD_BITS | u64::from(moved_east(own, after));
        let mut next_match = || {
            let is_same = !((neighbors >> WORD_BITS) as u32 ^ wanted);
            neighbors <<= 1;
            is_same
        };
        if plane == 0 {
            matches.fill_with(next_match);
        } else {
            matches.iter_mut().for_each(|found| *found &= next_match());
        }
    }
}

/// Counts for 32 cells, in planes. They start so that they overflow at the threshold.
struct Counter {
    planes: [u32; MOST_COUNT_BITS],
    bits: usize,
    start: u32,
    reached: u32,
}

impl Counter {
    fn new(threshold: u32) -> Self {
        let overflow = threshold.next_power_of_two();
        let bits = overflow.ilog2() as usize;
        Self { planes: [0; _], bits, start: overflow - threshold, reached: 0 }
    }

    #[inline(always)]
    fn restart(&mut self) {
        self.reached = 0;
        for (bit, plane) in self.planes[..self.bits].iter_mut().enumerate() {
            *plane = (self.start >> bit & 1).wrapping_neg();
        }
    }

    #[inline(always)]
    fn add(&mut self, ones: &[u32]) {
        let planes = &mut self.planes[..self.bits];
        let mut reached = self.reached;
        for &one in ones {
            let mut carry = one;
            for plane in planes.iter_mut() {
                let overflowing = *plane & carry;
                *plane ^= carry;
                carry = overflowing;
            }
            reached |= carry;
        }
        self.reached = reached;
    }
}
