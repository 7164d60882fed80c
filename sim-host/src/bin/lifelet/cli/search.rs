//! `lifelet search`

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use lifelet_gpu::search::{Find, Options, Search};
use lifelet_gpu::{Backend, Creature, Error};
use lifelet_sim::desktop::DESKTOP;
use lifelet_sim::studio::hunt::line_of;

use super::world_args::BackendChoice;
use super::{any_seed, input, interrupt, progress};
use crate::output::{print, tell};

/// The CPU is through this many worlds before a GPU has started.
const FEW_WORLDS: u64 = 64;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A built-in creature or a Lenia file to mutate [default: start from soups]
    creature: Option<PathBuf>,

    /// Which creature of the file to mutate
    #[arg(long, value_name = "INDEX|CODE|NAME", requires = "creature")]
    pick: Option<String>,

    /// The finds' channels, from 1 to 8 [default: the creature's, or 3]
    #[arg(long, value_name = "N")]
    channels: Option<usize>,

    /// The side of each world, in cells [default: 64, or what the creature needs]
    #[arg(long, value_name = "CELLS")]
    side: Option<u32>,

    /// Stop after the batch that makes this many worlds, if not at Ctrl-C
    #[arg(long, value_name = "N", default_value_t = 5000)]
    worlds: u64,

    /// The random seed [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The file that each find is added to at once
    #[arg(short, long, value_name = "PATH", default_value = "found.json")]
    output: PathBuf,

    /// What runs the worlds
    #[arg(long, value_enum, default_value = "auto")]
    backend: BackendChoice,
}

pub fn execute(args: &Args) -> Result<()> {
    let origin =
        args.creature.as_deref().map(|name| input::creature(name, args.pick.as_deref(), None));
    let origin = origin.transpose()?;
    let earlier_finds =
        count_finds(&args.output).with_context(|| args.output.display().to_string())?;
    let automatic = if args.worlds <= FEW_WORLDS { Backend::cpu } else { Backend::auto };
    let backend = args.backend.named()?.unwrap_or_else(automatic);
    let seed = args.seed.unwrap_or_else(|| any_seed() % 1_000_000);
    let options = Options { seed, channels: args.channels, side: args.side, earlier_finds };
    let mut search = Search::new(origin.as_ref(), options, backend.clone())?;

    interrupt::take_requests()?;
    let side = search.side();
    tell(format_args!(
        "Searching {side}x{side} worlds on {backend}, with --seed {seed}. Ctrl-C stops."
    ));
    let started = Instant::now();
    let bar = progress::bar(args.worlds, "worlds");
    while search.worlds_tried() < args.worlds {
        let finds = match search.run_batch(&|| !interrupt::is_requested()) {
            Err(Error::Stopped) => break,
            finds => finds?,
        };
        save(finds, &args.output)
            .with_context(|| format!("cannot write {}", args.output.display()))?;
        bar.suspend(|| finds.iter().map(describe).try_for_each(print))?;
        bar.set_position(search.worlds_tried());
    }
    drop(bar);
    let (count, worlds) = (search.finds().len(), search.worlds_tried());
    let rate = worlds as f64 / started.elapsed().as_secs_f64();
    tell(format_args!("Found {count} in {worlds} worlds, at {rate:.0} worlds a second."));
    if count > 0 {
        tell(format_args!("`lifelet {}` shows them.", args.output.display()));
    } else {
        tell("Try more --worlds, or start from a creature, as in `lifelet search iris`.");
    }
    Ok(())
}

/// Counts the creatures of a file, if finds can be added to it and leave it whole.
fn count_finds(path: &Path) -> Result<usize> {
    ensure!(DESKTOP.is_file_destination(path), "finds are saved in a file, and this is not one");
    DESKTOP.check_writable(path)?;
    if DESKTOP.file_len(path) == 0 {
        return Ok(0);
    }
    let text = std::fs::read_to_string(path).ok().filter(|text| text.trim_end().ends_with(','));
    let creatures = text.and_then(|text| Creature::parse_all(&text).ok());
    creatures.map(|all| all.len()).context(
        "it is not the list of an earlier search, so nothing can be added; give -o another name",
    )
}

fn save(finds: &[Find], path: &Path) -> std::io::Result<()> {
    if finds.is_empty() {
        return Ok(());
    }
    let lines: String = finds.iter().map(line_of).collect();
    OpenOptions::new().append(true).create(true).open(path)?.write_all(lines.as_bytes())
}

fn describe(Find { creature, behavior }: &Find) -> String {
    let mass = creature.cells().mass();
    format!("{:<14} {:.2} cells a step, mass {mass:.0}", creature.name(), behavior.speed)
}
