//! Drawing for any wall of HUB75 panels, against placing each pixel by itself.

use std::collections::HashSet;
use std::num::NonZeroU8;

use embedded_graphics::pixelcolor::Rgb888;
use lifelet::prelude::*;
use lifelet::render::Rotation;
use lifelet::show::Bitmap;
use lifelet_device::board::Board;
use lifelet_device::description::*;
use lifelet_device::draw::hub75::Painter;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const TURNS: [Rotation; 4] =
    [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];

prop_compose! {
    fn walls()(
        own in select(&[(32, 16), (16, 16), (32, 32), (72, 16), (40, 20), (80, 40), (7, 6)][..]),
        grid in select(&[(1, 1), (2, 1), (1, 3), (2, 2)][..]),
        (rotation, mirror) in (0..4_usize, any::<bool>()),
        quarters in prop::array::uniform4(0..4_usize),
        order in Just([1, 2, 3, 4]).prop_shuffle(),
        multiplex in prop::option::of(select(&Multiplex::NUMBERS[..])),
        rgb in prop_oneof![Just(Hub75::DEFAULT.rgb), Just(Hub75::DEFAULT.rgb).prop_shuffle()],
    ) -> Hub75 {
        let count = (grid.0 * grid.1) as usize;
        let is_on_side = quarters[0] % 2;
        let turn = |quarters: usize| TURNS[if own.0 == own.1 { quarters } else { quarters & 2 | is_on_side }];
        let mut wall = Hub75 { rgb, light: Light { brightness: 255, gamma_tenths: 10 }, ..Hub75::DEFAULT };
        wall.mounting = Mounting { rotation: TURNS[rotation], mirror, ..wall.mounting };
        let tile = Size::from(if is_on_side == 1 { (own.1, own.0) } else { own });
        wall.mounting.size = wall.mounting.turn(tile.component_mul(grid.into()));
        wall.tiles.size = wall.mounting.turn(tile);
        wall.tiles.turns = Turns::new(&quarters.map(turn)[..count]).unwrap();
        let numbers = order.into_iter().filter(|&number| number <= count as u8);
        wall.scanning.tile_order.iter_mut().zip(numbers).for_each(|(slot, it)| *slot = NonZeroU8::new(it));
        let map = multiplex.filter(|&number| Multiplex::numbered(number, own.into()).is_some());
        wall.scanning.multiplex = map.and_then(NonZeroU8::new);
        wall
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn each_pixel_has_an_led_of_its_own_and_is_drawn_there(wall in walls()) {
        let description = Description { buttons: [None; 2], display: Display::Hub75(wall), ds3231: [None; 2] };
        prop_assert_eq!(description.check(Board::Pico2), Ok(()));
        let width = wall.mounting.size.width as usize;
        let pixels = Vec::from_iter((0..wall.mounting.pixel_count()).map(|at| [at as u8, (at >> 8) as u8, 77]));
        let mut scan = vec![0; wall.scan_words()];
        Painter::new(&wall).draw(&Bitmap::new(wall.mounting.size, &pixels, 255).frame(0), &mut scan);

        let mut leds = HashSet::new();
        for (at, [red, green, blue]) in pixels.into_iter().enumerate() {
            prop_assert!(leds.insert(wall.led(at % width, at / width)));
            prop_assert_eq!(wall.read_levels(&scan, at % width, at / width), Rgb888::new(red, green, blue));
        }
    }
}
