//! The options that describe pictures and animations.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use crate::export::Format;
use crate::export::animation::MAX_FPS;
use crate::export::canvas::{Look, Zoom};
use crate::export::theme::{Theme, color_maps, mix};

/// Without `--cell-size`, a picture is about this large...
const USUAL_PICTURE: Size = Size::new(1024, 1024);
const LARGEST_USUAL_CELL: u32 = 12;
/// ...and is zoomed out only past this.
const LARGEST_PICTURE: Size = Size::new(4096, 4096);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// Pixels a cell [default: whatever suits the board]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=1024))]
    cell_size: Option<u32>,

    /// Draw grid lines, if cells are 3 pixels or more
    #[arg(long)]
    grid_lines: bool,

    /// A set of colours
    #[arg(long, default_value = "night", value_parser = PossibleValuesParser::new(Theme::names()))]
    theme: String,

    /// A CSS colour, such as white or '#102030'
    #[arg(long, value_name = "COLOR", value_parser = parse_color)]
    background: Option<Rgb888>,

    /// The colour of live cells
    #[arg(long, value_name = "COLOR", value_parser = parse_color)]
    cell_color: Option<Rgb888>,

    /// The colour of grid lines; implies --grid-lines
    #[arg(long, value_name = "COLOR", value_parser = parse_color)]
    grid_color: Option<Rgb888>,

    /// The colours of states 0, 1, 2 and so on
    #[arg(long, value_name = "COLOR,…", value_delimiter = ',', value_parser = parse_color, conflicts_with_all = ["background", "cell_color"])]
    palette: Vec<Rgb888>,

    /// Lenia's colours [default: magma, unless you choose other colours]
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(color_maps()))]
    color_map: Option<String>,
}

impl PictureArgs {
    pub fn theme(&self) -> Theme {
        let mut theme = Theme::named(&self.theme).unwrap_or_default();
        let background = self.background.or(self.palette.first().copied());
        theme.cell = self.cell_color.or(self.palette.get(1).copied()).unwrap_or(theme.cell);
        if let Some(background) = background {
            (theme.background, theme.grid) = (background, mix(background, theme.cell, 0.15));
        }
        theme.grid = self.grid_color.unwrap_or(theme.grid);
        if let Some(accents) = self.palette.get(2..).filter(|accents| !accents.is_empty()) {
            theme.accents = accents.to_vec();
        }
        let has_own_colors = background.or(self.cell_color).is_some();
        let asked_for = color_maps().find(|&name| Some(name) == self.color_map.as_deref());
        theme.color_map = asked_for.or(theme.color_map.filter(|_| !has_own_colors));
        theme
    }

    pub fn look(&self, cells: Size) -> Look {
        let usual = match Zoom::to_fit(cells, USUAL_PICTURE) {
            Zoom::Out(_) => Zoom::to_fit(cells, LARGEST_PICTURE).at_most(1),
            zoom => zoom.at_most(LARGEST_USUAL_CELL),
        };
        Look {
            theme: self.theme(),
            zoom: self.cell_size.map_or(usual, Zoom::In),
            grid_lines: self.grid_lines || self.grid_color.is_some(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Looping {
    Once,
    Forever,
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(|(_, name, _)| name)).try_map(|name| {
        Format::ALL
            .iter()
            .find(|(_, known, _)| *known == name)
            .map(|&(format, ..)| format)
            .ok_or("unknown format")
    })
}

pub fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.parse().ok().filter(|fps| (0.01..=MAX_FPS).contains(fps));
    fps.ok_or(format!("write a number from 0.01 to {MAX_FPS}; players slow a faster GIF down"))
}

fn parse_color(text: &str) -> Result<Rgb888, &'static str> {
    let color =
        csscolorparser::parse(text).map_err(|_| "write a CSS colour, such as teal or '#102030'")?;
    let [red, green, blue, _] = color.to_rgba8();
    Ok(Rgb888::new(red, green, blue))
}
