//! `lifelet` with no command: the window, or the terminal if there is no display.

use anyhow::{Result, bail};
use lifelet_sim::desktop::DESKTOP;
use lifelet_sim::device::show_file::is_show;
use lifelet_sim::studio::Studio;
use lifelet_sim::world::start::{FIRST_BOARD, Start};

use super::any_seed;
use super::world_args::WorldArgs;
use crate::output::warn;
use crate::{native, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,

    /// Open the window stopped
    #[arg(long)]
    paused: bool,
}

pub fn execute(args: Args) -> Result<()> {
    let seed = args.world.seed.unwrap_or_else(any_seed);
    let show = args.world.source.as_deref().filter(|name| is_show(DESKTOP, name));
    let source = if show.is_some() { None } else { args.world.read_source()? };
    let start = Start { source, setup: args.world.setup(seed)?, seed };
    // Built before any window, so that a mistake is reported as one.
    let opened = start.open(FIRST_BOARD)?;
    args.world.choose_backend(&opened.world, u64::MAX)?;
    warn(&opened.warnings);
    let studio = Studio::new(DESKTOP, opened, !args.paused, seed);
    let Err(error) = native::show(studio, show) else { return Ok(()) };
    let no_display: native::NoDisplay = error.downcast()?;
    if let Some(show) = show {
        bail!(
            "{no_display}; to see the show, try: lifelet device hub75 {} --sheet -o sheet.png",
            show.display()
        );
    }
    warn([format!("{no_display}; playing in the terminal instead")]);
    terminal::play(&start, args.paused)
}
