//! The functions that C calls.
//!
//! Their `unsafe` blocks only hand arguments to `pointer` and `handle`. Each is sound if the caller
//! keeps the rules at the top of the header, which is what "the header's rules" means below.

mod grid;
mod output;
mod player;

use core::ffi::c_char;

use crate::error::Status;

/// What a status means, as a string that lasts for ever. It is never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lifelet_status_message(status: i32) -> *const c_char {
    Status::from_code(status).map_or(c"lifelet has no such status", Status::message).as_ptr()
}
