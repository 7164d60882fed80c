//! Tests against other programs. Each is ignored, and says what it needs.

mod browser;
mod c;
mod cortex_m33;
mod counts;
mod downloads;
mod extended_counts;
mod frame_counts;
mod golly;
mod golly_extended;
mod imagemagick;
mod lenia_counts;
mod microbit;
mod pico;
mod qemu;
mod support;
mod window;
