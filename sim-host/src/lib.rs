//! The simulator behind the `lifelet` command. It is a library only so that the command, the
//! benchmarks and the fuzzer can share it: **its items may change in any release.**
//!
//! It takes bytes, writers and the time. Files, threads, boards and the clock come through a
//! `Platform`. Only Lenia on the CPU has threads of its own, from rayon, and only the file
//! dialog lists folders by itself.
//!
//! Each module uses only those before it: `stream`, `platform`, `formats`, `world`, `export`,
//! `device`, `overwrite`, `studio`, `window`.

#![expect(missing_debug_implementations, reason = "nothing prints a window or a player")]
// `clippy.toml` lists the ways round the platform.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

#[doc(hidden)]
pub mod device;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod overwrite;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod stream;
#[doc(hidden)]
pub mod studio;
#[doc(hidden)]
pub mod window;
#[doc(hidden)]
pub mod world;
