//! `lifelet list`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use lifelet::AnyRule;
use lifelet::pattern::catalog::{self, Entry};
use lifelet::rule::{NAMED_RULES, NamedRule};
use lifelet_gpu::Creature;
use lifelet_sim::device::{DEVICES, Device};
use lifelet_sim::formats::presets;

use super::input;
use super::output::print_table;
use crate::desktop::DESKTOP;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to list
    #[arg(value_enum)]
    what: Topic,

    /// A Lenia file whose creatures to list, in place of the built-in ones
    file: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Topic {
    Creatures,
    Devices,
    Patterns,
    Rules,
    Turmites,
}

pub fn execute(args: &Args) -> Result<()> {
    if let Some(file) = &args.file {
        ensure!(args.what == Topic::Creatures, "only creatures are listed from a file");
        return creatures(input::find_source(file)?.creatures()?);
    }
    match args.what {
        Topic::Creatures => creatures(Creature::built_in()),
        Topic::Devices => devices(),
        Topic::Patterns => patterns(),
        Topic::Rules => rules(false),
        Topic::Turmites => rules(true),
    }
}

fn creatures(all: &[Creature]) -> Result<()> {
    let row = |creature: &Creature| {
        let [code, name] = [creature.code(), creature.name()].map(str::to_owned);
        [creature.index().to_string(), code, name, creature.rule().to_string()]
    };
    print_table(&all.iter().map(row).collect::<Vec<_>>())
}

fn devices() -> Result<()> {
    let row = |device: &Device| {
        [
            device.name.to_owned(),
            format!("{}x{}", device.size.width, device.size.height),
            device.description.to_owned(),
        ]
    };
    print_table(&DEVICES.each_ref().map(row))
}

fn rules(turmites: bool) -> Result<()> {
    let row = |named: &NamedRule| {
        let rule = AnyRule::parse(named.notation()).ok()?;
        let kind = match rule {
            AnyRule::Turmite(rule) => {
                format!("{} state(s), {} colours", rule.ant_states(), rule.colors())
            }
            AnyRule::Generations(_) => "Generations".to_owned(),
            _ if named.notation().contains(char::is_lowercase) => "non-totalistic".to_owned(),
            _ => "Life-like".to_owned(),
        };
        (matches!(rule, AnyRule::Turmite(_)) == turmites)
            .then(|| [named.name().to_owned(), named.notation().to_owned(), kind])
    };
    print_table(&NAMED_RULES.iter().filter_map(row).collect::<Vec<_>>())
}

fn patterns() -> Result<()> {
    let row = |entry: &Entry| {
        let size = entry.pattern().size();
        [
            format!("  {}", entry.name()),
            format!("{}x{}", size.width, size.height),
            entry.rule().to_owned(),
            entry.behavior().to_string(),
        ]
    };
    let heading = |title: &str| [title.to_owned(), String::new(), String::new(), String::new()];
    let mut rows = Vec::new();
    for group in catalog::ALL.chunk_by(|a, b| a.group() == b.group()) {
        rows.push(heading(group[0].group()));
        rows.extend(group.iter().map(row));
    }
    let presets = presets(DESKTOP);
    rows.extend(presets.first().map(|_| heading("Your presets")));
    rows.extend(
        presets
            .iter()
            .map(|path| heading(&format!("  {}", path.file_name().unwrap_or_default().display()))),
    );
    print_table(&rows)
}
