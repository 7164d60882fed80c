//! A show as C describes it, and the player.

use core::ffi::c_char;

use embedded_graphics::prelude::Size;
use lifelet::show::{DynPlayer, Features, Screen};
use lifelet_device::kind;

use crate::error::Status;
use crate::handle::Object;

/// The part of a player's memory that does not depend on its show.
pub const LIFELET_PLAYER_BASE_WORDS: usize = 640;

/// The engine's player. `cbindgen.toml` declares it for C, since it is not from this crate.
pub(crate) type Player = DynPlayer<'static>;

impl Object for Player {
    const TAG: [u8; 4] = *b"play";
    const SLOT_WORDS: usize = LIFELET_PLAYER_BASE_WORDS;
}

/// A kind of display. It settles what a scene leaves unsaid, such as the size of its cells, so that
/// the frames are those of `lifelet device` for that kind.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Display(u32);

#[expect(dead_code, reason = "they name the places in the list of kinds, for the header")]
impl Display {
    /// Any display. A scene that gives no size has a cell for each pixel, up to 160 a side.
    pub const ANY: Self = Self(0);
    pub const MICROBIT: Self = Self(1);
    pub const SSD1306: Self = Self(2);
    pub const SH1106: Self = Self(3);
    pub const ST7789: Self = Self(4);
    pub const WS2812: Self = Self(5);
    pub const MAX7219: Self = Self(6);
    pub const HUB75: Self = Self(7);
    pub const GC9A01: Self = Self(8);
    pub const ILI9341: Self = Self(9);
    pub const ST7735: Self = Self(10);
    pub const APA102: Self = Self(11);
    pub const UNICORN: Self = Self(12);
}

/// A show and what it is played on. `lifelet pack -o show.h` writes one.
#[repr(C)]
pub struct Show {
    /// The text of the show. A player reads it as it goes, so it must last, unchanged.
    pub text: *const c_char,
    /// The display's width in pixels, from 1 to 4096.
    pub width: u32,
    /// The display's height in pixels, from 1 to 4096.
    pub height: u32,
    pub display: Display,
}

impl Show {
    pub(crate) fn screen(&self) -> Option<Screen> {
        let size = Size::new(self.width, self.height);
        if self.display == Display::ANY {
            return Some(size.into());
        }
        Some(kind::ALL.get(self.display.0 as usize - 1)?.screen(size))
    }
}

/// An optional part of a player, for `lifelet_player_init_with`.
pub struct Feature {
    /// Tells a feature from any other pointer.
    tag: [u8; 4],
    parts: Features,
}

impl Feature {
    const TAG: [u8; 4] = *b"feat";

    pub(crate) const fn new(parts: Features) -> Self {
        Self { tag: Self::TAG, parts }
    }

    pub(crate) fn parts(&self) -> Result<Features, Status> {
        if self.tag == Self::TAG { Ok(self.parts) } else { Err(Status::BadHandle) }
    }
}
