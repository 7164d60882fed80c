//! WLED's `ledmap.json` and `2d-gaps.json`.

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::Size;
use lifelet_device::description::{LedChain, NO_LED};
use serde::Deserialize;

use super::value::as_whole;

/// With the rest of a description, this fits the flash that is kept for one.
const MAX_PIXELS: usize = 32_000;

#[derive(Deserialize)]
struct Json {
    map: Vec<f64>,
    width: Option<f64>,
    height: Option<f64>,
}

#[derive(Debug)]
pub struct LedMap {
    /// Each pixel's place in the chain. It is negative where there is no LED.
    map: Vec<i64>,
    width: Option<u32>,
    height: Option<u32>,
}

/// Returns whether the text is a gap file, which is a bare list.
pub fn is_gap_file(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

/// Removes what WLED reads but JSON forbids: zeros before a number, and a comma after a list's last.
fn to_strict_json(text: &str) -> String {
    let mut json = String::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        let starts_number = !json.ends_with(|last: char| last.is_ascii_digit() || last == '.');
        let is_padding = character == '0'
            && starts_number
            && rest.starts_with(|next: char| next.is_ascii_digit());
        let is_last_comma = character == ',' && rest.trim_start().starts_with(']');
        if !is_padding && !is_last_comma {
            json.push(character);
        }
    }
    json
}

impl LedMap {
    /// Follows the LEDs' own order past the gaps. The file has an entry for each pixel of the
    /// picture: 1 for an LED, 0 for one that stays dark, and -1 where the chain has none.
    pub fn from_gaps(text: &str, leds: &LedChain<'_>) -> Result<Self> {
        let gaps: Vec<f64> = serde_json::from_str(&to_strict_json(text))?;
        let Size { width, height } = leds.mounting.size;
        ensure!(gaps.len() <= MAX_PIXELS, "a gap file has at most {MAX_PIXELS} pixels");
        ensure!(
            gaps.len() == leds.mounting.pixel_count(),
            "it has {} entries, but the `size` is {width}x{height}",
            gaps.len()
        );
        if let Some(entry) = gaps.iter().find(|entry| ![-1.0, 0.0, 1.0].contains(entry)) {
            bail!(
                "a bare list is a gap file, which holds -1, 0 and 1 but not {entry}; \
                 a ledmap is {{\"map\":[…]}}"
            );
        }
        leds.check_order()?;

        let position = |pixel: usize| (pixel % width as usize, pixel / width as usize);
        let mut chain = Vec::from_iter((0..gaps.len()).filter(|&pixel| gaps[pixel] >= 0.0));
        chain.sort_by_cached_key(|&pixel| {
            let (x, y) = position(pixel);
            leds.order.place(&leds.mounting, x, y)
        });
        let mut map = vec![-1; gaps.len()];
        for (place, pixel) in (0..).zip(chain).filter(|&(_, pixel)| gaps[pixel] > 0.0) {
            let (x, y) = position(pixel);
            let (column, row) = leds.mounting.panel_pixel(x, y);
            map[row * leds.mounting.panel_size().width as usize + column] = place;
        }
        Ok(Self { map, width: None, height: None })
    }

    pub fn parse(text: &str) -> Result<Self> {
        let Json { map, width, height } = serde_json::from_str(&to_strict_json(text))?;
        ensure!(map.len() <= MAX_PIXELS, "a ledmap has at most {MAX_PIXELS} pixels");
        let place =
            |led: f64| as_whole(led).with_context(|| format!("{led} is not an LED's number"));
        let side = |side: f64| as_whole(side).with_context(|| format!("a side cannot be {side}"));
        Ok(Self {
            map: map.into_iter().map(place).collect::<Result<_>>()?,
            width: width.map(side).transpose()?,
            height: height.map(side).transpose()?,
        })
    }

    /// Returns the size that the file gives. One side is enough.
    pub fn size(&self) -> Option<Size> {
        let other_side = |side: u32| (self.map.len() as u32).div_ceil(side.max(1));
        let width = self.width.or(self.height.map(other_side))?;
        Some(Size::new(width, self.height.unwrap_or(other_side(width))))
    }

    /// Encodes the map for a panel of some size, as a description stores it.
    pub fn to_bytes(&self, size: Size) -> Result<Vec<u8>> {
        let Size { width, height } = size;
        if let Some(own) = self.size().filter(|&own| own != size) {
            bail!(
                "it is {}x{}, but `size` makes the unturned panel {width}x{height}; leave `size` out",
                own.width,
                own.height
            );
        }
        let pixels = u64::from(width) * u64::from(height);
        let len = self.map.len();
        ensure!(
            len as u64 == pixels,
            "its map has {len} entries, but {width}x{height} is {pixels} pixels"
        );

        let mut is_taken = vec![false; usize::from(NO_LED)];
        let mut bytes = Vec::new();
        for &led in &self.map {
            let mut place = NO_LED;
            if led >= 0 {
                let taken = usize::try_from(led).ok().and_then(|led| is_taken.get_mut(led));
                let taken = taken.with_context(|| format!("LED {led} is past the last, 65534"))?;
                ensure!(!std::mem::replace(taken, true), "LED {led} is in the map twice");
                place = led as u16;
            }
            bytes.extend(place.to_le_bytes());
        }
        Ok(bytes)
    }
}
