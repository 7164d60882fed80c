//! HUB75 panels and Unicorns, which the firmware keeps lit a few rows at a time.

use serde_json::json;

use super::any_display::plays;
use super::bench::{Bench, Seen};
use super::parts::{INTERSTATE_75, Part, Place, rgb};

/// A chain of panels of some size, on the default pins.
fn chain(panels: u32, size: [u32; 2], place: Place) -> Part {
    Part::hub75(size, INTERSTATE_75, place).with(json!({ "panels": panels }))
}

/// Asserts that a wall plays in eight bits, and is refreshed 150 times a second.
#[track_caller]
fn wall_plays(bench: &Bench) -> Seen {
    let seen = bench.plays("scene; soup 45%; cell-size 1; fps 50; palette rainbow; color age", 2);
    let hertz = 1e9 / seen.ranges["refresh"][1];
    println!(
        "{} is refreshed at {hertz:.0} Hz; {} B of stack",
        bench.part.model["size"], seen.stack
    );
    assert!(hertz >= 150.0);
    seen
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn hub75_panels() {
    plays(&Bench::new("interstate75w", Part::default_for("hub75")));
    let feather = [8, 7, 9, 11, 10, 12, 13, 1, 0, 25, 24, 29, 28];
    let part = Part::hub75([64, 32], &feather, |x, y| Some(y * 64 + x));
    plays(&Bench::new("feather-rp2040-matrix", part));

    // On its side, of a width that is not whole words, and with green and blue swapped.
    let mut part = Part::hub75([30, 16], &[16, 17, 18, 19, 20, 21, 2, 4, 6, 9, 8, 7], |x, y| {
        Some((15 - x) * 30 + y)
    });
    part.decode = |pixel| {
        let [red, blue, green] = rgb(pixel);
        [red, green, blue]
    };
    let file = "size = '16x30'; rotation = 90; color_order = 'rbg'; bus_hz = 4_000_000; \
        [pins]; rgb = [16, 17, 18, 19, 20, 21]; address = [9, 8, 7]; clock = 2; latch = 4; oe = 6";
    assert_eq!(plays(&Bench::with_file(file, part)).ranges["clock"][0], 256.0);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn walls_of_panels() {
    // The lower panel is at the board.
    let part = chain(2, [64, 32], |x, y| Some((1 - y / 32) * 2048 + y % 32 * 64 + x));
    wall_plays(&Bench::new("hub75-64x64-stacked", part));

    let part = chain(4, [64, 64], |x, y| Some((3 - x / 64) * 4096 + y * 64 + x % 64));
    wall_plays(&Bench::with_file("size = '256x64'", part));

    // The chain goes from the top right to the bottom right. The top left panel has its first row down
    // its right side, and the bottom left one is upside down.
    let part = chain(4, [64, 64], |x, y| {
        let (left, top) = (x % 64, y % 64);
        let (panel, column, row) = match (x / 64, y / 64) {
            (1, 0) => (0, left, top),
            (0, 0) => (1, top, 63 - left),
            (0, 1) => (2, 63 - left, 63 - top),
            _ => (3, 63 - top, left),
        };
        Some(panel * 4096 + row * 64 + column)
    });
    let file = "size = '128x128'; tile_size = '64x64'; tile_order = [2, 1, 3, 4]; \
        tile_rotation = [90, 0, 180, 270]; row_driver = 'sm5266p'";
    let seen = wall_plays(&Bench::with_file(file, part.with(json!({ "rowDriver": "sm5266p" }))));
    assert!(seen.ranges["addressHeld"][0] >= 250.0 && seen.ranges["darkToAddress"][0] >= 250.0);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn outdoor_panels() {
    let part = chain(1, [64, 32], |x, y| Some(y * 64 + x));
    wall_plays(&Bench::new("hub75-64x32-outdoor", part.with(json!({ "path": "Stripe" }))));

    let part = chain(2, [32, 16], |x, y| Some((1 - x / 32) * 512 + y * 32 + x % 32));
    let part = part.with(json!({ "path": "ZnMirrorZStripe", "rowDriver": "abcd" }));
    let file = "size = '64x16'; tile_size = '32x16'; scan = 4; multiplex = 5; row_driver = 'abcd'";
    wall_plays(&Bench::with_file(file, part));

    let part = chain(1, [32, 16], |x, y| Some((15 - x) * 32 + y));
    let file = "size = '16x32'; rotation = 90; scan = '1/4'; multiplex = 11";
    wall_plays(&Bench::with_file(file, part.with(json!({ "path": "InversedZStripe" }))));

    let part = chain(1, [64, 64], |x, y| Some(y * 64 + x));
    let part = part.with(json!({ "path": "P3Outdoor64x64", "rowDriver": "sm5368" }));
    wall_plays(&Bench::with_file("size = '64x64'; multiplex = 20; row_driver = 'sm5368'", part));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn unicorns() {
    let pins = json!({ "clock": 13, "data": 14, "latch": 15, "oe": 16, "a": 17, "b": 18, "c": 19, "d": 20 });
    let boards: [(_, _, Place); 3] = [
        ("unicorn", [53, 11], |x, y| Some(y * 53 + x)),
        ("unicorn-cosmic", [32, 32], |x, y| Some(y * 32 + x)),
        ("unicorn-stellar", [16, 16], |x, y| Some(y * 16 + x)),
    ];
    for (preset, size, place) in boards {
        let part = Part { kind: "unicorn", ..Part::hub75(size, &[], place) };
        wall_plays(&Bench::new(preset, part.with(json!({ "pins": pins }))));
    }
}
