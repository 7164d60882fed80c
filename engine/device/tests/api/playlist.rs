use lifelet::prelude::Size;
use lifelet::show::{Show, packed};
use lifelet_device::kind::{self, Kind};
use lifelet_device::playlist::{Playlist, Room, Trouble};

fn room(kind: &Kind, size: Size) -> Room {
    Room { screen: (kind.screen)(size), player_words: kind.player_words }
}

#[test]
fn each_kind_has_just_the_memory_for_its_largest_show() {
    let largest = [
        (kind::MICROBIT, "32x32", 4, 4, "trail 100"),
        (kind::SSD1306, "128x64", 4, 8, ""),
        (kind::SH1106, "128x64", 4, 8, ""),
        (kind::ST7789, "160x160", 32, 16, "trail 100"),
        (kind::WS2812, "64x64", 32, 8, "trail 100"),
        (kind::MAX7219, "128x64", 4, 8, ""),
        (kind::HUB75, "128x128", 32, 16, "trail 100"),
    ];
    let needs = largest.map(|(kind, size, states, ants, trail)| {
        let text = format!(
            "lifelet show 1\nscene\nsize {size}\nrule /2/{states}\n{trail}\nscene\nrule RL\nants {ants}\n{trail}"
        );
        Show::parse(&text).unwrap().needs((kind.screen)(kind.usual_size)).unwrap().words()
    });
    assert_eq!(largest.map(|(kind, ..)| kind.player_words), needs);
}

#[test]
fn every_panel_has_a_built_in_show_and_room_for_the_notices() {
    for kind in kind::ALL {
        assert_eq!(room(kind, kind.usual_size).first_that_fits(kind.shows), Some(kind.shows[0]));
        for (width, height) in [(1, 1), (5, 5), (300, 1), (2, 64), (320, 240), (255, 255)] {
            let mut room = room(kind, Size::new(width, height));
            room.player_words = room.player_words.min(4096);
            let playlist = Playlist::choose(b"LFSH", kind.shows, &room).unwrap();
            assert!(playlist.notice.is_some(), "{} {width}x{height}", kind.name);
        }
    }
}

#[test]
fn a_notice_comes_only_with_a_show_that_is_there_and_cannot_be_played() {
    let room = room(kind::WS2812, Size::new(8, 8));
    let choose = |region: &[u8]| {
        let playlist = Playlist::choose(region, kind::WS2812.shows, &room).unwrap();
        (playlist.notice.map(|notice| format!("{notice:?}")), playlist.show.scene_count())
    };
    let pack = |text: &str| [&packed::header(text), text.as_bytes()].concat();
    let after =
        |trouble: Trouble| (Some(format!("{:?}", Show::parse(trouble.notice()).unwrap())), 7);

    let good = pack("lifelet show 1\nscene");
    assert_eq!(choose(&good), (None, 1));
    assert_eq!(choose(&[0xFF; 64]), (None, 7));
    assert_eq!(choose(&good[..20]), after(Trouble::Damaged));
    assert_eq!(choose(&pack("lifelet show 1\nscene\nsparkle 3")), after(Trouble::TooNew));
    assert_eq!(choose(&pack("lifelet show 1\nscene\nsize 65x65")), after(Trouble::TooLarge));
}
