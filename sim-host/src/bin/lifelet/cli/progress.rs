//! Progress bars, which appear only when standard error is a terminal.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifelet_sim::world::World;

pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total)
        .with_style(style)
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}

/// Steps in batches that take about a tenth of a second, with a bar if there is more than one such.
pub fn step(world: &mut World, generations: u64) -> Result<()> {
    const UPDATE: Duration = Duration::from_millis(100);
    let mut left = generations;
    let mut batch = 8_u64;
    let mut shown = None;
    while left > 0 {
        let steps = batch.min(left);
        let start = Instant::now();
        world.step(steps)?;
        left -= steps;
        if start.elapsed() < UPDATE {
            batch = batch.saturating_mul(2);
        } else {
            batch = (batch / 2).max(8);
            shown
                .get_or_insert_with(|| bar(generations, "generations"))
                .set_position(generations - left);
        }
    }
    Ok(())
}
