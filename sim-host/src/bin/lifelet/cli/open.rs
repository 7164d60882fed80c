//! `lifelet` with no command: the window, or the terminal if there is no display.

use anyhow::Result;
use lifelet_sim::studio::Studio;
use lifelet_sim::world::start::{FIRST_BOARD, Start};

use super::any_seed;
use super::output::warn;
use super::world_args::WorldArgs;
use crate::desktop::DESKTOP;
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
    let seed = args.world.seed().unwrap_or_else(any_seed);
    let start = Start { source: args.world.source()?, setup: args.world.setup(seed)?, seed };
    // Built before any window, so that a mistake is reported as one.
    let opened = start.open(FIRST_BOARD)?;
    args.world.choose_backend(&opened.world)?;
    warn(&opened.warnings);
    if let Err(native::NoDisplay(cause)) =
        native::show(Studio::new(DESKTOP, opened, !args.paused, seed))?
    {
        warn([format!("cannot open a window ({cause}); playing in the terminal instead")]);
        terminal::play(&start, args.paused)?;
    }
    Ok(())
}
