//! Playing a show against a clock.
//!
//! `Playback` does the work, in `Buffers`. [`Player`] owns those and [`DynPlayer`] borrows them.

pub(super) mod ants;
mod banner;
mod buffers;
#[cfg(feature = "effects")]
mod caption;
mod controls;
mod dynamic;
#[cfg(feature = "effects")]
mod effects;
mod fixed;
#[cfg(feature = "effects")]
pub(super) mod inherit;
#[cfg(feature = "lenia")]
mod lenia;
#[cfg(feature = "lenia")]
pub(super) mod lens;
mod memory;
#[cfg(feature = "effects")]
pub(super) mod mixer;
#[cfg(feature = "effects")]
mod opening;
mod playback;
mod screen;
pub(super) mod shade;
mod stage;
#[cfg(feature = "effects")]
mod transition;
#[cfg(feature = "effects")]
mod typeset;
pub(super) mod viewport;

pub use controls::{Action, NoSuchScene};
pub use dynamic::{DynPlayer, Needs};
pub use fixed::Player;
pub use memory::{NoTrails, TrailMemory, Trails};
pub use playback::Tick;
pub use screen::Screen;
