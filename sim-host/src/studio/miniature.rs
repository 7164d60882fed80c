//! A whole world as one frame for a small display.

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use lifelet_device::description::Light;

use crate::export::canvas::{Canvas, DrawOptions, Zoom, scene};
use crate::export::theme::Theme;
use crate::world::{Shape, World};

/// The longest side of a display. WLED's largest matrix is 255 a side.
pub const MAX_SIDE: u32 = 512;
/// A larger board is first drawn at about this many times the display's size.
const OVERSAMPLING: u32 = 4;

/// Draws RGB bytes in reading order, in some light. The board is scaled to fit, and centred on black.
pub fn frame(world: &World, theme: &Theme, display: Size, light: Light) -> Result<Vec<u8>> {
    let mut area = scene(world);
    // Or a small pattern would change size as it changed shape.
    if world.board().shape() == Shape::Growing {
        area = Rectangle::with_center(area.center(), area.size.component_max(display));
    }
    let zoom = Zoom::to_fit(area.size, display * OVERSAMPLING).at_most(1);
    // A screen's dark grey would light every LED.
    let theme = Theme { background: Rgb888::BLACK, ..theme.clone() };
    let picture = DrawOptions::new(theme, zoom).render(world, area)?;

    let fitted = fit(picture.size(), display);
    let place = Rectangle::new(Point::zero() + (display - fitted) / 2, fitted);
    let leds = light.leds();
    let mut bytes = Vec::new();
    for pixel in Rectangle::new(Point::zero(), display).points() {
        let mut color = Rgb888::BLACK;
        if place.contains(pixel) {
            color = leds.correct(mean_under(pixel - place.top_left, fitted, &picture));
        }
        bytes.extend([color.r(), color.g(), color.b()]);
    }
    Ok(bytes)
}

/// Returns a copy that is no larger than `room`.
pub(super) fn shrunk(picture: &Canvas, room: Size) -> Canvas {
    let size = fit(picture.size(), room).component_min(picture.size());
    if size == picture.size() {
        return picture.clone();
    }
    let mut small = Canvas::new(size);
    let area = small.bounding_box();
    let Ok(()) =
        small.fill_contiguous(&area, area.points().map(|pixel| mean_under(pixel, size, picture)));
    small
}

/// The largest size of the same shape that fits. It grows only by whole steps, to keep cells square.
fn fit(picture: Size, display: Size) -> Size {
    match Zoom::to_fit(picture, display) {
        Zoom::In(times) => picture * times,
        Zoom::Out(_) => {
            let full_width =
                Size::new(display.width, picture.height * display.width / picture.width);
            let full_height =
                Size::new(picture.width * display.height / picture.height, display.height);
            full_width.component_min(full_height).component_max(Size::new_equal(1))
        }
    }
}

/// The mean colour of the part of `picture` that a pixel covers, when it is scaled to `scaled`.
fn mean_under(pixel: Point, scaled: Size, picture: &Canvas) -> Rgb888 {
    let corner = |pixel: Point| {
        pixel.component_mul(Point::zero() + picture.size()).component_div(Point::zero() + scaled)
    };
    let first = corner(pixel);
    let last = (corner(pixel + Size::new_equal(1)) - Size::new_equal(1)).component_max(first);
    let covered = Rectangle::with_corners(first, last);
    let mean = |channel: fn(&Rgb888) -> u8| {
        let sum: u32 = covered.points().map(|at| u32::from(channel(&picture.get_pixel(at)))).sum();
        (sum / (covered.size.width * covered.size.height)) as u8
    };
    Rgb888::new(mean(Rgb888::r), mean(Rgb888::g), mean(Rgb888::b))
}
