//! The instructions in a whole frame of each released colour scene, on a Cortex-M0 in QEMU.

use std::fs;

use lifelet::show::script::Script;
use lifelet::show::{Screen, devices};
use lifelet_firmware::{CORTEX_M0, Elf, root};

use crate::qemu::{emulate, probe, probe_with_everything};

/// The Pico's clock, and the cycles that an instruction takes there on average.
const INSTRUCTIONS_A_SECOND: f64 = 125e6 / 1.3;

/// The most instructions that any scene of a display may take.
struct Limits {
    /// A pixel, as far as the bytes that DMA sends.
    drawing: f64,
    /// A pixel through `Frame::row`, at `opt-level = 3`.
    row: f64,
    /// A cell of a board with trails.
    tick: f64,
}

/// The mean instructions of a tick, of drawing, and of `Frame::row`, for each scene.
fn measure(probe: &Elf) -> Vec<[f64; 3]> {
    let printed = emulate(probe, CORTEX_M0);
    let numbers = |line: &str| line.split(' ').map(|number| number.parse().unwrap()).collect();
    printed.lines().map(numbers).map(|numbers: Vec<f64>| numbers.try_into().unwrap()).collect()
}

fn holds(display: &str, screen: Screen, pixels: u32, limits: Limits) {
    let text = fs::read_to_string(root().join(format!("engine/tests/released/{display}.show")));
    let text = text.unwrap();
    let scenes: Vec<_> = Script::parse(&text).unwrap().scenes().map(Result::unwrap).collect();
    let binary = format!("{display}-scenes");
    let shipped = measure(&probe_with_everything(&binary, CORTEX_M0));
    let fastest = measure(&probe(&binary, CORTEX_M0, "release"));
    assert_eq!([shipped.len(), fastest.len()], [scenes.len(); 2]);

    let mut table = format!("| {display} | Frame | Frames a second | Drawing | Row | Tick |\n");
    let mut is_within = true;
    for ((scene, [tick, drawing, _]), [_, _, row]) in scenes.iter().zip(shipped).zip(fastest) {
        let frame = tick + drawing;
        let board = screen.board_for(scene).unwrap().size;
        let tick = tick / f64::from(board.width * board.height);
        let drawing = drawing / f64::from(pixels);
        let row = row / f64::from(pixels);
        let rate = INSTRUCTIONS_A_SECOND / frame;
        let name = scene.name;
        table +=
            &format!("| {name} | {frame} | {rate:.0} | {drawing:.1} | {row:.1} | {tick:.1} |\n");
        is_within &= drawing <= limits.drawing && row <= limits.row;
        is_within &= scene.trail == 0 || tick <= limits.tick;
    }
    println!("{table}");
    assert!(is_within, "a scene takes too long");
}

macro_rules! displays {
    ($($display:ident: $limits:expr;)+) => {$(
        #[test]
        #[ignore = "needs QEMU and the thumbv6m target"]
        fn $display() {
            use devices::$display::{Player, SIZE};
            holds(stringify!($display), Player::screen(SIZE), SIZE.width * SIZE.height, $limits);
        }
    )+};
}

// The fixed costs of a row and of a tick weigh more on the smallest panels and boards, and the
// LCD's large cells are widened 32 pixels at a time.
displays! {
    hub75: Limits { drawing: 45.0, row: 40.0, tick: 18.0 };
    st7789: Limits { drawing: 10.0, row: 57.0, tick: 21.0 };
    ws2812: Limits { drawing: 100.0, row: 68.0, tick: 24.0 };
}

#[test]
#[ignore = "needs QEMU and the thumbv6m target"]
fn a_frame_in_mid_fade_costs_about_three_plain_ones() {
    // The aim is 3. A panel whose pixels nearly all differ between the two pictures misses it.
    const LIMITS: [f64; 9] = [3.0, 3.6, 3.3, 3.0, 3.0, 3.0, 3.0, 3.0, 3.0];
    let printed = emulate(&probe_with_everything("fades", CORTEX_M0), CORTEX_M0);
    let ratio = |line: &str| {
        let [display, plain, fading] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let ratio = fading.parse::<f64>().unwrap() / plain.parse::<f64>().unwrap();
        println!(
            "A frame on {display}: {plain} instructions, and {ratio:.2} times that in mid-fade"
        );
        ratio
    };
    let ratios: Vec<f64> = printed.lines().map(ratio).collect();
    assert_eq!(ratios.len(), LIMITS.len());
    assert!(ratios.iter().zip(LIMITS).all(|(&ratio, limit)| ratio <= limit));
}

#[test]
fn the_probes_are_optimised_as_the_firmware_is() {
    let level = |manifest: &str, profile: &str| {
        let text = fs::read_to_string(root().join(manifest)).unwrap();
        let (_, settings) = text.split_once(profile).unwrap();
        settings.lines().find(|line| line.starts_with("opt-level")).unwrap().to_owned()
    };
    assert_eq!(
        level("tests/mcu/Cargo.toml", "[profile.small]"),
        level("examples/pico/Cargo.toml", "[profile.release]")
    );
}
