#![no_main]

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::show::script::{Scene, Script};
use lifelet::show::{Action, DynPlayer, Player, Show, Trails};

type Small<'a> = Player<'a, 40, 12, 3, 2, Trails>;

const SIZE: Size = Size::new(9, 7);

/// Printing gives the text back, and the plain spelling gives each scene the same board.
fn check_printing(text: &str) {
    let script = Script::parse(text).unwrap();
    let scenes: Vec<Scene<'_>> = script.scenes().map(Result::unwrap).collect();
    assert_eq!(script.with_scenes(&scenes).to_string(), text);
    for scene in &scenes {
        let plain = scene.plain().to_string();
        let board = |scene: &Scene<'_>| Small::screen(SIZE).board_for(scene).ok();
        assert_eq!(board(&Scene::parse(&plain).unwrap()), board(scene));
    }
}

libfuzzer_sys::fuzz_target!(|scenes: &str| {
    let text = format!("lifelet show 1\n{scenes}");
    let Ok(show) = Show::parse(&text) else { return };
    check_printing(&text);
    let mut fixed = Small::new();
    if fixed.start(show, SIZE, 0).is_err() {
        return;
    }
    let screen = Small::screen(SIZE);
    let mut memory = vec![u32::MAX; show.needs(screen).unwrap().words()];
    let mut lent = DynPlayer::new(&mut memory, show, screen, 0).unwrap();

    for frame in 0..12 {
        assert_eq!(fixed.tick(frame * 20_000), lent.tick(frame * 20_000));
        let y = frame % SIZE.height;
        assert_eq!(fixed.frame::<Rgb888>().row(y).count(), 9);
        assert!(fixed.frame::<Rgb888>().row(y).eq(lent.frame().row(y)));
        fixed.frame().write_pages(0, &mut [0; 9]);
        if frame % 4 == 3 {
            fixed.act(Action::Next);
            lent.act(Action::Next);
        }
    }
});
