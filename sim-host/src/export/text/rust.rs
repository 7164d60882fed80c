//! Constants ready to paste into firmware.

use std::io::{self, Write};

use super::{constant_name, rle};
use crate::formats::WorldRule;
use crate::world::World;

/// Past this much text the compiler takes checking it for an endless loop.
const SLOW_TO_CHECK: usize = 10_000;

pub fn write(world: &World, name: &str, out: &mut dyn Write) -> io::Result<()> {
    let name = constant_name(name);
    let rule = world.rule();
    let (family, prefix) = match rule {
        WorldRule::Life(_) => ("Rule", ""),
        WorldRule::Generations(_) => ("GenerationsRule", "lifelet::GenerationsRule, "),
        WorldRule::Line(_) => ("LineRule", "lifelet::LineRule, "),
        WorldRule::Extended(_) => ("rule::ExtendedRule", "lifelet::rule::ExtendedRule, "),
        // Lenia has no Rust form, and was refused before this.
        WorldRule::Turmite(_) | WorldRule::Lenia(_) => ("TurmiteRule", "lifelet::TurmiteRule, "),
    };
    let text = rule.whole_text();
    if text.len() > SLOW_TO_CHECK {
        writeln!(out, "#[allow(long_running_const_eval)]")?;
    }
    writeln!(
        out,
        "pub const {name}_RULE: lifelet::{family} = lifelet::rule!({prefix}{text:?});\n"
    )?;

    let size = world.board().live_bounds().unwrap_or_default().size;
    let cells = rle::body(world, rle::LINE_WIDTH);
    writeln!(
        out,
        "/// {}x{}, {} live cells.",
        size.width,
        size.height,
        world.board().population()
    )?;
    if cells.len() > SLOW_TO_CHECK {
        writeln!(out, "#[allow(long_running_const_eval)]")?;
    }
    writeln!(
        out,
        "pub const {name}: lifelet::Pattern = lifelet::rle!(\n    \"{}\"\n);",
        cells.replace('\n', "\\\n     ")
    )
}
