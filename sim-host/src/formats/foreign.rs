//! Naming the kinds of text that sit beside patterns in collections, and that cannot be opened.

use anyhow::{Result, ensure};
use lifelet::Pattern;

use super::about::uncommented;

const SEARCHED_BYTES: usize = 1 << 16;

/// Whether a line gives a kind away, and what to say then. Of two kinds, the earlier wins.
type Kind = (fn(&str) -> bool, &'static str);

const KINDS: [Kind; 5] = [
    (
        is_from_census,
        "it is a census from apgsearch or Catagolue, not a pattern; \
         give one of its apgcodes, such as xq4_153",
    ),
    (is_from_table, "it is a rule table and not a pattern; give it as --rule"),
    (is_from_golly_script, "it is a script for Golly, not a pattern"),
    (
        is_from_lenia_page,
        "it is Lenia in the notation of Chan's web page, which is not supported; \
         open the same creature in his animals.json",
    ),
    (
        is_from_leniax,
        "it is Lenia in the notation of leniax, which is not supported; only Chan's JSON is",
    ),
];

/// Fails if the text is of one of those kinds, and says which.
pub fn refuse(text: &str) -> Result<()> {
    for (gives_away, message) in KINDS {
        ensure!(!any_line(text, gives_away), message);
    }
    Ok(())
}

/// Fails if text that does not start as JSON does has a creature further on.
pub fn refuse_embedded_json(text: &str) -> Result<()> {
    ensure!(
        !any_line(text, |line| line.contains("\"cells\":")),
        "it has a Lenia creature, but is not JSON; take out any comments or code round the braces"
    );
    Ok(())
}

/// Whether any line near the start matches. Comments, and whatever follows RLE, do not count.
fn any_line(text: &str, matches: fn(&str) -> bool) -> bool {
    let start = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
    uncommented(start).take_while(|line| !is_rle(line)).any(matches)
}

/// Whether this is RLE's header, or its last line.
fn is_rle(line: &str) -> bool {
    line.starts_with("x = ") || line.ends_with('!') && Pattern::from_rle(line.as_bytes()).is_ok()
}

fn is_from_census(line: &str) -> bool {
    starts_with_any(line, &["@CENSUS", "@NUM_SOUPS", "@SAMPLE_SOUPIDS", "\"apgcode\","])
}

fn is_from_table(line: &str) -> bool {
    starts_with_any(line, &["@RULE", "n_states:", "num_states="])
}

fn is_from_golly_script(line: &str) -> bool {
    line.ends_with("= golly()") || line.starts_with("import golly")
}

fn is_from_lenia_page(line: &str) -> bool {
    ["R=", ";k=", ";d="].iter().all(|key| line.contains(key))
}

fn is_from_leniax(line: &str) -> bool {
    line.starts_with("kernels_params:") || line.contains("\"kernels_params\":")
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}
