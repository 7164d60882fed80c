//! Turning what the studio shows into a scene of a show.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::Edges;

use super::line_start::LineStartKind;
use super::{Studio, stamp};
use crate::device::{Device, show_file};
use crate::export::text::rle;
use crate::files::{WorldRule, printable, write_to};
use crate::world::Shape;

pub const FIRST_LINE: &str = "lifelet show 1\n";
/// A pattern larger than the display gets a board with this much room round it.
const MARGIN: Size = Size::new(16, 16);
const LARGEST_BOARD: u32 = 1024;

/// What a scene starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The cells on the board, a line's start row, or a turmite's empty board.
    Board,
    Soup,
    Text(String),
}

#[derive(Debug)]
pub struct Scene {
    pub text: String,
    /// How many of the cells that it was to start from it does not have.
    pub left_out: u64,
}

/// A scene that fits the device. Cells that it has no room for are cut down to those in the middle.
pub fn write(studio: &Studio, opening: &Opening, device: &'static Device) -> Result<Scene> {
    let world = studio.world();
    ensure!(
        world.rule().lenia().is_none(),
        "Lenia is too heavy for a microcontroller, so shows cannot hold it"
    );
    let name = printable(studio.name().unwrap_or(""));
    let settings = settings(studio)?;
    let scene = |start: &str, left_out: u64| {
        let text = format!("\nscene {name}\n{start}{settings}");
        device.check(&format!("{FIRST_LINE}{text}"), device.size).map(|()| Scene { text, left_out })
    };
    // From the cells of `area`, out of `all`. `size` is the line that sets a board, if any.
    let scene_of_cells = |area: Rectangle, all: u64, size: &str| {
        let part = stamp::cut_out(world, area)?;
        let cells = rle::body(&part, rle::LINE_WIDTH).replace('\n', "\n    ");
        scene(&format!("  rle {cells}\n{size}"), all - part.board().population())
    };
    let bounds = world.board().live_bounds().unwrap_or_default();
    let all = world.board().population() + world.offstage_cells() as u64;
    let line = studio.line_start();
    match (opening, world.rule()) {
        (Opening::Text(text), _) => scene(&format!("  text {}\n", printable(text)), 0),
        (Opening::Soup, _) => scene("  soup 35%\n", 0),
        (_, WorldRule::Turmite(_)) => {
            let ants = world.ants().len().max(1);
            let steps = studio.clock().ant_steps_per_frame();
            scene(&format!("  ants {ants}\n  steps-per-frame {steps}\n"), all)
        }
        (_, WorldRule::Line(_)) if line.kind == LineStartKind::Center => scene("", 0),
        (_, WorldRule::Line(_)) if line.kind == LineStartKind::Random => {
            scene(&format!("  soup {}%\n", line.percent), 0)
        }
        (_, WorldRule::Line(_)) => {
            let row = Rectangle::new(bounds.top_left, Size::new(bounds.size.width, 1));
            let middle = Point::new(world.anchor().x, bounds.top_left.y);
            let kept = Rectangle::with_center(middle, Size::new(device.size.width, 1));
            scene_of_cells(kept, stamp::cut_out(world, row)?.board().population(), "")
        }
        _ => {
            let roomy = (bounds.size + MARGIN).component_max(device.size);
            if roomy.width.max(roomy.height) <= LARGEST_BOARD {
                let size = format!("  size {}x{}\n", roomy.width, roomy.height);
                let whole = scene_of_cells(bounds, all, "");
                if let Ok(scene) = whole.or_else(|_| scene_of_cells(bounds, all, &size)) {
                    return Ok(scene);
                }
            }
            // Half the display fits even a device whose cells are two pixels wide.
            let middle =
                |size: Size| scene_of_cells(Rectangle::with_center(bounds.center(), size), all, "");
            middle(device.size).or_else(|_| middle(device.size / 2))
        }
    }
}

fn settings(studio: &Studio) -> Result<String> {
    let world = studio.world();
    let speed = studio.clock().speed().per_second().unwrap_or(f64::MAX).clamp(0.1, 50.0);
    let mut text =
        format!("  rule {}\n  fps {}\n  palette", world.rule(), (speed * 10.0).round() / 10.0);
    let palette = studio.theme.palette(world.rule());
    // A show's palette is eight colours at most, and is spread over any more states.
    let last = palette.len().min(8) - 1;
    for index in 0..=last {
        let color = palette
            [if index < 2 { index } else { 1 + (index - 1) * (palette.len() - 2) / (last - 1) }];
        write!(text, " #{:06x}", color.into_storage())?;
    }
    let is_dead = matches!(world.board().shape(), Shape::Finite(_, Edges::Dead));
    Ok(text + if is_dead { "\n  edges dead\n" } else { "\n" })
}

/// Starts the file if there is none. It is left alone unless the whole show then fits the device.
pub fn append(scene: &str, path: &Path, device: &'static Device) -> Result<()> {
    let in_file = || path.display().to_string();
    let mut text = FIRST_LINE.to_owned();
    if path.exists() {
        device
            .check(
                &(show_file::load(&Path::new(".").join(path), device).with_context(in_file)?.0
                    + scene),
                device.size,
            )
            .with_context(in_file)?;
        text = show_file::read(path).with_context(in_file)?;
    }
    write_to(path, |out| Ok(write!(out, "{}\n{scene}", text.trim_end())?))
}
