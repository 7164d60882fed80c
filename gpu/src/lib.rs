//! [Lenia](https://chakazul.github.io/lenia.html), a cellular automaton whose cells, space and time
//! are all smooth, on the GPU or the CPU.
//!
//! ```
//! use lifelet::prelude::*;
//! use lifelet_gpu::{Backend, Creature, Lenia};
//!
//! let orbium = Creature::named("orbium").expect("it is built in");
//! let mut lenia = Lenia::new(orbium.rule().clone(), Size::new(96, 64), &Backend::auto())?;
//! lenia.write(orbium.cells(), Point::new(30, 20))?;
//! lenia.step(100)?;
//! assert!((65.0..80.0).contains(&lenia.read()?.mass()));
//! # Ok::<(), lifelet_gpu::Error>(())
//! ```
//!
//! A [`LeniaRule`] says how cells change, a [`Field`] holds cells in ordinary memory, and a
//! [`Lenia`] steps them on a [`Backend`]. A [`Creature`] is a rule with some cells, and [`search`] finds new ones.
//!
//! # Features
//!
//! - `wgpu-31`: running on your own device, and reading the cells' buffer from your own shaders.
#![deny(missing_docs)]

mod backend;
mod batch;
mod cpu;
mod creature;
mod error;
mod field;
mod gpu;
mod lenia;
mod rule;
pub mod search;
mod tiles;

pub use backend::Backend;
pub use creature::Creature;
pub use error::Error;
pub use field::Field;
pub use lenia::Lenia;
pub use rule::{Core, Growth, GrowthShape, Kernel, LeniaRule};
