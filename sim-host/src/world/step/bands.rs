//! Stepping a large finite board, skipping the bands of rows where nothing happens.
//!
//! A band whose surroundings are as they were a round ago will come out as it did then. The others
//! are copied out with a margin, into which errors creep by the rule's reach each generation, and
//! stepped there.

use std::ops::Range;

use anyhow::Result;
use embedded_graphics::prelude::*;
use lifelet::Edges;
use lifelet::rule::RuleRef;

use crate::world::heap_grid::{HeapGrid, new_grid, step_grid};

/// The rows above and below a band that are stepped with it.
const MARGIN: usize = 8;
/// The last band also takes the rows that are left over.
const BAND: usize = 32;
const BANDS_AT_ONCE: usize = 4;
/// Below these, looking for quiet bands costs more than it can save.
const MIN_SIDE: u32 = 512;
const MIN_GENERATIONS: u64 = 64;
/// A board that is mostly busy is stepped whole for this long before the next look.
const BUSY_GENERATIONS: u64 = 256;

pub fn step(grid: &mut HeapGrid, edges: Edges, rule: RuleRef<'_>, generations: u64) -> Result<()> {
    let size = grid.size();
    let round = MARGIN as u64 / u64::from(rule.reach());
    if size.width.min(size.height) < MIN_SIDE || generations < MIN_GENERATIONS || round == 0 {
        return step_grid(grid, edges, rule, generations);
    }
    let bands = Bands { size, planes: grid.planes(), edges, round };
    let mut active = vec![true; bands.count()];
    let mut left = generations;
    while left >= round {
        active = grid.edit_words(|words| bands.step_round(words, rule, &active))?;
        left -= round;
        let busy = active.iter().filter(|&&is_active| is_active).count();
        if busy == 0 {
            left %= round;
        } else if 3 * busy > 2 * active.len() {
            let unwatched = left.min(BUSY_GENERATIONS);
            step_grid(grid, edges, rule, unwatched)?;
            left -= unwatched;
            active.fill(true);
        }
    }
    step_grid(grid, edges, rule, left)
}

struct Bands {
    size: Size,
    planes: usize,
    edges: Edges,
    /// The generations that a margin is good for.
    round: u64,
}

impl Bands {
    fn count(&self) -> usize {
        self.size.height as usize / BAND
    }

    fn top_of(&self, band: usize) -> usize {
        if band < self.count() { band * BAND } else { self.size.height as usize }
    }

    /// Where some rows of one plane are, in a grid of this width and of some height.
    fn words(&self, height: usize, plane: usize, rows: Range<usize>) -> Range<usize> {
        let stride = self.size.width.div_ceil(32) as usize;
        (plane * height + rows.start) * stride..(plane * height + rows.end) * stride
    }

    /// Each plane's rows from `top`, or none if they are beyond a dead edge.
    fn margin(&self, words: &[u32], top: isize) -> Vec<Vec<u32>> {
        let height = self.size.height as usize;
        let wrapped = top.rem_euclid(height as isize) as usize;
        let rows = if wrapped as isize == top || self.edges == Edges::Wrap { MARGIN } else { 0 };
        let copy = |plane| words[self.words(height, plane, wrapped..wrapped + rows)].to_vec();
        (0..self.planes).map(copy).collect()
    }

    /// Steps the active bands, and returns those that may change in the next round.
    fn step_round(
        &self,
        words: &mut [u32],
        rule: RuleRef<'_>,
        active: &[bool],
    ) -> Result<Vec<bool>> {
        let height = self.size.height as usize;
        let count = self.count();
        let bands: Vec<usize> = (0..count).filter(|&band| active[band]).collect();
        let groups = bands.chunk_by(|a, b| a + 1 == *b).flat_map(|run| run.chunks(BANDS_AT_ONCE));
        // Every margin is copied before any band is written back.
        let with_margins = |group: &[usize]| {
            let group = group[0]..group[0] + group.len();
            let tops = [
                self.top_of(group.start) as isize - MARGIN as isize,
                self.top_of(group.end) as isize,
            ];
            (group, tops.map(|top| self.margin(words, top)))
        };
        let groups: Vec<_> = groups.map(with_margins).collect();

        let mut next = vec![false; count];
        for (group, [above, below]) in groups {
            let rows = self.top_of(group.start)..self.top_of(group.end);
            let [before, after] =
                [&above, &below].map(|margin| if margin[0].is_empty() { 0 } else { MARGIN });
            let tall = before + rows.len() + after;
            let mut work = new_grid(Size::new(self.size.width, tall as u32), self.planes)?;
            work.edit_words(|mut to| {
                for plane in 0..self.planes {
                    for part in [
                        &above[plane],
                        &words[self.words(height, plane, rows.clone())],
                        &below[plane],
                    ] {
                        to.split_off_mut(..part.len()).unwrap_or_default().copy_from_slice(part);
                    }
                }
            });
            step_grid(&mut work, self.edges, rule, self.round)?;

            for (band, plane) in
                group.flat_map(|band| (0..self.planes).map(move |plane| (band, plane)))
            {
                let top = self.top_of(band);
                let end = self.top_of(band + 1);
                let from = top + before - rows.start..end + before - rows.start;
                let new = &work.words()[self.words(tall, plane, from)];
                let old = &mut words[self.words(height, plane, top..end)];
                if old != new {
                    old.copy_from_slice(new);
                    (band + count - 1..=band + count + 1)
                        .for_each(|near| next[near % count] = true);
                }
            }
        }
        Ok(next)
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::primitives::Rectangle;
    use lifelet::{AnyRule, Density, Soup};

    use super::*;

    #[test]
    fn skipping_gives_the_same_cells_as_stepping_everything() {
        for (rule, edges) in ["Life", "B0123478/S01234678", "/2/3"]
            .into_iter()
            .flat_map(|rule| [(rule, Edges::Wrap), (rule, Edges::Dead)])
        {
            let rule = AnyRule::parse(rule).unwrap();
            let mut grid =
                new_grid(Size::new(530, 709), lifelet::grid::planes_for(rule.states())).unwrap();
            // At an edge, at a corner, and across the boundary of a band.
            for (seed, corner) in (0..).zip([(200, 0), (500, 680), (90, 300)]) {
                grid.fill_rect_soup(
                    &Rectangle::new(corner.into(), Size::new(30, 29)),
                    Soup::new(Density::percent(40), seed),
                );
            }
            let mut expected = grid.clone();
            step_grid(&mut expected, edges, rule.by_ref(), 603).unwrap();
            step(&mut grid, edges, rule.by_ref(), 603).unwrap();
            assert!(grid == expected && !grid.is_empty(), "{rule} {edges:?}");
        }
    }

    #[test]
    fn a_settled_board_costs_nothing() {
        let mut grid = new_grid(Size::new(512, 512), 1).unwrap();
        grid.place(&lifelet::rle!("3o!"), Point::new(5, 32));
        step(&mut grid, Edges::Wrap, AnyRule::default().by_ref(), u64::MAX).unwrap();
        assert_eq!(grid.live_bounds(), Some(Rectangle::new(Point::new(6, 31), Size::new(1, 3))));
    }
}
