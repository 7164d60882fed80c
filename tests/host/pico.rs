//! The real Pico firmware in rp2040js, against `lifelet device`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use lifelet::render::{Leds, Wiring};
use lifelet::show::devices;
use lifelet::show::script::{Script, Start};
use lifelet_firmware::{CORTEX_M0, Elf, Firmware, root};
use lifelet_tests::{lifelet, output};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Rgb, device_frames};

/// What the emulated ring oscillator gives.
const ENTROPY: u64 = 0xA5A5_A5A5_A5A5_A5A5;

struct Bench {
    display: &'static str,
    /// Options that give `lifelet` a panel of an unusual size.
    size: &'static str,
    folder: TempDir,
    elf: Elf,
}

impl Bench {
    fn new(display: &'static str) -> Self {
        Self::with(display, "", Firmware::pico(display).build().unwrap())
    }

    /// The HUB75 firmware, copied out and with its size changed, as a user would do it.
    fn large_hub75() -> Self {
        // As deep in the checkout as the original, so that its paths to the engine still hold.
        const COPY: &str = "target/large-hub75";
        _ = fs::remove_dir_all(root().join(COPY));
        fs::create_dir_all(root().join(COPY)).unwrap();
        let parts = [".cargo", "drawing", "src", "Cargo.lock", "Cargo.toml", "memory.x"];
        let mut copy = Command::new("cp");
        output(
            copy.arg("-r")
                .args(parts)
                .arg(root().join(COPY))
                .current_dir(root().join("examples/pico")),
        );
        let bins = root().join(COPY).join("src/bin");
        fs::rename(bins.join("hub75"), bins.join("large-hub75")).unwrap();
        let main = bins.join("large-hub75/main.rs");
        let text = fs::read_to_string(&main).unwrap();
        fs::write(&main, text.replace("Size::new(64, 32)", "Size::new(128, 64)")).unwrap();
        let elf = Firmware::new(COPY, "large-hub75", CORTEX_M0).build().unwrap();
        Self::with("hub75", "--size 128x64", elf)
    }

