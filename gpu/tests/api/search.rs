use embedded_graphics::prelude::*;
use lifelet_gpu::search::{Fate, Gait, Map, Options, Search};
use lifelet_gpu::{Backend, Creature, Error, Lenia};

fn orbium() -> &'static Creature {
    Creature::named("orbium").unwrap()
}

fn first_finds(origin: Option<&Creature>, options: Options, backend: Backend) -> Search {
    let mut search = Search::new(origin, options, backend).unwrap();
    while search.finds().is_empty() {
        assert!(search.worlds_tried() < 2000);
        search.run_batch(&|| true).unwrap();
    }
    search
}

#[test]
fn a_seed_gives_the_same_finds_on_any_number_of_threads() {
    let creatures = |seed: u64, threads: usize| {
        let backend = Backend::cpu_with_threads(threads.try_into().unwrap());
        let search = first_finds(Some(orbium()), Options { seed, ..Options::default() }, backend);
        Vec::from_iter(search.finds().iter().map(|find| find.creature.clone()))
    };
    let first = creatures(1, 1);
    assert!(first == creatures(1, 2) && first != creatures(2, 2));
}

#[test]
fn a_find_lives_on_at_the_speed_that_was_reported() {
    let options = Options { seed: 1, channels: Some(2), ..Options::default() };
    for origin in [Some(orbium()), None] {
        let search = first_finds(origin, options, Backend::cpu());
        let find = &search.finds()[0];
        let mut lenia =
            Lenia::new(find.creature.rule().clone(), Size::new(200, 200), &Backend::cpu()).unwrap();
        lenia.write(find.creature.cells(), Point::zero()).unwrap();
        let before = lenia.read().unwrap();
        lenia.step(100).unwrap();
        let after = lenia.read().unwrap();
        assert!(after.channels() == 2 && (0.7..1.4).contains(&(after.mass() / before.mass())));
        let [x, y] = after.offset_between(before.center().unwrap(), after.center().unwrap());
        if origin.is_some() {
            assert_eq!(find.behavior.gait, Gait::Swimmer);
            assert!((x.hypot(y) / 100.0 / find.behavior.speed - 1.0).abs() < 0.1);
        }
    }
}

#[test]
fn a_search_that_cannot_work_is_refused_and_one_can_be_stopped() {
    let start = |name: &str, channels, side| {
        Search::new(
            Creature::named(name),
            Options { channels, side, ..Options::default() },
            Backend::cpu(),
        )
    };
    for (search, cause) in [
        (start("", Some(9), None), "the number of channels"),
        (start("", None, Some(u32::MAX)), "at most 512"),
        (start("orbium", None, Some(30)), "at least 4"),
        (start("prism", Some(2), None), "keeps them"),
    ] {
        let error = search.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(
        start("orbium", None, None).unwrap().run_batch(&|| false),
        Err(Error::Stopped)
    ));
}

pub fn a_map_shows_each_fate(backend: &Backend) {
    let map = Map::new(orbium(), 0, backend.clone()).unwrap();
    let fates = map.run_row(Map::SIDE / 2, &|| true).unwrap();
    assert_eq!(
        [fates[0], fates[10], fates[20]],
        [Fate::Spreads, Fate::Lives, Fate::Dies],
        "{fates:?}"
    );
    assert_eq!(map.rule_at(Point::new(10, 10)).as_ref(), Ok(orbium().rule()));
}

#[test]
fn a_map_on_the_cpu_shows_each_fate() {
    a_map_shows_each_fate(&Backend::cpu());
}

#[test]
fn a_soft_clips_background_is_not_part_of_the_creature() {
    let rule = orbium().rule().clone().with_soft_clip(true);
    let mut lenia = Lenia::new(rule.clone(), Size::new(200, 200), &Backend::cpu()).unwrap();
    lenia.write(orbium().cells(), Point::new(190, 20)).unwrap();
    lenia.step(3).unwrap();
    let creature = Creature::isolated("", rule, &lenia.read().unwrap());
    assert_eq!(
        Search::new(Some(&creature), Options::default(), Backend::cpu()).unwrap().side(),
        96
    );
}
