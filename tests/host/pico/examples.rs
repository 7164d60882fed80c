//! The five firmwares that are each built for one display.

use lifelet::show::devices;
use lifelet_firmware::Firmware;

use super::bench::{Bench, range, shown_ms};
use super::parts::Part;

fn bench(kind: &str) -> Bench {
    Bench::new(&Firmware::pico(kind).build().unwrap(), kind, Part::usual(kind))
}

pub const EVERY_FAMILY: &str = "scene; fps 5; time 1s; scene; rule B3-q/S23; fps 3; time 1s; \
    scene; rule 345/2/4; fps 3; time 1s; scene; rule 2/2/3H; fps 3; time 1s; \
    scene; rule T777; soup 50%; fps 3; time 1s; scene; rule chaos; ants 3; steps-per-frame 50; fps 3; time 1s; \
    scene; rle rule = HighLife b3o$o$o$o!; cell-size 2; fps 3; time 1s; scene; text Hi";

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn ssd1306_plays_every_family_within_its_memory_and_sleeps() {
    let seen = bench("ssd1306").plays(EVERY_FAMILY, 36);
    let elf = Firmware::pico("ssd1306").build().unwrap();
    let flash = elf.flash_bytes().unwrap();
    let stack = seen["stack"].as_u64().unwrap();
    let ram = elf.ram_bytes().unwrap() + stack;
    println!("SSD1306 firmware: {flash} B of flash, {ram} B of RAM with {stack} B of stack");
    assert!(flash <= 80 * 1024 && ram <= 16 * 1024);
    assert!(elf.section_bytes(&[".data"]).unwrap() < 1024, "the player has left .bss");
    assert!(seen["asleep"].as_f64().unwrap() > 0.9);
    let shown = shown_ms(&seen);
    assert!((shown[4] - shown[1] - 600.0).abs() < 3.0);
    assert_eq!(range(&seen, "contrast"), [127.0; 2]);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn max7219_plays_and_button_a_goes_to_the_next_scene() {
    let bench = bench("max7219");
    assert_eq!(range(&bench.plays(&format!("seed 3; {EVERY_FAMILY}"), 40), "intensity"), [4.0; 2]);
    bench.pack("scene; fps 4; scene; rule W30");
    bench.assert_equal(
        &bench.boot(8, "--press 3:14:60"),
        &bench.preview("test.show", 8, "--action 3:next"),
    );
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn st7789_plays_and_button_b_changes_the_speed() {
    let bench = bench("st7789");
    bench.pack("scene; cell-size 6; fps 2; palette ocean; color age; trail 4");
    let seen = bench.boot(5, "--press 2:17:60");
    bench.assert_equal(&seen, &bench.preview("test.show", 5, ""));
    let shown = shown_ms(&seen);
    assert!((shown[4] - shown[3] - 250.0).abs() < 10.0, "{shown:?}");
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn ws2812_plays_with_pulses_inside_the_datasheets_limits() {
    let bench = bench("ws2812");
    let seen = bench.plays("scene; pattern acorn; palette ember; color age; trail 5; time 1s; scene; rule LRRL; steps-per-frame 3", 20);
    // In nanoseconds: where the limits of the first WS2812B and of its V5 overlap.
    let limits = [
        ("high0", 250, 380),
        ("low0", 700, 1000),
        ("high1", 650, 950),
        ("low1", 580, 600),
        ("reset", 280_000, u32::MAX),
    ];
    for (name, least, greatest) in limits {
        let [shortest, longest] = range(&seen, name);
        assert!(
            shortest >= least.into() && longest <= greatest.into(),
            "{name}: {shortest} to {longest}"
        );
    }

    let seen = bench.plays("scene; soup 100%; palette white", 1);
    let white: Vec<u32> = serde_json::from_value(seen["frames"][0].clone()).unwrap();
    let milliamps: f64 = white
        .iter()
        .map(|led| 1.0 + 20.0 * led.to_be_bytes().map(f64::from).iter().sum::<f64>() / 255.0)
        .sum();
    assert!((400.0..=450.0).contains(&milliamps), "{milliamps}");
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn hub75_plays_in_eight_bits_and_refreshes_steadily_with_no_ghosts() {
    let bench = bench("hub75");
    let seen = bench.plays("scene; fps 50; palette rainbow; color age; trail 6", 8);
    println!("HUB75 64x32, ns: {}", seen["ranges"]);
    assert!(range(&seen, "refresh")[1] < 1e9 / 550.0);
    assert_eq!(range(&seen, "clock")[0], 128.0);
    assert!(range(&seen, "darkToAddress")[0] >= 250.0 && range(&seen, "latchToLit")[0] >= 250.0);

    bench.pack("scene; fps 10; scene; rule W30");
    // With A, button B pauses. On its own pin, A alone would start the next scene.
    let seen = bench.run(4, "--press 1:14:60 --press 1:15:60 --patience 250");
    assert_eq!(shown_ms(&seen).len(), 1);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn every_default_scene_reaches_its_frame_rate() {
    bench("ssd1306").keeps_up_with(devices::ssd1306::DEFAULT_SHOW);
    bench("max7219").keeps_up_with(devices::max7219::DEFAULT_SHOW);
    bench("st7789").keeps_up_with(devices::st7789::DEFAULT_SHOW);
    bench("ws2812").keeps_up_with(devices::ws2812::DEFAULT_SHOW);
    bench("hub75").keeps_up_with(devices::hub75::DEFAULT_SHOW);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn each_plays_its_built_in_show_as_it_ships() {
    for kind in ["ssd1306", "max7219", "st7789", "ws2812"] {
        let bench = bench(kind);
        bench.assert_equal(&bench.boot(4, ""), &bench.preview("classic", 4, ""));
    }
}
