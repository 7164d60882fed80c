use lifelet_device::board::Board;
use lifelet_device::image::Image;

fn block(family: u32, address: u32, payload: &[u8]) -> Vec<u8> {
    let header = [0x0A32_4655, 0x9E5D_5157, 0x2000, address, payload.len() as u32, 0, 1, family];
    let mut block = [header.map(u32::to_le_bytes).as_flattened(), payload].concat();
    block.resize(508, 0);
    block.extend(0x0AB1_6F30_u32.to_le_bytes());
    block
}

fn pico_firmware(bytes: &[u8]) -> Image {
    let pages = (0x1000_0000..).step_by(256).zip(bytes.chunks(256));
    let file: Vec<u8> =
        pages.flat_map(|(address, page)| block(0xE48B_FF56, address, page)).collect();
    Image::from_firmware(&file).unwrap()
}

#[test]
fn a_label_counts_in_the_firmware_but_not_in_its_show() {
    let label = Board::Pico.spec().firmware_label;
    assert!(pico_firmware(format!("code{label}code").as_bytes()).has_label(label));
    let mut image = pico_firmware(b"code");
    image.add_show(&format!("lifelet show 1\nscene {label}")).unwrap();
    assert!(!image.has_label(label));
}

#[test]
fn picotools_extra_block_is_dropped_and_other_chips_are_refused() {
    let secure = block(0xE48B_FF59, 0x1000_0000, b"code");
    let image = Image::from_firmware(
        &[block(0xE48B_FF57, 0x10FF_FF00, &[0xEF; 256]), secure.clone()].concat(),
    );
    let mut written = Vec::new();
    image.as_ref().unwrap().write(&mut written).unwrap();
    assert_eq!((image.unwrap().board(), written.len()), (Board::Pico2, 16 * 512));

    for (file, cause) in [
        (block(0xE48B_FF5A, 0x1000_0000, b"RISC-V"), "another chip"),
        ([secure, block(0xE48B_FF56, 0x1000_0100, b"code")].concat(), "two chips"),
        (block(0xE48B_FF56, 0x2000_0000, b"in RAM"), "outside the flash"),
        (b":0400000000400020\n".to_vec(), "damaged"),
        (b":04000000004000209C\n".to_vec(), "cut short"),
        (b":04000000008000205C\n:00000001FF\n".to_vec(), "another chip"),
    ] {
        let error = Image::from_firmware(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
