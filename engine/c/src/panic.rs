//! No input causes a panic, so one means that memory has been overwritten.

use core::panic::PanicInfo;

/// Traps, so that the program's own fault handler or debugger takes over.
#[cfg(not(target_arch = "xtensa"))]
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    loop {
        // SAFETY: an undefined instruction touches no memory.
        unsafe {
            #[cfg(target_arch = "arm")]
            core::arch::asm!("udf #0", options(nomem, nostack));
            #[cfg(target_arch = "riscv32")]
            core::arch::asm!("unimp", options(nomem, nostack));
        }
    }
}

/// Calls the C library's `abort`, since Rust has no stable inline assembly for Xtensa.
#[cfg(target_arch = "xtensa")]
#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
