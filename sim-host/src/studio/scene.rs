//! Turning what the studio shows into a scene of a show.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::show::Show;
use lifelet::show::script::{Palette, Scene, Start};
use lifelet::{Density, Edges};

use super::line_start::{LineStart, LineStartKind};
use super::{Studio, stamp};
use crate::device::{Device, show_file};
use crate::export::text::rle;
use crate::formats::{WorldRule, printable};
use crate::platform::Platform;
use crate::world::{Shape, World};

pub const FIRST_LINE: &str = "lifelet show 2\n";
/// A pattern larger than the display gets a board with this much room round it.
const MARGIN: Size = Size::new(16, 16);
const LARGEST_BOARD: u32 = 1024;
const LARGEST_CREATURE: u32 = 128;
const SOUP: Density = Density::percent(35);
const PALETTE_COLORS: usize = 8;

/// What a scene starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The cells on the board, a line's start row, or a turmite's empty board.
    Board,
    Soup,
    Text(String),
}

#[derive(Debug)]
pub struct Draft {
    pub text: String,
    /// How many of the cells that it was to start from it does not have.
    pub left_out: u64,
}

/// A scene that fits the device. Cells that it has no room for are cut down to those in the middle.
pub fn draft(studio: &Studio, opening: &Opening, device: &Device) -> Result<Draft> {
    let world = studio.world();
    let name = printable(studio.name().unwrap_or(""));
    let rule = world.rule().to_string();
    let mut scene = Scene::default();
    scene.name = &name;
    scene.rule = Some(&rule);
    scene.fps_thousandths = fps_thousandths(studio);
    scene.palette = palette(studio);
    if let Shape::Finite(_, Edges::Dead) = world.board().shape() {
        scene.edges = Some(Edges::Dead);
    }
    let mut drafter = Drafter { world, device, scene };
    let all_cells = world.board().population() + world.offstage_cells() as u64;
    match (world.rule(), opening) {
        (WorldRule::Lenia(_), Opening::Board) => drafter.of_field(all_cells),
        (_, Opening::Text(text)) => drafter.starting_from(Start::Text(&printable(text)), 0),
        (_, Opening::Soup) => drafter.starting_from(Start::Soup(SOUP), 0),
        (WorldRule::Life(_) | WorldRule::Generations(_), Opening::Board) => {
            drafter.of_as_many_cells_as_fit(all_cells)
        }
        (WorldRule::Line(_), Opening::Board) => drafter.of_line(studio.line_start()),
        (WorldRule::Turmite(_), Opening::Board) => {
            drafter.scene.ants = Some(world.ants().len().max(1) as u32);
            drafter.scene.steps_per_frame = studio.clock().ant_steps_per_frame();
            drafter.starting_from(Start::Usual, all_cells)
        }
    }
}

/// Tries starts for a scene that has all its other settings.
struct Drafter<'a> {
    world: &'a World,
    device: &'a Device,
    scene: Scene<'a>,
}

impl Drafter<'_> {
    fn starting_from(&self, start: Start<'_>, left_out: u64) -> Result<Draft> {
        let mut scene = self.scene.clone();
        scene.start = start;
        let text = scene.to_string();
        let show = format!("{FIRST_LINE}{text}");
        Show::parse(&show)?.needs(self.device.room().screen)?;
        show_file::check_memory(&show, self.device)?;
        Ok(Draft { text, left_out })
    }

    /// From the cells of `area`, out of `all_cells`.
    fn of_cells(&self, area: Rectangle, all_cells: u64) -> Result<Draft> {
        let part = stamp::cut_out(self.world, area)?;
        let cells = rle::body(&part, rle::LINE_WIDTH).replace('\n', "\n    ");
        self.starting_from(Start::Rle(&cells), all_cells - part.board().population())
    }

    fn of_field(&self, all_cells: u64) -> Result<Draft> {
        let bounds = self.world.board().live_bounds().unwrap_or_default();
        ensure!(
            bounds.size.width.max(bounds.size.height) <= LARGEST_CREATURE,
            "the cells are more than {LARGEST_CREATURE} across; use one creature, or a soup"
        );
        self.of_cells(bounds, all_cells)
    }

    fn of_line(&self, line: &LineStart) -> Result<Draft> {
        match line.kind {
            LineStartKind::Center => self.starting_from(Start::Usual, 0),
            LineStartKind::Random => {
                self.starting_from(Start::Soup(Density::percent(line.percent)), 0)
            }
            LineStartKind::Drawn => {
                let bounds = self.world.board().live_bounds().unwrap_or_default();
                let row = Rectangle::new(bounds.top_left, Size::new(bounds.size.width, 1));
                let middle = Point::new(self.world.anchor().x, bounds.top_left.y);
                let kept = Rectangle::with_center(middle, Size::new(self.device.size().width, 1));
                self.of_cells(kept, stamp::cut_out(self.world, row)?.board().population())
            }
        }
    }

    fn of_as_many_cells_as_fit(&mut self, all_cells: u64) -> Result<Draft> {
        let bounds = self.world.board().live_bounds().unwrap_or_default();
        let roomy = (bounds.size + MARGIN).component_max(self.device.size());
        if roomy.width.max(roomy.height) <= LARGEST_BOARD {
            for size in [None, Some(roomy)] {
                self.scene.size = size;
                if let Ok(draft) = self.of_cells(bounds, all_cells) {
                    return Ok(draft);
                }
            }
        }
        self.scene.size = None;
        let middle =
            |size: Size| self.of_cells(Rectangle::with_center(bounds.center(), size), all_cells);
        // Half the display fits even a device whose cells are two pixels wide.
        middle(self.device.size()).or_else(|_| middle(self.device.size() / 2))
    }
}

/// The studio's speed, to a tenth of a frame a second.
fn fps_thousandths(studio: &Studio) -> u32 {
    let fps = studio.clock().speed().per_second().unwrap_or(f64::MAX).clamp(0.1, 50.0);
    (fps * 10.0).round() as u32 * 100
}

/// The studio's colours. Of more than a show holds, the live ones are picked at even steps.
fn palette(studio: &Studio) -> Option<Palette> {
    let colors = studio.theme.palette(&studio.world().rule());
    if colors.len() <= PALETTE_COLORS {
        return Palette::new(&colors);
    }
    let live = &colors[1..];
    let last_step = PALETTE_COLORS - 2;
    let picked = (0..=last_step).map(|step| live[step * (live.len() - 1) / last_step]);
    Palette::new(&Vec::from_iter([colors[0]].into_iter().chain(picked)))
}

/// Starts the file if there is none. It is left alone unless the whole show then fits the device.
pub fn append(platform: &dyn Platform, scene: &str, path: &Path, device: &Device) -> Result<()> {
    let in_file = || path.display().to_string();
    let mut text = FIRST_LINE.to_owned();
    if platform.exists(path) {
        text = show_file::read(platform, path).with_context(in_file)?;
    }
    let text = format!("{}\n\n{scene}", text.trim_end());
    let folder = path.parent().unwrap_or(Path::new(""));
    show_file::make_plain(platform, &text, folder, device).with_context(in_file)?;
    platform.write_to(path, |out| Ok(out.write_all(text.as_bytes())?))
}
