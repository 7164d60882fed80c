//! `lifelet search`

use crate::Sandbox;

const SEARCH: &str = "search orbium --seed 1 --worlds 64";

#[test]
fn finds_are_seeded_and_are_added_to_those_of_an_earlier_search() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.ok(SEARCH);
    assert!(outcome.stderr.contains("on the CPU") && outcome.stderr.contains("worlds a second"));
    let first = sandbox.text("found.json");
    assert!(first.contains(r#""kind":"swimmer","speed":0."#), "{first}");
    let next = format!("swimmer-{}", first.lines().count() + 1);
    assert!(sandbox.printed(SEARCH).starts_with(&next));
    let all = sandbox.text("found.json");
    let lines = Vec::from_iter(all.lines());
    assert!(
        all.starts_with(&first) && lines[lines.len() / 2].replace(&next, "swimmer-1") == lines[0]
    );
    assert!(crate::lenia::mass(&sandbox, "found.json --pick 0 -g 100") > 40.0);
}

#[test]
fn a_search_that_cannot_work_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok("run orbium -o mine.json");
    let mine = sandbox.text("mine.json");
    sandbox.refuses("search -o mine.json", "not the list of an earlier search");
    sandbox.refuses("search --side 100000", "at most 512");
    sandbox.refuses("search glider", "not a Lenia creature");
    assert!(sandbox.text("mine.json") == mine && !sandbox.path().join("found.json").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_what_was_found() {
    use std::io::{BufRead, BufReader};

    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("search orbium --seed 1 --worlds 1000000 --backend cpu");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    crate::stream::press_ctrl_c(&child);
    let found = 1 + lines.count();
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.printed("list creatures found.json").lines().count(), found);
}
