//! The public API of both libraries, against the records in `tests/api`.
//!
//! Nothing here writes to `released`, so no variable can make a removal pass.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use lifelet_firmware::{root, target_folder};
use lifelet_tests::output;
use regex_lite::{Captures, Regex};
use tempfile::TempDir;

pub type Items = BTreeSet<String>;

/// One line for each public item. A path is kept only where users can write it, which is through
/// our own public modules. Any other is cut to its last name, so that private files are free to move.
fn items(listing: &str) -> Items {
    let public_modules: BTreeSet<&str> =
        listing.lines().filter_map(|line| line.strip_prefix("pub mod ")).collect();
    let modules = Regex::new(r"\b([a-z][a-z0-9_]*(?:::[a-z][a-z0-9_]*)*)::").unwrap();
    let listing = modules.replace_all(listing, |found: &Captures<'_>| {
        if public_modules.contains(&found[1]) { found[0].to_owned() } else { String::new() }
    });
    // These auto traits follow from the ones that are kept.
    let is_minor = |line: &&str| {
        ["Freeze for", "Unpin for", "UnwindSafe for"].iter().any(|name| line.contains(name))
    };
    listing.lines().filter(|line| !is_minor(line)).map(str::to_owned).collect()
}

fn read(path: &Path) -> Items {
    fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect()
}

/// Compares a library with its records, after recording what it has added if `record` is set.
pub fn compare(now: &Items, folder: &Path, file: &str, record: bool) -> Result<(), String> {
    let released = read(&folder.join("released").join(file));
    if !released.is_subset(now) {
        return Err(format!("these were released, and are gone: {:#?}", &released - now));
    }

    let added = now - &released;
    let path = folder.join("unreleased").join(file);
    if record {
        fs::write(&path, added.iter().map(|item| format!("{item}\n")).collect::<String>()).unwrap();
    }
    let recorded = read(&path);
    if added != recorded {
        let changes: Vec<_> = added.symmetric_difference(&recorded).collect();
        return Err(format!("to record these changes, set RECORD_API: {changes:#?}"));
    }
    Ok(())
}

#[test]
#[ignore = "needs a Unix shell, and a rustdoc whose JSON the public-api crate reads"]
fn the_api_is_as_recorded() {
    let folder = root().join("tests/api");
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root()).env("RUSTDOC", folder.join("rustdoc-json"));
    output(cargo.args(["doc", "--quiet", "--no-deps", "--workspace", "--all-features"]));
    for library in ["lifelet", "lifelet_gpu"] {
        let json = target_folder().join(format!("doc/{library}.json"));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true);
        let now = items(&api.build().unwrap().to_string());
        let record = env::var_os("RECORD_API").is_some();
        if let Err(fault) = compare(&now, &folder, &format!("{library}.txt"), record) {
            panic!("{library}: {fault}");
        }
    }
}

/// Records in which `old` has been released, and nothing added.
fn records() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (stage, text) in [("released", "pub fn old()\n"), ("unreleased", "")] {
        fs::create_dir(folder.path().join(stage)).unwrap();
        fs::write(folder.path().join(stage).join("x.txt"), text).unwrap();
    }
    folder
}

#[test]
fn recording_cannot_drop_a_released_item() {
    let folder = records();
    let renamed = items("pub fn new()");
    for record in [true, false] {
        let fault = compare(&renamed, folder.path(), "x.txt", record).unwrap_err();
        assert!(fault.contains("are gone") && fault.contains("pub fn old()"), "{fault}");
    }
}

#[test]
fn an_addition_passes_once_it_is_recorded() {
    let folder = records();
    let grown = items("pub fn old()\npub fn new()");
    let passes = [false, true, false].map(|record| compare(&grown, folder.path(), "x.txt", record));
    assert_eq!(passes.map(|result| result.is_ok()), [false, true, true]);
}

#[test]
fn private_paths_are_not_recorded() {
    let listing = "pub mod x\npub mod x::grid\n\
                   pub fn x::grid::Grid::fill(x::grid::soup::Soup) -> core::option::Option<u8>";
    assert!(items(listing).contains("pub fn x::grid::Grid::fill(Soup) -> Option<u8>"));
}
