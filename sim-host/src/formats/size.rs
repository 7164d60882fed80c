//! Sizes as people type them.

use embedded_graphics::prelude::Size;

pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
    size.ok_or("write a width and a height from 1 to 4294967295, such as 128x64")
}
