//! The real Pico firmware in rp2040js, against `lifelet device`.

mod any_display;
pub mod bench;
mod boot;
mod drivers;
mod faults;
mod parts;
#[cfg(unix)]
mod plugged;
#[cfg(unix)]
mod scanned;
mod usb;
