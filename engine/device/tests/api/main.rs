//! What the firmware and the simulator share.

mod description;
mod drive;
mod firmware;
mod image;
mod playlist;
#[path = "../simulated/mod.rs"]
mod simulated;
mod wall;
