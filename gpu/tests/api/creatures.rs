use embedded_graphics::prelude::*;
use lifelet_gpu::{Backend, Creature, Field, Lenia, LeniaRule};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::{COLOR, config, rule};

const PARAMS: &str = r#"{"R":13,"T":10,"b":"1/2,1","m":0.15,"s":0.015,"kn":1,"gn":1}"#;

fn entry(params: &str, cells: &str) -> String {
    format!(r#"{{"code":"X","name":"x","params":{params},"cells":{cells}}}"#)
}

#[test]
fn built_in_creatures_are_alive_and_bounded_after_1000_steps() {
    assert!(Creature::built_in().len() > 1 && Creature::named("Orbium").is_some());
    Creature::built_in().par_iter().for_each(|creature| {
        let mut lenia =
            Lenia::new(creature.rule().clone(), Size::new(160, 128), &Backend::cpu()).unwrap();
        lenia.write(creature.cells(), Point::zero()).unwrap();
        // Lace is chaotic. When it changes its form depends on rounding.
        lenia.step(if creature.name() == "lace" { 200 } else { 1000 }).unwrap();
        let field = lenia.read().unwrap();
        let name = creature.name();
        for (mass, first) in field.masses().into_iter().zip(creature.cells().masses()) {
            assert!(
                (0.75..1.33).contains(&(mass / first)),
                "{name}: a mass went from {first} to {mass}"
            );
        }
        assert!(field.extent(0.1).width < 90, "{name} has spread");
    });
}

#[test]
fn a_dozen_built_in_creatures_have_channels_that_differ() {
    let is_colorful = |creature: &&Creature| {
        let [first, second] = [0, 1].map(|channel| creature.cells().channel(channel));
        let difference: f32 = first.iter().zip(second).map(|(a, b)| (a - b).abs()).sum();
        difference > 0.1 * first.iter().sum::<f32>() && creature.group() == "In colour"
    };
    assert!(Creature::built_in().iter().filter(is_colorful).count() >= 12);
}

#[test]
fn kernels_and_channels_are_read_as_chan_means_them() {
    let second = PARAMS.replace("13", r#"99,"h":0.5,"r":0.5"#).replace(r#""gn":1"#, r#""gn":3"#);
    let params = format!("[{PARAMS},{second},{PARAMS},{PARAMS},{PARAMS},{PARAMS}]");
    let creature = &Creature::parse_all(&entry(&params, r#"["o!", ".o$A!"]"#)).unwrap()[0];
    let kernels = creature.rule().kernels();
    let wiring = Vec::from_iter(kernels.iter().map(|kernel| (kernel.source(), kernel.target())));
    assert_eq!(wiring, [(0, 0), (0, 0), (1, 1), (1, 1), (0, 1), (1, 0)]);
    assert_eq!(
        (creature.rule().radius(), kernels[1].weight(), kernels[1].radius_share()),
        (13.0, 0.5, 0.5)
    );
    assert_eq!(kernels[1].growth(), kernels[0].growth());
    assert_eq!(creature.cells().cells(), [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0 / 255.0, 0.0]);
}

#[test]
fn channels_and_options_are_saved() {
    let rule = rule(&format!("{COLOR},clip=soft,update=asymptotic,channels=4"));
    let level = |channel: usize, cell: Point| (channel as i32 * 40 + cell.x) as f32 / 255.0;
    let creature =
        Creature::new("a", rule, &Field::from_channels_fn(Size::new(3, 2), 4, level).unwrap());
    assert_eq!(Creature::parse_all(&creature.to_json()), Ok(vec![creature]));
}

#[test]
fn a_lone_kernel_that_is_too_small_to_be_the_rules_reads_back() {
    let creature = Creature::new("a", rule("share=0.12"), &Field::default());
    assert_eq!(Creature::parse_all(&creature.to_json()), Ok(vec![creature]));
}

#[test]
fn headings_make_groups_and_only_objects_have_an_index() {
    let one = entry(PARAMS, r#""o!""#);
    let heading = |depth: u8, name: &str| format!(r#"{{"code":">{depth}","name":"rank: {name}"}}"#);
    let entries =
        [&heading(1, "A"), &heading(2, "B"), &one, &heading(2, "C"), &one, r#""others""#, &one];
    let creatures = Creature::parse_all(&entries.join(",")).unwrap();
    let places = Vec::from_iter(creatures.iter().map(|it| (it.index(), it.group())));
    assert_eq!(places, [(2, "A › B"), (4, "A › C"), (5, "others")]);
}

#[test]
fn headings_count_towards_the_index() {
    let cells = r#""$2.pA yO$2b2o!""#;
    let list =
        format!("\u{feff}[{{\"code\":\">1\",\"name\":\"class\"}},\r\n{}]", entry(PARAMS, cells));
    let [creature] = &Creature::parse_all(&list).unwrap()[..] else { panic!() };
    assert_eq!((creature.index(), creature.code(), creature.board()), (1, "X", None));
    assert_eq!(creature.rule(), &rule("b=1/2,1,kn=1,gn=1"));
    assert_eq!(creature.cells().cells(), [25.0 / 255.0, 1.0, 1.0, 1.0]);
    let in_lists = entry(&format!("[{PARAMS}]"), &format!("[{cells}]")) + ",\n";
    assert_eq!(Creature::parse_all(&in_lists).unwrap()[0].cells(), creature.cells());
}

#[test]
fn each_form_that_chans_programs_save_gives_the_same_creature() {
    let plain = entry(PARAMS, r#""AB$2.C!""#);
    let expected = Creature::parse_all(&plain).unwrap();
    let halved = PARAMS.replace("13", r#"26,"r":0.5,"h":0.3,"c":[0,0]"#);
    for text in [
        plain.replace(r#","kn":1,"gn":1"#, ""),
        plain.replace(r#""kn":1"#, r#""kn":1.0"#),
        entry(PARAMS, r#"["AB$", "2.C!"]"#),
        entry(&format!("[{halved}]"), r#"[["AB$2.C!"]]"#),
        entry(&format!("[{PARAMS}]"), r#"[["AB$", "2.C!"]]"#),
    ] {
        assert_eq!(Creature::parse_all(&text).as_ref(), Ok(&expected), "{text}");
    }
    assert_eq!(
        Creature::parse_all(&format!("{plain},\n\"a note\",\n{plain},\n")).unwrap().len(),
        2
    );
}

#[test]
fn a_rule_from_an_rle_header_is_read_as_chan_means_it() {
    let expected = Ok(rule("R=5.4,b=1/2,1,kn=1,gn=1"));
    assert_eq!("Lenia(R=5.4,T=10,b=[1/2,1],m=0.15,s=0.015,kn=1,gn=1)".parse(), expected);
    assert_eq!("Lenia({R=9,T=10,b=[1/2,1],m=0.15,s=0.015,h=1,r=0.6,c=[0, 0]})".parse(), expected);
    let kernel = "{R=9,T=10,b=[1],m=0.15,s=0.015,kn=2,gn=2,c=[0, 0]}";
    assert_eq!(format!("Lenia({kernel}, {kernel})").parse(), Ok(rule("R=9,k=2")));
    let error = format!("Lenia({})", kernel.replace("0]", "1]")).parse::<LeniaRule>().unwrap_err();
    assert!(error.to_string().contains("several channels"), "{error}");
}

#[test]
fn a_creature_keeps_its_names_and_unknown_keys_as_it_evolves() {
    let cells_and_more = r#""o!","cname":"球虫","found":{"by":["Ada"]}"#;
    let text = entry(&PARAMS.replace('{', r#"{"seed":7,"#), cells_and_more);
    let creature = &Creature::parse_all(&text).unwrap()[0];
    let later = creature.evolved(rule("R=5"), creature.cells()).to_json();
    let names = r#"{"code":"X","name":"x","cname":"球虫","params":{"R":5,"#;
    assert!(later.starts_with(names), "{later}");
    assert!(later.contains(r#""gn":2,"seed":7}"#), "{later}");
    assert!(later.ends_with(r#""found":{"by":["Ada"]}}"#), "{later}");
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (text, cause) in [
        (entry(&format!("[{}]", [PARAMS; 65].join(",")), r#""o!""#), "the number of kernels"),
        (entry("[]", r#""o!""#), "the number of kernels"),
        (entry(PARAMS, &format!("{:?}", ["o!"; 9])), "the number of channels"),
        (entry(PARAMS, r#"[["o$","o!"],["o!"]]"#), "which channels they read"),
        (entry(&PARAMS.replace('{', r#"{"c":[0,1],"#), r#""o!""#), "a kernel's channel"),
        (entry(PARAMS, r#"["o5999$5999o!","o!"]"#), "too large"),
        (entry(&PARAMS.replace('{', r#"{"h":0,"#), r#""o!""#), "the weight h"),
        (entry(PARAMS, r#""o!","model":{"R":13}"#), "LeniaF"),
        (entry(PARAMS, r#""o%o!""#), "third dimension"),
        (entry(PARAMS, "[[[1]],[[1,0]]]"), "not all as long"),
        (entry(PARAMS, "[[0,255]]"), "from 0 to 1"),
        (entry(PARAMS, "[[0,1],[1]]"), "not all as long"),
        (entry(PARAMS, r#""yP!""#), "above 255"),
        (entry(PARAMS, r#""oo?!""#), "'?' at character 3"),
        (entry(PARAMS, r#""o3""#), "middle of a run"),
        (entry(PARAMS, r#""99999999999999o!""#), "too large"),
        (entry(PARAMS, r#""o99999$99999o!""#), "too large"),
        (entry(&PARAMS.replace("13", "-1"), r#""o!""#), "entry 0 (x): the radius R"),
        (entry(&PARAMS.replace("\"m\"", "\"mu\""), r#""o!""#), "missing field `m`"),
        (entry(PARAMS, r#""3o!","board":{"width":9,"height":9,"x":7,"y":0}"#), "do not fit"),
        (entry(PARAMS, "null"), "needs both"),
        ("[\n{\"name\": oops}]".to_owned(), "line 2"),
    ] {
        let error = Creature::parse_all(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_saved_field_reads_back(levels in prop::collection::vec(prop_oneof![Just(0_u8), any::<u8>()], 24)) {
        let field = Field::from_fn(Size::new(4, 6), |cell| f32::from(levels[(4 * cell.y + cell.x) as usize]) / 255.0);
        let creature = Creature::new("a \"b\"", rule("R=2.5,b=0.123,1/3"), &field.unwrap());
        prop_assert_eq!(Creature::parse_all(&creature.to_json()), Ok(vec![creature]));
    }

    #[test]
    fn no_cell_text_causes_a_panic(cells in "([0-9]{0,2}|9{10})?([.boA-Xp-y$! ][0-9]?){0,30}") {
        if let Ok(creatures) = Creature::parse_all(&entry(PARAMS, &format!("\"{cells}\""))) {
            prop_assert!(creatures[0].cells().cells().iter().all(|cell| (0.0..=1.0).contains(cell)));
        }
    }
}
