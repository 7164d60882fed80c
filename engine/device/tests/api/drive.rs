//! What the firmware does with a description, but for the hardware. The fuzzer uses it too.

use lifelet::show::DynPlayer;
use lifelet_device::board::Board;
use lifelet_device::description::{Description, Display};
use lifelet_device::draw::{hub75::Painter, leds::Chain, max7219::Modules, oled::Pages};
use lifelet_device::playlist::{Playlist, Room};
use lifelet_device::shows;

pub fn drive(description: &Description<'_>) {
    let room =
        Room { screen: description.screen(), player_words: description.player_words(Board::Pico) };
    let display = &description.display;
    let built_in = shows::defaults_for(display.kind(), display.size());
    let show = Playlist::choose(&[], &built_in, &room).unwrap().show;
    let mut memory = vec![0; room.player_words];
    let player = DynPlayer::new(&mut memory, show, room.screen, 0).unwrap();
    let buffer = &mut vec![0; display.buffer_words()];
    match display {
        Display::Oled(config) => _ = Pages::new(config, buffer).draw(&player.frame()),
        Display::Lcd(config) => {
            assert!(config.window().as_flattened().iter().all(|&end| end < 320));
        }
        Display::LedChain(config) => _ = Chain::new(config, buffer).draw(&player.frame()),
        Display::Max7219(config) => _ = Modules::new(config, buffer).draw(&player.frame(), 255),
        Display::Hub75(_) | Display::Unicorn(_) => {
            let panel = display.scanned_panel().unwrap();
            Painter::new(&panel).draw(&player.frame(), panel.prepare(buffer).0[0]);
        }
    }
}
