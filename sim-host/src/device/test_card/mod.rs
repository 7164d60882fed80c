//! A show that reveals how a display is wired.
//!
//! Its card has a red line along the top, a green one half way down the left, and a blue dot at the
//! bottom right. Between them are the letters R, G and B, each in its own colour.

mod hub75;

use std::fmt::Write;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use itertools::Itertools;
use lifelet_device::description::Display;

use super::Device;
use crate::export::canvas::{Canvas, pixels};

type Letter = (Rgb888, [&'static str; 5]);

const LETTERS: [Letter; 3] = [
    (Rgb888::RED, ["##.", "#.#", "##.", "#.#", "#.#"]),
    (Rgb888::GREEN, [".##", "#..", "#.#", "#.#", ".##"]),
    (Rgb888::BLUE, ["##.", "#.#", "##.", "#.#", "##."]),
];
const LETTER: Size = Size::new(3, 5);
/// The cells that the lines and all three letters need.
const WHOLE_CARD: Size = Size::new(16, 8);

/// One scene.
struct Card {
    name: String,
    cells: Canvas,
    cell_size: u32,
}

pub fn show(device: &Device) -> String {
    let mut cards = letter_cards(device);
    if let Some(Display::Hub75(chain)) = device.checked_description().map(|it| it.display) {
        cards.extend(hub75::cards(&chain));
    }
    let has_colors = device.light().is_some();
    let palette = if has_colors { "#000 #f00 #0f0 #00f" } else { "white" };
    let mut text = "lifelet show 1\n".to_owned();
    for Card { name, cells, cell_size } in cards {
        let Size { width, height } = cells.size();
        let Point { x: left, y: top } = lit_corner(&cells);
        // The scene is over before its first step, so the rule only has to have four states.
        _ = write!(
            text,
            "scene {name}\nrule /2/4\nrle {}!\nat {left},{top}\nsize {width}x{height}\n\
             cell-size {cell_size}\npalette {palette}\nfps 0.5\ntime 2s\n",
            rle_of(&cells, has_colors)
        );
    }
    text
}

/// Returns the top left of what is lit, which is where a pattern counts as starting.
fn lit_corner(cells: &Canvas) -> Point {
    let all = cells.bounding_box().points().zip(pixels(cells));
    let lit = all.filter(|&(_, color)| color != Rgb888::BLACK).map(|(at, _)| at);
    lit.reduce(Point::component_min).unwrap_or_default()
}

/// Returns the body of an RLE in which red, green and blue are the states 1 to 3, or else all 1.
fn rle_of(cells: &Canvas, has_colors: bool) -> String {
    let state = |color: Rgb888| match color {
        Rgb888::BLACK => '.',
        Rgb888::GREEN if has_colors => 'B',
        Rgb888::BLUE if has_colors => 'C',
        _ => 'A',
    };
    let states = Vec::from_iter(pixels(cells).map(state));
    let run = |(len, state): (usize, &char)| format!("{len}{state}");
    let row = |states: &[char]| states.iter().dedup_with_count().map(run).join("");
    states.chunks(cells.size().width as usize).map(row).join("$")
}

/// Returns the card, or for a narrow display, one for each letter.
fn letter_cards(device: &Device) -> Vec<Card> {
    let size = device.room().screen.text_area().size;
    let cell_size =
        (size.width / WHOLE_CARD.width).min(size.height / WHOLE_CARD.height).clamp(1, 64);
    let board = match device.kind().is_round {
        true => size / cell_size,
        false => Size::new(size.width.div_ceil(cell_size), size.height.div_ceil(cell_size)),
    };
    let letters_a_card = if board.width >= WHOLE_CARD.width { LETTERS.len() } else { 1 };
    let card =
        |letters| Card { name: "Test card".to_owned(), cells: draw(board, letters), cell_size };
    LETTERS.chunks(letters_a_card).map(card).collect()
}

fn draw(board: Size, letters: &[Letter]) -> Canvas {
    let mut cells = Canvas::new(board);
    let mut fill = |corner: Size, size: Size, color: Rgb888| {
        let Ok(()) = cells.fill_solid(&Rectangle::new(Point::zero() + corner, size), color);
    };
    let dot = Size::new_equal(1);
    let pitch = LETTER.width + 1;
    let text = Size::new(letters.len() as u32 * pitch - 1, LETTER.height);
    let spare = board.saturating_sub(text);
    let has_room_for_text = board.component_min(text) == text;

    // On the smallest panels the lines would run into the letter.
    if !has_room_for_text || spare.width.min(spare.height) >= 3 {
        fill(Size::zero(), Size::new(1, board.height.div_ceil(2)), Rgb888::GREEN);
        fill(Size::zero(), Size::new(board.width, 1), Rgb888::RED);
        fill(board - dot, dot, Rgb888::BLUE);
    }
    if has_room_for_text {
        let lefts = (spare.width.div_ceil(2)..).step_by(pitch as usize);
        for (left, (color, shape)) in lefts.zip(letters) {
            for (y, line) in (spare.height.div_ceil(2)..).zip(shape) {
                for (x, _) in line.match_indices('#') {
                    fill(Size::new(left + x as u32, y), dot, *color);
                }
            }
        }
    }
    cells
}
