//! ELF, UF2 and Intel HEX files.
#![no_main]

use lifelet_device::image::Image;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(mut image) = Image::from_firmware(file) else { return };
    _ = image.has_label(image.board().spec().firmware_label);
    image.add_show("lifelet show 1\nscene").unwrap();
    image.write(&mut Vec::new()).unwrap();
});
