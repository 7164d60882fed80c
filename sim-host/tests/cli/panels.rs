//! What is drawn for walls, outdoor panels and round displays.

use std::collections::HashMap;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet_device::description::{Display, Hub75, Led};
use lifelet_sim::device::file;

use crate::Sandbox;
use crate::devices::describe;

/// The colour that each LED of a chain is sent.
type Sent = HashMap<Led, [u8; 3]>;

fn chain_of(settings: &str) -> Hub75 {
    let text = format!("board = 'pico'\ndisplay = 'hub75'\n{}", settings.replace("; ", "\n"));
    let device = file::parse("test", &text, &|_| unreachable!()).unwrap().device;
    let Display::Hub75(chain) = device.description().unwrap().display else { panic!() };
    chain
}

fn leds_of(settings: &str) -> impl Iterator<Item = Led> {
    let chain = chain_of(settings);
    let pixels = Rectangle::new(Point::zero(), chain.mounting.size).points();
    pixels.map(move |at| chain.led(at.x as usize, at.y as usize))
}

/// Returns how a picture looks on panels that really have some settings.
fn as_seen(sent: &Sent, real: &str) -> Vec<[u8; 3]> {
    leds_of(real).map(|led| sent[&led]).collect()
}

/// Returns a scene of the test card for some settings.
fn card_of(scene: &str, described: &str) -> Sent {
    let sandbox = Sandbox::new();
    describe(&sandbox, "hub75", described);
    let args = [
        "device",
        "my.toml",
        "test-card",
        "--scene",
        scene,
        "--raw",
        "--frames",
        "1",
        "-o",
        "a.png",
    ];
    assert_eq!(sandbox.call(&args, "").stderr, "");
    leds_of(described).zip(sandbox.png("a.png").1).collect()
}

#[test]
fn only_the_card_of_a_panels_own_map_is_whole() {
    cards_tell_maps_apart("size = '32x16'; scan = 4", &[1, 2, 3, 4, 5, 6, 8, 11, 12, 14, 17, 20]);
    cards_tell_maps_apart("size = '32x32'; scan = 8", &[1, 17]);
}

fn cards_tell_maps_apart(panel: &str, numbers: &[u8]) {
    let with_map = |number: u8| format!("{panel}; multiplex = {number}");
    for &card in numbers {
        let scene = format!("Multiplex {card}");
        let whole = as_seen(&card_of(&scene, &with_map(card)), &with_map(card));
        let sent = card_of(&scene, panel);
        for &real in numbers {
            let seen = as_seen(&sent, &with_map(real));
            let wrong = seen.iter().zip(&whole).filter(|(seen, whole)| seen != whole).count();
            assert!(
                if real == card { wrong == 0 } else { wrong >= 16 },
                "{card} on {real}: {wrong}"
            );
        }
    }
}

#[test]
fn each_panel_of_a_wall_shows_its_own_number_whatever_order_is_described() {
    let wall = "size = '64x64'; tile_size = '32x32'";
    let real = format!("{wall}; tile_order = [3, 1, 4, 2]");
    let right = as_seen(&card_of("Panel numbers", &real), &real);
    let sent = card_of("Panel numbers", wall);
    assert!(as_seen(&sent, &real) == right && as_seen(&sent, wall) != right);
    assert_eq!(right[..64], [[255, 0, 0]; 64]);
}

#[test]
fn text_codes_and_clocks_keep_inside_a_round_display() {
    let sandbox = Sandbox::new();
    let outside = |device: &str, show: &str| {
        sandbox.ok(&format!("device {device} {show} --time 20:08 --raw --frames 1 -o a.png"));
        let is_outside = |at: usize| {
            (2 * (at % 240)).abs_diff(239).pow(2) + (2 * (at / 240)).abs_diff(239).pow(2)
                > 240 * 240
        };
        assert!(sandbox.lit("a.png") > 500);
        let pixels = sandbox.png("a.png").1.into_iter().enumerate();
        pixels.filter(|&(at, pixel)| is_outside(at) && pixel != [0; 3]).count()
    };
    for settings in [
        "text WWW; text WWW; text WWW",
        "text HH HH; cell-size 7",
        "qr https://example.org",
        "clock 24h",
        "text WWW; text WWW; text WWW; text WWW; align left; overlay on; soup 0%",
    ] {
        sandbox.write_scene(settings);
        assert_eq!(outside("gc9a01", "a.show"), 0, "{settings}");
    }
    assert_eq!(outside("gc9a01", "test-card"), 0);
    assert!(outside("st7789", "test-card") > 0);
}
