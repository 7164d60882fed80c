//! `cargo firmware`: builds every firmware, and prints each one's flash and RAM.

use std::fs;

use anyhow::{Result, ensure};
use lifelet_firmware::{
    CORTEX_M0, CORTEX_M4, CORTEX_M33, Firmware, RISC_V, is_installed, output_folder,
};

fn files() -> [(&'static str, Firmware<'static>); 10] {
    [
        ("microbit-v1.hex", Firmware::new("examples/microbit", "lifelet-microbit", CORTEX_M0)),
        ("microbit-v2.hex", Firmware::new("examples/microbit", "lifelet-microbit", CORTEX_M4)),
        ("pico.uf2", Firmware::any_display(CORTEX_M0)),
        ("pico2.uf2", Firmware::any_display(CORTEX_M33)),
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
    let has_others = chosen.len() > 1;
    println!("{:38}{:>8}{:>12}", "file", "flash", "static RAM");
    for (name, firmware) in chosen {
        // Someone with only a first Pico has no reason to install the Pico 2's target.
        if firmware.target == CORTEX_M33 && has_others && !is_installed(CORTEX_M33)? {
            eprintln!("warning: left out {name}, which needs `rustup target add {CORTEX_M33}`");
            continue;
        }
        let elf = firmware.build()?;
        let path = output_folder().join(name);
        if name.ends_with(".elf") {
            fs::copy(&elf.path, path)?;
        } else {
            elf.write_image(&path)?;
        }
        println!("target/firmware/{name:22}{:>8}{:>12}", elf.flash_bytes()?, elf.ram_bytes()?);
    }
    Ok(())
}
