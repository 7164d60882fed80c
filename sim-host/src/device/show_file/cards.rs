//! Deciding which scenes need a card, and gathering what goes on it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use embedded_graphics::pixelcolor::{Gray8, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::pattern::{Pattern, PatternFile, catalog};
use lifelet::show::ShowErrorKind;
use lifelet::show::card::{Card, Field};
use lifelet::show::script::{Align, Scene, Script, Start};

use super::{Packer, files_of, path_in, rule_line_of};
use crate::card::font::Font;
use crate::card::{self, Artwork, Code, Contents, Logo, Target, Text};
use crate::formats::picture::{Rgb, WHITE};
use crate::formats::{Picture, WorldRule, excerpt, parse_rule};

/// On a display with a shorter side than this, one plain line of text is left to the player's dots.
const BOLD_TEXT_SIDE: u32 = 96;
const MAX_LOGO_SIDE: u32 = 1024;

impl Packer<'_> {
    /// Returns whether a scene's picture has to be shown cell for cell, and not as a card.
    pub(super) fn takes_picture_as_cells(scene: &Scene<'_>) -> bool {
        let needs_cells =
            |rule: WorldRule| rule.lenia().is_some() || rule.is_line() || rule.phases() > 1;
        let is_alone = !scene.has_caption() && !scene.needs_card();
        scene.lettering.is_some()
            || is_alone && (scene.at.is_some() || rule_of(scene).is_some_and(needs_cells))
    }

    /// Returns whether a scene that has no picture gets a card.
    pub(super) fn wants_card(&self, scene: &Scene<'_>) -> bool {
        if scene.needs_card() || scene.text.is_none() {
            return scene.needs_card();
        }
        let display = self.device.size();
        let has_chosen_dots =
            scene.font.is_some() || scene.cell_size.is_some() || scene.size.is_some();
        let is_large = display.width.min(display.height) >= BOLD_TEXT_SIDE;
        let lacks_letter = || {
            let board = self.screen.board_for(scene);
            board.is_err_and(|error| error.kind() == ShowErrorKind::MissingCharacter)
        };
        is_large && !has_chosen_dots && scene.start == Start::Default
            || scene.font.is_none() && lacks_letter()
    }

    /// Returns whether the scene's card is all that is left of a file, and still fits the scene.
    pub(super) fn keeps_card(&self, scene: &Scene<'_>) -> bool {
        let fits = |card: Card<'_>| {
            card.size() == self.device.size()
                && card.field(Field::Checksum) == scene.card_checksum()
        };
        let is_missing = |name: &str| !self.platform.exists(&path_in(self.folder, name));
        scene.card.and_then(Card::parse).is_some_and(fits) && files_of(scene).any(is_missing)
    }

    /// Draws a scene's card, and returns the value of its line. `scene` has a card that is still blank.
    pub(super) fn draw_card(&self, scene: &Scene<'_>, artwork: Option<&Artwork>) -> Result<String> {
        let at = |setting: &str| format!("line {}", scene.line_of(setting));
        let in_start = match scene.start {
            Start::File(name) => {
                format!("line {}: {}", scene.start_line(), path_in(self.folder, name).display())
            }
            _ => format!("line {}", scene.start_line()),
        };
        let font = self.font_of(scene).with_context(|| at("font"))?;
        let typed_code = scene.qr.map(|text| Code::new(text.as_bytes())).transpose();
        let typed_code = typed_code.with_context(|| at("qr"))?;
        let pictured_code = artwork.and_then(|artwork| artwork.code.as_ref());
        ensure!(
            typed_code.is_none() || pictured_code.is_none(),
            "{in_start}: it is a QR code, and a scene has room for only one"
        );
        let logo = match artwork {
            Some(artwork) => pictured_code.is_none().then_some(Logo::Picture(artwork)),
            None => cells_of(scene).context(in_start.clone())?.map(Logo::Cells),
        };

        let colors = self.colors_of(scene).with_context(|| at("ink"))?;
        let inks = (0..).map(|line: usize| colors.inks[line.min(colors.inks.len() - 1)]);
        let lines = Vec::from_iter(scene.text_lines().map(str::trim).zip(inks));
        let contents = Contents {
            text: scene.text.map(|_| (Text { lines, font: &font }, at("text"))),
            code: (typed_code.as_ref().map(|code| (code, at("qr"))))
                .or(pictured_code.map(|code| (code, in_start.clone()))),
            logo: logo.map(|logo| (logo, in_start.clone())),
            align: scene.align.unwrap_or(Align::Center),
            margin: scene.margin,
            is_overlay: scene.has_overlay,
            background: colors.background,
            ink: colors.inks[0],
            cell_color: colors.cell,
            has_palette: scene.palette.is_some(),
        };
        let drawn = card::draw(&contents, &self.target_of(scene, contents.is_photograph_alone())?)?;
        // The checksum is of the lines as a player will read them.
        drawn.encode(Scene::parse(&scene.to_string())?.card_checksum()).context(in_start)
    }

    fn font_of(&self, scene: &Scene<'_>) -> Result<Arc<Font>> {
        match scene.font_file() {
            Some(name) => self.assets.font(self.platform, &path_in(self.folder, name)),
            None if scene.font.is_some() => Ok(Font::Capitals.into()),
            None => Ok(Font::BuiltIn.into()),
        }
    }

    /// Returns the display. A card that turns into cells keeps to the part that shows the board.
    /// Only a photograph may run off the edge of a round display.
    fn target_of(&self, scene: &Scene<'_>, is_photograph_alone: bool) -> Result<Target> {
        let size = self.device.size();
        let (board, cell_size) = self.screen.area_of_board(scene)?;
        let area = if scene.has_overlay { Rectangle::new(Point::zero(), size) } else { board };
        let text_area = area.intersection(&self.screen.text_area());
        let area = if is_photograph_alone { area } else { text_area };
        Ok(Target { size, area, cell_size, has_colors: self.device.kind().has_colors })
    }

    fn colors_of(&self, scene: &Scene<'_>) -> Result<Colors> {
        let typed = scene.ink.map(parse_inks).transpose()?;
        if self.device.is_two_color() {
            return Ok(Colors { background: [0; 3], cell: WHITE, inks: vec![WHITE] });
        }
        let palette = scene.palette.clone().unwrap_or_default();
        let [background, cell] = [0, 1].map(|index| rgb(palette.colors()[index]));
        let inks =
            typed.filter(|_| self.device.kind().has_colors).unwrap_or(vec![default_ink(scene)]);
        Ok(Colors { background, cell, inks })
    }
}

