#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifelet_fuzz::read_pattern("#Life 1.05\n", data));
