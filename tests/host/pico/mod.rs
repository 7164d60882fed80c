//! The real Pico firmware in rp2040js, against `lifelet device`.

mod any_display;
mod bench;
mod boot;
mod examples;
mod faults;
mod parts;
