//! Reading what an argument names, which may be `-` for standard input.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use lifelet_gpu::Creature;
use lifelet_sim::desktop::{DESKTOP, inputs};
use lifelet_sim::formats::{self, Source};
use lifelet_sim::world::setup::Setup;

const STDIN: &str = "-";
/// On Unix, this leads to the file that the shell has opened as standard input.
const STDIN_LINK: &str = "/dev/stdin";

pub fn find_source(name: &Path) -> Result<Source> {
    if name == Path::new(STDIN) {
        inputs::record(Path::new(STDIN_LINK));
        return Source::read("standard input", io::stdin().lock());
    }
    Source::find(DESKTOP, name)
}

/// Returns whether `path` is the file that [`find_source`] read for `name`.
pub fn is_source_file(name: &Path, source: &Source, path: &Path) -> bool {
    // A preset is typed by its name alone, and the source has its full path.
    let file = if name == Path::new(STDIN) { STDIN_LINK } else { source.name() };
    DESKTOP.is_same_file(Path::new(file), path)
}

pub fn fingerprint(path: &Path) -> Result<u64> {
    if path == Path::new(STDIN) {
        inputs::record(Path::new(STDIN_LINK));
        return formats::fingerprint(io::stdin()).context("cannot read standard input");
    }
    formats::fingerprint_file(DESKTOP, path)
}

/// Finds a Lenia creature. `pick` chooses among those of a file, and `rule` changes its parameters.
pub fn creature(name: &Path, pick: Option<&str>, rule: Option<String>) -> Result<Creature> {
    let mut source = find_source(name)?;
    if let Some(wanted) = pick {
        source = source.pick(wanted)?;
    }
    let document = source.parse()?;
    let world = Setup { rule, ..Setup::default() }.build(Some(&document))?.world;
    world
        .creature(document.name)
        .with_context(|| format!("{} is not a Lenia creature", document.name))
}
