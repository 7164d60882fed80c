//! The same frame as `frame` from a `DynPlayer`, and the cost of starting a show in lent memory.
#![no_std]
#![no_main]

use core::hint::black_box;

use lifelet::prelude::Size;
use lifelet::show::{DynPlayer, Show};
use lifelet_mcu_probes::{checksum, entry, exit, probe};

type Pages = [u8; 1024];

fn start(memory: &mut [u32]) -> DynPlayer<'_> {
    let show = Show::parse(black_box("lifelet show 1\nscene\nrule Life\nsoup 50%")).unwrap();
    let mut player = DynPlayer::new(memory, show, black_box(Size::new(128, 64)), 1).unwrap();
    player.tick(0);
    player
}

fn next_frame(player: &mut DynPlayer<'_>, pages: &mut Pages) {
    player.tick(100);
    player.frame().write_pages(0, pages);
}

fn sum(pages: &Pages) -> u32 {
    checksum(pages.iter().copied().map(u32::from))
}

#[entry]
fn main() -> ! {
    let mut state = ([0; 600], [0; 1024]);
    probe(
        "dyn-start-and-frame",
        &mut state,
        |(memory, pages)| next_frame(&mut start(memory), pages),
        |(_, pages)| sum(pages),
    );

    let mut state = (start(&mut state.0), [0; 1024]);
    probe(
        "dyn-frame",
        &mut state,
        |(player, pages)| next_frame(player, pages),
        |(_, pages)| sum(pages),
    );
    exit()
}
