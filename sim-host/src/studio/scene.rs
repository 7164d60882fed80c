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
use crate::files::{WorldRule, write_atomically};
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

/// A scene that fits the device. Cells that it has no room for are cut down to those in the middle.
pub fn write(studio: &Studio, opening: &Opening, device: &'static Device) -> Result<String> {
    ensure!(
        studio.world().rule().lenia().is_none(),
        "Lenia is too heavy for a microcontroller, so shows cannot hold it"
    );
    let (world, settings) = (studio.world(), settings(studio)?);
    let scene = |start: &str| {
        let text = format!(
            "\nscene {}\n{start}{settings}",
            studio.name().unwrap_or("").replace(char::is_control, " ")
        );
        device.check(&format!("{FIRST_LINE}{text}"), device.size).map(|()| text)
    };
    let cells = |area: Rectangle| {
        anyhow::Ok(format!(
            "  rle {}\n",
            rle::body(&stamp::cut_out(world, area)?, rle::LINE_WIDTH).replace('\n', "\n    ")
        ))
    };
    let bounds = world.board().live_bounds().unwrap_or_default();
    let line = studio.line_start();
    match (opening, world.rule()) {
        (Opening::Text(text), _) => scene(&format!("  text {text}\n")),
        (Opening::Soup, _) => scene("  soup 35%\n"),
        (_, WorldRule::Turmite(_)) => scene(&format!(
            "  ants {}\n  steps-per-frame {}\n",
            world.ants().len().max(1),
            studio.clock().ant_steps_per_frame()
        )),
        (_, WorldRule::Line(_)) if line.kind == LineStartKind::Center => scene(""),
        (_, WorldRule::Line(_)) if line.kind == LineStartKind::Random => {
            scene(&format!("  soup {}%\n", line.percent))
        }
        (_, WorldRule::Line(_)) => scene(&cells(Rectangle::with_center(
            Point::new(world.anchor().x, bounds.top_left.y),
            Size::new(device.size.width, 1),
        ))?),
        _ => {
            let roomy = (bounds.size + MARGIN).component_max(device.size);
            let whole = (roomy.width.max(roomy.height) <= LARGEST_BOARD)
                .then(|| cells(bounds))
                .transpose()?;
            let fitted = whole.and_then(|start| {
                scene(&start)
                    .or_else(|_| {
                        scene(&format!("{start}  size {}x{}\n", roomy.width, roomy.height))
                    })
                    .ok()
            });
            // Half the display fits even a device whose cells are two pixels wide.
            let middle = |size: Size| scene(&cells(Rectangle::with_center(bounds.center(), size))?);
            fitted.map_or_else(|| middle(device.size).or_else(|_| middle(device.size / 2)), Ok)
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
    write_atomically(path, |out| Ok(write!(out, "{}\n{scene}", text.trim_end())?))
}
