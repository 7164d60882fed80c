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

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().execute() {
        Err(error) if !is_closed_pipe(&error) => {
            _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Whoever was reading has seen all they want, as with `| head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
