//! The C interface. `include/lifelet.h` is generated from the `pub` items here, with their comments.
//!
//! `api` turns pointers into references, with the help of `pointer` and `handle`. The other modules
//! are safe code.
#![no_std]

#[cfg(not(target_os = "none"))]
extern crate std;

#[expect(unsafe_code, reason = "C calls it")]
mod api;
mod error;
mod format;
#[expect(unsafe_code, reason = "objects live in the caller's memory")]
mod handle;
#[cfg(target_os = "none")]
#[expect(unsafe_code, reason = "a trap is an instruction")]
mod panic;
#[expect(unsafe_code, reason = "it reads the caller's pointers")]
mod pointer;
mod show;
mod world;
