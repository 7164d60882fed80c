//! `cargo firmware`: builds every firmware, and prints each one's flash and RAM.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use ihex::Record;
use lifelet_firmware::{CORTEX_M0, CORTEX_M4, Elf, Firmware, RISC_V, output_folder, simulator};

fn files() -> [(&'static str, Firmware<'static>); 8] {
    [
        ("microbit-v1.hex", Firmware::new("examples/microbit", "lifelet-microbit", CORTEX_M0)),
        ("microbit-v2.hex", Firmware::new("examples/microbit", "lifelet-microbit", CORTEX_M4)),
        ("pico-ssd1306.uf2", Firmware::pico("ssd1306")),
        ("pico-st7789.uf2", Firmware::pico("st7789")),
        ("pico-ws2812.uf2", Firmware::pico("ws2812")),
        ("pico-max7219.uf2", Firmware::pico("max7219")),
        ("pico-hub75.uf2", Firmware::pico("hub75")),
        ("esp32c3-ssd1306.elf", Firmware::new("examples/esp32c3", "lifelet-esp32c3", RISC_V)),
    ]
}

/// An argument chooses the files whose names contain it.
fn main() -> Result<()> {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let chosen: Vec<_> = files().into_iter().filter(|(name, _)| name.contains(&wanted)).collect();
    ensure!(
        !chosen.is_empty(),
        "give part of one of these names: {}",
        files().map(|(name, _)| name).join(", ")
    );
    println!("{:38}{:>8}{:>12}", "file", "flash", "static RAM");
    for (name, firmware) in chosen {
        let elf = firmware.build()?;
        let path = output_folder().join(name);
        match name.rsplit('.').next() {
            Some("hex") => fs::write(path, intel_hex(&elf)?)?,
            Some("uf2") => pack(&elf, firmware.binary, &path)?,
            _ => _ = fs::copy(&elf.path, path)?,
        }
        println!("target/firmware/{name:22}{:>8}{:>12}", elf.flash_bytes()?, elf.ram_bytes()?);
    }
    Ok(())
}

/// With the default show, so that one left in flash for another display is not played.
fn pack(elf: &Elf, device: &str, path: &Path) -> Result<()> {
    let mut lifelet = Command::new(simulator()?);
    lifelet.args(["pack", "default", "--device", device]);
    ensure!(
        lifelet.arg("--firmware").arg(&elf.path).arg("-o").arg(path).status()?.success(),
        "cannot pack {device}"
    );
    Ok(())
}

/// The micro:bit's loader wants its records in order of address.
fn intel_hex(elf: &Elf) -> Result<String> {
    const RECORD_LEN: usize = 16;
    let mut flash = Vec::new();
    for (address, bytes) in elf.segments()?.into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let end = address as usize + bytes.len();
        flash.resize(flash.len().max(end), 0xFF);
        flash[address as usize..end].copy_from_slice(bytes);
    }
    let mut records = Vec::new();
    for (high, bank) in (0..).zip(flash.chunks(1 << 16)) {
        records.push(Record::ExtendedLinearAddress(high));
        let data = (0..=u16::MAX).step_by(RECORD_LEN).zip(bank.chunks(RECORD_LEN));
        records.extend(data.map(|(offset, bytes)| Record::Data { offset, value: bytes.to_vec() }));
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?)
}
