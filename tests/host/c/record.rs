//! The record of the C header's declarations, in `tests/api`.
//!
//! Nothing here writes to `released`, so no variable can make a removal pass.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use tempfile::TempDir;

pub type Items = BTreeSet<String>;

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

/// Records in which `old` has been released, and nothing added.
fn records() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (stage, text) in [("released", "void old();\n"), ("unreleased", "")] {
        fs::create_dir(folder.path().join(stage)).unwrap();
        fs::write(folder.path().join(stage).join("x.txt"), text).unwrap();
    }
    folder
}

#[test]
fn recording_cannot_drop_a_released_item() {
    let folder = records();
    let renamed = Items::from(["void new();".to_owned()]);
    for record in [true, false] {
        let fault = compare(&renamed, folder.path(), "x.txt", record).unwrap_err();
        assert!(fault.contains("are gone") && fault.contains("void old();"), "{fault}");
    }
}

#[test]
fn an_addition_passes_once_it_is_recorded() {
    let folder = records();
    let grown = Items::from(["void old();", "void new();"].map(str::to_owned));
    let passes = [false, true, false].map(|record| compare(&grown, folder.path(), "x.txt", record));
    assert_eq!(passes.map(|result| result.is_ok()), [false, true, true]);
}
