//! `cargo xtask dist [PART]`: builds the packages that need no Rust, in `target/dist`.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lifelet_firmware::dist::{arduino, c};

type Build = fn() -> Result<PathBuf>;

const PARTS: [(&str, Build); 2] = [("c", c::build), ("arduino", arduino::build)];

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let is_wanted = |part: &str| args == ["dist"] || args == ["dist", part];
    let chosen: Vec<_> = PARTS.into_iter().filter(|(name, _)| is_wanted(name)).collect();
    if chosen.is_empty() {
        bail!("usage: cargo xtask dist [{}]", PARTS.map(|(name, _)| name).join(" | "));
    }
    for (name, build) in chosen {
        eprintln!("Building {name}");
        println!("{}", build()?.display());
    }
    Ok(())
}
