//! From a frame to the bytes that DMA sends. None of this touches hardware, so `tests/mcu` can
//! count the same code's instructions in QEMU.
#![no_std]

pub mod hub75;
pub mod lcd;
