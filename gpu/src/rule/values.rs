//! The values of a rule's parameters as text, in lifelet's notation and in Chan's files.

use super::{Core, GrowthShape};
use crate::Error;

pub(super) fn not_allowed(name: &'static str, text: &str, allowed: &'static str) -> Error {
    Error::Parameter { name, value: format!("\"{text:.20}\""), allowed }
}

/// A decimal, or a fraction such as `2/3`.
pub(super) fn number(name: &'static str, text: &str) -> Result<f64, Error> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    match [above, below].map(|part| part.trim().parse::<f64>()) {
        [Ok(above), Ok(below)] => Ok(above / below),
        _ => Err(not_allowed(name, text, "a number, such as 0.5 or 1/2")),
    }
}

pub(super) fn rings(list: &str) -> Result<Vec<f64>, Error> {
    list.split(',').map(|height| number("a ring of b", height)).collect()
}

/// Small fractions where they are exact, as in Chan's files.
pub(super) fn rings_text(rings: &[f64]) -> String {
    let text = |&height: &f64| {
        let over = |below: f64| ((height * below).round(), below);
        match (1..=24_u8).map(f64::from).map(over).find(|(above, below)| above / below == height) {
            Some((above, below)) if below > 1.0 => format!("{above}/{below}"),
            _ => height.to_string(),
        }
    };
    rings.iter().map(text).collect::<Vec<_>>().join(",")
}

fn numbered<T: Copy>(all: &[T], text: &str) -> Option<T> {
    all.get(text.trim().parse::<usize>().ok()?.checked_sub(1)?).copied()
}

pub(super) fn core(text: &str) -> Result<Core, Error> {
    numbered(Core::ALL, text).ok_or_else(|| not_allowed("the core kn", text, "1, 2, 3 or 4"))
}

pub(super) fn growth_shape(text: &str) -> Result<GrowthShape, Error> {
    numbered(GrowthShape::ALL, text).ok_or_else(|| not_allowed("the growth gn", text, "1, 2 or 3"))
}

pub(super) fn is_soft_clip(text: &str) -> Result<bool, Error> {
    match text.to_ascii_lowercase().as_str() {
        "hard" => Ok(false),
        "soft" => Ok(true),
        _ => Err(not_allowed("the clip", text, "hard or soft")),
    }
}

pub(super) fn is_asymptotic(text: &str) -> Result<bool, Error> {
    match text.to_ascii_lowercase().as_str() {
        "growth" => Ok(false),
        "asymptotic" => Ok(true),
        _ => Err(not_allowed("the update", text, "growth or asymptotic")),
    }
}
