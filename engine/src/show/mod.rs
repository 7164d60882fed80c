//! Shows: short text files that say what a display plays, and the player that plays them.
//!
//! ```
//! use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
//! use lifelet::prelude::*;
//! use lifelet::show::{Player, Show};
//!
//! let show = Show::parse("lifelet show 1\n scene\n pattern glider\n fps 4")?;
//! let mut player = Player::<5, 5>::new();
//! player.start(show, Size::new(5, 5), 0)?;
//!
//! let tick = player.tick(0);
//! assert_eq!((tick.changed, tick.next_in_ms), (true, Some(250)));
//! let mut display = MockDisplay::<BinaryColor>::new();
//! player.draw(&mut display)?;
//! display.assert_pattern(&[
//!     ".....", //
//!     "..#..", //
//!     "...#.", //
//!     ".###.", //
//!     ".....", //
//! ]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod buttons;
mod checked;
pub mod devices;
mod error;
mod frame;
mod layers;
pub mod packed;
mod player;
mod quote;
pub mod script;

pub use buttons::Buttons;
pub use checked::Show;
pub use error::{ShowError, ShowErrorKind};
pub use frame::{ColorTable, Frame, FrameColor};
pub use player::{
    Action, DynPlayer, Needs, NoSuchScene, NoTrails, Player, Screen, Tick, TrailMemory, Trails,
};
