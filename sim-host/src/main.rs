//! The `lifelet` command: a desktop simulator and converter for the engine's automata.
//!
//! Each module uses only those before it: [`files`], [`world`], [`export`], [`device`], [`studio`],
//! then [`window`] and [`terminal`], then [`cli`].

mod cli;
mod device;
mod export;
mod files;
mod studio;
mod terminal;
mod window;
mod world;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::main()
}
