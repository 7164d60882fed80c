//! `lifelet flash`, onto folders that stand in for boards' drives.

use std::fs;
use std::io::{BufRead, BufReader};

use lifelet::show::packed;
use lifelet_device::board::Board;
use lifelet_device::description::{Description, Display};

use crate::{Outcome, Sandbox};

pub const RP2040: u32 = 0xE48B_FF56;
const RP2350: u32 = 0xE48B_FF57;

pub fn uf2(family: u32, code: &str) -> Vec<u8> {
    let header = [0x0A32_4655, 0x9E5D_5157, 0x2000, 0x1000_0100, 256, 0, 1, family];
    let mut block = [header.map(u32::to_le_bytes).as_flattened(), code.as_bytes()].concat();
    block.resize(508, 0);
    [block, 0x0AB1_6F30_u32.to_le_bytes().to_vec()].concat()
}

/// A vector table's first word, and the label.
fn hex(ram_end: u32) -> String {
    let bytes = [&ram_end.to_le_bytes()[..], b"lifelet drives microbit;"].concat();
    let record = [&[bytes.len() as u8, 0, 0, 0][..], &bytes].concat();
    let checksum = record.iter().fold(0_u8, |sum, byte| sum.wrapping_sub(*byte));
    let digits: String = record.iter().map(|byte| format!("{byte:02X}")).collect();
    format!(":{digits}{checksum:02X}\n:00000001FF\n")
}

pub fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let file = |board: Board| format!("firmware/{}", board.spec().firmware_file);
    sandbox.write(&file(Board::Pico), uf2(RP2040, "one, and lifelet reads descriptions;"));
    sandbox.write(&file(Board::Pico2), uf2(RP2350, "two, and lifelet reads descriptions;"));
    sandbox.write(&file(Board::MicrobitV1), hex(0x2000_4000));
    sandbox.write(&file(Board::MicrobitV2), hex(0x2002_0000));
    sandbox.write(
        "RPI-RP2/INFO_UF2.TXT",
        "UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n",
    );
    sandbox.write("RP2350/INFO_UF2.TXT", "UF2 Bootloader v1.0\r\nBoard-ID: RP2350\r\n");
    sandbox.write("MICROBIT/DETAILS.TXT", "# DAPLink Firmware\r\nUnique ID: 9904360258824e45\r\n");
    for (drive, page) in [("first", "MICROBIT"), ("held", "HELP_FAQ"), ("mbed", "MBED")] {
        let details = "DAPLink Firmware - see https://mbed.com/daplink\r\nVersion: 0234\r\n";
        sandbox.write(&format!("{drive}/DETAILS.TXT"), details);
        sandbox.write(&format!("{drive}/{page}.HTM"), "");
    }
    sandbox.write("my.show", "lifelet show 1\nscene\n");
    sandbox
}

/// Flashes `my.show`, and takes the file off the drive as a board does, so that no timeout is waited
/// out. Returns what the user is told, and the file.
fn flash(sandbox: &Sandbox, device: &str, drive: &str, file: &str) -> (String, Vec<u8>) {
    let mut child = sandbox.spawn(&format!("flash my.show --device {device} --drive {drive}"));
    let take = || fs::rename(sandbox.path().join(drive).join(file), sandbox.path().join("taken"));
    while take().is_err() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let Outcome { status, stderr: told, .. } = Outcome::of(child);
    assert_eq!(status, Some(0), "{told}");
    (told, sandbox.read("taken"))
}

/// The family, and each sector's first page.
fn contents(file: &[u8]) -> (u32, Vec<&[u8]>) {
    let family = u32::from_le_bytes(file[28..32].try_into().unwrap());
    (family, file.chunks(16 * 512).map(|sector| &sector[32..288]).collect())
}

#[test]
fn a_pico_gets_its_own_chips_firmware_with_the_description_and_the_show() {
    let sandbox = sandbox();
    for (drive, family, code) in [("RPI-RP2", RP2040, b"one"), ("RP2350", RP2350, b"two")] {
        let (told, file) = flash(&sandbox, "ws2812-32x8-columns", drive, "lifelet.uf2");
        assert_eq!(told.contains("warning: the device's board"), family == RP2350, "{told}");
        assert!(told.contains("ws2812, 32x8, on GPIOs data = 16, buttons = [14, 15]"), "{told}");
        let (written_family, sectors) = contents(&file);
        assert_eq!((written_family, &file[512 + 32..][..3]), (family, &code[..]));
        // A board would finish an upload that was broken off, so its record is erased.
        assert_eq!(
            (&file[16 * 512 + 12..][..4], sectors[1]),
            (&[0, 0, 7, 0x10][..], &[0xFF; 256][..])
        );
        assert_eq!(packed::read(sectors[2]), Ok("lifelet show 1\nscene\n"));
        let display = Description::parse(sectors[3]).unwrap().display;
        assert!(matches!(display, Display::LedChain(leds) if leds.mounting.size.width == 32));
    }
}

