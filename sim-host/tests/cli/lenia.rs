//! Lenia from the command line.

use crate::{Outcome, Sandbox};

const PARAMS: &str = r#"{"R": 2, "T": 1, "b": "1", "m": 0.35, "s": 0.07, "kn": 4, "gn": 3}"#;

pub fn mass(sandbox: &Sandbox, line: &str) -> f64 {
    sandbox.json(&format!("run --backend cpu {line}"))["mass"].as_f64().unwrap()
}

fn entry(code: &str, name: &str, cells: &str) -> String {
    format!(r#"{{"code": "{code}", "name": "{name}", "params": {PARAMS}, "cells": "{cells}"}}"#)
}

#[test]
fn orbium_lives_until_its_rule_is_overridden() {
    let sandbox = Sandbox::new();
    assert!((65.0..80.0).contains(&mass(&sandbox, "orbium --size 64x48 -g 200")));
    assert_eq!(mass(&sandbox, "orbium --size 64x48 -g 200 --rule lenia:m=0.5"), 0.0);
    assert_eq!(
        sandbox.json("run orbium --rule lenia:T=20")["rule"],
        "lenia:R=13,T=20,m=0.15,s=0.015"
    );
    assert!(sandbox.ok("run orbium --json").stderr.contains("Lenia runs on the "));
}

#[test]
fn a_creature_is_picked_by_index_code_or_name() {
    let sandbox = Sandbox::new();
    let entries =
        [entry("B", "Blinker", "3o!"), entry("K", "Block", "2o$2o!"), entry("K", "Dot", "o!")];
    sandbox.write(
        "zoo.json",
        format!(r#"[{{"code": ">1", "name": "heading"}}, {}]"#, entries.join(",")),
    );
    assert_eq!(
        ["1", "B", "block", "3"].map(|pick| mass(&sandbox, &format!("zoo.json --pick {pick}"))),
        [3.0, 3.0, 4.0, 1.0]
    );
    sandbox.refuses("run zoo.json", "holds 3 creatures");
    sandbox.refuses("run zoo.json --pick K", "2 (Block), 3 (Dot)");
    sandbox.refuses("run zoo.json --pick blinkr", "did you mean \"Blinker\"");
}

#[test]
fn a_saved_field_keeps_its_board_and_its_place() {
    let sandbox = Sandbox::new();
    sandbox.ok("run orbium --backend cpu --size 70x50 -g 30 -o first.json");
    sandbox.write("again/first.json", "");
    sandbox.ok("run first.json -o again/first.json");
    assert_eq!(sandbox.text("first.json"), sandbox.text("again/first.json"));
    sandbox.ok("run first.json --cell-size 1 -o field.png");
    let (size, mut pixels) = sandbox.png("field.png");
    pixels.sort_unstable();
    pixels.dedup();
    assert!(size == (70, 50) && pixels.len() > 50, "{size:?} in {} colours", pixels.len());
}

#[test]
fn lenias_life_is_life() {
    let sandbox = Sandbox::new();
    let life = sandbox.json("run acorn --size 50x40 -g 150");
    assert_eq!(
        Some(mass(&sandbox, "acorn --size 50x40 -g 150 --rule lenia:life")),
        life["population"].as_f64()
    );
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("orbium --rule lenia:m=NaN", "growth centre"),
        ("--rule lenia --soup 0.5 --size 20x20", "kernel"),
        ("orbium --size 20000x20000", "20000x20000"),
        ("orbium --edges grow", "torus"),
    ] {
        sandbox.refuses(&format!("run {line}"), cause);
    }
    let mut command = sandbox.command(&["run", "orbium", "--backend", "gpu"]);
    let no_adapter = Outcome::of(command.env("WGPU_BACKEND", "noop").spawn().unwrap());
    assert!(
        no_adapter.status == Some(1) && no_adapter.stderr.starts_with("error: --backend gpu: ")
    );
}

#[test]
fn a_creature_of_numbers_is_saved_with_its_name_code_and_unknown_keys() {
    let sandbox = Sandbox::new();
    let flat = r#""R":6,"T":10,"m":0.2,"s":0.03,"b":[1,0.5],"by":"Ada","cells":[[0,1],[0.2,1]]"#;
    sandbox.write("in.json", format!(r#"{{"code":"B","name":"Blob",{flat}}}"#));
    let answer = sandbox.json("run in.json --backend cpu -o out.json");
    assert_eq!(answer["rule"], "lenia:R=6,T=10,m=0.2,s=0.03,b=1,1/2");
    let saved: serde_json::Value = serde_json::from_str(&sandbox.text("out.json")).unwrap();
    let kept = ["code", "name", "by", "cells"].map(|key| &saved[key]);
    assert_eq!(kept, ["B", "Blob", "Ada", ".yO$qCyO!"]);
}

#[test]
fn a_color_creature_keeps_its_channels_in_files_and_pictures() {
    let sandbox = Sandbox::new();
    let first = sandbox.json("run iris --size 96x96 -o iris.json");
    assert_eq!(first["masses"].as_array().unwrap().len(), 3);
    assert_eq!(sandbox.json("run iris.json"), first);
    let doubled = mass(&sandbox, "iris --rule lenia:R=40") / first["mass"].as_f64().unwrap();
    assert!((3.8..4.2).contains(&doubled), "{doubled}");

    let merged = sandbox.run("run iris.json --rule lenia:life -o iris.json");
    assert!(
        merged.status == Some(1) && merged.stderr.contains("fewer channels"),
        "{}",
        merged.stderr
    );
    sandbox.refuses("run iris --rule lenia:life -o merged.json", "fewer channels");
    assert!(sandbox.printed("list creatures iris").contains("k=9"));
    for name in ["a.npy", "a.svg"] {
        assert!(
            sandbox
                .ok(&format!("run iris --layer growth -o {name}"))
                .stderr
                .contains("--layer has no")
        );
    }

    sandbox.ok("run iris.json --cell-size 2 -o iris.png");
    let pixels = sandbox.png("iris.png").1;
    for strongest in 0..3 {
        let is_tinted = |pixel: &[u8; 3]| {
            (0..3)
                .all(|part| part == strongest || pixel[strongest].saturating_sub(pixel[part]) > 50)
        };
        assert!(pixels.iter().any(is_tinted), "{strongest}");
    }
}

#[test]
fn a_followed_creature_stays_in_the_middle() {
    let sandbox = Sandbox::new();
    let middle_is_lit = |options: &str| {
        sandbox.ok(&format!("run orbium --size 64x64 -g 50 --cell-size 1 {options} -o a.png"));
        sandbox.png("a.png").1[31 * 64 + 31][0] > 40
    };
    assert!(middle_is_lit("--follow") && middle_is_lit("--follow --layer potential"));
    assert!(!middle_is_lit("--smooth=off"));
}

#[test]
fn a_color_creature_is_streamed_and_a_show_says_so() {
    let sandbox = Sandbox::new();
    sandbox.refuses_scene("pattern prism", "hub75", "`lifelet stream CREATURE");
    let bytes = sandbox.ok("stream iris --size 32x16 --frames 2 --to -").stdout;
    let (first, second) = bytes[..2 * 32 * 16 * 3].split_at(32 * 16 * 3);
    let is_blue = |pixel: &[u8]| pixel[2] > pixel[0].saturating_add(40);
    assert!(first != second && first.chunks(3).any(is_blue) && first[..3] == [0; 3]);
    sandbox.refuses("stream iris --device ws2812 --to -", "not with --device");
}
