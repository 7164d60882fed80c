//! Presets, device files, and the preview of what a display gets.

use crate::Sandbox;
use crate::flash::{RP2040, uf2};
use crate::pictures::sketch;

/// Writes `my.toml` for a Pico, with a semicolon for each line break.
pub fn describe(sandbox: &Sandbox, display: &str, settings: &str) {
    let text = format!("board = \"pico\"; display = \"{display}\"; {settings}");
    sandbox.write("my.toml", text.replace("; ", "\n"));
}

fn packed(sandbox: &Sandbox, device: &str) -> Vec<u8> {
    sandbox.ok(&format!("pack test-card --device {device} -o out.uf2"));
    sandbox.read("out.uf2")
}

#[test]
fn each_preset_prints_as_a_file_that_plays_and_packs_the_same() {
    let sandbox = Sandbox::new();
    let list = sandbox.printed("list devices");
    assert!(list.lines().count() > 20);
    for line in list.lines() {
        let [name, size, ..] = crate::words(line)[..] else { panic!("{line}") };
        sandbox.write("my.toml", sandbox.printed(&format!("list devices {name}")));
        assert_eq!(sandbox.ok("device my.toml --frames 20 --raw -o a.png").stderr, "");
        let (width, height) = sandbox.png("a.png").0;
        assert!(format!("{width}x{height}") == size && sandbox.lit("a.png") > 3, "{name}");
        assert!(
            name == "microbit" || packed(&sandbox, "my.toml") == packed(&sandbox, name),
            "{name}"
        );
    }
    sandbox.refuses("list devices interstate57", "did you mean interstate75?");
}

#[test]
fn a_file_reads_as_people_type_it() {
    let sandbox = Sandbox::new();
    describe(
        &sandbox,
        "ws2812",
        "size = \"32x8\"; color_order = \"rgbw\"; rotation = 270; gamma = 2.5; [pins]; data = 2; buttons = [9]",
    );
    let clean = packed(&sandbox, "my.toml");
    let typed = "\u{FEFF}Board = “Pico”\r\ndisplay\u{A0}= 'WS2812B'\r\nsize = \"32 × 8\" # mine\r\n\
        colour-order = \"RGBW\"\r\nrotation = -90.0\r\ngamma = '2.5'\r\n[Pins]\r\nDIN = \"GP2\"\r\nbuttons = 9";
    sandbox.write("my.toml", typed);
    assert!(packed(&sandbox, "my.toml") == clean);
}

