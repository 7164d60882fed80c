//! GIFs, written a frame at a time.

use std::borrow::Cow;
use std::io::Write;

use anyhow::{Context, Result};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use rustc_hash::FxHashMap;

use super::Format;
use super::animation::Sink;
use super::canvas::{self, Canvas};

pub(super) fn write(
    out: &mut dyn Write,
    loops_forever: bool,
    clear: Option<Rgb888>,
    film: impl FnOnce(Sink<'_>) -> Result<()>,
) -> Result<()> {
    let mut out = Some(out);
    let mut encoder = None;
    let mut elapsed = 0.0_f64;
    film(&mut |canvas, seconds| {
        Format::Gif.check_size(canvas.size())?;
        let mut frame =
            exact_gif_frame(canvas, clear).unwrap_or_else(|| approximate_gif_frame(canvas, clear));
        if clear.is_some() {
            // Otherwise the frame before would show through.
            frame.dispose = gif::DisposalMethod::Background;
        }
        // The encoder needs the size, which the first frame gives.
        if let Some(out) = out.take() {
            let encoder = encoder.insert(gif::Encoder::new(out, frame.width, frame.height, &[])?);
            if loops_forever {
                encoder.set_repeat(gif::Repeat::Infinite)?;
            }
        }
        // Delays are whole hundredths of a second, so round the running total, not each one.
        let before = elapsed.round();
        elapsed += 100.0 * seconds.max(1.0 / Format::Gif.max_fps());
        frame.delay = (elapsed.round() - before) as u16;
        encoder.iter_mut().try_for_each(|encoder| Ok(encoder.write_frame(&frame)?))
    })?;
    encoder.context("there are no frames")?.into_inner()?;
    Ok(())
}

/// `None` if there are over 256 colours.
fn exact_gif_frame(canvas: &Canvas, clear: Option<Rgb888>) -> Option<gif::Frame<'static>> {
    let Size { width, height } = canvas.size();
    let mut palette = Vec::new();
    let mut indices = FxHashMap::default();
    let mut buffer = vec![0; width as usize * height as usize];
    let mut last = None;
    // As one iterator over all the pixels, this takes twice as long.
    for (y, row) in (0..).zip(buffer.chunks_mut(width.max(1) as usize)) {
        for (x, index) in (0..).zip(row) {
            let color = canvas.get_pixel(Point::new(x, y));
            *index = match last {
                Some((last_color, last_index)) if last_color == color => last_index,
                _ if let Some(&known) = indices.get(&color) => known,
                _ => {
                    let new = u8::try_from(indices.len()).ok()?;
                    indices.insert(color, new);
                    palette.extend([color.r(), color.g(), color.b()]);
                    new
                }
            };
            last = Some((color, *index));
        }
    }
    Some(gif::Frame {
        width: width as u16,
        height: height as u16,
        palette: Some(palette),
        transparent: clear.and_then(|clear| indices.get(&clear).copied()),
        buffer: Cow::Owned(buffer),
        ..gif::Frame::default()
    })
}

fn approximate_gif_frame(canvas: &Canvas, clear: Option<Rgb888>) -> gif::Frame<'static> {
    let Size { width, height } = canvas.size();
    let with_alpha = |color: Rgb888| {
        [color.r(), color.g(), color.b(), if Some(color) == clear { 0 } else { u8::MAX }]
    };
    let mut pixels: Vec<u8> = canvas::pixels(canvas).flat_map(with_alpha).collect();
    gif::Frame::from_rgba_speed(width as u16, height as u16, &mut pixels, 10)
}
