//! Telling the name of a built-in device or show from that of a file.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Board;
use crate::formats::BUILT_IN_PREFIX;
use crate::platform::Platform;

/// Returns the built-in item that `name` means, if any. It fails if a file has that name too.
pub(super) fn find_built_in<T>(
    platform: &dyn Platform,
    name: &Path,
    look_up: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let text = name.to_string_lossy();
    if let Some(name) = text.strip_prefix(BUILT_IN_PREFIX) {
        return look_up(name).with_context(|| format!("{name} is not built in")).map(Some);
    }
    let built_in = look_up(&text);
    // An empty file is what the shell makes for `lifelet … > NAME`.
    ensure!(
        built_in.is_none() || platform.file_len(name) == 0,
        "{text} is both a file and a built-in name; write ./{text} for the file, \
         or {BUILT_IN_PREFIX}{text} for the other"
    );
    Ok(built_in)
}

/// Returns a product's name with no capitals or punctuation, so that "Pico 2" is `pico2`.
pub(super) fn letters_and_digits(name: &str) -> String {
    name.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect()
}

/// Returns the board or display that a product's name, in lower-case letters and digits, stands for.
pub(super) fn plain_name(typed: &str) -> &str {
    match typed {
        "picow" | "rp2040" | "raspberrypipico" | "raspberrypipicow" => "pico",
        "pico2w" | "rp2350" | "raspberrypipico2" | "raspberrypipico2w" => "pico2",
        "ws2811" | "ws2812b" | "sk6812" | "neopixel" => "ws2812",
        "galacticunicorn" => "unicorn",
        "hub75e" => "hub75",
        "sk9822" | "dotstar" | "apa102c" => "apa102",
        "gc9a01a" => "gc9a01",
        "st7735r" | "st7735s" => "st7735",
        "st7789v" => "st7789",
        _ => typed,
    }
}

/// Returns the Pico that a name such as "Pico 2 W" stands for.
pub fn pico_named(name: &str) -> Option<Board> {
    let typed = letters_and_digits(name);
    [Board::Pico, Board::Pico2].into_iter().find(|it| it.spec().name == plain_name(&typed))
}
