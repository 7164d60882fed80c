use lifelet_gpu::{Core, Growth, GrowthShape, Kernel, LeniaRule};
use proptest::prelude::*;

use crate::{COLOR, config, rule};

#[test]
fn text_is_forgiving_and_prints_one_way() {
    let loose = " Lenia: r = 18, b=0.5, 1, 2/3 ,KN=1,gn=3,t=2.5,".parse::<LeniaRule>().unwrap();
    assert_eq!(loose.to_string(), "lenia:R=18,T=2.5,m=0.15,s=0.015,b=1/2,1,2/3,kn=1,gn=3");
    assert_eq!("lenia".parse(), Ok(LeniaRule::default()));
    assert_eq!(rule("life").to_string(), "lenia:R=2,T=1,m=0.35,s=0.07,kn=4,gn=3");
}

#[test]
fn kernels_and_options_read_back_and_change_one_at_a_time() {
    for text in [COLOR, "h=2,share=0.5", "channels=3,clip=soft", "gn=1,k=2,update=asymptotic"] {
        assert_eq!(rule(text).to_string().parse(), Ok(rule(text)));
    }
    let changed = rule(COLOR).with_overrides("lenia:k=3,m=0.4").unwrap();
    assert_eq!(changed, rule(&COLOR.replace("k=3", "k=3,m=0.4")));
    assert_eq!(
        rule("to=2,k=2,h=0.5").to_string(),
        "lenia:R=13,T=10,k=1,from=1,to=2,m=0.15,s=0.015,k=2,from=1,to=1,m=0.15,s=0.015,h=0.5"
    );
}

#[test]
fn a_bad_parameter_is_named() {
    for (text, cause) in [
        ("R=NaN", "the radius R is NaN, but must be from 2 to 256"),
        ("R=1e9", "the radius R"),
        ("T=0", "the time scale T is 0.0"),
        ("T=inf", "the time scale T"),
        ("m=-0.1", "the growth centre m"),
        ("s=0", "the growth width s"),
        ("s=wide", "the growth width s is \"wide\", but must be a number"),
        ("b=1,0/0", "a ring of b is NaN"),
        ("b=0,0", "covers no cell"),
        ("b=1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1", "the number of rings"),
        ("kn=5", "the core kn"),
        ("gn=4", "the growth gn"),
        ("k=3", "the number k is \"3\""),
        ("from=9", "a channel is \"9\""),
        ("to=3,channels=2", "a kernel's channel"),
        ("R=200,share=2", "a kernel's radius"),
        ("h=0", "the weight h"),
        ("clip=maybe", "hard or soft"),
        ("mu=0.1", "\"mu\" is not one of"),
    ] {
        let error = format!("lenia:{text}").parse::<LeniaRule>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_rule_reads_back(
        radius in 8.0..30.0, time_scale in 1.0..100.0, center in 0.0..1.0, width in 0.001..1.0,
        rings in prop::collection::vec(0.1..1.0, 1..4),
        core in prop::sample::select(Core::ALL), shape in prop::sample::select(GrowthShape::ALL),
    ) {
        let kernel = Kernel::new(&rings, core, Growth::new(shape, center, width).unwrap()).unwrap();
        let rule = LeniaRule::new(radius, time_scale, kernel).unwrap();
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}
