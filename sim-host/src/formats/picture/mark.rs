//! Finding what a person sees in a picture, as cells that are only on or off.
//!
//! A drawing is cut into its main colours. Each is then lit or not, so as to keep as much as
//! possible of the edges between them: a bolt on a disc becomes a disc with the bolt cut out.
//! A photograph is dithered instead.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use image::{GrayImage, Luma, Pixel, Rgba, RgbaImage};
use itertools::Itertools;

use super::colors::{Rgb, difference, main_colors};
use super::{HALF, Picture, fitted};

/// Colours and edges are measured on a sample of at most this size.
const SAMPLE: Size = Size::new_equal(256);
const MAX_INKS: usize = 7;
/// Colours that differ by no more than this are the same but for noise.
const NOISE: u8 = 6;
/// An edge is worth keeping if its contrast is over this share of the picture's greatest.
const WEAKEST_EDGE: f32 = 0.2;

/// What a picture shows, apart from its background.
#[derive(Clone, Debug)]
pub struct Mark {
    pub cells: Picture,
    /// The background, if it is one colour and not see-through.
    pub paper: Option<Rgb>,
    /// The part that is not background.
    pub bounds: Rectangle,
    pub is_photograph: bool,
}

impl Mark {
    pub fn of(pixels: &RgbaImage) -> Self {
        let sample = sample_of(pixels);
        let is_clear = pixels.pixels().any(|pixel| pixel[3] < HALF);
        let paper = (!is_clear).then(|| paper_of(&sample));
        let ground = Ground::new(pixels, paper);
        if is_photograph(&sample, &ground) {
            let cells = Picture::dithered(tones_of(pixels));
            let bounds = Rectangle::new(Point::zero(), cells.size());
            return Self { cells, paper: None, bounds, is_photograph: true };
        }
        let inks = Inks::new(&sample, &ground);
        let lit = inks.best_lighting(&sample);
        let mut last = None;
        let cells = Picture::from_fn(pixels.dimensions().into(), |x, y| {
            let pixel = *pixels.get_pixel(x, y);
            // Most pixels are like the one before.
            let known = last.filter(|&(before, _)| before == pixel);
            let (_, index) = *last.insert(known.unwrap_or_else(|| (pixel, inks.index_of(pixel))));
            lit >> index & 1 == 1
        });
        let bounds = ground.bounds(pixels);
        Self {
            cells,
            paper: paper.filter(|&paper| is_even(paper, &sample)),
            bounds,
            is_photograph: false,
        }
    }
}

fn rgb(pixel: Rgba<u8>) -> Rgb {
    pixel.to_rgb().0
}

/// Picks pixels at even steps. Unlike shrinking, that mixes no new colours.
fn sample_of(pixels: &RgbaImage) -> RgbaImage {
    let size = Size::from(pixels.dimensions());
    let Size { width, height } = fitted(size, SAMPLE.component_min(size));
    let place = |step: u32, steps: u32, side: u32| {
        (u64::from(step) * u64::from(side - 1) / u64::from(steps.max(2) - 1)) as u32
    };
    RgbaImage::from_fn(width, height, |x, y| {
        *pixels.get_pixel(place(x, width, size.width), place(y, height, size.height))
    })
}

/// Returns the background of an opaque picture. That is the commonest colour round its border,
/// unless a dark mark on white has been cropped so tightly that it takes up the border.
fn paper_of(sample: &RgbaImage) -> Rgb {
    const APART: u8 = 48;
    let (width, height) = sample.dimensions();
    let row = |y: u32| Vec::from_iter((0..width).map(|x| rgb(*sample.get_pixel(x, y))));
    let column = |x: u32| Vec::from_iter((0..height).map(|y| rgb(*sample.get_pixel(x, y))));
    let sides = [row(0), row(height - 1), column(0), column(width - 1)];
    let border = sides.concat();
    let colors = main_colors(border.iter().copied(), usize::MAX, APART);
    let commonest = colors.first().copied().unwrap_or(border[0]);
    let is_white = |color: &Rgb| difference(*color, [u8::MAX; 3]) <= APART;
    let Some(white) = colors.into_iter().find(is_white) else { return commonest };

    let is_commonest = |color: &&Rgb| difference(**color, commonest) <= APART;
    let percent_of =
        |colors: &[Rgb]| 100 * colors.iter().filter(is_commonest).count() / colors.len();
    let all = Vec::from_iter(sample.pixels().copied().map(rgb));
    let is_white_mark_cropped = sides.iter().all(|side| side.iter().any(is_white));
    let least_of_border = if is_white_mark_cropped { 75 } else { 97 };
    if percent_of(&border) >= least_of_border || percent_of(&all) >= 70 { commonest } else { white }
}

