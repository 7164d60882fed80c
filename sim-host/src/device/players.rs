//! One interface to players of every capacity.

use embedded_graphics::pixelcolor::{BinaryColor, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use lifelet::grid::{SupportedWidth, Width};
use lifelet::show::{Action, FrameColor, Player, Show, ShowError, Tick, TrailMemory};

use crate::export::canvas::Canvas;

/// The colour type that a device's firmware draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    Binary,
    Gray,
    Rgb565,
    Rgb888,
}

pub trait AnyPlayer<'a> {
    fn start(&mut self, show: Show<'a>, display: Size, seed: u64) -> Result<(), ShowError>;
    fn tick(&mut self, now_ms: u32) -> Tick;
    fn act(&mut self, action: Action);
    fn draw(&self, colors: Colors, canvas: &mut Canvas);
    fn brightness(&self) -> u8;
    fn caption(&self) -> String;
}

impl<'a, const W: usize, const H: usize, const PLANES: usize, const ANTS: usize, T: TrailMemory>
    AnyPlayer<'a> for Player<'a, W, H, PLANES, ANTS, T>
where
    Width<W>: SupportedWidth,
{
    fn start(&mut self, show: Show<'a>, display: Size, seed: u64) -> Result<(), ShowError> {
        Player::start(self, show, display, seed)
    }

    fn tick(&mut self, now_ms: u32) -> Tick {
        Player::tick(self, now_ms)
    }

    fn act(&mut self, action: Action) {
        Player::act(self, action);
    }

    fn draw(&self, colors: Colors, canvas: &mut Canvas) {
        fn convert<C: FrameColor + Into<Rgb888>>(
            frame: impl ImageDrawable<Color = C>,
            canvas: &mut Canvas,
        ) {
            let Ok(()) = frame.draw(&mut canvas.color_converted());
        }
        match colors {
            Colors::Binary => convert::<BinaryColor>(self.frame(), canvas),
            Colors::Gray => convert::<Gray8>(self.frame(), canvas),
            Colors::Rgb565 => convert::<Rgb565>(self.frame(), canvas),
            Colors::Rgb888 => convert::<Rgb888>(self.frame(), canvas),
        }
    }

    fn brightness(&self) -> u8 {
        Player::brightness(self)
    }

    fn caption(&self) -> String {
        format!("Scene {}  {}", self.scene_index() + 1, self.scene_name())
    }
}
