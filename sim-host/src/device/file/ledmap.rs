//! WLED's `ledmap.json`.

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::Size;
use lifelet_device::description::NO_LED;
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

impl LedMap {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(
            !text.trim_start().starts_with('['),
            "it is a bare list, like WLED's 2d-gaps.json; a ledmap is {{\"map\":[…]}}"
        );
        let Json { map, width, height } = serde_json::from_str(text)?;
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

    /// The size that the file gives. One side is enough.
    pub fn size(&self) -> Option<Size> {
        let other_side = |side: u32| (self.map.len() as u32).div_ceil(side.max(1));
        let width = self.width.or(self.height.map(other_side))?;
        Some(Size::new(width, self.height.unwrap_or(other_side(width))))
    }

    /// For a panel of some size, as a description stores it.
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
