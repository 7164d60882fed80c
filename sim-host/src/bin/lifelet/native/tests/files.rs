use std::fs;
use std::path::{Path, PathBuf};

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn save_asks_before_replacing_and_open_clears_the_board() {
    let mut window = Window::on(BLINKER);
    fs::write(window.file("a.cells"), "OO\nOO").unwrap();
    window.click("File");
    window.click("Open… Ctrl+O");
    window.click("🗋 a.cells");
    window.click("Open");
    assert_eq!(window.cells(), "2o$2o!");

    window.draw(&[(1, 0)]);
    window.chord(Modifiers::COMMAND, Key::S);
    window.type_into("File name", "a.cells");
    window.key(Key::Enter);
    assert_eq!(fs::read_to_string(window.file("a.cells")).unwrap(), "OO\nOO");
    window.click("Replace");
    assert_eq!(fs::read_to_string(window.file("a.cells")).unwrap(), "!Name: a\nOO.\nOOO\n");
    assert!(!window.studio().has_unsaved_edits());
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_leaves_the_board() {
    let mut window = Window::on(BLINKER);
    for (text, cells) in [("x = 1, y = 1\no?!", BLINKER), ("1:1;\n2:2;", "o$bo!")] {
        fs::write(window.file("dropped"), text).unwrap();
        let file = std::sync::Arc::new(Dropped(window.file("dropped")));
        window.harness.input_mut().dropped_files.push(file);
        window.frames(3);
        assert_eq!(
            (window.cells().as_str(), window.shows("line 2, column 2")),
            (cells, cells == BLINKER)
        );
    }
    assert_eq!(window.board_size(), Size::new(50, 50));
}

#[test]
fn e_writes_rows_and_columns() {
    let mut window = Window::on("3 7\n4 1");
    window.key(Key::E);
    assert_eq!(fs::read_to_string(window.file("out.txt")).unwrap(), "3 7\n4 1\n");
}

#[test]
fn any_file_makes_a_start() {
    let mut window = Window::on(EMPTY);
    fs::write(window.file("photo.jpg"), [0xFF, 0xD8, 0, 0]).unwrap();
    window.chord(Modifiers::COMMAND, Key::B);
    window.name_file("photo.jpg");
    assert!(window.world().board().population() > 1000);
}
