//! What every built-in show must be like to watch.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use embedded_graphics::{
    pixelcolor::{BinaryColor, Rgb888},
    prelude::*,
};
use lifelet::render::format::{ChannelOrder, LedWords};
use lifelet::render::{Leds, Wiring};
use lifelet::show::{ColorTable, DynPlayer, Show, Tick, TimeOfDay};
use lifelet_sim::device::built_in::BUILT_IN;
use lifelet_sim::device::{Device, PRESETS, show_file};
use lifelet_sim::platform::{Files, Platform};
use rayon::prelude::*;

/// Out of 255: what counts as lit, and as a change of brightness.
pub const VISIBLE: i32 = 26;

#[derive(Debug)]
struct NoFiles;

impl Platform for NoFiles {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

impl Files for NoFiles {}

/// Returns the brightest channel of each pixel. On a colour display, takes every `step`th row and column.
pub fn brightnesses(player: &DynPlayer<'_>, device: &Device, step: usize) -> Vec<u8> {
    let size = device.size();
    let count = (size.width * size.height) as usize;
    if !device.kind().has_colors && !device.board.has_own_display() {
        let mut pages = vec![0; count];
        player.frame::<BinaryColor>().write_pages(0, &mut pages[..count / 8]);
        return (0..count).map(|at| (pages[at / 8] >> (at % 8) & 1) * 255).collect();
    }
    let leds = Leds::new(Wiring::new(size)).with_current_limit(u32::MAX);
    if step > 1 {
        let frame = player.frame::<Rgb888>();
        let colors = (0..size.height).step_by(step).flat_map(|y| frame.row(y).step_by(step));
        let levels = colors.map(|color| leds.correct(color));
        return levels.map(|level| level.r().max(level.g()).max(level.b())).collect();
    }
    let mut chain = vec![0; count];
    let mut colors = ColorTable::new(LedWords::new(leds, ChannelOrder::Rgb));
    player.frame().write_leds(&mut colors, &mut chain);
    let brightest = |word: &u32| {
        let [red, green, blue, _] = word.to_be_bytes();
        red.max(green).max(blue)
    };
    chain.iter().map(brightest).collect()
}

/// Returns a built-in show's text, as it is packed for a device.
pub fn load(name: &str, device: &Device) -> String {
    let show = show_file::load(&NoFiles, Path::new(name), device);
    show.unwrap_or_else(|error| panic!("{name} on {}: {error:#}", device.size())).text
}

/// Plays a show once through. `visit` gets the player, the time and the tick of each frame.
pub fn play(text: &str, device: &Device, seed: u64, mut visit: impl FnMut(&DynPlayer, u32, Tick)) {
    // One more scene marks the end.
    let text = format!("{text}\nscene");
    let show = Show::parse(&text).unwrap();
    let screen = device.room().screen;
    let mut memory = vec![0; show.needs(screen).unwrap().words()];
    let mut player = DynPlayer::new(&mut memory, show, screen, seed).unwrap();
    if show.uses_time() {
        player.set_time(TimeOfDay::new(11, 10, 50).unwrap());
        player.go_to_scene(0).unwrap();
    }
    let mut now_ms = 0;
    let mut tick = player.tick(now_ms);
    while player.scene_index() + 1 < show.scene_count() {
        visit(&player, now_ms, tick);
        now_ms += tick.next_in_ms.unwrap();
        tick = player.tick(now_ms);
    }
}

/// Says what is wrong with which scenes of a show.
fn defects(text: &str, device: &Device, seed: u64) -> Vec<String> {
    let mut defects = Vec::new();
    let mut previous = None;
    let mut was_rising = false;
    let mut turns = VecDeque::new();
    let mut lit_at_ms = 0;
    // A sample of a large display's pixels is enough.
    let step = ((device.size().width * device.size().height) as usize / 1000).isqrt() | 1;
    play(text, device, seed, |player, now_ms, tick| {
        let pixels = brightnesses(player, device, step);
        let before = previous.as_ref().unwrap_or(&pixels);
        let [mut lit, mut brighter, mut darker] = [0; 3];
        for at in 0..pixels.len() {
            let change = i32::from(pixels[at]) - i32::from(before[at]);
            lit += usize::from(i32::from(pixels[at]) >= VISIBLE);
            brighter += usize::from(change >= VISIBLE);
            darker += usize::from(change <= -VISIBLE);
        }
        // A flash is two turns: most of the display gets brighter, and then darker.
        if 2 * (if was_rising { darker } else { brighter }) > pixels.len() {
            was_rising = !was_rising;
            turns.push_back(now_ms);
        }
        turns.retain(|turn_ms| now_ms - turn_ms < 1000);
        let end_ms = now_ms + tick.next_in_ms.unwrap();
        if lit * 50 >= pixels.len() {
            lit_at_ms = end_ms;
        }
        for (is_so, defect) in
            [(turns.len() > 6, "flashes"), (end_ms - lit_at_ms > 3000, "is dark")]
        {
            defects.extend(is_so.then(|| format!("{} {defect}", player.scene_name())));
        }
        previous = Some(pixels);
    });
    defects.dedup();
    defects
}

/// Lists one of each kind and size among the presets, and some other sizes.
pub fn displays() -> Vec<Device> {
    let mut devices: Vec<Device> = Vec::new();
    for device in PRESETS.iter().map(|preset| preset.device()) {
        let looks = |device: &Device| (device.size(), device.kind().has_colors);
        if !devices.iter().any(|other| looks(other) == looks(device)) {
            devices.push(device.clone());
        }
    }
    devices.extend([resized("hub75", 32, 16), resized("max7219", 8, 8), resized("ws2812", 60, 1)]);
    devices
}

pub fn resized(name: &str, width: u32, height: u32) -> Device {
    let mut device = Device::find(&NoFiles, Path::new(name)).unwrap().device;
    device.resize(Size::new(width, height));
    device
}

pub fn fits_a_clock(Size { width, height }: Size) -> bool {
    width >= 16 && height >= 5 || width >= 7 && height >= 11
}

/// `LIFELET_SEEDS=100` tries more soups.
#[test]
fn none_flashes_or_stays_dark() {
    let seeds = std::env::var("LIFELET_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let check = |device: &Device| {
        let mut found = Vec::new();
        for name in BUILT_IN.map(|show| show.name).into_iter().filter(|&name| name != "test-card") {
            let title = format!("{name} on {} {}", device.name, device.size());
            // One row has no room for letters or creatures, and a micro:bit none for creatures or wonders.
            let is_one_row = device.size().height == 1;
            if ["badge", "lenia"].contains(&name) && is_one_row
                || name == "clock" && !fits_a_clock(device.size())
                || ["lenia", "wonders"].contains(&name) && device.board.has_own_display()
            {
                continue;
            }
            let text = load(name, device);
            for seed in 0..seeds {
                found
                    .extend(defects(&text, device, seed).iter().map(|it| format!("{title}: {it}")));
            }
        }
        found
    };
    let found: Vec<String> = displays().par_iter().flat_map(check).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn small_and_long_displays_stay_lit_round_after_round() {
    let cases = [
        ("calm", resized("microbit", 5, 5), 0, 3),
        ("wonders", resized("max7219", 8, 8), 0, 4),
        ("default", resized("max7219", 32, 8), 1, 3),
        ("default", resized("max7219", 8, 32), 0, 1),
        ("default", resized("max7219", 128, 8), 0, 1),
        ("lenia", resized("max7219", 128, 8), 0, 1),
    ];
    cases.par_iter().for_each(|(name, device, seed, rounds)| {
        let text = load(name, device);
        let (heading, scenes) = text.split_once('\n').unwrap();
        let found = defects(&format!("{heading}\n{}", scenes.repeat(*rounds)), device, *seed);
        assert!(found.is_empty(), "{name} on {} {}: {found:?}", device.name, device.size());
    });
}

#[test]
fn flashing_and_darkness_are_noticed() {
    let show = "lifelet show 1\nscene Soup\ntime 3s\nscene Glider\npattern glider\ntime 4s\n\
        scene\ntime 1s\nscene Strobe\nrule B0/S\nsoup 0%\nsettled stay\ntime 3s";
    for device in displays().iter().filter(|device| device.size() == Size::new(128, 64)) {
        assert_eq!(defects(show, device, 0), ["Glider is dark", "Strobe flashes"]);
    }
}
