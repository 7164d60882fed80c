//! Reading what an argument names, which may be `-` for standard input.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use lifelet_sim::formats::{self, Source};

use crate::desktop::DESKTOP;

const STDIN: &str = "-";

pub fn find_source(name: &Path) -> Result<Source> {
    if name == Path::new(STDIN) {
        return Source::read("standard input", io::stdin().lock());
    }
    Source::find(DESKTOP, name)
}

pub fn fingerprint(path: &Path) -> Result<u64> {
    if path == Path::new(STDIN) {
        return formats::fingerprint(io::stdin()).context("cannot read standard input");
    }
    formats::fingerprint_file(DESKTOP, path)
}
