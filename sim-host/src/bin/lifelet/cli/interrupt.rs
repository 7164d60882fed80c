//! Ctrl-C, as a request to finish tidily.

use anyhow::Result;

/// Calls `stop` at the first Ctrl-C. A second ends the program at once, since the first cannot end a
/// write to a pipe that nobody reads.
pub fn on_request(stop: impl FnOnce() + Send + 'static) -> Result<()> {
    let mut stop = Some(stop);
    Ok(ctrlc::set_handler(move || match stop.take() {
        Some(stop) => stop(),
        None => std::process::exit(130),
    })?)
}