/// Returns whether a background is one colour, and not a gradient: few pixels are only nearly it.
fn is_even(paper: Rgb, sample: &RgbaImage) -> bool {
    let differences = sample.pixels().map(|&pixel| difference(paper, rgb(pixel)));
    let (same, near): (Vec<u8>, Vec<u8>) =
        differences.filter(|&it| it <= 8 * NOISE).partition(|&it| it <= 2 * NOISE);
    same.len() >= 2 * near.len()
}

/// What tells a picture's background from the rest.
struct Ground {
    paper: Option<Rgb>,
    /// The colour that is least like the paper, and by how much.
    boldest: Rgb,
    contrast: u8,
}

impl Ground {
    fn new(pixels: &RgbaImage, paper: Option<Rgb>) -> Self {
        let Some(color) = paper else { return Self { paper, boldest: [0; 3], contrast: u8::MAX } };
        let colors = pixels.pixels().map(|&pixel| rgb(pixel)).dedup();
        let boldest = colors.max_by_key(|&other| difference(color, other)).unwrap_or(color);
        Self { paper, boldest, contrast: difference(color, boldest) }
    }

    fn has(&self, pixel: Rgba<u8>) -> bool {
        match self.paper {
            Some(paper) => difference(paper, rgb(pixel)) <= self.contrast / 8,
            None => pixel[3] < HALF,
        }
    }

    /// Returns the bounds of all that is not background.
    fn bounds(&self, pixels: &RgbaImage) -> Rectangle {
        let size = pixels.dimensions().into();
        Picture::from_fn(size, |x, y| !self.has(*pixels.get_pixel(x, y))).live_bounds()
    }
}

/// Returns whether much of a picture has the fine, soft detail that drawings lack.
fn is_photograph(sample: &RgbaImage, ground: &Ground) -> bool {
    const LEAST_SIDE: u32 = 24;
    const LEAST_COLORS: usize = 100;
    let pairs = sample.rows().flat_map(|row| row.copied().tuple_windows());
    let pairs = pairs.filter(|&(left, right)| !ground.has(left) && !ground.has(right));
    let steps = Vec::from_iter(pairs.map(|(left, right)| difference(rgb(left), rgb(right))));
    let soft_steps = steps.iter().filter(|step| (3..40).contains(*step)).count();
    sample.width().min(sample.height()) >= LEAST_SIDE
        && 3 * steps.len() >= sample.pixels().len()
        && 3 * soft_steps >= steps.len()
        && sample.pixels().map(|&pixel| rgb(pixel)).unique().nth(LEAST_COLORS).is_some()
}

/// Returns each pixel's brightness, stretched so that the darkest are black and the lightest white.
fn tones_of(pixels: &RgbaImage) -> GrayImage {
    const CLIPPED_PERCENT: usize = 4;
    let tone = |pixel: &Rgba<u8>| if pixel[3] < HALF { 0 } else { pixel.to_luma()[0] };
    let sorted = Vec::from_iter(sample_of(pixels).pixels().map(tone).sorted());
    let clipped = sorted.len() * CLIPPED_PERCENT / 100;
    let darkest = sorted[clipped];
    let range = u32::from(sorted[sorted.len() - 1 - clipped] - darkest).max(1);
    GrayImage::from_fn(pixels.width(), pixels.height(), |x, y| {
        let above_darkest = u32::from(tone(pixels.get_pixel(x, y)).saturating_sub(darkest));
        Luma([(above_darkest * 255 / range).min(255) as u8])
    })
}

/// A drawing's main colours. Index 0 is the background, and the inks count from 1.
struct Inks<'a> {
    ground: &'a Ground,
    colors: Vec<Rgb>,
    /// Whether each pixel of the sample is inside an area, and not a blend along its edge.
    is_flat: Vec<bool>,
}

