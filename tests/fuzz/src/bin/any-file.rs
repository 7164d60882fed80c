#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| lifelet_fuzz::read_pattern("", data));
