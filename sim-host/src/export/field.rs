//! Drawing Lenia's field: smoothly, in a colour for each channel, and with a creature held in the middle.

use std::borrow::Cow;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use lifelet_gpu::{Field, LeniaRule};

use super::canvas::{Canvas, Zoom};

/// The channels' colours. The first three add up to white.
pub const CHANNEL_COLORS: [Rgb888; LeniaRule::MAX_CHANNELS] = [
    Rgb888::new(255, 50, 100),
    Rgb888::new(30, 225, 140),
    Rgb888::new(60, 110, 255),
    Rgb888::new(255, 190, 30),
    Rgb888::new(190, 80, 255),
    Rgb888::new(30, 215, 255),
    Rgb888::new(255, 115, 30),
    Rgb888::new(180, 255, 60),
];

/// A stage of Lenia's step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layer {
    #[default]
    Cells,
    Potential,
    Growth,
}

impl Layer {
    pub const NAMED: [(&str, Self); 3] =
        [("cells", Self::Cells), ("potential", Self::Potential), ("growth", Self::Growth)];

    pub(super) fn of<'a>(self, field: &'a Field, rule: &LeniaRule) -> Cow<'a, Field> {
        let made = match self {
            Self::Cells => None,
            Self::Potential => field.potential(rule).ok(),
            Self::Growth => field.growth(rule).ok(),
        };
        made.map_or(Cow::Borrowed(field), Cow::Owned)
    }
}

/// What is shown of Lenia's field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldView {
    pub layer: Layer,
    /// Whether the torus is turned to keep the centre of mass in its middle.
    pub is_centered: bool,
}

/// A picture of an area of a field.
pub struct FieldPicture<'a> {
    pub field: &'a Field,
    pub area: Rectangle,
    pub zoom: Zoom,
    pub is_smooth: bool,
    /// The place on the torus that is drawn where its middle would be.
    pub center: Option<[f32; 2]>,
    /// A colour for each level of a lone channel. The first is the background.
    pub levels: &'a [Rgb888],
}

/// The four neighbouring lines that a pixel is made from, and their weights.
struct Taps {
    first: i32,
    weights: [f32; 4],
}

impl FieldPicture<'_> {
    pub fn size(&self) -> Size {
        let Size { width, height } = self.area.size;
        match self.zoom {
            Zoom::In(pixels) => self.area.size * pixels,
            Zoom::Out(cells) => Size::new(width.div_ceil(cells), height.div_ceil(cells)),
        }
    }

    pub fn draw(&self, corner: Point, canvas: &mut Canvas) {
        let Size { width, height } = self.size();
        let across = Vec::from_iter((0..width).map(|x| self.taps(x, 0)));
        // The columns that are read, and where each pixel's four start among them.
        let mut columns = Vec::new();
        let mut starts = Vec::new();
        let mut next = i32::MIN;
        for Taps { first, .. } in &across {
            columns.extend((next.max(*first)..first + 4).map(|x| self.line(x, 0)));
            starts.push(columns.len() - 4);
            next = first + 4;
        }
        let mut blended = vec![0.0; columns.len()];
        let mut levels = vec![[0; LeniaRule::MAX_CHANNELS]; across.len()];
        for y in 0..height {
            let down = self.taps(y, 1);
            levels.fill([0; _]);
            for channel in 0..self.field.channels() {
                self.blend_rows(channel, &down, &columns, &mut blended);
                if blended.iter().all(|&value| value == 0.0) {
                    continue;
                }
                for ((pixel, Taps { weights, .. }), &start) in
                    levels.iter_mut().zip(&across).zip(&starts)
                {
                    let cells = &blended[start..][..4];
                    let value = (cells[0] * weights[0] + cells[1] * weights[1])
                        + (cells[2] * weights[2] + cells[3] * weights[3]);
                    pixel[channel] = (value * 255.0 + 0.5) as u8;
                }
            }
            let row = Rectangle::new(corner + Size::new(0, y), Size::new(width, 1));
            let Ok(()) = canvas.fill_contiguous(&row, levels.iter().map(|it| self.color(it)));
        }
    }

    /// Returns a pixel's taps along an axis, on a Catmull-Rom spline.
    fn taps(&self, pixel: u32, axis: usize) -> Taps {
        let cells_a_pixel = match self.zoom {
            Zoom::In(pixels) => f64::from(pixels).recip(),
            Zoom::Out(cells) => cells.into(),
        };
        let middle = self.field.bounding_box().center()[axis];
        let shift = self.center.map_or(0.0, |center| f64::from(center[axis]) - f64::from(middle));
        let start = f64::from(self.area.top_left[axis]) - 0.5;
        let place = match self.is_smooth {
            true => start + shift + (f64::from(pixel) + 0.5) * cells_a_pixel,
            false => (start + (f64::from(pixel) + 0.5) * cells_a_pixel).round() + shift.round(),
        };
        let t = (place - place.floor()) as f32;
        let u = 1.0 - t;
        let weights = [
            -0.5 * t * u * u,
            1.0 + t * t * (1.5 * t - 2.5),
            1.0 + u * u * (1.5 * u - 2.5),
            -0.5 * u * t * t,
        ];
        Taps { first: place.floor() as i32 - 1, weights }
    }

    /// Returns the field's column or row at a place. Lines wrap round, unless the picture reaches past the edge.
    fn line(&self, place: i32, axis: usize) -> Option<usize> {
        let side = self.field.size()[axis] as i32;
        let start = self.area.top_left[axis];
        let is_on_board = start >= 0 && start + self.area.size[axis] as i32 <= side;
        (is_on_board || (0..side).contains(&place)).then(|| place.rem_euclid(side) as usize)
    }

    fn blend_rows(
        &self,
        channel: usize,
        down: &Taps,
        columns: &[Option<usize>],
        blended: &mut [f32],
    ) {
        let width = self.field.size().width as usize;
        blended.fill(0.0);
        for (y, weight) in (down.first..).zip(down.weights).filter(|&(_, weight)| weight != 0.0) {
            let Some(y) = self.line(y, 1) else { continue };
            let row = &self.field.channel(channel)[y * width..][..width];
            for (sum, column) in blended.iter_mut().zip(columns) {
                *sum += column.map_or(0.0, |x| weight * row[x]);
            }
        }
    }

    /// Mixes the channels as coloured lights on a screen, which hide the background as they brighten.
    fn color(&self, levels: &[u8; LeniaRule::MAX_CHANNELS]) -> Rgb888 {
        if self.field.channels() == 1 || *levels == [0; _] {
            return self.levels[usize::from(levels[0])];
        }
        let parts = |color: Rgb888| [color.r(), color.g(), color.b()];
        let mut darkness = [1.0; 3];
        let mut clearness = 1.0;
        for (&level, color) in levels.iter().zip(CHANNEL_COLORS).take(self.field.channels()) {
            let value = f32::from(level) / 255.0;
            clearness *= 1.0 - value;
            for (dark, part) in darkness.iter_mut().zip(parts(color)) {
                *dark *= 1.0 - value * f32::from(part) / 255.0;
            }
        }
        let background = parts(self.levels[0]);
        let part = |at: usize| {
            (255.0 * (1.0 - darkness[at]) + clearness * f32::from(background[at])) as u8
        };
        Rgb888::new(part(0), part(1), part(2))
    }
}
