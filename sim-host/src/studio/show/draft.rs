//! Making a new scene of what the board shows.

use anyhow::{Result, ensure};
use embedded_graphics::pixelcolor::{Gray8, Rgb888};
use embedded_graphics::{geometry::AnchorY, prelude::*, primitives::Rectangle};
use lifelet::show::Show;
use lifelet::show::script::{Palette, Scene, Start};
use lifelet::{Density, Edges};

use super::files::NEW_HEADING;
use crate::device::{Device, show_file};
use crate::export::text::rle;
use crate::formats::creatures::check_playable;
use crate::formats::printable;
use crate::studio::line_start::{LineStart, LineStartKind};
use crate::studio::{Studio, stamp};
use crate::world::gait::Gait;
use crate::world::{Shape, World};

/// A pattern larger than the display gets a board with this much room round it.
const MARGIN: Size = Size::new(16, 16);
const LARGEST_BOARD: u32 = 1024;
const LARGEST_CREATURE: u32 = 128;
const PALETTE_COLORS: usize = 8;
const FASTEST_FPS: f64 = 50.0;
const MOST_STEPS_PER_FRAME: f64 = 10_000.0;
const MOST_ANTS: usize = 255;

#[derive(Debug)]
pub struct Draft {
    pub text: String,
    /// How many of the cells that it was to start from it does not have.
    pub left_out: u64,
}

/// Makes a scene of the board. If the device has no room for all cells, the middle ones are kept.
pub fn draft(studio: &Studio, name: &str, device: &Device) -> Result<Draft> {
    let world = studio.world();
    world.rule().lenia().map_or(Ok(()), check_playable)?;
    let name = printable(name);
    let rule = world.rule().whole_text();
    let mut scene = styled_like(studio, &name, &rule, device);
    if let Shape::Finite(_, Edges::Dead) = world.board().shape() {
        scene.edges = Some(Edges::Dead);
    }
    if world.rule().has_ants() {
        scene.ants = Some(world.ants().len().clamp(1, MOST_ANTS) as u32);
    }
    let mut drafter = Drafter { world, device, scene };
    let all_cells = world.board().population() + world.offstage_cells() as u64;
    let rule = world.rule();
    if rule.is_line() {
        drafter.of_line(&studio.sheet.line_start)
    } else if studio.sheet.is_soup {
        drafter.scene.symmetry = studio.sheet.soup.symmetry;
        drafter.starting_from(Start::Soup(studio.sheet.soup.density), 0)
    } else if rule.lenia().is_some() {
        drafter.of_field(all_cells)
    } else if rule.has_ants() && all_cells == 0 {
        drafter.starting_from(Start::Default, 0)
    } else {
        drafter.of_as_many_cells_as_fit(all_cells)
    }
}

/// Makes a scene of one object, sized to suit the display. A spaceship gets a board larger than
/// the display, so that the view follows it.
pub fn draft_of_object(
    studio: &Studio,
    world: &World,
    gait: Gait,
    name: &str,
    device: &Device,
) -> Result<Draft> {
    let rule = world.rule().whole_text();
    let mut drafter = Drafter { world, device, scene: styled_like(studio, name, &rule, device) };
    let mut widest = Size::zero();
    let mut running = world.clone();
    for _ in 0..gait.period {
        widest = widest.component_max(running.board().bounding_box().size);
        running.step(1)?;
    }
    let roomy = widest + MARGIN;
    let fitting = device.size().component_div(roomy);
    let cell_size = fitting.width.min(fitting.height).max(1);
    let in_view = device.size() / cell_size;
    let spacious = if gait.is_moving() { in_view + MARGIN } else { in_view };
    drafter.scene.cell_size = Some(cell_size);
    let mut on_board = |size: Size| {
        drafter.scene.size = Some(size);
        drafter.of_cells(start_of(world), world.board().population())
    };
    // A device that is short of memory may still have room for a board that the object just fits on.
    on_board(spacious.component_max(roomy))
        .or_else(|_| on_board(in_view.component_max(widest + Size::new_equal(2))))
}

