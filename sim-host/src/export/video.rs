//! Animations in full colour: APNG by itself, and MP4 and WebM through ffmpeg.

use std::io::Write;

use anyhow::{Context, Result};
use embedded_graphics::prelude::*;

use super::Format;
use super::animation::{Reel, Sink};
use super::canvas::{png_encoder, png_error};
use crate::platform::Platform;

/// Players need even sides, and guess the colours of a video that does not name them.
const FILTERS: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";
const MP4: &str = "-c:v libx264 -preset fast -crf 16 -movflags +faststart -f mp4";
const WEBM: &str = "-c:v libvpx-vp9 -cpu-used 5 -row-mt 1 -b:v 0 -crf 24 -f webm";

pub(super) fn encode(
    platform: &dyn Platform,
    format: Format,
    fps: f64,
    out: &mut dyn Write,
    film: impl FnOnce(Sink<'_>) -> Result<()>,
) -> Result<()> {
    let codec = if format == Format::Mp4 { MP4 } else { WEBM };
    let options = format!("-f ppm_pipe -framerate {fps} -i - {FILTERS} {codec}");
    let feed = |pipe: &mut dyn Write| {
        let mut elapsed = 0.0_f64;
        film(&mut |canvas, seconds| {
            format.check_size(canvas.size())?;
            let Size { width, height } = canvas.size();
            let pixels = canvas.to_be_bytes();
            let before = elapsed.round();
            elapsed += seconds * fps;
            for _ in 0..(elapsed.round() - before) as u64 {
                pipe.write_all(format!("P6\n{width} {height}\n255\n").as_bytes())?;
                pipe.write_all(&pixels)?;
            }
            Ok(())
        })
    };
    platform.require_hardware()?.run_ffmpeg(&options, Box::new(feed), out)
}

pub(super) fn write_apng(
    out: &mut dyn Write,
    reel: Reel,
    loops_forever: bool,
    film: impl FnOnce(Sink<'_>) -> Result<()>,
) -> Result<()> {
    let frames = i32::try_from(reel.frames).ok().context("an APNG cannot have so many frames")?;
    let mut out = Some(out);
    let mut writer = None;
    film(&mut |canvas, seconds| {
        // The encoder needs the size, which the first frame gives.
        if let Some(out) = out.take() {
            let mut encoder = png_encoder(canvas.size(), reel.clear, out);
            encoder.set_animated(frames as u32, u32::from(!loops_forever))?;
            encoder.validate_sequence(true);
            writer = Some(encoder.write_header().map_err(png_error)?);
        }
        // The common frame rates all divide 6000.
        let ticks: u16 = if seconds < 10.0 { 6000 } else { 100 };
        writer.iter_mut().try_for_each(|writer| {
            writer.set_frame_delay((seconds * f64::from(ticks)).round() as u16, ticks)?;
            writer.write_image_data(&canvas.to_be_bytes()).map_err(png_error)
        })
    })?;
    writer.context("there are no frames")?.finish().map_err(png_error)
}
