//! Finding the table that a rule's name stands for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lifelet::pattern::RuleLine;

use super::{MOST_BYTES, TOO_LARGE, compile};
use crate::formats::rule::{UnknownName, parse_rule};
use crate::formats::{
    OwnedExtended, WorldRule, excerpt, has_extension, nearest, printable, read_text,
};
use crate::platform::{Entry, Platform};

/// Each name and `.rule` file.
pub const BUILT_IN_TABLES: [(&str, &str); 1] =
    [("Sandpile", include_str!("../../../rules/Sandpile.rule"))];

const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

pub fn built_in_table(wanted: &str) -> Option<OwnedExtended> {
    let (name, text) =
        BUILT_IN_TABLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
    compile(name, text).ok()
}

pub fn names_a_table_file(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// Like [`parse_rule`], but the text may name a table too, or be the path of one. Tables are looked
/// for in `beside`, and then in the platform's folders.
pub fn find_rule(platform: &dyn Platform, beside: &Path, text: &str) -> Result<WorldRule> {
    if names_a_table_file(Path::new(text.trim())) {
        return open_table(platform, &beside.join(text.trim()));
    }
    let refusal = match parse_rule(text) {
        Ok(rule) => return Ok(rule),
        Err(refusal) => refusal,
    };
    let line = RuleLine::new(text);
    // Only a rule with two states has a history, which the reader has already taken off the cells.
    if line.is_history() {
        return Err(refusal);
    }
    let name = line.rule().trim();
    let folders = folders_from(platform, beside);
    let tables = tables_in(platform, &folders);
    let exact = tables.iter().find(|path| stem(path) == name);
    if let Some(path) =
        exact.or_else(|| tables.iter().find(|path| stem(path).eq_ignore_ascii_case(name)))
    {
        return open_table(platform, path);
    }

    let Some(unknown) = refusal.downcast_ref::<UnknownName>() else { return Err(refusal) };
    let name = excerpt(name);
    let meant = unknown.nearest.or_else(|| nearest(&name, tables.iter().map(|path| stem(path))));
    let advice = match meant {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None => {
            "`lifelet list rules` shows the built-in names, and --rules adds a folder.".to_owned()
        }
    };
    let folders: Vec<String> = folders.iter().map(|folder| folder.display().to_string()).collect();
    bail!(
        "unknown rule \"{name}\": {advice} There is no table {name}.rule in: {}",
        folders.join(", ")
    )
}

/// Those that [`find_rule`] would find from the working folder.
pub fn table_names(platform: &dyn Platform) -> Vec<String> {
    let files = tables_in(platform, &folders_from(platform, Path::new("")));
    let names =
        BUILT_IN_TABLES.iter().map(|&(name, _)| name).chain(files.iter().map(|path| stem(path)));
    let mut names: Vec<String> = names.map(printable).map(String::from).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup();
    names
}

fn folders_from(platform: &dyn Platform, beside: &Path) -> Vec<PathBuf> {
    let beside = if beside.as_os_str().is_empty() { Path::new(".") } else { beside };
    [vec![beside.to_owned()], platform.rule_folders()].concat()
}

/// In each folder, `.rule` comes before the older kinds of the same name.
fn tables_in(platform: &dyn Platform, folders: &[PathBuf]) -> Vec<PathBuf> {
    let list = |folder: &PathBuf| {
        let mut paths = platform.list(folder).unwrap_or_default();
        paths.retain(|path| names_a_table_file(path));
        paths.sort();
        paths
    };
    folders.iter().flat_map(list).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

pub fn open_table(platform: &dyn Platform, path: &Path) -> Result<WorldRule> {
    let read = || {
        let Some(Entry::File { len }) = platform.entry(path) else {
            bail!("there is no such file")
        };
        ensure!(len <= MOST_BYTES, TOO_LARGE);
        compile(stem(path), &read_text(platform.open(path)?)?)
    };
    read().map(WorldRule::Extended).with_context(|| path.display().to_string())
}
