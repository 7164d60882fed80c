use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use lifelet::prelude::*;
use lifelet::render::{Leds, Rotation, Wiring};
use proptest::prelude::*;

use crate::{heap_grid, seeded};

const ROTATIONS: [Rotation; 4] =
    [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];

/// The chain as letters from a, with a space between rows.
fn drawn(wiring: Wiring) -> String {
    let letter = |x, y| char::from(b'a' + wiring.index(Point::new(x, y)).unwrap() as u8);
    let rows = (0..wiring.size().height as i32)
        .map(|y| (0..wiring.size().width as i32).map(|x| letter(x, y)).collect());
    rows.collect::<Vec<String>>().join(" ")
}

#[test]
fn every_wiring_matches_its_drawing() {
    let panel = Wiring::new(Size::new(3, 2));
    let each = |wiring: Wiring| ROTATIONS.map(|rotation| drawn(wiring.rotated(rotation)));
    assert_eq!(each(panel), ["abc def", "eca fdb", "fed cba", "bdf ace"]);
    assert_eq!(each(panel.serpentine()), ["abc fed", "eda fcb", "def cba", "bcf ade"]);
    assert_eq!(each(panel.mirrored()), ["cba fed", "ace bdf", "def abc", "fdb eca"]);
    assert_eq!(each(panel.serpentine().mirrored()), ["cba def", "ade bcf", "fed abc", "fcb eda"]);

    let tiled = Wiring::new(Size::new(2, 2)).serpentine().tiled(2, 2);
    assert_eq!(drawn(tiled), "abef dchg ijmn lkpo");
    assert_eq!(drawn(tiled.serpentine_tiles()), "abef dchg mnij polk");
}

#[test]
fn gamma_is_optional_and_keeps_black_and_white() {
    let leds = Leds::new(Wiring::new(Size::new(1, 1)));
    let gray = |value| Rgb888::new(value, value, value);
    for value in 0..=255 {
        assert_eq!(leds.correct(gray(value)), gray(value));
        let exact = 255.0 * (f64::from(value) / 255.0).powf(2.2);
        assert!(
            (f64::from(leds.with_gamma(true).correct(gray(value)).r()) - exact).abs() < 2.55,
            "{value}"
        );
    }
    assert_eq!(
        [0, 255].map(|value| leds.with_gamma(true).with_peak(40).correct(gray(value))),
        [gray(0), gray(40)]
    );
}

#[test]
fn all_white_stays_just_under_the_current_limit() {
    for (side, limit) in [(8, None), (16, None), (16, Some(2000)), (32, Some(5000))] {
        let grid = heap_grid(side, side, 1);
        let mut chain = vec![Rgb888::BLACK; (side * side) as usize];
        let leds = Leds::new(Wiring::new(grid.size()));
        limit
            .map_or(leds, |limit| leds.with_current_limit(limit))
            .render(&Picture::new(&grid, &[Rgb888::WHITE]), &mut chain);
        let milliamps =
            |value: u8| f64::from(side * side) * (1.0 + 60.0 * f64::from(value) / 255.0);
        let limit = f64::from(limit.unwrap_or(450));
        assert!(chain.iter().all(|&led| led == chain[0]));
        assert!(
            milliamps(chain[0].r()) <= limit && milliamps(chain[0].r() + 1) > limit,
            "{side}: {:?}",
            chain[0]
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_wiring_is_one_to_one(panel in (1..9_u32, 1..9_u32), tiles in (1..4_u32, 1..4_u32), turn in 0..4_usize, flags: [bool; 3]) {
        let mut wiring = Wiring::new(panel.into()).tiled(tiles.0, tiles.1).rotated(ROTATIONS[turn]);
        for (flag, change) in flags.into_iter().zip([Wiring::serpentine, Wiring::mirrored, Wiring::serpentine_tiles]) {
            wiring = if flag { change(wiring) } else { wiring };
        }
        let around = Rectangle::new(Point::zero(), wiring.size()).offset(1);
        let mut indices: Vec<usize> = around.points().filter_map(|pixel| wiring.index(pixel)).collect();
        indices.sort_unstable();
        prop_assert_eq!(indices, (0..wiring.led_count()).collect::<Vec<_>>());
    }
}

#[test]
fn a_wiring_of_any_size_fills_the_leds_that_there_are() {
    let grid = Grid::<2, 1>::new();
    let leds = Leds::new(Wiring::new(Size::new(u32::MAX, 1)));
    let mut chain = [Rgb888::RED; 3];
    leds.render(&Picture::new(&grid, &[Rgb888::BLUE]), &mut chain);
    assert_eq!(chain, [Rgb888::BLUE, Rgb888::BLUE, Rgb888::BLACK]);
}
