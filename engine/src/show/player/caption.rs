//! A scene's words and its logo: where each goes, and scrolling the words if they do not fit.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::typeset::{Block, Bookmark};
use crate::Pattern;
use crate::grid::GridViewMut;
use crate::show::error::Cause;

/// How long scrolling words rest at each end.
const REST_MS: u32 = 1000;
/// A letter passes this often.
const LETTER_MS: u32 = 250;
const FASTEST_FRAME_MS: u32 = 40;

/// What a scene says.
#[derive(Clone, Copy)]
pub(super) enum Words<'a> {
    Text { text: &'a str, wants_capitals: bool },
    Lettering { cells: Pattern<'a>, reads_from_right: bool },
}

/// The part of a room that words have, to the right of a logo or below it, whichever is more.
pub(super) fn beside_logo(room: Size, logo: Option<Size>) -> Size {
    let Some(logo) = logo else { return room };
    let gap = gap(room);
    let right = Size::new(room.width.saturating_sub(logo.width + gap), room.height);
    let below = Size::new(room.width, room.height.saturating_sub(logo.height + gap));
    if right.width * right.height >= below.width * below.height { right } else { below }
}

fn gap(room: Size) -> u32 {
    (room.width.min(room.height) / 12).max(1)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Caption {
    /// `None` for lettering.
    block: Option<Block>,
    /// The cells that the words show in.
    window: Rectangle,
    logo_corner: Point,
    /// How far the words reach past their window, and how much of that has scrolled by.
    overhang: u32,
    scrolled: u32,
    bookmark: Bookmark,
}

impl Caption {
    /// Centres the words and the logo, together, in a part of the board.
    pub(super) fn new(
        words: Words<'_>,
        logo: Option<Size>,
        room: Rectangle,
    ) -> Result<Self, Cause> {
        let free = beside_logo(room.size, logo);
        if let Some(logo) =
            logo.filter(|logo| free.width == 0 || logo.component_max(room.size) != room.size)
        {
            return Err(Cause::Size("logo", logo, "it has to share with the text", room.size));
        }
        let (block, size) = match words {
            Words::Text { text, wants_capitals } => {
                let block = Block::new(text, wants_capitals, free)?;
                (Some(block), block.size())
            }
            Words::Lettering { cells, .. } if cells.size().height > free.height => {
                return Err(Cause::TextHeight(cells.size().height, free.height));
            }
            Words::Lettering { cells, .. } => (None, cells.size()),
        };
        let window = size.component_min(free);
        let centered = |size: Size| room.top_left + (room.size - size) / 2;
        let mut logo_corner = centered(logo.unwrap_or_default());
        let mut words_corner = centered(window);
        if let Some(logo) = logo {
            let axis = usize::from(free.height < room.size.height);
            let offset = logo[axis] + gap(room.size);
            let start = room.top_left[axis] + (room.size[axis] - offset - window[axis]) as i32 / 2;
            let along = |point: Point, place: i32| match axis {
                0 => Point::new(place, point.y),
                _ => Point::new(point.x, place),
            };
            logo_corner = along(logo_corner, start);
            words_corner = along(words_corner, start + offset as i32);
        }
        Ok(Self {
            block,
            window: Rectangle::new(words_corner, window),
            logo_corner,
            overhang: size.width - window.width,
            scrolled: 0,
            bookmark: Bookmark::default(),
        })
    }

    pub(super) fn scrolls(&self) -> bool {
        self.overhang > 0
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.scrolled == self.overhang
    }

    pub(super) fn bottom_row(&self) -> usize {
        self.window.bottom_right().unwrap_or_default().y as usize
    }

    fn letter_width(&self) -> u32 {
        self.block.map_or(self.window.size.height * 2 / 3, |block| block.letter_width()).max(1)
    }

    fn cells_a_frame(&self) -> u32 {
        (FASTEST_FRAME_MS * self.letter_width()).div_ceil(LETTER_MS)
    }

    /// For words that scroll.
    pub(super) fn frame_ms(&self) -> u32 {
        if self.scrolled == 0 || self.is_at_end() {
            return REST_MS;
        }
        LETTER_MS * self.cells_a_frame() / self.letter_width()
    }

    /// From their end, the words go back to their start.
    pub(super) fn scroll(&mut self) {
        if self.is_at_end() {
            self.scrolled = 0;
            self.bookmark = Bookmark::default();
        } else {
            self.scrolled = self.overhang.min(self.scrolled + self.cells_a_frame());
        }
    }

    /// Replaces all the cells.
    pub(super) fn draw(
        &mut self,
        words: Words<'_>,
        logo: Option<&Pattern<'_>>,
        grid: &mut GridViewMut<'_>,
    ) {
        grid.kill_all();
        let hidden = match words {
            Words::Lettering { reads_from_right: true, .. } => self.overhang - self.scrolled,
            _ => self.scrolled,
        };
        let corner = self.window.top_left - Size::new(hidden, 0);
        match (words, self.block) {
            (Words::Text { text, .. }, Some(block)) => {
                block.draw(text, corner, &mut self.bookmark, grid);
            }
            (Words::Lettering { cells, .. }, _) => grid.place(&cells, corner),
            (Words::Text { .. }, None) => {}
        }
        let board = grid.size();
        let left_of_window = Size::new(self.window.top_left.x as u32, board.height);
        let right_of_window = self.window.top_left.x_axis() + self.window.size.x_axis();
        grid.fill_rect(&Rectangle::new(Point::zero(), left_of_window), false);
        grid.fill_rect(&Rectangle::new(right_of_window, board), false);
        if let Some(logo) = logo {
            grid.place(logo, self.logo_corner);
        }
    }
}
