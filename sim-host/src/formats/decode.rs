//! From a file to its bytes or its text: gzip, the limit on size, and what cannot be opened.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;

use super::{Picture, text};

pub const MAX_TEXT_BYTES: u64 = 256 << 20;
pub const TOO_LARGE: &str = "too large: the limit is 256 MiB of text";

pub fn read_text(input: impl Read) -> Result<String> {
    let bytes = read_unpacked(input)?;
    ensure!(Picture::format_of(&bytes).is_none(), "it is a picture, and not text");
    Ok(text::decode(&bytes))
}

pub(super) fn read_unpacked(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = read_limited(input)?;
    // Browsers sometimes compress a `.gz` download a second time.
    for _ in 0..2 {
        if bytes.starts_with(&[0x1F, 0x8B]) {
            bytes = read_limited(MultiGzDecoder::new(&bytes[..])).context("cannot unpack gzip")?;
        }
    }
    if bytes.starts_with(b"PK\x03\x04") {
        bail!("it is a zip archive; unpack it and open a file inside");
    }
    let is_svg = bytes.trim_ascii_end().ends_with(b"</svg>");
    if is_svg || bytes.starts_with(b"/* XPM */") {
        let kind = if is_svg { "SVG" } else { "XPM" };
        bail!("it is a picture ({kind}), but only PNG, GIF, BMP and PBM ones can be opened");
    }
    Ok(bytes)
}

fn read_limited(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_TEXT_BYTES, TOO_LARGE);
    Ok(bytes)
}
