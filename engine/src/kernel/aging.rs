//! Planes that hold each cell's state in binary, as the Generations rules use them.
//!
//! A circuit sees only the cells of state 1, and answers which would be alive next.

use super::word::Word;
use crate::grid::layout::Layout;

pub(super) struct Aging<'a> {
    cells: &'a mut [u32],
    plane_len: usize,
    planes: usize,
    oldest: u8,
}

impl<'a> Aging<'a> {
    #[inline(always)]
    pub(super) fn new(layout: Layout, cells: &'a mut [u32], states: u16) -> Self {
        let oldest = (states - 1) as u8;
        Self { cells, plane_len: layout.plane_len(), planes: layout.planes, oldest }
    }

    #[inline(always)]
    pub(super) fn words_mut(&mut self, start: usize, len: usize) -> &mut [u32] {
        &mut self.cells[start..][..len]
    }

    /// Copies out the cells of state 1, from some word of a plane on.
    #[inline(always)]
    pub(super) fn read_alive(&self, start: usize, to: &mut [u32]) {
        let plane = |plane: usize, len: usize| &self.cells[plane * self.plane_len + start..][..len];
        if self.planes == 1 {
            return to.copy_from_slice(plane(0, to.len()));
        }
        // The compiler widens these loops by itself.
        let odd = plane(0, to.len());
        let twos = plane(1, to.len());
        for index in 0..to.len() {
            to[index] = odd[index] & !twos[index];
        }
        for higher in 2..self.planes {
            let dying = plane(higher, to.len());
            for index in 0..to.len() {
                to[index] &= !dying[index];
            }
        }
    }

    /// Applies a circuit's answers, from some word of a plane on.
    #[inline(always)]
    pub(super) fn commit<W: Word>(&mut self, start: usize, answers: &[u32]) {
        match self.planes {
            1 => self.words_mut(start, answers.len()).copy_from_slice(answers),
            2 => self.commit_two_planes(start, answers),
            _ => self.commit_any_planes::<W>(start, answers),
        }
    }

    #[inline(always)]
    fn commit_any_planes<W: Word>(&mut self, start: usize, answers: &[u32]) {
        let mut index = start;
        let mut whole_words = answers.chunks_exact(W::LANES);
        for answers in &mut whole_words {
            self.age(index, W::load(answers));
            index += W::LANES;
        }
        for (index, &answer) in (index..).zip(whole_words.remainder()) {
            self.age(index, answer);
        }
    }

    /// Every change is one step up: a birth, a failure to survive, or ageing. The oldest go to 0.
    #[inline(always)]
    fn age<W: Word>(&mut self, index: usize, answer: W) {
        let odd = W::load(&self.cells[index..]);
        let mut carry = odd ^ answer;
        let mut oldest = if self.oldest & 1 == 1 { odd } else { W::splat(u32::MAX) };
        let mut oldest_bits = self.oldest;
        let mut at = index + self.plane_len;
        while at < self.cells.len() {
            let bit = W::load(&self.cells[at..]);
            oldest_bits >>= 1;
            oldest = if oldest_bits & 1 == 1 { oldest & bit } else { oldest | bit };
            carry = carry | bit;
            at += self.plane_len;
        }
        let kept = !(carry & oldest);
        let mut at = index;
        while at < self.cells.len() {
            let bit = W::load(&self.cells[at..]);
            ((bit ^ carry) & kept).store(&mut self.cells[at..]);
            carry = carry & bit;
            at += self.plane_len;
        }
    }

    /// The same for up to four states, which the best-known rules have, with no loop over planes.
    #[inline(always)]
    fn commit_two_planes(&mut self, start: usize, answers: &[u32]) {
        let (odd, twos) = self.cells.split_at_mut(self.plane_len);
        let odd = &mut odd[start..][..answers.len()];
        let twos = &mut twos[start..][..answers.len()];
        let has_state = |state: u8| if self.oldest >= state { u32::MAX } else { 0 };
        let has_two = has_state(2);
        let has_three = has_state(3);
        for index in 0..answers.len() {
            let becomes_one = answers[index] & !twos[index];
            let becomes_two = odd[index] & !twos[index] & !answers[index] & has_two;
            let becomes_three = twos[index] & !odd[index] & has_three;
            odd[index] = becomes_one | becomes_three;
            twos[index] = becomes_two | becomes_three;
        }
    }
}
