//! A checksum of the frames of each released scene, from a player in lent memory.
#![no_std]
#![no_main]

use lifelet_mcu_probes::{entry, exit};

#[path = "../../frame_sums.rs"]
mod frame_sums;

#[entry]
fn main() -> ! {
    frame_sums::each(|sum| semihosting::println!("{sum}"));
    exit()
}
