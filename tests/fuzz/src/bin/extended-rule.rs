#![no_main]

use lifelet::rule::{ExtendedRule, TableRule};

libfuzzer_sys::fuzz_target!(|input: (&str, u8, Vec<u32>)| {
    let (text, states, values) = input;
    for start in ["", "R", "R2,C3,", "R1/T", "TABLE;a;2;"] {
        let text = format!("{start}{text}");
        let Ok(rule) = ExtendedRule::parse(&text) else { continue };
        if !matches!(rule, ExtendedRule::Table(_)) {
            assert_eq!(ExtendedRule::parse(&rule.to_string()), Ok(rule));
        }
        lifelet_fuzz::step(&rule);
    }

    // A compiled table of the right length, whose entries lead anywhere.
    let states = u16::from(states % 16) + 2;
    let size = usize::from(states);
    let len = (size + values.len() % 7) * size * size;
    let entries: Vec<u32> = values.iter().copied().cycle().take(len).collect();
    for inputs in ["+", "435", "41573", "412587630"] {
        let text = TableRule::emit("Fuzzed", states, inputs, &[], &entries).to_string();
        ExtendedRule::parse(&text).iter().for_each(lifelet_fuzz::step);
    }
});
