//! Sets of states.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn of(states: impl IntoIterator<Item = u8>) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| _ = set.insert(state));
        set
    }

    /// Returns whether it is new.
    pub fn insert(&mut self, state: u8) -> bool {
        let word = &mut self.0[usize::from(state / 64)];
        let before = *word;
        *word |= 1 << (state % 64);
        *word != before
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..).zip(self.0).flat_map(|(index, mut word): (u8, u64)| {
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros() as u8)?;
                word &= word - 1;
                Some(64 * index + bit)
            })
        })
    }
}

/// From 0 up, for a table with so many.
pub fn all_states(count: u16) -> impl Iterator<Item = u8> {
    (0..=u8::MAX).take(count.into())
}
