//! The kernels of the extended families. Each changes the grid in place, and keeps what it still
//! needs of the old cells in a workspace.

pub(crate) mod cyclic;
mod halo;
pub(crate) mod larger;
pub(crate) mod table;
pub(crate) mod wireworld;
