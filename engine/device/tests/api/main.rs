//! What the firmware and the simulator share.

mod description;
mod drive;
mod image;
mod playlist;