#[test]
fn a_mistake_is_refused_by_its_cause_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("a", r#"{"map": [0]}"#);
    for (display, settings, cause) in [
        (
            "ws2812",
            "[pins]; data = 14; buttons = [14]",
            "GPIO 14 is used twice: for `data` and for `button A`",
        ),
        ("hub75", "[pins]; clock = 3", "GPIO 3 is used twice: for `rgb` and for `clock`"),
        ("ws2812", "[pins]; data = 34", "GPIO 34 cannot be `data`"),
        ("ssd1306", "[pins]; sda = 5; scl = 4", "GPIO 5 cannot be `sda`"),
        (
            "sh1106",
            "[pins]; scl = 7",
            "GPIO 7 cannot be `scl`: with this `sda`, the I²C clock is GPIO 1, 5",
        ),
        ("st7789", "[pins]; clock = 4", "GPIO 4 cannot be `clock`"),
        ("max7219", "[pins]; data = 11", "GPIO 11 cannot be `data`"),
        ("hub75", "[pins]; rgb = [0, 1, 2, 3, 4, 20]", "must be neighbouring"),
        ("hub75", "size = '64x64'; [pins]; address = [6, 7, 8, 9]", "too few `address` pins"),
        ("hub75", "size = '320x64'", "at most 16384 pixels"),
        ("hub75", "size = '128x128'", "give their `tile_size`"),
        ("hub75", "size = '64x64'; tile_size = '64x24'", "whole number of tiles"),
        ("hub75", "tile_size = '4x4'", "at most 32 HUB75 panels"),
        ("hub75", "tile_size = '32x32'; tile_rotation = [0, 0, 0]", "a turn for every tile"),
        ("hub75", "tile_size = '64x16'; tile_rotation = [0, 90]", "not square"),
        ("hub75", "tile_size = '32x32'; tile_order = [1, 1]", "a different number for each"),
        ("hub75", "tile_size = '32x32'; tile_order = [1, 200]", "a different number for each"),
        ("hub75", "tile_size = '32x32'; tile_order = [0, 1]", "number the panels from 1"),
        ("hub75", "tile_order = 1; serpentine_tiles = true", "leave out `serpentine_tiles`"),
        ("hub75", "scan = 4", "half or a quarter of one panel's rows"),
        ("hub75", "scan = 16; multiplex = 1", "is a quarter of its rows"),
        ("hub75", "multiplex = 22", "does not suit panels of this size"),
        ("hub75", "multiplex = 7", "write one of [1, 2,"),
        ("hub75", "row_driver = 'abcd'", "for a `scan` of 4"),
        ("hub75", "row_driver = 'sm5266p'; [pins]; address = [6, 7, 8]", "too few `address`"),
        ("unicorn", "size = '16x7'", "53x11 for a Galactic"),
        ("unicorn", "[pins]; buttons = [14]", "GPIO 14 is used twice"),
        ("gc9a01", "size = '240x135'", "is 240x240"),
        ("st7735", "size = '160x128'", "with 90 or 270"),
        ("apa102", "[pins]; clock = 4", "GPIO 4 cannot be `clock`"),
        ("apa102", "size = '128x64'", "at most 4096"),
        ("apa102", "size = '32x32'", "a supply of their own"),
        ("max7219", "tile_rotation = [0, 45]", "write 0, 90, 180 or 270"),
        ("ili9488", "", "docs/arduino.md"),
        ("nixie", "", "stream to firmware such as WLED"),
        ("ws2812", "size = '300x200'", "too large for the RAM: it needs 368 KiB"),
        ("ws2812", "size = '4000000000x4000000000'", "1 to 4096 pixels a side"),
        ("ws2812", "size = '32x32'; current_limit = 450", "would stay dark"),
        ("ws2812", "tile_size = '5x5'", "whole number of tiles"),
        ("max7219", "size = '30x8'", "multiple of 8"),
        ("ssd1306", "address = 0x78", "marked 0x78 has 0x3C"),
        ("st7789", "offset = [1, 0]", "past the end of the chip's memory"),
        (
            "ws2812",
            "serpentin = true",
            "line 3: `serpentin` is an unknown key for ws2812; did you mean `serpentine`?",
        ),
        ("st7789", "current_limit = 2000", "unknown key for st7789; here it has size, rotation"),
        ("hub75", "current_limit = 192", "takes 192 mA with nothing lit"),
        ("max7219", "current_limit = 32", "takes 32 mA with nothing lit"),
        ("hub75", "[pins]; address = [6, 7, 8]", "set its `scan` or its `row_driver`"),
        ("ssd1306", "offset = 2", "needs `display = \"sh1106\"`"),
        ("ws2812", "data = 2", "goes below a [pins] line"),
        ("ws2812", "[pins]; size = '8x8'", "line 4: `size` is not a pin"),
        ("ws2812", "[pins]; data = 2; din = 3", "given twice"),
        ("ws2812", "brightness = 300", "line 3: `brightness`: write a whole number from 1 to 255"),
        ("ws2812", "size = 8x8", "line 3: "),
        ("ws2812", "columns = yes", "true or false"),
        ("ws2812", r#"ledmap = "C:\Users\map.json""#, "a path with /"),
        ("ws2812", "columns = true; serpentine = true; ledmap = 'a'", "remove columns, serpentine"),
        ("ws2801", "", "line 2: `display` is one of: ssd1306, sh1106"),
    ] {
        describe(&sandbox, display, settings);
        sandbox.refuses("pack default --device my.toml -o out.uf2", cause);
    }
    sandbox.write("my.toml", "display = 'hub75'");
    sandbox.refuses("device my.toml -o out.uf2", "my.toml: it needs a `board` line");
    sandbox.write("my.toml", "board = 'ESP32-S3'\ndisplay = 'hub75'");
    sandbox.refuses("device my.toml -o out.uf2", "the Arduino library");
    for (typed, preset) in [
        ("cosmic-unicorn", "unicorn-cosmic"),
        ("dotstar", "apa102"),
        ("p10", "hub75-32x16-outdoor"),
        ("st7789-240", "st7789"),
        ("waveshare-1.28", "waveshare-rp2040-lcd-1.28"),
    ] {
        sandbox.refuses(&format!("device {typed} -o a.png"), &format!("did you mean {preset}?\n"));
    }
    sandbox.ok("pack --device unicorn --board pico2w -o out2.uf2");
    sandbox.refuses("pack --device hub75 --board stm32f4 -o out.uf2", "Rust firmware");
    sandbox.refuses("pack --device ulanzi -o out.uf2", "artnet://");
    assert!(!sandbox.path().join("out.uf2").exists());
}

#[test]
fn a_default_button_gives_way_to_the_display() {
    let sandbox = Sandbox::new();
    describe(&sandbox, "ws2812", "[pins]; data = 15");
    let warnings = sandbox.ok("pack test-card --device my.toml -o default.uf2").stderr;
    assert!(warnings.contains("GPIO 15 is `data`"), "{warnings}");
    describe(&sandbox, "ws2812", "[pins]; data = 15; buttons = [14]");
    assert!(packed(&sandbox, "my.toml") == sandbox.read("default.uf2"));
}

#[test]
fn an_oleds_clock_is_the_pin_after_its_data_unless_it_is_given() {
    let sandbox = Sandbox::new();
    describe(&sandbox, "sh1106", "[pins]; sda = 6; scl = 7");
    let both_given = packed(&sandbox, "my.toml");
    describe(&sandbox, "sh1106", "[pins]; sda = 6");
    assert!(packed(&sandbox, "my.toml") == both_given);
}

#[test]
fn another_size_never_changes_a_current_limit_that_was_given() {
    let sandbox = Sandbox::new();
    describe(&sandbox, "ws2812", "current_limit = 450");
    sandbox.refuses("pack default --device my.toml --size 32x32 -o a.uf2", "would stay dark");
    describe(&sandbox, "ws2812", "size = '32x32'");
    assert!(packed(&sandbox, "my.toml --size 8x8") == packed(&sandbox, "ws2812-8x8-rows"));
}

#[test]
fn a_size_that_no_firmware_drives_packs_only_as_text() {
    let sandbox = Sandbox::new();
    sandbox.refuses("pack test-card --device hub75 --size 256x96 -o a.uf2", "at most 16384");
    sandbox.refuses("pack test-card --device ssd1306 --size 200x200 -o a.uf2", "up to 128 pixels");
    sandbox.refuses("flash test-card --device microbit --size 9x9 --wait 0", "is 5x5");
    assert!(!sandbox.path().join("a.uf2").exists());
    sandbox.ok("pack test-card --device hub75 --size 256x96 -o a.h");
}

#[test]
fn a_name_that_is_both_a_file_and_built_in_is_refused_with_both_spellings() {
    let sandbox = Sandbox::new();
    let preset = packed(&sandbox, "ws2812");
    sandbox.write("ws2812", "board = 'pico'\ndisplay = 'ws2812'\nsize = '8x8'");
    sandbox.refuses("pack --device ws2812 -o a.uf2", "./ws2812 for the file, or builtin:ws2812");
    assert!(packed(&sandbox, "./ws2812") == packed(&sandbox, "ws2812-8x8-rows"));
    assert!(packed(&sandbox, "builtin:ws2812") == preset);

    sandbox.write("test-card", "lifelet show 2\nscene Mine\n");
    sandbox.refuses("pack test-card --device hub75 -o a.show", "./test-card for the file");
    for (name, is_mine) in [("./test-card", true), ("builtin:test-card", false)] {
        sandbox.ok(&format!("pack {name} --device hub75 -o a.show"));
        assert_eq!(sandbox.text("a.show").contains("Mine"), is_mine);
    }
}

#[test]
fn the_boot_loader_reads_flash_within_its_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("old.uf2", uf2(RP2040, "lifelet reads descriptions;"));
    // Each has its read command, as a setting of SPI_CTRLR0, and the divider of the 125 MHz clock.
    for (device, command, divider) in [
        ("hub75", 0x0300_0218, 4),
        ("feather-rp2040-matrix", 0x0300_0218, 4),
        ("interstate75", 0xA000_2022, 2),
    ] {
        let file = packed(&sandbox, &format!("{device} --firmware old.uf2"));
        let loader = &file[32..][..256];
        assert!(loader.as_chunks().0.contains(&u32::to_le_bytes(command)), "{device}");
        // movs r1, #divider; str r1, [r3, #BAUDR]
        assert!(loader.windows(4).any(|code| code == [divider, 0x21, 0x59, 0x61]), "{device}");
    }
}

