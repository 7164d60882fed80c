//! One `pico.uf2`, set up only by `lifelet pack`, on displays of every kind.

use std::fs;

use serde_json::json;
use xtask::root;

use super::bench::{Bench, Seen};
use super::parts::{Part, rgb, waveshare_lcd_pins, zigzag};

const SOUP: &str = "scene; rule B3-q/S23; soup 45%; fps 25; palette rainbow; color age; trail 6";
const FRAMES: usize = 4;

/// Asserts that the display is driven as the preview says, at 8 mA.
#[track_caller]
pub fn plays(bench: &Bench) -> Seen {
    let seen = bench.plays(SOUP, FRAMES);
    // I²C lines are only pulled low.
    assert!(seen.ranges.contains_key("contrast") || seen.ranges["milliamps"] == [8.0; 2]);
    seen
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn the_extended_rules_play_within_the_stack() {
    const SHOW: &str = "scene; pattern wire-xor; fps 4; time 1s; scene; rule Sandpile; fps 4; time 1s; \
        scene; rule Bosco; fps 4; time 1s; scene; rule R1/T3/C3/NM; fps 4; time 1s";
    Bench::of_kind("ssd1306").plays(SHOW, 16);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn a_colour_picture_an_overlay_and_a_code() {
    const SHOW: &str = "scene; text Ada; text she/her; ink white gold; file logo.svg; overlay on; fps 2; time 1s; \
        scene; qr https://example.org/ada; transition fade 0.1s; hold 0.2s; fps 1; time 1s; \
        scene; file logo.svg; hold 0.2s; fps 5";
    // With a gradient, the LCD's show is too long for the first 64 KiB.
    const LOGO: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">
        <radialGradient id="g"><stop stop-color="#f80"/><stop offset="1" stop-color="#04f"/></radialGradient>
        <circle cx="1" cy="1" r="1" fill="url(#g)"/></svg>"##;
    for kind in ["hub75", "ssd1306", "st7789"] {
        let bench = Bench::of_kind(kind);
        bench.folder.write("logo.svg", LOGO);
        bench.plays(SHOW, 11);
    }
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn oleds() {
    plays(&Bench::of_kind("ssd1306"));
    let part =
        Part::oled("ssd1306", [128, 32], 0, 0x3D, [26, 3], |x, y| Some((31 - y) * 128 + 127 - x));
    let file = "size = '128x32'; rotation = 180; address = 0x3D; brightness = 200; [pins]; sda = 26; scl = 3";
    assert_eq!(plays(&Bench::with_file(file, part)).ranges["contrast"], [200.0; 2]);

    let part = Part::oled("sh1106", [128, 64], 2, 0x3C, [4, 5], |x, y| Some(y * 128 + x));
    plays(&Bench::new("sh1106", part));
    let part = Part::oled("sh1106", [96, 48], 0, 0x3C, [0, 17], |x, y| Some((47 - x) * 96 + y));
    let file = "size = '48x96'; rotation = 90; offset = 0; [pins]; sda = 0; scl = 17";
    plays(&Bench::with_file(file, part));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn lcds() {
    plays(&Bench::new("waveshare-pico-lcd-1.3", Part::default_for("st7789")));
    let part =
        Part::st7789([135, 240], [52, 40], waveshare_lcd_pins(), |x, y| Some(x * 135 + 134 - y));
    plays(&Bench::new("waveshare-pico-lcd-1.14", part));

    // The module with no CS, upside down, which needs an offset of 80.
    let pins = json!({ "clock": 2, "data": 19, "dc": 0, "reset": 1 });
    let part = Part::st7789([240, 240], [0, 0], pins, |x, y| Some((239 - y) * 240 + 239 - x));
    let file = "rotation = 180; color_order = 'bgr'; brightness = 100; \
        [pins]; clock = 2; data = 19; dc = 0; reset = 1; cs = 'none'; backlight = 'none'";
    assert_eq!(plays(&Bench::with_file(file, part)).ranges["bgr"], [1.0; 2]);

    let pins = json!({ "clock": 26, "data": 27, "dc": 8, "cs": 9 });
    let part = Part::st7789([170, 320], [35, 0], pins, |x, y| Some((319 - x) * 170 + 169 - y));
    let file =
        "size = '320x170'; rotation = 90; mirror = true; [pins]; clock = 26; data = 27; reset = -1";
    plays(&Bench::with_file(file, part));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn lcds_with_other_chips() {
    let lcd = |kind, size, memory: [u32; 2], corner, place| Part {
        kind,
        ..Part::st7789(size, corner, waveshare_lcd_pins(), place).with(json!({ "memory": memory }))
    };
    let mut round = lcd("gc9a01", [240, 240], [240, 240], [0, 0], |x, y| {
        let from_middle = |pixel: usize| (2 * pixel).abs_diff(239).pow(2);
        (from_middle(x) + from_middle(y) < 240 * 240).then_some(y * 240 + x)
    });
    round.model["pins"]["backlight"] = 25.into();
    assert_eq!(plays(&Bench::new("waveshare-rp2040-lcd-1.28", round)).ranges["bgr"], [1.0; 2]);

    let part = lcd("ili9341", [240, 320], [240, 320], [0, 0], |x, y| Some(x * 240 + 239 - y));
    assert_eq!(plays(&Bench::new("ili9341-320x240", part)).ranges["bgr"], [1.0; 2]);

    // These have the chip's first row at the bottom.
    let part =
        lcd("st7735", [128, 160], [128, 160], [0, 0], |x, y| Some(128 * 160 - 1 - (y * 128 + x)));
    assert_eq!(plays(&Bench::new("st7735", part)).ranges["bgr"], [0.0; 2]);
    let part =
        lcd("st7735", [128, 128], [132, 132], [2, 1], |x, y| Some(128 * 128 - 1 - (y * 128 + x)));
    plays(&Bench::new("st7735-128x128", part));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn a_chain_of_apa102s_with_a_turn_for_each_tile() {
    // Three 8×8 tiles: upright, with the first row down the right, and upside down.
    let mut part = Part::ws2812(192, 15, |x, y| {
        let (column, row) = [(x % 8, y), (y, 7 - x % 8), (7 - x % 8, 7 - y)][x / 8];
        Some(x / 8 * 64 + zigzag(row, column, 8))
    });
    part.kind = "apa102";
    part.model["pins"]["clock"] = 14.into();
    part.decode = |led| {
        let [blue, green, red] = rgb(led);
        [red, green, blue]
    };
    let file = "size = '24x8'; tile_size = '8x8'; tile_rotation = [0, 90, 180]; [pins]; clock = 14; data = 15";
    plays(&Bench::with_file(file, part));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn chains_of_leds() {
    plays(&Bench::new("ws2812-16x16-rows", Part::default_for("ws2812")));
    let part = Part::ws2812(256, 2, |x, y| Some(zigzag(x, y, 8)));
    plays(&Bench::with_file("size = '32x8'; columns = true; [pins]; data = 2", part));

    // Four 8×8 RGBW tiles, each upside down, with the lower two chained from the right.
    let mut part =
        Part::ws2812(256, 29, |x, y| Some(zigzag(y / 8, x / 8, 2) * 64 + 63 - (y % 8 * 8 + x % 8)));
    part.model["bytes"] = 4.into();
    part.decode = |led| {
        let [blue, red, green, white] = led.to_be_bytes();
        assert_eq!(red.min(green).min(blue), 0);
        [red + white, green + white, blue + white]
    };
    part.brightness = 200;
    let file = "tile_size = '8x8'; tile_rotation = 180; serpentine = false; serpentine_tiles = true; \
        color_order = 'brgw'; brightness = 200; gamma = 2.8; current_limit = 2000; [pins]; data = 29";
    plays(&Bench::with_file(file, part));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn a_ledmap_with_gaps() {
    // LED 4 is in the chain but not in the picture.
    const MAP: [i32; 20] = [-1, 0, 1, 2, -1, 8, 7, 6, 5, 3, 9, 10, -1, 11, 12, -1, 15, 14, 13, -1];
    let part = Part::ws2812(16, 16, |x, y| MAP[y * 5 + x].try_into().ok());
    let bench = Bench::with_file("ledmap = 'ledmap.json'", part);
    bench.folder.write("ledmap.json", json!({ "width": 5, "height": 4, "map": MAP }).to_string());
    let seen = plays(&bench);
    assert!(seen.frames.iter().all(|frame| frame[4] == 0));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn chains_of_max7219s() {
    plays(&Bench::of_kind("max7219"));
    // Each module but the fifth has its first row down its right side.
    let part = Part::max7219(6, [10, 27, 0], |x, y| match y / 8 * 3 + x / 8 {
        4 => Some(4 * 64 + y % 8 * 8 + x % 8),
        module => Some(module * 64 + (7 - x % 8) * 8 + y % 8),
    });
    let file = "size = '24x16'; tile_rotation = [90, 90, 90, 90, 0, 90]; brightness = 255; current_limit = 2000; \
        [pins]; clock = 10; data = 27; cs = 0";
    assert_eq!(plays(&Bench::with_file(file, part)).ranges["intensity"], [15.0; 2]);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn each_kind_of_led_keeps_to_its_current_limit() {
    let white = "scene\nsoup 100%\nrule B/S012345678\npalette #000 #fff\n";
    let levels = |kind: &str, limit: u32| {
        let bench = Bench::with_file(&format!("current_limit = {limit}"), Part::default_for(kind));
        bench.pack(white);
        let seen = bench.boot(1, "");
        (seen.frames[0].iter().flat_map(|&pixel| rgb(pixel)).map(u32::from).sum::<u32>(), seen)
    };
    // 20 mA is 255 levels of a WS2812.
    assert!((230..=255).contains(&levels("ws2812", 256 + 20).0));
    // Where 16 rows take turns, 120 mA is just under level 4 in each channel.
    assert_eq!(levels("hub75", 192 + 120).0, 3 * (3 * 64 * 32));
    // 20 mA lights half of four modules at their lowest intensity.
    let (lit, seen) = levels("max7219", 32 + 20);
    assert_eq!((lit, seen.ranges["intensity"]), (128, [0.0; 2]));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn pictures_text_fades_and_lenia_are_as_in_the_preview() {
    const SHOW: &str = "lifelet show 2; scene; file logo.pbm; text Zoë; hold 0.1s; fps 2; time 1s; \
        scene; pattern orbium; transition fade 0.2s; fps 5; time 1s; \
        scene; color inherit; symmetry quad; transition dissolve 0.2s; fps 5";
    for kind in ["hub75", "ws2812", "ssd1306"] {
        let bench = Bench::of_kind(kind);
        bench.folder.write("logo.pbm", "P1 4 3 0 1 1 0 1 0 0 1 0 1 1 0");
        // The text scrolls on the smallest panel.
        let frames = if kind == "ws2812" { 34 } else { 20 };
        let seen = bench.plays(SHOW, frames);
        println!("pico.uf2 with version 2 on {kind}: {} B of stack", seen.stack);
    }
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn the_player_has_all_the_ram_that_is_left() {
    // 238 KiB of the 238.5 that this display leaves.
    let bench = Bench::of_kind("ws2812");
    bench.plays("scene; size 448x430; soup 45%; trail 3; view fixed", 2);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn firmware_description_and_show_go_in_one_file_and_a_released_show_replaces_the_show() {
    let bench = Bench::of_kind("ws2812");
    bench.folder.lifelet("pack test-card --device ws2812 --firmware firmware.uf2 -o all.uf2");
    fs::rename(bench.folder.path("all.uf2"), bench.folder.path("firmware.uf2")).unwrap();
    bench.assert_equal(&bench.boot(1, ""), &bench.preview("test-card", 1, ""));

    let released = root().join("sim-host/tests/released");
    fs::copy(released.join("every-setting.uf2"), bench.folder.path("show.uf2")).unwrap();
    let show = released.join("every-setting.show");
    bench.assert_equal(&bench.boot(30, ""), &bench.preview(show.to_str().unwrap(), 30, ""));
}
