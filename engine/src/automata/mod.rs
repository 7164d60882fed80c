//! Running each family of rule on a grid.
//!
//! | Family | Rule | Run it with |
//! |---|---|---|
//! | Life and its relatives | [`Rule`](crate::Rule) | [`step`](crate::grid::GridBase::step) |
//! | Generations | [`GenerationsRule`](crate::GenerationsRule) | [`step_generations`](crate::grid::GridBase::step_generations) |
//! | One-dimensional | [`LineRule`](crate::LineRule) | [`LineCursor`] |
//! | Turmites | [`TurmiteRule`](crate::TurmiteRule) | [`Colony`] |
//!
//! [`CycleDetector`] notices when any of them has settled.

pub(crate) mod cycle;
mod life;
mod line;
mod turmite;

pub use cycle::CycleDetector;
pub use line::LineCursor;
pub use turmite::{Ant, Colony, ColonyFull, Heading};
