//! Drawing a frame as a device's firmware does.

use embedded_graphics::pixelcolor::{BinaryColor, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use lifelet::show::{DynPlayer, FrameColor};

use crate::export::canvas::Canvas;

/// The colour type that a device's firmware draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    Binary,
    Gray,
    Rgb565,
    Rgb888,
}

impl Colors {
    pub fn draw(self, player: &DynPlayer<'_>, canvas: &mut Canvas) {
        match self {
            Self::Binary => draw_as::<BinaryColor>(player, canvas),
            Self::Gray => draw_as::<Gray8>(player, canvas),
            Self::Rgb565 => draw_as::<Rgb565>(player, canvas),
            Self::Rgb888 => draw_as::<Rgb888>(player, canvas),
        }
    }
}

fn draw_as<C: FrameColor + Into<Rgb888>>(player: &DynPlayer<'_>, canvas: &mut Canvas) {
    let Ok(()) = player.frame::<C>().draw(&mut canvas.color_converted());
}
