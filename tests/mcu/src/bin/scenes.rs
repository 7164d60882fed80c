//! A show that the host hands over, as `pico.uf2` plays it, on a bus that takes no time.
#![no_std]
#![no_main]

use core::ffi::CStr;

use lifelet_device::board::Board;
use lifelet_device::description::Description;
use lifelet_mcu_probes::{entry, exit, probe_scenes, with_drawing};
use semihosting::fs::File;
use semihosting::io::Read;

/// A stored description, how many milliseconds of each scene to play, a space, and the show. The file is in
/// the emulator's working folder.
const REQUEST: &CStr = c"request";

#[entry]
fn main() -> ! {
    let mut bytes = [0; 1 << 14];
    let len = File::open(REQUEST).unwrap().read(&mut bytes).unwrap();
    let (Description { display, .. }, stored) = Description::parse_with_bytes(&bytes).unwrap();
    let rest = str::from_utf8(&bytes[stored.len()..len]).unwrap();
    let (scene_ms, show) = rest.split_once(' ').unwrap();
    let scene_ms = scene_ms.parse().unwrap();
    let mut memory = [0; Board::Pico.spec().working_words];
    let (buffer, memory) = memory.split_at_mut(display.buffer_words());
    with_drawing(&display, buffer, &mut |draw| {
        probe_scenes(show, &display, scene_ms, memory, draw)
    });
    exit()
}
