//! Counts the instructions and stack of a piece of code, exactly, under `qemu -icount`.
#![no_std]

mod display;
#[cfg_attr(target_arch = "arm", path = "cortex_m.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
mod machine;
mod scenes;

use core::hint::black_box;

pub use display::{Display, play};
use lifelet::grid::{GridBase, StorageMut};
use lifelet::prelude::*;
pub use machine::entry;
pub use scenes::{probe_fade, probe_scenes, with_drawing};

const PAINT: u32 = 0xDEAD_BEEF;
const PAINTED_WORDS: usize = 3072;

/// Prints `name instructions stack_bytes checksum` for one step of a 50% soup with seed 1.
pub fn probe_grid<S: StorageMut>(name: &str, grid: &mut GridBase<S>, step: fn(&mut GridBase<S>)) {
    grid.fill_soup(Soup::new(Density::percent(50), 1));
    probe(name, grid, step, |grid| checksum(grid.words().iter().copied()));
}

/// Prints the same line for any work.
pub fn probe<T>(name: &str, state: &mut T, work: fn(&mut T), checksum: fn(&T) -> u32) {
    let (overhead, _) = measure(state, |_| {});
    let (instructions, stack) = measure(state, work);
    semihosting::println!("{name} {} {stack} {}", instructions - overhead, checksum(state));
}

/// The host works out the same sum to check the result.
pub fn checksum(words: impl Iterator<Item = u32>) -> u32 {
    words.fold(0, |sum, word| sum.wrapping_mul(31).wrapping_add(word))
}

/// Ends the emulation.
pub fn exit() -> ! {
    semihosting::process::exit(0)
}

#[inline(never)]
fn measure<T>(state: &mut T, work: fn(&mut T)) -> (u32, usize) {
    let work = black_box(work);
    let top = machine::stack_pointer();
    let mut depth = PAINTED_WORDS;
    while depth > 0 {
        // SAFETY: nothing lives below the stack pointer, and no interrupt is enabled.
        unsafe { top.sub(depth).write_volatile(PAINT) };
        depth -= 1;
    }
    let start = machine::start_counting();
    work(state);
    let end = machine::stop_counting();
    depth = PAINTED_WORDS;
    // SAFETY: as above.
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    (machine::instructions(start, end), depth * 4)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::process::exit(1)
}
