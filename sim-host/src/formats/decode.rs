//! From a file to its text: gzip, the limit on size, and the kinds of file that are not text.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use image::ImageFormat;

use super::text;

pub const MAX_TEXT_BYTES: u64 = 256 << 20;
pub const TOO_LARGE: &str = "too large: the limit is 256 MiB of text";

pub fn read_text(input: impl Read) -> Result<String> {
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
    if let Some(kind) = picture_kind(&bytes) {
        bail!(
            "it is a picture ({kind}), and opening pictures is not supported; \
             --from-bytes makes a random start out of any file"
        );
    }
    Ok(text::decode(&bytes))
}

fn read_limited(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_TEXT_BYTES, TOO_LARGE);
    Ok(bytes)
}

/// Some signatures are only two letters, which a title such as `P5 gun` has too.
fn picture_kind(bytes: &[u8]) -> Option<String> {
    if bytes.starts_with(b"/* XPM */") {
        return Some("XPM".to_owned());
    }
    let format = image::guess_format(bytes).ok()?;
    let is_picture = match format {
        ImageFormat::Pnm => {
            let mut first_line =
                bytes[2..].iter().take_while(|&&byte| byte != b'\n' && byte != b'\r');
            first_line.all(|&byte| byte == b' ' || byte.is_ascii_digit())
        }
        _ => bytes.contains(&0),
    };
    is_picture.then(|| format!("{format:?}").to_uppercase())
}
