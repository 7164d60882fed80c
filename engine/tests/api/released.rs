//! The shows of release 0.1.0, whose scenes must keep their frames and their timing, unless they have text.
//!
//! `tests/released/frames.tsv` has a line for each scene, recorded with that release.

use crc::{CRC_32_ISO_HDLC, Crc};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use lifelet::show::script::Script;
use lifelet::show::{Frame, Player, Show, Trails};

use crate::devices::{Hub75, Lcd, LedChain, Microbit, OneColor};
use crate::heap_player;

const RECORD: &str = include_str!("../released/frames.tsv");
const SEED: u64 = 1;
/// Every frame of a large display would take minutes. A wrong step shows in later frames too.
const PIXELS_A_FRAME: u32 = 2048;
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// What a viewer sees of one scene.
struct Reel {
    frames: u32,
    ms: u32,
    digest: crc::Digest<'static, u32>,
}

impl Reel {
    fn new() -> Self {
        Self { frames: 0, ms: 0, digest: CRC.digest() }
    }

    fn add(&mut self, colors: &Frame<'_, Rgb888>, pages: impl Fn(&mut [u8]), shown_ms: u32) {
        let Size { width, height } = colors.size();
        let frames_apart = (width * height).div_ceil(PIXELS_A_FRAME);
        if self.frames.is_multiple_of(frames_apart) {
            for pixel in (0..height).flat_map(|y| colors.row(y)) {
                self.digest.update(&[pixel.r(), pixel.g(), pixel.b()]);
            }
            let mut bytes = vec![0; (width * height.div_ceil(8)) as usize];
            pages(&mut bytes);
            self.digest.update(&bytes);
        }
        self.digest.update(&shown_ms.to_le_bytes());
        self.frames += 1;
        self.ms += shown_ms;
    }

    fn summary(self) -> String {
        format!("{} frames\t{} ms\t{:08x}", self.frames, self.ms, self.digest.finalize())
    }
}

/// Plays a show once through, and describes each scene as a line of the record.
macro_rules! play {
    ($player:expr, $show:expr, $label:expr) => {{
        let mut player = $player;
        let mut now_ms = 0;
        let mut tick = player.tick(now_ms);
        let mut lines = Vec::new();
        for scene in 0..$show.scene_count() {
            let name = player.scene_name();
            let mut reel = Reel::new();
            while player.scene_index() == scene && reel.ms < 100_000 {
                let shown_ms = tick.next_in_ms.unwrap();
                reel.add(&player.frame(), |bytes| player.frame().write_pages(0, bytes), shown_ms);
                now_ms += shown_ms;
                tick = player.tick(now_ms);
            }
            lines.push(format!("{}\t{name}\t{}", $label, reel.summary()));
        }
        lines
    }};
}

#[track_caller]
fn assert_as_recorded(text: &str, label: &str, played: &[String]) {
    let recorded =
        Vec::from_iter(RECORD.lines().filter(|line| line.split('\t').next() == Some(label)));
    assert_eq!(played.len(), recorded.len());
    for (index, scene) in Script::parse(text).unwrap().scenes().enumerate() {
        assert!(
            scene.unwrap().has_words() || played[index] == recorded[index],
            "{}",
            played[index]
        );
    }
}

macro_rules! devices {
    ($($device:ident as $player:ty: $($width:literal x $height:literal),+;)+) => {$(
        #[test]
        fn $device() {
            let text = include_str!(concat!("../released/", stringify!($device), ".show"));
            let show = Show::parse(text).unwrap();
            for size in [$(Size::new($width, $height)),+] {
                let label = format!("{} {}x{}", stringify!($device), size.width, size.height);
                let mut fixed = Box::new(<$player>::new());
                fixed.start(show, size, SEED).unwrap();
                assert_as_recorded(text, &label, &play!(fixed, show, label));

                let lent = heap_player(show, <$player>::screen(size), SEED);
                assert_as_recorded(text, &label, &play!(lent, show, label));
            }
        }
    )+};
}

devices! {
    microbit as Microbit: 5 x 5;
    ssd1306 as OneColor: 128 x 64, 128 x 32;
    st7789 as Lcd: 240 x 240, 240 x 135;
    ws2812 as LedChain: 16 x 16, 32 x 8;
    max7219 as OneColor: 32 x 8, 8 x 8;
    hub75 as Hub75: 64 x 32, 128 x 64;
    unusual as Player<96, 80, 8, 20, Trails>: 45 x 37, 64 x 32;
}
