//! One step on 64×64 cells for each pattern that the host hands over, with its rule read at run time.
#![no_std]
#![no_main]

use core::ffi::CStr;

use lifelet::DynGrid;
use lifelet::grid::planes_for;
use lifelet::pattern::PatternFile;
use lifelet::prelude::*;
use lifelet::rule::ExtendedRule;
use lifelet_mcu_probes::{checksum, entry, exit, probe};
use semihosting::fs::File;
use semihosting::io::Read;

/// RLE files with a NUL after each, in the emulator's working folder.
const PATTERNS: &CStr = c"patterns";
const SIZE: Size = Size::new(64, 64);

#[entry]
fn main() -> ! {
    let mut bytes = [0; 1 << 15];
    let len = File::open(PATTERNS).unwrap().read(&mut bytes).unwrap();
    for text in bytes[..len].split(|&byte| byte == 0).filter(|text| !text.is_empty()) {
        let file = PatternFile::parse(text).unwrap();
        let rule = ExtendedRule::parse(file.rule_line().unwrap().rule()).unwrap();
        let mut memory = [0; 2048];
        let mut words = &mut memory[..];
        let take = |len: usize| words.split_off_mut(..len).unwrap();
        let mut grid = DynGrid::with_buffers(SIZE, planes_for(rule.states()), take).unwrap();
        grid.place(file.pattern(), Point::zero());
        probe(
            "step",
            &mut (grid, rule, words),
            |(grid, rule, workspace)| rule.step(grid, Edges::Wrap, workspace).unwrap(),
            |(grid, ..)| checksum(grid.words().iter().copied()),
        );
    }
    exit()
}
