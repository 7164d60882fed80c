//! The web site, through the tests in `tests/browser`.

use std::process::Command;
use std::{fs, thread};

use lifelet_firmware::dist::web;
use lifelet_firmware::serve::Site;
use lifelet_firmware::{root, simulator};

#[test]
#[ignore = "needs Chromium, `npm ci` in tests/browser, and the Arm and WebAssembly targets"]
fn the_site_works_in_chromium() {
    let folder = web::build().unwrap();
    let mut entries = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let app = entries.find(|path| path.is_dir()).unwrap();
    let site = Site::listen(folder, 0).unwrap();

    let mut node = Command::new("node");
    node.current_dir(root().join("tests/browser")).args(["--test-reporter=spec", "site.test.js"]);
    node.env("SITE", site.address()).env("FIRMWARE", app).env("LIFELET", simulator().unwrap());
    thread::spawn(move || site.serve_for_ever());
    assert!(node.status().unwrap().success());
}
