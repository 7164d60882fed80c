#![no_main]

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::show::script::{Scene, Script};
use lifelet::show::{Action, DynPlayer, Show};

const SIZE: Size = Size::new(19, 13);
/// Larger shows are too slow to fuzz.
const MOST_WORDS: usize = 4096;

libfuzzer_sys::fuzz_target!(|scenes: &str| {
    let text = format!("lifelet show 2\n{scenes}");
    let Ok(show) = Show::parse(&text) else { return };
    let script = Script::parse(&text).unwrap();
    let scenes: Vec<Scene<'_>> = script.scenes().map(Result::unwrap).collect();
    assert_eq!(script.with_scenes(&scenes).to_string(), text);

    let Ok(words @ ..MOST_WORDS) = show.needs(SIZE).map(|needs| needs.words()) else { return };
    let mut memory = vec![u32::MAX; words];
    let mut player = DynPlayer::new(&mut memory, show, SIZE, 0).unwrap();
    let mut now_ms = 0;
    for frame in 0..16 {
        now_ms += player.tick(now_ms).next_in_ms.unwrap_or(0);
        assert_eq!(player.frame::<Rgb888>().row(frame % SIZE.height).count(), 19);
        player.frame().write_pages(0, &mut [0; 19]);
        match frame {
            5 | 7 => player.act(Action::Next),
            12 => player.act(Action::Reseed),
            _ => {}
        }
    }
});
