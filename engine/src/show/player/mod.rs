//! Playing a show against a clock.
//!
//! `Playback` does the work, in `Buffers`. [`Player`] owns those and [`DynPlayer`] borrows them.

pub(super) mod ants;
mod banner;
mod buffers;
mod controls;
mod dynamic;
mod fixed;
mod memory;
mod playback;
mod screen;
pub(super) mod shade;
pub(super) mod stage;
mod viewport;

pub use controls::{Action, NoSuchScene};
pub use dynamic::{DynPlayer, Needs};
pub use fixed::Player;
pub use memory::{NoTrails, TrailMemory, Trails};
pub use playback::Tick;
pub use screen::Screen;
