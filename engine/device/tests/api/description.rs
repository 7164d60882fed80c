use std::num::NonZeroU8;

use lifelet::prelude::Size;
use lifelet::render::Rotation;
use lifelet::render::format::ChannelOrder;
use lifelet::show::packed::checksum;
use lifelet_device::board::Board;
use lifelet_device::description::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::drive::drive;

const MAP: &[u8] = &[1, 0, 0xFF, 0xFF, 0, 0, 3, 0];

/// Each field differs from the one beside it, so that none can move unnoticed.
fn samples() -> [Description<'static>; 6] {
    let mounting = |width, height, rotation| Mounting {
        size: Size::new(width, height),
        rotation,
        mirror: true,
    };
    let tiles = Tiles {
        size: Size::new(8, 4),
        columns: true,
        rotation: Rotation::Half,
        serpentine_tiles: true,
        ..Tiles::ROWS
    };
    let color_order = ColorOrder { colors: ChannelOrder::Brg, has_white: true };
    [
        Display::Oled(Oled {
            chip: OledChip::Sh1106,
            mounting: mounting(32, 96, Rotation::Quarter),
            offset: Some(3),
            ..Oled::DEFAULT
        }),
        Display::Lcd(Lcd {
            mounting: mounting(135, 240, Rotation::Half),
            offset: Some([53, 40]),
            reset: None,
            ..Lcd::ST7789
        }),
        Display::LedChain(LedChain {
            order: LedOrder::Tiles(tiles),
            color_order,
            ..LedChain::WS2812
        }),
        Display::LedChain(LedChain {
            mounting: mounting(2, 2, Rotation::None),
            order: LedOrder::Map(MAP),
            ..LedChain::WS2812
        }),
        Display::Max7219(Max7219::DEFAULT),
        Display::Hub75(Hub75 {
            mounting: mounting(16, 30, Rotation::ThreeQuarters),
            color_order: ChannelOrder::Gbr,
            ..Hub75::DEFAULT
        }),
    ]
    .map(|display| Description { buttons: [None, Some(22)], display, ds3231: [None; 2] })
}

/// Those that need version 4.
fn later_samples() -> [Description<'static>; 5] {
    let turns =
        Turns::new(&[Rotation::Half, Rotation::None, Rotation::Quarter, Rotation::Half]).unwrap();
    let tiles = Tiles { size: Size::new(8, 8), turns, ..Tiles::ROWS };
    let mut wall = Hub75 { tiles: Tiles { size: Size::new(32, 32), ..tiles }, ..Hub75::DEFAULT };
    wall.mounting.size = Size::new(64, 64);
    wall.scanning.tile_order[..4].copy_from_slice(&[2, 1, 4, 3].map(NonZeroU8::new));
    wall.scanning.scan = NonZeroU8::new(8);
    wall.scanning.multiplex = NonZeroU8::new(5);
    wall.scanning.row_driver = RowDriver::Sm5368;
    [
        Display::Lcd(Lcd::ST7735),
        Display::LedChain(LedChain { order: LedOrder::Tiles(tiles), ..LedChain::APA102 }),
        Display::Max7219(Max7219 { modules: tiles, ..Max7219::DEFAULT }),
        Display::Hub75(wall),
        Display::Unicorn(Unicorn { limit_milliamps: 900, ..Unicorn::DEFAULT }),
    ]
    .map(|display| Description {
        buttons: [None, Some(22)],
        display,
        ds3231: [Some(26), Some(27)],
    })
}

fn stored(description: &Description<'_>) -> Vec<u8> {
    description.emit(&mut [0; 256]).unwrap().to_vec()
}

#[test]
fn every_version_reads_as_it_was_stored() {
    let limited = |sample: usize, milliamps: u32| {
        let mut description = samples()[sample];
        description.display.set_current_limit(Some(milliamps));
        description
    };
    let all = [&samples()[..], &[limited(4, 1000), limited(5, 2000)], &later_samples()].concat();
    let lines = concat!(
        include_str!("descriptions-1.txt"),
        include_str!("descriptions-2.txt"),
        include_str!("descriptions-4.txt")
    );
    assert_eq!(lines.lines().count(), all.len());
    for (line, sample) in lines.lines().zip(all) {
        let byte = |at: usize| u8::from_str_radix(&line[at..][..2], 16).unwrap();
        let bytes = Vec::from_iter((0..line.len()).step_by(2).map(byte));
        assert_eq!(Description::parse(&bytes), Ok(sample));
        // A MAX7219 now always has a limit, which needs version 2.
        assert!(stored(&sample) == bytes || sample == samples()[4]);
        let in_flash = [stored(&sample), vec![0xFF; 9]].concat();
        assert_eq!(Description::parse(&in_flash), Ok(sample));
        assert_eq!(sample.check(Board::Pico), Ok(()));
    }
}

#[test]
fn any_flipped_bit_or_lost_byte_is_noticed() {
    for bytes in samples().iter().chain(&later_samples()).map(stored) {
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            let expected = match bit / 8 {
                0..4 => StoredError::Missing,
                4 if (1..=4).contains(&flipped[4]) => StoredError::Damaged,
                4..8 => StoredError::UnknownVersion,
                _ => StoredError::Damaged,
            };
            assert_eq!(Description::parse(&flipped), Err(expected));
            assert!(Description::parse(&bytes[..bit / 8]).is_err());
        }
    }
}

fn places(tiles: Tiles, rotation: Rotation, mirror: bool) -> Vec<u16> {
    let mut places = vec![0; 6];
    LedOrder::Tiles(tiles)
        .write_places(&Mounting { size: Size::new(3, 2), rotation, mirror }, &mut places);
    places
}

#[test]
fn the_rotation_turns_the_first_led_clockwise_with_or_without_the_mirror() {
    assert_eq!(places(Tiles::ROWS, Rotation::None, false), [0, 1, 2, 3, 4, 5]);
    assert_eq!(places(Tiles::ROWS, Rotation::Quarter, false), [4, 2, 0, 5, 3, 1]);
    assert_eq!(places(Tiles::ROWS, Rotation::None, true), [2, 1, 0, 5, 4, 3]);
    assert_eq!(places(Tiles::ROWS, Rotation::Quarter, true), [5, 3, 1, 4, 2, 0]);
    let columns = Tiles { columns: true, serpentine: true, ..Tiles::ROWS };
    assert_eq!(places(columns, Rotation::None, false), [0, 3, 4, 1, 2, 5]);
    // Turning the only tile is turning the panel.
    for rotation in [Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters] {
        assert_eq!(
            places(Tiles { rotation, ..columns }, Rotation::None, false),
            places(columns, rotation, false)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_passes_the_check_can_be_driven(
        sample in 0..11_usize,
        changes in prop::collection::vec((any::<usize>(), prop_oneof![0..34_u8, any::<u8>()]), 1..3),
        limit in prop::option::of(0..1000_u32),
    ) {
        let mut bytes = stored(&[&samples()[..], &later_samples()].concat()[sample]);
        let (encoded, crc) = bytes[8..].split_last_chunk_mut().unwrap();
        for (place, byte) in changes {
            encoded[place % encoded.len()] = byte;
        }
        *crc = checksum(encoded).to_le_bytes();
        if let Ok(mut description) = Description::parse(&bytes)
            && let () = description.display.set_current_limit(limit)
            && description.check(Board::Pico).is_ok()
        {
            drive(&description);
        }
    }
}