/// Makes a scene with the studio's colours and speed.
fn styled_like<'a>(studio: &Studio, name: &'a str, rule: &'a str, device: &Device) -> Scene<'a> {
    let mut scene = Scene::default();
    scene.name = name;
    scene.rule = Some(rule);
    scene.palette = palette(studio).filter(|_| device.kind().has_colors);
    set_speed(&mut scene, studio);
    scene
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
        let show = format!("{NEW_HEADING}{text}");
        Show::parse(&show)?.needs(self.device.room().screen)?;
        show_file::check_memory(&show, self.device)?;
        Ok(Draft { text, left_out })
    }

    /// Drafts the scene from the cells of `area`, out of `all_cells`.
    fn of_cells(&self, area: Rectangle, all_cells: u64) -> Result<Draft> {
        let (rle, kept) = rle_of(self.world, area)?;
        self.starting_from(Start::Rle(&rle), all_cells - kept)
    }

    fn of_field(&self, all_cells: u64) -> Result<Draft> {
        let bounds = start_of(self.world);
        ensure!(
            bounds.size.width.max(bounds.size.height) <= LARGEST_CREATURE,
            "the cells are more than {LARGEST_CREATURE} across; use one creature, or a soup"
        );
        self.of_cells(bounds, all_cells)
    }

    fn of_line(&self, line: &LineStart) -> Result<Draft> {
        match line.kind {
            LineStartKind::Center => self.starting_from(Start::Default, 0),
            LineStartKind::Random => {
                self.starting_from(Start::Soup(Density::percent(line.percent)), 0)
            }
            LineStartKind::Drawn => {
                let row = start_of(self.world);
                let middle = Point::new(self.world.anchor().x, row.top_left.y);
                let kept = Rectangle::with_center(middle, Size::new(self.device.size().width, 1));
                self.of_cells(kept, rle_of(self.world, row)?.1)
            }
        }
    }

    fn of_as_many_cells_as_fit(&mut self, all_cells: u64) -> Result<Draft> {
        let bounds = start_of(self.world);
        let roomy = (bounds.size + MARGIN).component_max(self.device.size());
        if roomy.width.max(roomy.height) <= LARGEST_BOARD {
            for size in [None, Some(roomy)] {
                self.scene.size = size;
                self.scene.cell_size = size.and(Some(1));
                if let Ok(draft) = self.of_cells(bounds, all_cells) {
                    return Ok(draft);
                }
            }
        }
        self.scene.size = None;
        self.scene.cell_size = None;
        let middle =
            |size: Size| self.of_cells(Rectangle::with_center(bounds.center(), size), all_cells);
        // Half the display fits even a device whose cells are two pixels wide.
        middle(self.device.size()).or_else(|_| middle(self.device.size() / 2))
    }
}

/// The studio's speed, to a tenth of a frame a second. Past a show's fastest, frames get more steps.
fn set_speed(scene: &mut Scene<'_>, studio: &Studio) {
    let frames_a_second = studio.clock.speed().per_second().unwrap_or(FASTEST_FPS);
    let frames_as_one = (frames_a_second / FASTEST_FPS).ceil();
    let has_ants = studio.world().rule().has_ants();
    let steps = if has_ants { studio.clock.ant_steps_per_frame() } else { 1 };
    scene.steps_per_frame = (frames_as_one * f64::from(steps)).min(MOST_STEPS_PER_FRAME) as u32;
    scene.fps_thousandths = (frames_a_second / frames_as_one * 10.0).round().max(1.0) as u32 * 100;
}

/// The studio's live colours on black, since any other background would light every LED. Of more
/// than a show holds, some are picked at even steps. Ink that is meant for white paper is left out.
fn palette(studio: &Studio) -> Option<Palette> {
    let theme = &studio.theme;
    let rule = studio.world().rule();
    let map = rule.lenia().and(theme.color_map);
    if let Some((_, named)) = Palette::named().find(|&(name, _)| Some(name) == map) {
        return Some(named);
    }
    if Gray8::from(theme.background).luma() > Gray8::from(theme.cell).luma() {
        return None;
    }
    let live = &theme.palette(&rule)[1..];
    let count = live.len().min(PALETTE_COLORS - 1);
    let picked = (0..count).map(|step| live[step * (live.len() - 1) / (count - 1).max(1)]);
    Palette::new(&Vec::from_iter([Rgb888::BLACK].into_iter().chain(picked)))
}

/// Returns the area that a scene would start from: all the live cells, or a line's first row.
pub(super) fn start_of(world: &World) -> Rectangle {
    let bounds = world.board().live_bounds().unwrap_or_default();
    if world.rule().is_line() { bounds.resized_height(1, AnchorY::Top) } else { bounds }
}

/// Returns the cells of an area as the value of an `rle` line, and how many they are.
pub(super) fn rle_of(world: &World, area: Rectangle) -> Result<(String, u64)> {
    let part = stamp::cut_out(world, area)?;
    part.check_first_phase()?;
    let (_, cells) = rle::framed_body(&part, rle::LINE_WIDTH);
    Ok((cells.replace('\n', "\n    "), part.board().population()))
}
