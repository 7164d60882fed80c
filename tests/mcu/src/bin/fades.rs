//! Whole frames in the middle of a fade and after it, on each colour display.
#![no_std]
#![no_main]

use core::hint::black_box;

use embassy_futures::block_on;
use lifelet_device::description::{Display, Hub75, St7789, Ws2812};
use lifelet_device::draw::{hub75::Painter, lcd::Rows, leds::Chain};
use lifelet_mcu_probes::{entry, exit, probe_fade};

/// The cheapest scene to draw, a usual one, and one of many states. Each fades from one soup to
/// another, and steps in every frame.
macro_rules! shows {
    ($cells:literal) => {
        [
            concat!("lifelet show 2\nscene\nfps 25\ntransition fade 1s\n", $cells),
            concat!(
                "lifelet show 2\nscene\nfps 25\ntransition fade 1s\ncolor age\ntrail 8\n",
                $cells
            ),
            concat!("lifelet show 2\nscene\nfps 25\ntransition fade 1s\nrule Bloomerang\n", $cells),
        ]
    };
}

#[entry]
fn main() -> ! {
    for show in shows!("") {
        let config = black_box(Hub75::USUAL);
        let mut painter = Painter::new(&config);
        let mut scan = [0; Hub75::USUAL.scan_words()];
        probe_fade(show, Display::Hub75(config), &mut |frame| {
            painter.draw(frame, black_box(&mut scan[..]));
        });
    }
    for show in shows!("") {
        let config = black_box(Ws2812::USUAL);
        let mut buffer = [0; Ws2812::USUAL.buffer_words()];
        let mut chain = Chain::new(&config, black_box(&mut buffer[..]));
        probe_fade(show, Display::Ws2812(config), &mut |frame| _ = black_box(chain.draw(frame)));
    }
    for show in shows!("cell-size 3") {
        let config = black_box(St7789::USUAL);
        let mut rows = Rows::new(&config);
        probe_fade(show, Display::St7789(config), &mut |frame| {
            block_on(rows.send(frame, async |row: &[u8]| _ = black_box(row)));
        });
    }
    exit()
}
