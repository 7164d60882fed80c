//! The engine as a static library in which only `lifelet_` symbols are global.
//!
//! Rust's own static library also exports `memcpy` and soft floating point, which a C program would
//! then get in place of its toolchain's. So it is linked into one object, whose other symbols are
//! made local. Each function keeps its own section, so that a linker can still drop it.
//!
//! Stock Rust's linker cannot read Xtensa objects. There, the engine's own object is taken out of
//! Rust's library, and the C toolchain supplies `memcpy` and the like.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ar_archive_writer::{
    ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember, write_archive_to_stream,
};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol};
use xshell::{Cmd, Shell, cmd};

use crate::{host, root, shell, target_folder};

pub const FILE_NAME: &str = "liblifelet.a";

/// Sections that are of no use to a C program, and that trouble some linkers.
const UNWANTED_SECTIONS: [&str; 4] = [".llvmbc", ".llvmcmd", ".comment", ".llvm_addrsig"];

/// More such sections, on a microcontroller. Unwinding tables would bring in libgcc's unwinder, and older
/// linkers refuse the names of newer RISC-V extensions.
const UNWANTED_ON_BARE_METAL: [&str; 5] =
    ["*.ARM.exidx*", "*.ARM.extab*", "*.eh_frame", ".riscv.attributes", ".note.GNU-stack"];

/// rustup's name for Espressif's Rust toolchain, as `espup install` sets it.
const ESP_TOOLCHAIN: &str = "esp";

/// The functions of the C library that an Xtensa library may call.
const LIBC_FUNCTIONS: [&str; 7] =
    ["abort", "bcmp", "memcmp", "memcpy", "memmove", "memset", "strlen"];

/// How the names of libgcc's functions for 32-bit and 64-bit integers end, as in `__udivdi3`.
const LIBGCC_SUFFIXES: [&str; 4] = ["si2", "si3", "di2", "di3"];

/// Returns whether Espressif's Rust toolchain is installed.
pub(super) fn has_esp_toolchain() -> Result<bool> {
    let sh = shell("")?;
    Ok(cmd!(sh, "rustup run {ESP_TOOLCHAIN} rustc --version").ignore_stderr().read().is_ok())
}

/// Builds the library for a target whose objects are ELF, and returns its path.
pub(super) fn build(target: &str) -> Result<PathBuf> {
    // Apart from the workspace's folder, so that neither build waits for the other.
    let build_folder = target_folder().join("c");
    let sh = shell("")?;
    sh.set_var("CARGO_TARGET_DIR", &build_folder);
    let folder = build_folder.join(target).join("c");
    let rust_library = folder.join("liblifelet_c.a");
    let object = folder.join("lifelet.o");
    if target.starts_with("xtensa-") {
        let cargo = cmd!(sh, "rustup run {ESP_TOOLCHAIN} cargo -Zbuild-std=core");
        compile(cargo, target).with_context(|| {
            format!("cannot build for {target}; if the toolchain is too old, run `espup update`")
        })?;
        extract_engine_object(&rust_library, &object)?;
    } else {
        compile(sh.cmd("cargo"), target)?;
        link_into_one_object(&sh, &rust_library, &object)?;
    }
    hide_all_but_the_interface(&sh, &object, target)?;
    if target.ends_with("-eabi") {
        allow_either_float_abi(&sh, &object)?;
    }
    let library = folder.join(FILE_NAME);
    write_archive(&object, &library)?;
    Ok(library)
}

/// Lists the functions and constants that the header declares.
pub fn symbol_names() -> Result<Vec<String>> {
    let header = fs::read_to_string(root().join("engine/c/include/lifelet.h"))?;
    let name = |line: &str| {
        let (start, _) =
            line.split_once(['(', ';']).filter(|_| line.starts_with(char::is_lowercase))?;
        let name = start.rsplit([' ', '*']).next().filter(|_| !line.starts_with("typedef"));
        name.map(str::to_owned)
    };
    Ok(header.lines().filter_map(name).collect())
}

fn compile(cargo: Cmd<'_>, target: &str) -> Result<()> {
    let cargo = cargo.args(["rustc", "--quiet", "--locked", "--package=lifelet-c", "--profile=c"]);
    Ok(cargo.args(["--crate-type", "staticlib", "--target", target]).quiet().run()?)
}

