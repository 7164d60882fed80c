//! An isotropic rule near a B/S one: that rule, with the answer flipped for one or two classes.

use core::cell::Cell;

use super::totalistic::Counting;
use super::{Block, Circuit, Gates, Pad, Walk, blank_pad};
use crate::kernel::word::Word;
use crate::rule::life::plan::{Corrected, Correction};

/// The corners, and then the sides, almost twice round. Any four in a row are one place under each
/// quarter turn.
type Laps<W> = [Pad<W, 7>; 2];

impl Circuit for Corrected {
    #[inline(always)]
    fn wire<W: Word>(&self, walk: impl Walk<W>) {
        let base_pad = &blank_pad();
        let laps = &[blank_pad(), blank_pad()];
        walk.walk(&Correcting::<W> {
            base: match &self.base {
                Some(base) => Some(Counting::new(base, base_pad)),
                None => None,
            },
            invert: u32::from(self.looks_at_dead).wrapping_neg(),
            laps,
            first: Wired::new(&self.first, laps),
            second: match &self.second {
                Some(second) => Some(Wired::new(second, laps)),
                None => None,
            },
        });
    }
}

struct Correcting<'a, W> {
    base: Option<Counting<'a, W>>,
    /// All ones to look at dead neighbours.
    invert: u32,
    laps: &'a Laps<W>,
    first: Wired<'a, W>,
    second: Option<Wired<'a, W>>,
}

impl<W: Word> Gates<W> for Correcting<'_, W> {
    const UNROLL: bool = W::LANES == 1 && !cfg!(optimize_for_size);

    #[inline(always)]
    fn next(&self, block: &Block<'_, W>) -> W {
        let [[nw, n, ne], [w, centre, e], [sw, s, se]] = block.cells();
        unrolled!(turn in [0, 1, 2, 3, 4, 5, 6] {
            if turn < 4 || !Wired::<W>::HAS_SHORT_LAPS {
                self.laps[0][turn].set([nw, ne, se, sw][turn % 4] ^ W::splat(self.invert));
                self.laps[1][turn].set([n, e, s, w][turn % 4] ^ W::splat(self.invert));
            }
        });
        let [ones, twos, fours, _] = block.sum();
        let counted = [centre, ones, twos, fours];
        let first = self.first.matches(counted);
        let Some(base) = &self.base else {
            // Life: a sum of 3, or of 4 with a live centre.
            return first ^ (ones ^ fours) & (twos ^ fours) & (ones | centre);
        };
        match &self.second {
            Some(second) => first ^ second.matches(counted) ^ base.next(block),
            None => first ^ base.next(block),
        }
    }
}

struct Wired<'a, W> {
    /// Masks that turn the wanted centre and low bits of the sum into ones.
    unwanted: [u32; 4],
    /// Each place under the four turns, as four words in a row.
    places: [&'a Pad<W, 4>; 6],
    /// The same, if the laps go round only once.
    in_short_laps: Option<[[&'a Cell<W>; 4]; 6]>,
}

impl<'a, W: Word> Wired<'a, W> {
    /// The widest words cost more to store again than more pointers do to load.
    const HAS_SHORT_LAPS: bool = W::LANES >= 16;

    #[inline(always)]
    fn new(correction: &Correction, laps: &'a Laps<W>) -> Self {
        let turns_of = |place: u8| {
            let lap = &laps[usize::from(place % 2)][usize::from(place / 2 % 4)..];
            lap.first_chunk().expect("3 places follow each of the first 4")
        };
        let mut unwanted = [0; 4];
        let mut places = [turns_of(0); 6];
        let mut in_short_laps = [[&laps[0][0]; 4]; 6];
        unrolled!(bit in [0, 1, 2, 3] {
            unwanted[bit] = u32::from(correction.centre_and_sum >> bit & 1).wrapping_sub(1);
        });
        unrolled!(index in [0, 1, 2, 3, 4, 5] {
            let place = correction.places[index];
            places[index] = turns_of(place);
            unrolled!(turn in [0, 1, 2, 3] {
                in_short_laps[index][turn] = &laps[usize::from(place % 2)][(usize::from(place / 2) + turn) % 4];
            });
        });
        Self { unwanted, places, in_short_laps: Self::HAS_SHORT_LAPS.then_some(in_short_laps) }
    }

    #[inline(always)]
    fn place(&self, index: usize, turn: usize) -> W {
        match &self.in_short_laps {
            Some(places) if Self::HAS_SHORT_LAPS => places[index][turn].get(),
            _ => self.places[index][turn].get(),
        }
    }

    /// The cells that have the class, or its mirror image, at some quarter turn.
    #[inline(always)]
    fn matches(&self, centre_and_sum: [W; 4]) -> W {
        let mut found = W::splat(0);
        unrolled!(turn in [0, 1, 2, 3] {
            let pair = |index: usize| self.place(index, turn) & self.place(index + 1, turn);
            found = found | pair(0) & (pair(2) | pair(4));
        });
        unrolled!(bit in [0, 1, 2, 3] {
            found = found & (centre_and_sum[bit] ^ W::splat(self.unwanted[bit]));
        });
        found
    }
}
