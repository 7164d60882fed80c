//! Whole frames in the middle of a fade and after it, on each colour display.
#![no_std]
#![no_main]

use lifelet_device::description::{Display, Hub75, Lcd, LedChain};
use lifelet_mcu_probes::{entry, exit, probe_fade, with_drawing};

/// The cheapest scene to draw, a typical one, and one of many states. Each fades from one soup to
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
    for (display, shows) in [
        (Display::Hub75(Hub75::DEFAULT), shows!("")),
        (Display::LedChain(LedChain::WS2812), shows!("")),
        (Display::Lcd(Lcd::ST7789), shows!("cell-size 3")),
    ] {
        let buffer = &mut [0; Hub75::DEFAULT.buffer_words()][..display.buffer_words()];
        for show in shows {
            with_drawing(&display, buffer, &mut |draw| probe_fade(show, &display, draw));
        }
    }
    exit()
}
