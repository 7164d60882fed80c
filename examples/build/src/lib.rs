//! Building and measuring firmware crates, which are outside the host's workspace.

pub mod dist;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use lifelet_device::image::{Image, segments};
use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection};

pub const CORTEX_M0: &str = "thumbv6m-none-eabi";
pub const CORTEX_M4: &str = "thumbv7em-none-eabihf";
pub const CORTEX_M33: &str = "thumbv8m.main-none-eabihf";
pub const RISC_V: &str = "riscv32imc-unknown-none-elf";

/// The top of the checkout.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new("")).to_owned()
}

/// Where firmware is built, and where the finished files go.
pub fn output_folder() -> PathBuf {
    root().join("target/firmware")
}

/// The `lifelet` command: the one that the variable `LIFELET` names, or else a release build.
pub fn simulator() -> Result<PathBuf> {
    if let Some(path) = env::var_os("LIFELET") {
        return Ok(path.into());
    }
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--release", "--locked"]).current_dir(root());
    ensure!(cargo.status()?.success(), "cannot build the simulator");
    Ok(target_folder().join("release/lifelet"))
}

/// Where the host's workspace is built.
pub fn target_folder() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// One binary of one crate.
#[derive(Clone, Copy, Debug)]
pub struct Firmware<'a> {
    /// From the top of the checkout.
    pub folder: &'a str,
    pub binary: &'a str,
    pub target: &'a str,
    pub profile: &'a str,
    /// With commas between them.
    pub features: &'a str,
    /// For firmware that takes its show at build time.
    pub show: Option<&'a Path>,
}

impl<'a> Firmware<'a> {
    pub const fn new(folder: &'a str, binary: &'a str, target: &'a str) -> Self {
        Self { folder, binary, target, profile: "release", features: "", show: None }
    }

    /// The Pico's firmware for one kind of display, as it ships.
    pub fn pico(display: &'a str) -> Self {
        let profile = if display == "ssd1306" { "smallest" } else { "release" };
        Self { profile, ..Self::new("examples/pico", display, CORTEX_M0) }
    }

    /// The firmware for every display, on the Pico's target or the Pico 2's.
    pub const fn any_display(target: &'a str) -> Self {
        Self { features: "effects", ..Self::new("examples/pico", "any-display", target) }
    }

    /// Returns the ELF file.
    pub fn build(&self) -> Result<Elf> {
        let Self { binary, target, .. } = self;
        ensure!(is_installed(target)?, "{binary} needs `rustup target add {target}`");
        let mut cargo = Command::new("cargo");
        cargo.current_dir(root().join(self.folder)).env("CARGO_TARGET_DIR", output_folder());
        cargo.args([
            "build",
            "--quiet",
            "--locked",
            "--profile",
            self.profile,
            "--target",
            self.target,
            "--bin",
            self.binary,
            "--features",
            self.features,
        ]);
        if let Some(show) = self.show {
            cargo.env("LIFELET_SHOW", show);
        }
        ensure!(cargo.status()?.success(), "cannot build {}", self.binary);
        let path = output_folder().join(self.target).join(self.profile).join(self.binary);
        Ok(Elf { bytes: fs::read(&path)?, path })
    }
}

/// What `rustc` prints for some arguments.
fn ask_rustc(args: &[&str]) -> Result<String> {
    let printed = Command::new("rustc").args(args).output().context("cannot run rustc")?.stdout;
    Ok(String::from_utf8_lossy(&printed).trim().to_owned())
}

/// The target of this computer.
pub fn host() -> Result<String> {
    ask_rustc(&["--print", "host-tuple"])
}

pub fn is_installed(target: &str) -> Result<bool> {
    Ok(Path::new(&ask_rustc(&["--print", "target-libdir", "--target", target])?).is_dir())
}

#[derive(Debug)]
pub struct Elf {
    pub path: PathBuf,
    bytes: Vec<u8>,
}

impl Elf {
    fn parse(&self) -> Result<ElfFile32<'_, LittleEndian>> {
        Ok(ElfFile32::parse(&self.bytes[..])?)
    }

    /// Writes the file for a board's drive. It wipes out any show that was left there for another
    /// display.
    pub fn write_image(&self, path: &Path) -> Result<()> {
        let mut image = Image::from_firmware(&self.bytes)?;
        image.erase_show();
        let mut file = Vec::new();
        image.write(&mut file)?;
        Ok(fs::write(path, file)?)
    }

    pub fn flash_bytes(&self) -> Result<usize> {
        Ok(segments(&self.bytes)?.iter().map(|(_, bytes)| bytes.len()).sum())
    }

    /// Statics alone, without the stack.
    pub fn ram_bytes(&self) -> Result<u64> {
        self.section_bytes(&[".data", ".bss", ".uninit", ".noinit", ".rwtext"])
    }

    pub fn section_bytes(&self, names: &[&str]) -> Result<u64> {
        let elf = self.parse()?;
        Ok(elf
            .sections()
            .filter(|section| section.name().is_ok_and(|name| names.contains(&name)))
            .map(|section| section.size())
            .sum())
    }
}