/// Copies out the object in which link-time optimisation has put the whole engine.
fn extract_engine_object(rust_library: &Path, object: &Path) -> Result<()> {
    let archive = fs::read(rust_library)?;
    for member in ArchiveFile::parse(&*archive)?.members() {
        let bytes = member?.data(&*archive)?;
        let elf = object::File::parse(bytes)?;
        if elf.symbol_by_name("lifelet_status_message").is_some() {
            check_imports(&elf)?;
            return Ok(fs::write(object, bytes)?);
        }
    }
    bail!("{} does not hold the engine", rust_library.display())
}

/// Refuses an object that needs a function which a C toolchain does not have.
fn check_imports(elf: &object::File<'_>) -> Result<()> {
    for symbol in elf.symbols().filter(ObjectSymbol::is_undefined) {
        let name = symbol.name()?;
        let is_in_libgcc =
            name.starts_with("__") && LIBGCC_SUFFIXES.iter().any(|suffix| name.ends_with(suffix));
        ensure!(
            is_in_libgcc || LIBC_FUNCTIONS.contains(&name),
            "the engine calls `{name}`, which a C toolchain may not have"
        );
    }
    Ok(())
}

fn link_into_one_object(sh: &Shell, rust_library: &Path, object: &Path) -> Result<()> {
    let linker = toolchain_program(sh, "rust-lld")?
        .args(["-flavor", "gnu", "--relocatable", "--gc-sections", "--force-group-allocation"])
        .args(symbol_names()?.iter().map(|name| format!("--undefined={name}")));
    Ok(linker.arg(rust_library).arg("-o").arg(object).run()?)
}

fn hide_all_but_the_interface(sh: &Shell, object: &Path, target: &str) -> Result<()> {
    let on_this_target: &[&str] =
        if target.contains("-none") { &UNWANTED_ON_BARE_METAL } else { &[] };
    let sections = UNWANTED_SECTIONS.iter().chain(on_this_target);
    let objcopy = toolchain_program(sh, "rust-objcopy")?
        .args(["--wildcard", "--keep-global-symbol=lifelet_*", "--keep-global-symbol=LIFELET_*"])
        .args(sections.map(|name| format!("--remove-section={name}")));
    Ok(objcopy.arg("--strip-debug").arg(object).run()?)
}

/// Marks Arm code that has soft floats as fit for hard-float firmware too. That is so because it calls
/// nothing outside itself, and no float crosses the interface. PlatformIO needs it, since it looks for
/// one library for each processor.
fn allow_either_float_abi(sh: &Shell, object: &Path) -> Result<()> {
    const SECTION: &str = ".ARM.attributes";
    /// `Tag_ABI_VFP_args`, and its value "compatible".
    const ATTRIBUTE: [u8; 2] = [28, 3];
    /// Where the lengths of the two lists that end with the section are: the vendor's and the file's.
    const LENGTHS: [usize; 2] = [1, 12];

    let bytes = fs::read(object)?;
    let elf = object::File::parse(&*bytes)?;
    let section = elf.section_by_name(SECTION).context("the C library has no attributes")?;
    let mut attributes = [section.data()?, &ATTRIBUTE].concat();
    for offset in LENGTHS {
        let length =
            attributes[offset..].first_chunk_mut().context("the attributes are cut short")?;
        *length = (u32::from_le_bytes(*length) + ATTRIBUTE.len() as u32).to_le_bytes();
    }
    let path = object.with_extension("attributes");
    fs::write(&path, attributes)?;
    let update = format!("--update-section={SECTION}={}", path.display());
    Ok(toolchain_program(sh, "rust-objcopy")?.arg(update).arg(object).run()?)
}

fn write_archive(object: &Path, library: &Path) -> Result<()> {
    let bytes = fs::read(object)?;
    let member = NewArchiveMember::new(bytes, &DEFAULT_OBJECT_READER, "lifelet.o".to_owned());
    let mut file = File::create(library)?;
    Ok(write_archive_to_stream(&mut file, &[member], ArchiveKind::Gnu, false, None)?)
}

/// Finds one of the programs that come with the Rust compiler.
fn toolchain_program<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    let sysroot = PathBuf::from(cmd!(sh, "rustc --print sysroot").read()?);
    Ok(sh.cmd(sysroot.join("lib/rustlib").join(host()?).join("bin").join(name)).quiet())
}