struct Colors {
    background: Rgb,
    cell: Rgb,
    /// At least one colour. The last is also that of any further lines.
    inks: Vec<Rgb>,
}

fn rgb(color: Rgb888) -> Rgb {
    [color.r(), color.g(), color.b()]
}

/// Returns the colour of text that has no `ink`: that of the cells, unless it has to stand out from them.
pub fn default_ink(scene: &Scene<'_>) -> Rgb {
    let palette = scene.palette.clone().unwrap_or_default();
    let is_on_light = Gray8::from(palette.colors()[0]).luma() > u8::MAX / 2;
    match (scene.has_overlay, is_on_light) {
        (false, _) => rgb(palette.colors()[1]),
        (true, false) => WHITE,
        (true, true) => [0; 3],
    }
}

/// Parses the value of an `ink` line: colours in hex, or by their names in CSS.
pub fn parse_inks(text: &str) -> Result<Vec<Rgb>> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;\"'“”‘’".contains(letter);
    let parse = |word: &str| {
        let refusal =
            |_| anyhow!("\"{}\" is not a colour; write one such as #20c0ff or gold", excerpt(word));
        let [red, green, blue, alpha] = csscolorparser::parse(word).map_err(refusal)?.to_rgba8();
        ensure!(alpha == u8::MAX, "\"{}\" is see-through, which ink cannot be", excerpt(word));
        Ok([red, green, blue])
    };
    let inks: Vec<Rgb> =
        text.split(is_gap).filter(|word| !word.is_empty()).map(parse).collect::<Result<_>>()?;
    ensure!(!inks.is_empty(), "write a colour for each line of text, such as: ink #fff #20c0ff");
    Ok(inks)
}

fn rule_of(scene: &Scene<'_>) -> Option<WorldRule> {
    parse_rule(rule_line_of(scene)?.as_str()).ok()
}

/// Returns a scene's pattern, unless it is a creature, which swims behind the card.
fn logo_pattern_of<'a>(scene: &Scene<'a>) -> Option<Pattern<'a>> {
    match scene.start {
        _ if rule_of(scene).is_some_and(|rule| rule.lenia().is_some()) => None,
        Start::Rle(rle) => Some(*PatternFile::parse(rle.as_bytes()).ok()?.pattern()),
        Start::Pattern(name) => Some(*catalog::find(name)?.pattern()),
        _ => None,
    }
}

/// Returns the cells of the pattern that is a scene's logo.
fn cells_of(scene: &Scene<'_>) -> Result<Option<Picture>> {
    let Some(pattern) = logo_pattern_of(scene) else { return Ok(None) };
    let Size { width, height } = pattern.size();
    ensure!(
        width.max(height) <= MAX_LOGO_SIDE,
        "the pattern is {width}x{height}, but the limit for a logo is {MAX_LOGO_SIDE} a side"
    );
    let runs =
        pattern.runs().flat_map(|run| (0..run.len).map(move |x| run.start + Size::new(x, 0)));
    let alive = HashSet::<Point>::from_iter(runs);
    let is_alive = |x: u32, y: u32| alive.contains(&Point::new(x as i32, y as i32));
    Ok((!alive.is_empty()).then(|| Picture::from_fn(pattern.size(), is_alive)))
}

/// Returns a packed show in which each card's pixels stand only once, to save flash.
pub fn share_cards(text: &str) -> Result<String> {
    let mut seen = HashSet::new();
    rewrite_cards(text, |card| (!seen.insert(card.id())).then(|| card::reference_to(card)))
}

/// Undoes [`share_cards`], so that each scene stands by itself again.
pub fn unshare_cards(text: &str) -> Result<String> {
    let mut first_with_id = HashMap::new();
    rewrite_cards(text, |card| {
        Some(card::with_pixels_of(card, *first_with_id.entry(card.id()).or_insert(card)))
    })
}

/// Returns a show with each card replaced that `rewrite` gives a new value for.
fn rewrite_cards<'a>(
    text: &'a str,
    mut rewrite: impl FnMut(Card<'a>) -> Option<String>,
) -> Result<String> {
    let script = Script::parse(text)?;
    let scenes: Vec<Scene<'a>> = script.scenes().collect::<Result<_, _>>()?;
    let values = Vec::from_iter(scenes.iter().map(|scene| rewrite(Card::parse(scene.card?)?)));
    let mut scenes: Vec<Scene<'_>> = scenes;
    for (scene, value) in scenes.iter_mut().zip(&values) {
        scene.card = value.as_deref().or(scene.card);
    }
    Ok(script.with_scenes(&scenes).to_string())
}