#[test]
fn a_microbit_gets_the_hex_for_its_version() {
    let sandbox = sandbox();
    for (drive, version) in [("MICROBIT", "v2"), ("first", "v1")] {
        let (_, file) = flash(&sandbox, "microbit", drive, "lifelet.hex");
        sandbox.ok(&format!(
            "pack my.show --device microbit --firmware microbit-{version}.hex -o a.hex"
        ));
        let hex = sandbox.text("a.hex");
        assert_eq!(file, hex.as_bytes());
        assert!(hex.contains(":020000040003F7\n:100000004C465348"), "the show is not at 0x30000");
    }
}

/// The file is a FIFO, which takes every byte and then fails to sync, as a pulled drive does.
#[cfg(target_os = "linux")]
#[test]
fn a_pulled_cable_is_an_error() {
    use std::io::Read;
    use std::process::Command;

    let sandbox = sandbox();
    let file = sandbox.path().join("RPI-RP2/lifelet.uf2");
    assert!(Command::new("mkfifo").arg(&file).status().unwrap().success());
    let child = sandbox.spawn("flash --device hub75 --drive RPI-RP2");
    let mut fifo = fs::File::open(file).unwrap();
    fs::remove_dir_all(sandbox.path().join("RPI-RP2")).unwrap();
    fifo.read_to_end(&mut Vec::new()).unwrap();
    let Outcome { status, stderr: told, .. } = Outcome::of(child);
    assert_eq!(status, Some(1), "{told}");
    assert!(told.contains("may not have the whole file") && !told.contains("Wrote"), "{told}");
}

#[test]
fn the_wrong_board_is_named_even_if_it_comes_late() {
    let sandbox = sandbox();
    let mut child = sandbox.spawn("flash --device hub75 --drive later --wait 3");
    let mut told = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(told.next().unwrap().unwrap().contains("Waiting"));
    fs::rename(sandbox.path().join("MICROBIT"), sandbox.path().join("later")).unwrap();
    assert!(told.next().unwrap().unwrap().contains("later is a micro:bit v2"));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn it_waits_for_the_drive_with_a_hint() {
    let sandbox = sandbox();
    let mut child = sandbox.spawn("flash --device hub75 --drive later");
    let mut told = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(told.next().unwrap().unwrap().contains("BOOTSEL"));
    fs::rename(sandbox.path().join("RPI-RP2"), sandbox.path().join("later")).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(contents(&sandbox.read("later/lifelet.uf2")).0, RP2040);

    let outcome = sandbox.run("flash --device hub75 --drive never --wait 0");
    assert!(
        outcome.status == Some(1) && outcome.stderr.contains("no board's drive appeared at never")
    );
}

#[test]
fn nothing_is_written_unless_the_folder_is_the_right_board() {
    let sandbox = sandbox();
    sandbox.write("photos/cat.jpg", "");
    sandbox.write("FEATHERBOOT/INFO_UF2.TXT", "Board-ID: SAMD51J19A-Feather-v0\n");
    sandbox.write("MAINTENANCE/DETAILS.TXT", "Unique ID: 99040000\r\nDaplink Mode: Bootloader\r\n");
    sandbox.write("ws2812.uf2", uf2(RP2040, "lifelet drives ws2812;"));
    let folders = "photos FEATHERBOOT MAINTENANCE held mbed MICROBIT RP2350 RPI-RP2".split(' ');
    let files_in = |folder| sandbox.path().join(folder).read_dir().unwrap().count();
    let before = Vec::from_iter(folders.clone().map(files_in));
    for (options, cause) in [
        ("--device hub75 --drive photos", "photos is not a board's drive"),
        ("--device hub75 --drive FEATHERBOOT", "not a board's drive"),
        ("--device microbit --drive MAINTENANCE", "with no button held"),
        // DAPLink 0234, in maintenance and on another board.
        ("--device microbit --drive held", "with no button held"),
        ("--device microbit --drive mbed", "with no button held"),
        ("--device hub75 --drive MICROBIT", "is a micro:bit v2"),
        (
            "--device microbit --drive MICROBIT --firmware firmware/microbit-v1.hex",
            "for a micro:bit v1",
        ),
        (
            "--device hub75 --drive RP2350 --firmware firmware/pico.uf2",
            "for a Pico (RP2040), but RP2350 is",
        ),
        ("--device hub75 --drive RPI-RP2 --firmware ws2812.uf2", "is for one display"),
        ("lost.show --device hub75 --drive RPI-RP2", "lost.show"),
    ] {
        sandbox.refuses(&format!("flash {options}"), cause);
    }
    fs::remove_file(sandbox.path().join("firmware/pico2.uf2")).unwrap();
    sandbox.refuses("flash --device hub75 --drive RP2350", "`cargo firmware pico2.uf2`");
    assert_eq!(Vec::from_iter(folders.map(files_in)), before);
}
