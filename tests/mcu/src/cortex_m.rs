//! With `-icount shift=10` an instruction takes 1024 ns, which a timer measures.

pub use cortex_m_rt::entry;
pub use timer::{start_counting, stop_counting};

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { core::arch::asm!("mov {}, sp", out(reg) pointer, options(nomem, nostack)) };
    pointer
}

pub fn instructions(start: u32, end: u32) -> u32 {
    let ticks = u64::from(timer::ticks(start, end));
    ((ticks * 1000 + timer::MHZ * 512) / (timer::MHZ * 1024)) as u32
}

/// SysTick on QEMU's mps2-an386, the only target with an FPU. It wraps after 650,000 instructions.
#[cfg(target_abi = "eabihf")]
mod timer {
    use cortex_m::peripheral::{SYST, syst::SystClkSource};

    pub const MHZ: u64 = 25;
    const TOP: u32 = 0x00FF_FFFF;

    #[inline(always)]
    pub fn start_counting() -> u32 {
        // SAFETY: nothing else uses SysTick.
        let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(TOP);
        timer.enable_counter();
        SYST::get_current()
    }

    #[inline(always)]
    pub fn stop_counting() -> u32 {
        SYST::get_current()
    }

    pub fn ticks(start: u32, end: u32) -> u32 {
        start.wrapping_sub(end) & TOP
    }
}

/// TIMER0 of QEMU's microbit. Its 32 bits last 260 million instructions, so no slow frame wraps it.
#[cfg(not(target_abi = "eabihf"))]
mod timer {
    pub const MHZ: u64 = 16;

    const START: *mut u32 = 0x4000_8000 as _;
    const CAPTURE: *mut u32 = 0x4000_8040 as _;
    const BIT_MODE: *mut u32 = 0x4000_8508 as _;
    const PRESCALER: *mut u32 = 0x4000_8510 as _;
    const CAPTURED: *mut u32 = 0x4000_8540 as _;
    const ALL_32_BITS: u32 = 3;

    #[inline(always)]
    pub fn start_counting() -> u32 {
        // SAFETY: these are TIMER0's registers, and nothing else uses it.
        unsafe {
            BIT_MODE.write_volatile(ALL_32_BITS);
            PRESCALER.write_volatile(0);
            START.write_volatile(1);
        }
        stop_counting()
    }

    #[inline(always)]
    pub fn stop_counting() -> u32 {
        // SAFETY: as above.
        unsafe {
            CAPTURE.write_volatile(1);
            CAPTURED.read_volatile()
        }
    }

    pub fn ticks(start: u32, end: u32) -> u32 {
        end.wrapping_sub(start)
    }
}
