#![no_main]

use lifelet_gpu::LeniaRule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = format!("lenia:{text}").parse::<LeniaRule>() {
        assert_eq!(rule.to_string().parse().ok(), Some(rule));
    }
    let start = r#"{"params":{"R":13,"T":10,"b":"1","m":0.15,"s":0.015,"kn":1,"gn":1},"cells":""#;
    lifelet_fuzz::read_pattern(start, text.as_bytes());
});
