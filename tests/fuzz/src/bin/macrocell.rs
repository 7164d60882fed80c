#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifelet_fuzz::read_pattern("[M2]\n", data));
