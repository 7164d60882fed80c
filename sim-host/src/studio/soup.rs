//! What the studio's next soup is made from.

use lifelet::{Density, Soup, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub density: Density,
    pub seed: u64,
    pub symmetry: Symmetry,
}

impl Recipe {
    pub(super) fn soup(self) -> Soup {
        Soup::new(self.density, self.seed)
    }

    #[must_use]
    pub(super) fn reseeded(self) -> Self {
        Self { seed: self.seed.wrapping_add(1), ..self }
    }
}
