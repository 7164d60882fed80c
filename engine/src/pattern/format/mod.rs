//! One module for each way of writing cells, and the reading of what comes before them.

pub(super) mod apgcode;
pub(super) mod coordinates;
pub(super) mod detect;
pub(super) mod header;
mod mcell;
pub(super) mod picture;
pub(super) mod rle;
pub(super) mod sections;
mod survey;
pub(super) mod viewer;
