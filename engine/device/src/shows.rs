//! The texts of the built-in shows.

use embedded_graphics::prelude::Size;

use crate::kind::{HUB75, Kind};

pub const BADGE: &str = include_str!("../shows/badge.show");
pub const CALM: &str = include_str!("../shows/calm.show");
pub const CLOCK: &str = include_str!("../shows/clock.show");
pub const LENIA: &str = include_str!("../shows/lenia.show");
pub const WONDERS: &str = include_str!("../shows/wonders.show");

// The default shows. Each suits a range of sizes, since its boards fill the display or are larger than it.
const STRIP: &str = include_str!("../shows/strip.show");
const SMALL: &str = include_str!("../shows/small.show");
const PANEL: &str = include_str!("../shows/panel.show");
const LCD: &str = include_str!("../shows/lcd.show");
const SMALL_ONE_COLOR: &str = include_str!("../shows/small-one-color.show");
const PANEL_ONE_COLOR: &str = include_str!("../shows/panel-one-color.show");
/// The last resort, which fits every display.
const ANY_SIZE_SHOW: &str = "lifelet show 1\nscene Soup\n  settled reseed\n";

/// Returns the default shows for a display, which plays the first that its memory holds.
pub fn defaults_for(kind: &Kind, size: Size) -> [&'static str; 3] {
    let shorter_side = size.width.min(size.height);
    let longer_side = size.width.max(size.height);
    let is_small = shorter_side < 24 && longer_side <= 64;
    let is_wall = kind == HUB75 && longer_side <= 128;
    let best = match (kind.has_colors, shorter_side) {
        _ if let Some(own) = kind.own_show.filter(|_| longer_side <= 5) => own,
        (false, 24..) => PANEL_ONE_COLOR,
        (false, _) => SMALL_ONE_COLOR,
        (true, 128..) if !is_wall => LCD,
        (true, 24..) => PANEL,
        (true, 8..) if is_small => SMALL,
        (true, _) => STRIP,
    };
    [best, STRIP, ANY_SIZE_SHOW]
}
