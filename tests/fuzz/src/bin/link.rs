//! Messages to a board, with right checksums so that they get past those.
#![no_main]

#[path = "../../../../engine/device/tests/simulated/mod.rs"]
mod simulated;

use lifelet_device::description::{Description, Display, LedChain};
use lifelet_device::image::stored_form;
use lifelet_device::link::{Command, Status};
use simulated::{Simulated, message};

libfuzzer_sys::fuzz_target!(|messages: Vec<(Option<u8>, u32, Vec<u8>)>| {
    let display = Display::LedChain(LedChain::WS2812);
    let description = Description { buttons: [None; 2], display, ds3231: [None; 2] };
    let mut board = Simulated::blank();
    board.ask(Command::Keep as u8, 0, &stored_form(&description).unwrap());
    for (kind, argument, body) in messages {
        board.send(&kind.map(|kind| message(kind % 8, argument, &body)).unwrap_or(body));
    }
    board.run(600);
    assert_eq!(board.ask(Command::Resume as u8, 0, &[]).unwrap().0, Status::Done as u8);
});
