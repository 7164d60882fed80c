//! Compiles and runs the Rust in the manual.

#[doc = include_str!("../README.md")]
struct Readme;

#[doc = include_str!("../docs/linking.md")]
struct Linking;

#[doc = include_str!("../docs/lenia.md")]
struct Lenia;
