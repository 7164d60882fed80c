//! Pattern files.

mod lists;
pub mod rle;
mod rust;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use lifelet::pattern::Format;
use lifelet_gpu::Creature;

use crate::files::WorldRule;
use crate::world::{Shape, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextFormat {
    Rle,
    Plaintext,
    Life106,
    Jglf,
    RowColumn,
    Rust,
    Lenia,
}

impl TextFormat {
    /// The one that holds all of a world under this rule.
    pub fn usual_for(rule: &WorldRule) -> Self {
        if rule.lenia().is_some() { Self::Lenia } else { Self::Rle }
    }

    /// Whether opening the file gives back the cells, the rule and any ants, if not the board.
    pub fn restores(self, rule: &WorldRule) -> bool {
        self == Self::usual_for(rule) || self != Self::Rust && *rule == WorldRule::default()
    }

    pub fn check_holds(self, rule: &WorldRule) -> Result<()> {
        match (self, Self::usual_for(rule)) {
            (Self::Lenia, Self::Rle) => bail!(".json holds only Lenia; use .rle"),
            (Self::Lenia, _) | (_, Self::Rle) => Ok(()),
            _ => bail!("this format cannot hold Lenia's cells; use .json"),
        }
    }
}

/// A Lenia world as its files hold it.
pub fn creature_of(world: &World, name: &str) -> Option<Creature> {
    Some(Creature::new(name, world.rule().lenia()?.clone(), world.board().field()?))
}

/// Writes the file, and returns a warning for each thing that the format could not hold.
pub fn save(world: &World, format: TextFormat, path: &Path) -> Result<Vec<String>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    super::write_to(path, |out| write(world, format, &name, out))
}

pub fn write(
    world: &World,
    format: TextFormat,
    name: &str,
    out: &mut dyn Write,
) -> Result<Vec<String>> {
    format.check_holds(world.rule())?;
    let mut warnings = losses(world, format);
    match format {
        TextFormat::Rle => rle::write_file(world, out)?,
        TextFormat::Plaintext => lists::write_plaintext(world.board(), name, out)?,
        TextFormat::Life106 => lists::write_life106(world.board(), out)?,
        TextFormat::Jglf => {
            warnings.extend(lists::write_rows_and_columns(world.board(), Format::Jglf, out)?);
        }
        TextFormat::RowColumn => {
            warnings.extend(lists::write_rows_and_columns(world.board(), Format::RowColumn, out)?);
        }
        TextFormat::Rust => rust::write(world, name, out)?,
        TextFormat::Lenia => creature_of(world, name)
            .iter()
            .try_for_each(|creature| writeln!(out, "{}", creature.to_json()))?,
    }
    Ok(warnings)
}

fn losses(world: &World, format: TextFormat) -> Vec<String> {
    let own_board = match format {
        TextFormat::Rle | TextFormat::Lenia => return Vec::new(),
        TextFormat::Jglf => Format::Jglf.board(),
        TextFormat::RowColumn => Format::RowColumn.board(),
        _ => None,
    };
    let is_code = format == TextFormat::Rust;
    let mut lost = Vec::new();
    if !is_code && *world.rule() != WorldRule::default() {
        lost.push(format!("the rule {}", world.rule()));
    }
    if !is_code && world.rule().states() > 2 {
        lost.push("the colours (every cell that is not empty is written as alive)".to_owned());
    }
    if !world.ants().is_empty() {
        lost.push("the ants".to_owned());
    }
    match (world.board().shape(), own_board) {
        (Shape::Finite(size, edges), own)
            if !is_code && own.is_none_or(|own| (own.size, own.edges) != (size, edges)) =>
        {
            lost.push(format!("the {}x{} board", size.width, size.height));
        }
        _ => {}
    }
    if lost.is_empty() {
        lost
    } else {
        vec![format!("this format cannot hold {}; RLE can", lost.join(", or "))]
    }
}
