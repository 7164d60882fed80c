//! Reading a show, and copying into it the pattern files that it names.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use lifelet::show::devices::TEST_CARD_SHOW;

use super::Device;
use crate::export::text::rle;
use crate::files::{Source, read_text};
use crate::world::setup::{Built, Setup};

/// No device's board is near this.
const MAX_PATTERN_SIDE: u32 = 1024;

/// The text of a show that any player can read, and warnings about the files it names.
pub fn load(name: &Path, device: &Device) -> Result<(String, Vec<String>)> {
    match name.to_str() {
        Some("default") => return Ok((device.default_show.to_owned(), Vec::new())),
        Some("test-card") => return Ok((TEST_CARD_SHOW.to_owned(), Vec::new())),
        _ => {}
    }
    inline_files(&read(name)?, name.parent().unwrap_or(Path::new("")))
}

/// The text of a show file as it stands.
pub fn read(path: &Path) -> Result<String> {
    read_text(File::open(path).context("cannot open it")?)
}

/// Each `file` line becomes one `rle` line, so that line numbers stay true.
fn inline_files(text: &str, folder: &Path) -> Result<(String, Vec<String>)> {
    let (mut inlined, mut warnings) = (String::new(), Vec::new());
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    // Text copied from a web page has no-break spaces.
    let text = text.replace('\u{a0}', " ");
    for (number, line) in (1_usize..).zip(text.lines()) {
        match line.trim().split_once(char::is_whitespace) {
            Some((key, path)) if key.eq_ignore_ascii_case("file") => {
                let path = folder.join(path.trim().trim_matches('"'));
                let rle =
                    one_line_rle(&path, &mut warnings).with_context(|| format!("line {number}"))?;
                inlined.push_str(&format!("  rle {rle}"));
            }
            _ => inlined.push_str(line),
        }
        inlined.push('\n');
    }
    Ok((inlined, warnings))
}

fn one_line_rle(path: &Path, warnings: &mut Vec<String>) -> Result<String> {
    let source = Source::open(path)?;
    let document = source.parse()?;
    let size = document.size();
    ensure!(
        size.width.max(size.height) <= MAX_PATTERN_SIDE,
        "{} is {}x{}, which no device has room for",
        document.name,
        size.width,
        size.height
    );
    let own_rule = document.rule()?;
    let Built { world, warnings: about_file, .. } =
        Setup::for_cells_of(&document).build(Some(&document))?;
    warnings.extend(about_file);
    if document.states() > world.rule().states() || document.ants.is_some() {
        warnings.push(format!(
            "{}: a show places its own ants, so the file's are left out",
            document.name
        ));
    }
    let header = own_rule.map_or(String::new(), |rule| format!("rule = {rule} "));
    Ok(header + &rle::body(&world, usize::MAX))
}
