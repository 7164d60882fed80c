//! No input causes a panic, so one means that memory has been overwritten.

use core::{arch::asm, panic::PanicInfo};

/// Traps, so that the program's own fault handler or debugger takes over.
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    loop {
        // SAFETY: an undefined instruction touches no memory.
        unsafe {
            #[cfg(target_arch = "arm")]
            asm!("udf #0", options(nomem, nostack));
            #[cfg(target_arch = "riscv32")]
            asm!("unimp", options(nomem, nostack));
        }
    }
}