#[test]
fn wleds_gap_files_and_padded_maps_give_the_same_chain_as_a_clean_map() {
    let sandbox = Sandbox::new();
    let with_map = |settings: &str, map: &str| {
        describe(&sandbox, "ws2812", &format!("ledmap = 'map.json'; {settings}"));
        sandbox.write("map.json", map);
        packed(&sandbox, "my.toml")
    };
    let clean = |map: &str| with_map("", &format!(r#"{{"width": 3, "map": [{map}]}}"#));
    let gaps = "[-1, 1, 0, 1, 1, 1]";
    assert!(with_map("size = '3x2'", gaps) == clean("-1, 0, -1, 4, 3, 2"));
    assert!(with_map("size = '3x2'; columns = true", gaps) == clean("-1, 2, -1, 0, 1, 4"));
    assert!(clean("-01, 000, 100,\n010, 002, 001,\n") == clean("-1, 0, 100, 10, 2, 1"));
    sandbox.write("map.json", "[0, 1, 2, 3, 4, 5]");
    describe(&sandbox, "ws2812", "ledmap = 'map.json'; size = '3x2'");
    sandbox.refuses("pack --device my.toml -o a.uf2", "holds -1, 0 and 1 but not 2");
}

#[test]
fn a_show_may_use_all_of_its_boards_ram_and_no_more() {
    let sandbox = Sandbox::new();
    sandbox.write("a.show", "lifelet show 1\nscene\nscene\nsize 500x500\ntrail 3\nscene");
    sandbox
        .refuses("pack a.show --device hub75-128x64 -o a.uf2", "scene 2 is too large for the RAM");
    sandbox.ok("pack a.show --device hub75 --board pico2 -o a.uf2");
}

#[test]
fn a_ledmap_is_found_beside_its_file_and_checked() {
    let sandbox = Sandbox::new();
    sandbox.write("panel/my.toml", "board = 'pico'\ndisplay = 'ws2812'\nledmap = 'map.json'");
    sandbox.write("on.show", "lifelet show 1\nscene\nsoup 100%\npalette #000 #f00");
    sandbox.write("panel/map.json", r#"{"n": "L", "width": 3.0, "map": [2, -1, -1, 0, 1.0, 4]}"#);
    let stream = "stream on.show --device panel/my.toml --to - --frames 1";
    let reds = |line: &str| sandbox.ok(line).stdout.into_iter().step_by(3).collect::<Vec<u8>>();
    assert_eq!(reds(stream)[..6], [32, 0, 0, 32, 32, 32]);
    assert_eq!(reds(&format!("{stream} --chain-order")), [32, 32, 32, 0, 32, 0, 0, 0, 0, 0]);

    for (map, cause) in [
        (r#"{"map": [0, 1]}"#, "give a `size`"),
        (r#"{"width": 2, "height": 2, "map": [0, 1, 2]}"#, "3 entries, but 2x2 is 4"),
        (r#"{"width": 2, "map": [1, 1]}"#, "LED 1 is in the map twice"),
        (r#"{"width": 2, "map": [-1, -1]}"#, "no LEDs"),
        (r#"{"width": 1, "map": [70000]}"#, "past the last"),
        (r#"{"width": 1, "map": [0.5]}"#, "0.5 is not an LED's number"),
        ("[1, 0, -1]", "a gap file has no width or height"),
    ] {
        sandbox.write("panel/map.json", map);
        sandbox.refuses(stream, cause);
    }
}

#[test]
fn the_preview_shows_the_faintest_light_and_what_the_current_limit_dims() {
    let sandbox = Sandbox::new();
    let brightest_red = |settings: &str, color: &str| {
        describe(&sandbox, "ws2812", settings);
        sandbox.write("a.show", format!("lifelet show 1\nscene\nsoup 100%\npalette #000 {color}"));
        sandbox.ok("device my.toml a.show --frames 1 -o a.png");
        sandbox.png("a.png").1.iter().map(|pixel| pixel[0]).max().unwrap()
    };
    assert_eq!(brightest_red("size = '4x4'", "#ff0000"), 255);
    // A level of 1 out of 32, where rounding would give 0.
    assert_eq!(brightest_red("size = '4x4'", "#200000"), 53);
    assert_eq!(brightest_red("size = '4x4'; brightness = 255", "#200000"), 34);
    // 194 mA among 256 LEDs is a level of 9 out of 32.
    assert_eq!(brightest_red("", "#ff0000"), 143);
}

#[test]
fn the_test_card_names_each_colour_in_that_colour() {
    let sandbox = Sandbox::new();
    let card = |options: &str| {
        sandbox.ok(&format!("device {options} test-card --raw -o a.png"));
        sketch(&sandbox, "a.png")
    };
    assert_eq!(
        card("ws2812 --size 16x8 --frames 9"),
        [
            "rrrrrrrrrrrrrrrr",
            "g...............",
            "g..rr...gg.bb...",
            "g..r.r.g...b.b..",
            "...rr..g.g.bb...",
            "...r.r.g.g.b.b..",
            "...r.r..gg.bb...",
            "...............b",
        ]
    );
    assert_eq!(
        card("waveshare-rp2040-matrix --frames 2"),
        ["..gg.", ".g...", ".g.g.", ".g.g.", "..gg."]
    );
    assert_eq!(card("max7219 --size 16x8 --frames 1")[2], "#..##...##.##...");
}
