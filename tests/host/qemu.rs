//! Building the probes in `tests/mcu`, and running them where instructions are counted exactly.

use std::path::Path;
use std::process::Command;

use lifelet_tests::output;
use xtask::{CORTEX_M0, CORTEX_M4, CORTEX_M33, Elf, Firmware};

pub fn probe(binary: &str, target: &str, profile: &str) -> Elf {
    Firmware { profile, ..Firmware::new("tests/mcu", binary, target) }.build().unwrap()
}

/// Builds a probe with the features and the optimisation of `pico.uf2`.
pub fn probe_with_everything(binary: &str, target: &str) -> Elf {
    let plain = Firmware::new("tests/mcu", binary, target);
    Firmware { profile: "small", features: "everything", ..plain }.build().unwrap()
}

/// Returns what a probe prints.
pub fn emulate(probe: &Elf, target: &str) -> String {
    output(&mut emulator(&probe.path, target))
}

/// Returns the command that runs any ELF file that prints through semihosting.
pub fn emulator(path: &Path, target: &str) -> Command {
    let machine = match target {
        CORTEX_M0 => {
            "qemu-system-arm -M microbit -global nrf51-soc.sram-size=327680 \
             -global nrf51-soc.flash-size=524288 -icount shift=10"
        }
        CORTEX_M4 => "qemu-system-arm -M mps2-an386 -icount shift=10",
        CORTEX_M33 => "qemu-system-arm -M mps2-an505",
        _ => "qemu-system-riscv32 -M virt -bios none -icount shift=0",
    };
    let line = format!(
        "300 {machine} -display none -monitor none -serial none -semihosting-config enable=on,target=native,chardev=out -chardev stdio,id=out -kernel"
    );
    let mut command = Command::new("timeout");
    command.args(line.split(' ')).arg(path);
    command
}
