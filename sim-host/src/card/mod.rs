//! Cards: a scene's text, code and picture, laid out and drawn for one display.
//!
//! The code goes to the right of the rest on a wide display, and below it on any other. In the room
//! that is left, a logo goes to the left of the text or above it.

mod artwork;
mod code;
mod encode;
pub mod font;
mod halo;
mod sprite;
mod text;

use anyhow::{Context, Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::show::script::Align;

pub use self::artwork::Artwork;
use self::artwork::{Coloring, sprite_of};
pub use self::code::Code;
pub use self::encode::{Drawn, reference_to, with_pixels_of};
use self::sprite::{Axis, Dot, Sprite};
pub use self::text::Text;
use crate::formats::Picture;
use crate::formats::picture::{Rgb, difference, fitted, main_colors};

/// The rows that the smallest text takes.
const TEXT_ROWS: u32 = 5;
/// The share of a solid shape's cells that come alive. If all did, they would die at once.
const THINNED_PERCENT: u32 = 45;

/// What goes beside the text, or by itself.
pub enum Logo<'a> {
    Picture(&'a Artwork),
    Cells(Picture),
}

/// All that a card shows. Each part comes with the words that start any error about it.
pub struct Contents<'a> {
    pub text: Option<(Text<'a>, String)>,
    pub code: Option<(&'a Code, String)>,
    pub logo: Option<(Logo<'a>, String)>,
    pub align: Align,
    pub margin: Option<u32>,
    pub is_overlay: bool,
    pub background: Rgb,
    /// The colour of a logo that has none of its own.
    pub ink: Rgb,
    /// The colour of the scene's cells, and whether the scene has chosen it.
    pub cell_color: Rgb,
    pub has_palette: bool,
}

impl Contents<'_> {
    fn is_logo_alone(&self) -> bool {
        self.text.is_none() && self.code.is_none()
    }

    /// Returns whether all that it shows is a picture with no background.
    pub fn is_photograph_alone(&self) -> bool {
        let Some((Logo::Picture(artwork), _)) = &self.logo else { return false };
        artwork.mark.is_photograph && self.is_logo_alone() && !self.is_overlay
    }
}

/// The display that a card is for.
pub struct Target {
    pub size: Size,
    /// The pixels to lay the card out in.
    pub area: Rectangle,
    pub cell_size: u32,
    pub has_colors: bool,
}

/// Lays out and draws a card.
pub fn draw(contents: &Contents<'_>, target: &Target) -> Result<Drawn> {
    let layout = Layout { contents, target };
    let parts = layout.parts()?;
    let spare = target.area.size.saturating_sub(parts.size);
    let margin = layout.margin().min(spare.width / 2);
    let left = margin + (spare.width - 2 * margin) * layout.halves() / 2;
    let mut sprite = Sprite::filled(target.size, Dot::Clear);
    sprite.draw(parts, target.area.top_left + Size::new(left, spare.height / 2));

    let paper = layout.paper();
    if contents.is_overlay {
        halo::add(&mut sprite, (layout.shorter_side() / 20).max(1));
    } else {
        sprite.replace(Dot::Clear, paper.map_or(Dot::Background, Dot::Color));
    }
    if paper.is_none() {
        sprite.replace(Dot::Color(contents.background), Dot::Background);
    }
    if let Some(ticker) = &mut sprite.ticker {
        ticker.strip.replace(Dot::Clear, Dot::Background);
    }
    Ok(layout.with_cells(sprite, paper.unwrap_or(contents.background)))
}

struct Layout<'a> {
    contents: &'a Contents<'a>,
    target: &'a Target,
}

impl Layout<'_> {
    fn shorter_side(&self) -> u32 {
        self.target.area.size.width.min(self.target.area.size.height)
    }

    /// Returns the margin. An overlay's is wider, to leave the cells some room.
    fn margin(&self) -> u32 {
        let default = match self.contents {
            Contents { is_overlay: true, .. } => self.shorter_side() / 11,
            Contents { text: None, .. } => 0,
            _ => self.shorter_side() / 24,
        };
        self.contents.margin.unwrap_or(default).min(self.shorter_side().saturating_sub(1) / 2)
    }

    fn gap(&self) -> u32 {
        (self.shorter_side() / 16).max(1)
    }

    /// Returns how many halves of a row's spare width go to its left.
    fn halves(&self) -> u32 {
        match self.contents.align {
            Align::Left => 0,
            Align::Right => 2,
            _ => 1,
        }
    }

    /// Returns the colour of the paper of a picture that is shown by itself. It fills the display.
    fn paper(&self) -> Option<Rgb> {
        let Some((Logo::Picture(artwork), _)) = &self.contents.logo else { return None };
        let is_whole = self.contents.is_logo_alone() && !self.contents.is_overlay;
        let is_as_it_is = is_whole && matches!(self.coloring(artwork), Coloring::Own(_));
        artwork.mark.paper.filter(|&paper| is_as_it_is && paper != self.contents.background)
    }

    fn coloring(&self, artwork: &Artwork) -> Coloring {
        let Contents { background, ink, has_palette, is_overlay, .. } = *self.contents;
        match self.target.has_colors {
            // Behind an overlay, a palette is only for the cells.
            true => artwork.coloring(background, Some(ink).filter(|_| has_palette && !is_overlay)),
            false => Coloring::Ink(ink),
        }
    }

    fn stack(&self, sprites: Vec<Sprite>, axis: Axis) -> Sprite {
        let halves = if axis == Axis::Down { self.halves() } else { 1 };
        Sprite::stack(sprites, axis, self.gap(), halves)
    }

    /// Returns what is left of a room after a part and a gap.
    fn after(&self, part: Size, room: Size, axis: Axis) -> Size {
        axis.with_length(room, axis.length(room).saturating_sub(axis.length(part) + self.gap()))
    }

    fn parts(&self) -> Result<Sprite> {
        let room = self.target.area.size - Size::new_equal(2 * self.margin());
        let Some((code, context)) = &self.contents.code else { return self.logo_and_text(room) };
        // A code has its own quiet zone, and needs every pixel, so it keeps no margin by default.
        let bounds = if self.contents.margin.is_some() { room } else { self.target.area.size };
        let most = bounds.width.min(bounds.height);
        let axis = Axis::of(bounds);
        let is_alone = self.contents.text.is_none() && self.contents.logo.is_none();
        let percent = if axis == Axis::Across { 50 } else { 62 };
        let wanted = if is_alone { most } else { most.min(axis.length(bounds) * percent / 100) };
        let code = code.draw(wanted, most).context(context.clone())?;
        if is_alone {
            return Ok(code);
        }
        let rest = self.logo_and_text(self.after(code.size, room, axis))?;
        Ok(self.stack(vec![rest, code], axis))
    }

    fn logo_and_text(&self, room: Size) -> Result<Sprite> {
        let text = |(text, context): &(Text<'_>, String), room: Size| {
            text.draw(room, self.halves()).context(context.clone())
        };
        match (&self.contents.logo, &self.contents.text) {
            (None, None) => Ok(Sprite::default()),
            (None, Some(lines)) => text(lines, room),
            (Some((logo, context)), None) => self.logo(logo, room, room).context(context.clone()),
            (Some((logo, context)), Some(lines)) => {
                let axis = self.logos_axis(logo, room);
                let logo =
                    self.logo(logo, logos_share(room, axis), room).context(context.clone())?;
                let lines = text(lines, self.after(logo.size, room, axis))?;
                Ok(self.stack(vec![logo, lines], axis))
            }
        }
    }

    /// Chooses whether a logo goes beside the text or above it. A long one is far larger above.
    fn logos_axis(&self, logo: &Logo<'_>, room: Size) -> Axis {
        let shape = match logo {
            Logo::Picture(artwork) => artwork.shape(true),
            Logo::Cells(cells) => cells.size(),
        };
        let width = |axis: Axis| fitted(shape, logos_share(room, axis)).width;
        let below = self.after(logos_share(room, Axis::Down), room, Axis::Down);
        match Axis::of(room) {
            _ if below.height < TEXT_ROWS => Axis::Across,
            _ if 2 * width(Axis::Down) >= 3 * width(Axis::Across) => Axis::Down,
            axis => axis,
        }
    }

    /// Draws a logo within its share of a room. Cells that will come alive may take more, to stay whole.
    fn logo(&self, logo: &Logo<'_>, share: Size, room: Size) -> Result<Sprite> {
        ensure!(room.width > 0 && room.height > 0, "the display has no room left for it");
        let cells = match logo {
            Logo::Picture(artwork) => {
                let is_logo = !self.contents.is_logo_alone() || self.contents.is_overlay;
                return artwork.draw(share, is_logo, self.coloring(artwork));
            }
            Logo::Cells(cells) => cells,
        };
        if self.contents.is_overlay {
            let cells = cells.shrunk_to(share);
            let times = share.component_div(cells.size());
            return Ok(sprite_of(&cells, self.contents.ink).enlarged(times.width.min(times.height)));
        }
        let Size { width, height } = cells.size() * self.target.cell_size;
        ensure!(
            width < room.width && height <= room.height,
            "the logo is {width}x{height}, but it has to share {}x{} with the text",
            room.width,
            room.height
        );
        Ok(sprite_of(cells, self.contents.ink).enlarged(self.target.cell_size))
    }

    /// Decides the colours and the density of the cells that a card turns into.
    fn with_cells(&self, sprite: Sprite, background: Rgb) -> Drawn {
        const APART: u8 = 40;
        const MAX_COLORS: usize = 7;
        let Contents { is_overlay, cell_color, .. } = *self.contents;
        if is_overlay {
            return Drawn { sprite, colors: Vec::new(), has_own_colors: false, density_percent: 0 };
        }
        let ink_of = |dot: Dot| match dot {
            Dot::Color(color) if difference(color, background) > APART => Some(color),
            _ => None,
        };
        let strip = sprite.ticker.iter().flat_map(|ticker| &ticker.strip.dots);
        let drawn = sprite.dots.iter().chain(strip).filter_map(|&dot| ink_of(dot));
        let inks = main_colors(drawn, MAX_COLORS, APART);

        let pitch = self.target.cell_size as i32;
        let is_ink = |at: Point| ink_of(sprite.dot(at)).is_some();
        let around = Rectangle::with_center(Point::zero(), Size::new_equal(3));
        let is_inside = |at: &&Point| around.points().all(|step| is_ink(**at + step * pitch));
        let inked = Vec::from_iter(self.target.area.points().filter(|&at| is_ink(at)));
        let is_solid = 2 * inked.iter().filter(is_inside).count() > inked.len();
        let is_pattern = matches!(self.contents.logo, Some((Logo::Cells(_), _)));
        let colors = [vec![background], inks].concat();
        Drawn {
            has_own_colors: self.target.has_colors
                && colors != [self.contents.background, cell_color],
            density_percent: if is_solid && !is_pattern { THINNED_PERCENT } else { 100 },
            colors,
            sprite,
        }
    }
}

/// Returns the most that a logo takes of a room that it shares with text.
fn logos_share(room: Size, axis: Axis) -> Size {
    let percent = if axis == Axis::Across { 34 } else { 42 };
    axis.with_length(room, (axis.length(room) * percent / 100).max(1))
}
