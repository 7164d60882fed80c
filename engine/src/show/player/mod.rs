//! Playing a show against a clock.
//!
//! `Playback` does the work, in `Buffers`. [`Player`] owns those and [`DynPlayer`] borrows them.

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
mod inherit;
#[cfg(feature = "lenia")]
mod lenia;
mod memory;
#[cfg(feature = "effects")]
mod mixer;
#[cfg(feature = "effects")]
mod opening;
mod playback;
mod screen;
mod stage;
#[cfg(feature = "effects")]
mod transition;
#[cfg(feature = "effects")]
mod typeset;

pub use controls::{Action, NoSuchScene};
pub use dynamic::{DynPlayer, Needs};
pub use fixed::Player;
pub use memory::{NoTrails, TrailMemory, Trails};
pub use playback::Tick;
pub use screen::Screen;