impl<'a> Inks<'a> {
    fn new(sample: &RgbaImage, ground: &'a Ground) -> Self {
        let has_blends = sample.pixels().unique().nth(MAX_INKS + 1).is_some();
        let is_flat = Vec::from_iter(
            sample.enumerate_pixels().map(|(x, y, _)| !has_blends || is_flat(sample, x, y)),
        );
        let flat = sample.pixels().zip(&is_flat).filter(|&(&pixel, &is)| is && !ground.has(pixel));
        let apart = ground.contrast / 5;
        let mut colors = main_colors(flat.map(|(&pixel, _)| rgb(pixel)), MAX_INKS, apart);
        // Thin lines have no flat pixels, and a sample may miss them altogether.
        let lacks_boldest =
            colors.iter().all(|&color| difference(color, ground.boldest) > 2 * apart);
        if colors.is_empty() || ground.paper.is_some() && lacks_boldest {
            colors.push(ground.boldest);
        }
        Self { ground, colors, is_flat }
    }

    fn index_of(&self, pixel: Rgba<u8>) -> usize {
        if self.ground.has(pixel) {
            return 0;
        }
        let all = self.ground.paper.map(|paper| (0, paper)).into_iter();
        let all = all.chain((1..).zip(self.colors.iter().copied()));
        all.min_by_key(|&(_, color)| difference(color, rgb(pixel))).map_or(0, |(index, _)| index)
    }

    /// Returns a bit for each index that is best lit. An ink is lit unless that loses an edge.
    fn best_lighting(&self, sample: &RgbaImage) -> u32 {
        let edges = self.edges(sample);
        let count = self.colors.len() + 1;
        let kept_by = |lit: &u32| -> f32 {
            let pairs = (0..count).cartesian_product(0..count);
            pairs.filter(|(a, b)| (lit >> a ^ lit >> b) & 1 == 1).map(|(a, b)| edges[a][b]).sum()
        };
        let lightings = (1..1 << self.colors.len()).map(|inks: u32| inks << 1);
        lightings.max_by(|a, b| kept_by(a).total_cmp(&kept_by(b))).unwrap_or(0)
    }

    /// Returns the worth of the edges between each two indices. Within a gradient, it is negative.
    fn edges(&self, sample: &RgbaImage) -> Vec<Vec<f32>> {
        let (width, height) = sample.dimensions();
        let pixels =
            Vec::from_iter(sample.pixels().map(|&pixel| (self.index_of(pixel), rgb(pixel))));
        let rows = (0..height).map(|y| Vec::from_iter((0..width).map(|x| y * width + x)));
        let columns = (0..width).map(|x| Vec::from_iter((0..height).map(|y| y * width + x)));
        let mut edges = vec![vec![0.0; self.colors.len() + 1]; self.colors.len() + 1];
        for line in rows.chain(columns) {
            let flat = line.into_iter().filter(|&at| self.is_flat[at as usize]);
            for ((a, a_color), (b, b_color)) in flat.map(|at| pixels[at as usize]).tuple_windows() {
                // An edge with the background is the outline, however faint it is.
                let contrast = match a.min(b) {
                    0 => 1.0,
                    _ => f32::from(difference(a_color, b_color)) / f32::from(self.ground.contrast),
                };
                edges[a][b] += contrast.min(1.0) - WEAKEST_EDGE;
            }
        }
        edges
    }
}

/// Returns whether a pixel has a neighbour like it in its row, and another in its column.
fn is_flat(sample: &RgbaImage, x: u32, y: u32) -> bool {
    let here = *sample.get_pixel(x, y);
    let is_alike = |x: u32, y: u32| match sample.get_pixel_checked(x, y) {
        Some(other) if here[3] < HALF || other[3] < HALF => here[3].max(other[3]) < HALF,
        Some(&other) => difference(rgb(here), rgb(other)) <= NOISE,
        None => false,
    };
    (is_alike(x.wrapping_sub(1), y) || is_alike(x + 1, y))
        && (is_alike(x, y.wrapping_sub(1)) || is_alike(x, y + 1))
}
