//! Ctrl-C, as a request to finish tidily.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Leaves it to the caller to stop, once [`is_requested`] says so.
pub fn take_requests() -> Result<()> {
    on_request(|| IS_REQUESTED.store(true, Relaxed))
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}

/// Calls `stop` at the first Ctrl-C. A second ends the program at once, since the first cannot end a
/// write to a pipe that nobody reads.
pub fn on_request(stop: impl FnOnce() + Send + 'static) -> Result<()> {
    let mut stop = Some(stop);
    Ok(ctrlc::set_handler(move || match stop.take() {
        Some(stop) => stop(),
        None => std::process::exit(130),
    })?)
}