    fn with(display: &'static str, size: &'static str, elf: Elf) -> Self {
        let bench = Self { display, size, folder: TempDir::new().unwrap(), elf };
        let mut pack = lifelet(&format!("pack default --device {display} {size} -o"));
        output(pack.arg(bench.path("firmware.uf2")).arg("--firmware").arg(&bench.elf.path));
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Packs a show, with a semicolon for each line break, to be dragged on after the firmware.
    fn pack(&self, scenes: &str) -> PathBuf {
        fs::write(
            self.path("test.show"),
            format!("lifelet show 1\n{}", scenes.replace("; ", "\n")),
        )
        .unwrap();
        output(
            lifelet(&format!("pack test.show --device {} {} -o show.uf2", self.display, self.size))
                .current_dir(&self.folder),
        );
        self.path("test.show")
    }

    fn boot(&self, frames: usize, options: &str) -> Value {
        let mut node = Command::new("node");
        node.arg(root().join("tests/rp2040/run.js"))
            .args([self.display, "firmware.uf2", "show.uf2"])
            .args(self.size.split_whitespace())
            .current_dir(&self.folder);
        let seen: Value = serde_json::from_str(&output(
            node.args(["--frames", &frames.to_string()]).args(options.split_whitespace()),
        ))
        .unwrap();
        assert_eq!(
            seen["frames"].as_array().unwrap().len(),
            frames,
            "the firmware stopped drawing"
        );
        seen
    }

    /// What `lifelet device` shows, as it should be on the wire.
    fn expected(&self, show: &Path, frames: usize, options: &str) -> Value {
        let frames = device_frames(
            self.display,
            show,
            frames,
            &format!("--seed {ENTROPY} {options} {}", self.size),
        );
        frames
            .iter()
            .map(|frame| frame.iter().map(|&pixel| self.on_the_wire(pixel)).collect::<Value>())
            .collect()
    }

    fn on_the_wire(&self, [red, green, blue]: Rgb) -> u32 {
        let pixel = Rgb888::new(red, green, blue);
        let corrected = |peak| {
            Leds::new(Wiring::new(Size::zero()))
                .with_gamma(true)
                .with_peak(peak)
                .correct(pixel)
                .into_storage()
        };
        match self.display {
            "st7789" => Rgb565::from(pixel).into_storage().into(),
            "ws2812" => corrected(32),
            "hub75" => corrected(128),
            _ => (red > 0).into(),
        }
    }

    #[track_caller]
    fn plays(&self, scenes: &str, frames: usize) -> Value {
        let show = self.pack(scenes);
        let seen = self.boot(frames, "");
        let expected = self.expected(&show, frames, "");
        assert_eq!(
            (0..frames).find(|&frame| seen["frames"][frame] != expected[frame]),
            None,
            "a frame differs"
        );
        seen
    }

    /// Plays the start of each default scene at the highest frame rate that a show can ask for. No
    /// frame may then take longer than the scene's own rate allows.
    fn keeps_up_with(&self, show: &str) {
        const FRAMES: usize = 5;
        let mut report = format!("Slowest frame on {} {}, ms:", self.display, self.size);
        for scene in Script::parse(show).unwrap().scenes() {
            let mut scene = scene.unwrap();
            let allowed_ms = 1e6 / f64::from(scene.fps_thousandths);
            // Text scrolls at its own pace, and then becomes cells like any others.
            if matches!(scene.start, Start::Text(_)) {
                scene.start = Start::Usual;
            }
            scene.fps_thousandths = 50_000;
            self.pack(&scene.to_string());
            let seen = self.boot(FRAMES, "");
            let shown: Vec<f64> = serde_json::from_value(seen["shownMs"].clone()).unwrap();
            let slowest = shown.array_windows().map(|[one, next]| next - one).fold(0.0, f64::max);
            report += &format!(" {} {slowest:.0} of {allowed_ms:.0};", scene.name);
            assert!(slowest <= allowed_ms, "{report}");
        }
        println!("{report}");
    }
}

fn range(seen: &Value, name: &str) -> [f64; 2] {
    [0, 1].map(|end| {
        seen["ranges"][name][end].as_f64().unwrap_or_else(|| panic!("no {name} was measured"))
    })
}

const EVERY_FAMILY: &str = "scene; fps 5; time 1s; scene; rule B3-q/S23; fps 3; time 1s; \
    scene; rule 345/2/4; fps 3; time 1s; scene; rule 2/2/3H; fps 3; time 1s; \
    scene; rule T777; soup 50%; fps 3; time 1s; scene; rule chaos; ants 3; steps-per-frame 50; fps 3; time 1s; \
    scene; rle rule = HighLife b3o$o$o$o!; cell-size 2; fps 3; time 1s; scene; text Hi";

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn ssd1306_plays_every_family_within_its_memory_and_sleeps() {
    let bench = Bench::new("ssd1306");
    let seen = bench.plays(EVERY_FAMILY, 36);
    let flash = bench.elf.flash_bytes().unwrap();
    let ram = bench.elf.ram_bytes().unwrap() + seen["stack"].as_u64().unwrap();
    println!(
        "SSD1306 firmware: {flash} B of flash, {ram} B of RAM with {} B of stack",
        seen["stack"]
    );
    assert!(flash <= 80 * 1024 && ram <= 16 * 1024);
    assert!(bench.elf.section_bytes(&[".data"]).unwrap() < 1024, "the player has left .bss");
    assert!(seen["asleep"].as_f64().unwrap() > 0.9);
    let shown = |frame: usize| seen["shownMs"][frame].as_f64().unwrap();
    assert!((shown(4) - shown(1) - 600.0).abs() < 3.0);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn a_blank_damaged_or_oversized_show_gives_way_to_the_built_in_one() {
    let bench = Bench::new("ssd1306");
    bench.pack("scene; soup 50%");
    let packed = fs::read(bench.path("show.uf2")).unwrap();
    let mut damaged = packed.clone();
    let mut blank = packed;
    damaged[32 + 16 + 26] = b'4';
    blank[32..288].fill(0xFF);
    output(lifelet("pack default --device st7789 -o other.uf2").current_dir(&bench.folder));
    for file in [damaged, blank, fs::read(bench.path("other.uf2")).unwrap()] {
        fs::write(bench.path("show.uf2"), file).unwrap();
        assert!(bench.boot(4, "")["frames"] == bench.expected(Path::new("default"), 4, ""));
    }
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn a_missing_or_stuck_oled_is_tried_again() {
    let bench = Bench::new("ssd1306");
    let show = bench.pack("scene; fps 5");
    for fault in ["missing:0:1200", "missing:300:1200", "stuck:300:1200"] {
        let seen = bench.boot(6, &format!("--fault {fault}"));
        assert!(
            range(&seen, "refusals")[0] > 0.0 && seen["shownMs"][5].as_f64().unwrap() > 1200.0,
            "{fault}"
        );
        assert!(seen["frames"] == bench.expected(&show, 6, ""), "{fault}");
    }
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn max7219_plays_and_button_a_goes_to_the_next_scene() {
    let bench = Bench::new("max7219");
    bench.plays(&format!("seed 3; {EVERY_FAMILY}"), 40);
    let show = bench.pack("scene; fps 4; scene; rule W30");
    assert!(bench.boot(8, "--press 3:14")["frames"] == bench.expected(&show, 8, "--action 3:next"));
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn st7789_plays_and_button_b_changes_the_speed() {
    let bench = Bench::new("st7789");
    let show = bench.pack("scene; cell-size 6; fps 2; palette ocean; color age; trail 4");
    let seen = bench.boot(5, "--press 2:17");
    assert!(seen["frames"] == bench.expected(&show, 5, ""));
    let shown = |frame: usize| seen["shownMs"][frame].as_f64().unwrap();
    assert!((shown(4) - shown(3) - 250.0).abs() < 10.0, "{}", seen["shownMs"]);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn ws2812_plays_with_pulses_inside_the_datasheets_limits() {
    let bench = Bench::new("ws2812");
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

    bench.pack("scene; soup 100%; palette white");
    let white: Vec<u32> = serde_json::from_value(bench.boot(1, "")["frames"][0].clone()).unwrap();
    let milliamps: f64 = white
        .iter()
        .map(|led| 1.0 + 20.0 * led.to_be_bytes().map(f64::from).iter().sum::<f64>() / 255.0)
        .sum();
    assert!((400.0..=450.0).contains(&milliamps), "{milliamps}");
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn hub75_plays_in_eight_bits_and_refreshes_steadily() {
    let seen = Bench::new("hub75").plays("scene; fps 50; palette rainbow; color age; trail 6", 8);
    assert!(range(&seen, "refresh")[1] < 1e9 / 600.0, "{}", seen["ranges"]);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn every_default_scene_reaches_its_frame_rate() {
    Bench::new("ssd1306").keeps_up_with(devices::ssd1306::DEFAULT_SHOW);
    Bench::new("max7219").keeps_up_with(devices::max7219::DEFAULT_SHOW);
    Bench::new("st7789").keeps_up_with(devices::st7789::DEFAULT_SHOW);
    Bench::new("ws2812").keeps_up_with(devices::ws2812::DEFAULT_SHOW);
    Bench::new("hub75").keeps_up_with(devices::hub75::DEFAULT_SHOW);
}

#[test]
#[ignore = "needs Node.js, rp2040js and the thumbv6m target"]
fn every_default_scene_reaches_its_frame_rate_on_a_large_hub75() {
    let bench = Bench::large_hub75();
    bench.plays("scene; fps 50; palette rainbow; color age; trail 6", 3);
    bench.keeps_up_with(devices::hub75::DEFAULT_SHOW);
}
