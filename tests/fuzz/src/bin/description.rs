//! What the firmware does with its flash.
#![no_main]

use lifelet_device::board::Board;
use lifelet_device::description::Description;

#[path = "../../../../engine/device/tests/api/drive.rs"]
mod drive;

libfuzzer_sys::fuzz_target!(|flash: &[u8]| {
    _ = Description::parse(flash);
    // The fuzzer cannot guess a checksum, so it starts behind that too.
    let Ok(description) = postcard::from_bytes::<Description<'_>>(flash) else { return };
    let mut region = vec![0; 2 * flash.len() + 16];
    assert_eq!(Description::parse(description.emit(&mut region).unwrap()), Ok(description));
    if description.check(Board::Pico).is_ok() {
        drive::drive(&description);
    }
});
