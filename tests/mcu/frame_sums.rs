//! The work that a probe and the host both do, so that their frames can be compared.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::render::Rotation;
use lifelet::show::{DynPlayer, Show};
use lifelet_device::description::{Hub75, LedChain, Mounting, Tiles, Turns};
use lifelet_device::draw::{hub75::Painter, leds::Chain};

const FRAMES: usize = 12;

/// Calls `report` with a checksum of the start of each scene.
pub fn each(mut report: impl FnMut(u32)) {
    released_scenes(&mut report);
    wall_scenes(&mut report);
}

fn add(sum: u32, word: u32) -> u32 {
    sum.wrapping_mul(31).wrapping_add(word)
}

/// Sums the scans of the largest walls.
#[inline(never)]
fn wall_scenes(report: &mut impl FnMut(u32)) {
    let turns = [Rotation::None, Rotation::Quarter, Rotation::Half, Rotation::ThreeQuarters];
    let tiles =
        Tiles { size: Size::new(64, 64), turns: Turns::new(&turns).unwrap(), ..Tiles::ROWS };
    let show =
        Show::parse("lifelet show 1\nscene\nsoup 40%\ncell-size 1\ncolor age\npalette rainbow")
            .unwrap();
    let mut memory = [0; 16 * 1024];
    let mut scan = [0; Hub75::MAX_PIXELS];
    for size in [Size::new(128, 128), Size::new(256, 64)] {
        let mut painter =
            Painter::new(&Hub75 { mounting: Mounting::upright(size), tiles, ..Hub75::DEFAULT });
        let mut player = DynPlayer::new(&mut memory, show, size, 1).unwrap();
        player.tick(0);
        player.tick(100);
        painter.draw(&player.frame(), &mut scan);
        report(scan.iter().copied().fold(0, add));
    }
}

/// Sums pixels and two displays' words.
#[inline(never)]
fn released_scenes(report: &mut impl FnMut(u32)) {
    let mut memory = [0; 16 * 1024];
    let mut scan = [0; Hub75::DEFAULT.scan_words()];
    let mut painter = Painter::new(&Hub75::DEFAULT);
    let mut leds = LedChain { limit_milliamps: 4000, ..LedChain::WS2812 };
    leds.mounting.size = Hub75::DEFAULT.mounting.size;
    let mut buffer = [0; 3 * 1024];
    let mut chain = Chain::new(&leds, &mut buffer);

    for text in [
        include_str!("../../engine/tests/released/hub75.show"),
        include_str!("../../engine/tests/released/unusual.show"),
    ] {
        let show = Show::parse(text).unwrap();
        let mut player =
            DynPlayer::new(&mut memory, show, Hub75::DEFAULT.mounting.size, 1).unwrap();
        let mut now_ms = 0;
        for scene in 0..show.scene_count() {
            player.go_to_scene(scene).unwrap();
            let mut sum = 0_u32;
            for _ in 0..FRAMES {
                now_ms += player.tick(now_ms).next_in_ms.unwrap();
                let frame = player.frame::<Rgb888>();
                painter.draw(&frame, &mut scan);
                let pixels =
                    (0..frame.size().height).flat_map(|y| frame.row(y)).map(Rgb888::into_storage);
                let words = scan.iter().chain(chain.draw(&frame)).copied();
                sum = pixels.chain(words).fold(sum, add);
            }
            report(sum);
        }
    }
}
