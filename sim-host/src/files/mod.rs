//! Finding, reading and safely writing files.

mod about;
pub mod ants;
mod creatures;
mod decode;
mod destination;
mod document;
mod fingerprint;
mod macrocell;
mod rule;
mod source;
mod text;
mod wrapper;

pub use about::About;
pub use decode::{MAX_TEXT_BYTES, read_text};
pub use destination::{
    check_writable, is_file_destination, is_same_file, names_a_folder, write_to,
};
pub use document::{Document, MAX_PATTERN_SPAN};
pub use fingerprint::fingerprint;
pub use rule::{LIVELY, WorldRule, parse_board, parse_rule};
pub use source::{Source, presets};
pub use text::printable;
