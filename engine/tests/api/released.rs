//! The shows of release 0.1.0, which must keep their frames and their timing.
//!
//! `tests/released/frames.tsv` has a line for each scene, recorded with that release.

use crc::{CRC_32_ISO_HDLC, Crc};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use lifelet::show::{DynPlayer, Frame, Player, Show, Trails, devices};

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

fn recorded(label: &str) -> Vec<&'static str> {
    RECORD.lines().filter(|line| line.split('\t').next() == Some(label)).collect()
}

macro_rules! devices {
    ($($device:ident: $($width:literal x $height:literal),+;)+) => {$(
        #[test]
        fn $device() {
            let text = include_str!(concat!("../released/", stringify!($device), ".show"));
            let show = Show::parse(text).unwrap();
            for size in [$(Size::new($width, $height)),+] {
                let label = format!("{} {}x{}", stringify!($device), size.width, size.height);
                let mut fixed = Box::new(devices::$device::Player::new());
                fixed.start(show, size, SEED).unwrap();
                assert_eq!(play!(fixed, show, label), recorded(&label));

                let screen = devices::$device::Player::screen(size).without_limits();
                let mut memory = vec![0; show.needs(screen).unwrap().words()];
                let lent = DynPlayer::new(&mut memory, show, screen, SEED).unwrap();
                assert_eq!(play!(lent, show, label), recorded(&label));
            }
        }
    )+};
}

devices! {
    microbit: 5 x 5;
    ssd1306: 128 x 64, 128 x 32;
    st7789: 240 x 240, 240 x 135;
    ws2812: 16 x 16, 32 x 8;
    max7219: 32 x 8, 8 x 8;
    hub75: 64 x 32, 128 x 64;
}

#[test]
fn unusual_scenes() {
    let show = Show::parse(include_str!("../released/unusual.show")).unwrap();
    for size in [Size::new(45, 37), Size::new(64, 32)] {
        let label = format!("unusual {}x{}", size.width, size.height);
        let mut fixed = Box::new(Player::<96, 80, 8, 20, Trails>::new());
        fixed.start(show, size, SEED).unwrap();
        assert_eq!(play!(fixed, show, label), recorded(&label));
    }
}
