//! From a show as someone typed it to one that any player reads.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use lifelet::Edges;
use lifelet::pattern::{Board, PatternFile, RuleLine};
use lifelet::show::Show;
use lifelet::show::script::{Scene, Script, Start};

use super::{Device, test_card};
use crate::export::text::rle;
use crate::formats::{Source, read_text};
use crate::platform::Platform;
use crate::world::setup::{Built, Setup};

/// No device's board is near this.
const MAX_PATTERN_SIDE: u32 = 1024;

/// A show that fits its device, in the plain spelling, with its pattern files copied in.
#[derive(Debug)]
pub struct PlainShow {
    pub text: String,
    pub warnings: Vec<String>,
}

/// A show file, or a built-in show.
pub fn load(platform: &dyn Platform, name: &Path, device: &Device) -> Result<PlainShow> {
    let kind = device.kind();
    let typed = match name.to_str() {
        // If none fits, the first one's error says why.
        Some("default") => device.room().built_in_show(kind).unwrap_or(kind.shows[0]).to_owned(),
        Some("test-card") => test_card::show(device),
        _ => read(platform, name)?,
    };
    make_plain(platform, &typed, name.parent().unwrap_or(Path::new("")), device)
}

/// The text of a show file as it stands.
pub fn read(platform: &dyn Platform, path: &Path) -> Result<String> {
    read_text(platform.open(path).context("cannot open it")?)
}

/// Errors and warnings give the lines of `typed`. Its pattern files are looked for in `folder`.
pub fn make_plain(
    platform: &dyn Platform,
    typed: &str,
    folder: &Path,
    device: &Device,
) -> Result<PlainShow> {
    let script = Script::parse(typed)?;
    let screen = device.room().screen;
    let mut scene_ends = Vec::new();
    let mut show = PlainShow { text: script.plain_heading().to_string(), warnings: Vec::new() };
    for scene in script.scenes() {
        let rle;
        let mut scene = scene?;
        if let Start::File(path) = scene.start {
            // Word processors and web pages put no-break spaces where the name has plain ones.
            let path = folder.join(path.replace('\u{A0}', " "));
            let copied = one_line_rle(platform, &path, &mut show.warnings);
            rle = copied.with_context(|| format!("line {}", scene.start_line()))?;
            scene.start = Start::Rle(&rle);
        }
        let board = screen.board_for(&scene)?;
        let warning = match scene.start {
            Start::Rle(rle) => spell_out_board(&mut scene, rle, board),
            Start::Text(text) => doubt_about(text),
            _ => None,
        };
        show.warnings
            .extend(warning.map(|warning| format!("line {}: {warning}", scene.start_line())));
        write!(show.text, "{}", scene.plain())?;
        scene_ends.push(show.text.len());
    }
    check_memory(&show.text, &scene_ends, device)?;
    Ok(show)
}

/// An error names the first scene that takes the show past the device's RAM. `scene_ends` has the
/// length of the text up to the end of each.
pub fn check_memory(text: &str, scene_ends: &[usize], device: &Device) -> Result<()> {
    const WORDS_A_KIB: usize = 256;
    let room = device.room();
    let words_up_to =
        |end: usize| Show::parse(&text[..end])?.needs(room.screen).map(|needs| needs.words());
    if words_up_to(text.len())? <= room.player_words {
        return Ok(());
    }
    let fits = |&end: &usize| words_up_to(end).is_ok_and(|words| words <= room.player_words);
    let index = scene_ends.partition_point(fits);
    bail!(
        "scene {} is too large for the RAM: with it the show needs {} KiB, but a {} with this display \
         has {} KiB free; give it a smaller `size`, or no `trail` or `color age`",
        index + 1,
        words_up_to(scene_ends.get(index).copied().unwrap_or(text.len()))?.div_ceil(WORDS_A_KIB),
        device.board,
        room.player_words / WORDS_A_KIB,
    )
}

/// Gives a scene the board that its pattern names, which the players of release 0.1.0 would not
/// see there. `played_on` is the one it gets. If that is not the pattern's, returns a warning.
fn spell_out_board(scene: &mut Scene<'_>, rle: &str, played_on: Board) -> Option<String> {
    let rule_board = scene.rule.and_then(|rule| RuleLine::new(rule).board().ok()?);
    if scene.size.is_some() || rule_board.is_some() {
        return None;
    }
    let named = PatternFile::parse(rle.as_bytes()).ok()?.rule_line()?.board().transpose()?;
    let reason = match named {
        Ok(named)
            if played_on == (Board { edges: scene.edges.unwrap_or(named.edges), ..named }) =>
        {
            scene.size = Some(played_on.size);
            if played_on.edges == Edges::Dead {
                scene.edges = Some(Edges::Dead);
            }
            return None;
        }
        Ok(Board { size, .. }) => {
            format!("the pattern cannot play here on its own {}x{} board", size.width, size.height)
        }
        Err(error) => error.reason().to_owned(),
    };
    Some(format!("{reason}, so it gets the display's"))
}

/// `text = Ada` may have been meant as `text Ada`, and `text color: red` as a setting.
fn doubt_about(text: &str) -> Option<String> {
    let (first_word, _) = text.split_once(' ')?;
    let is_separator = matches!(first_word, "=" | ":" | "-") && !text.ends_with(first_word);
    let is_setting = ["color:", "colour:", "size:", "speed:", "font:"]
        .iter()
        .any(|setting| setting.eq_ignore_ascii_case(first_word));
    (is_separator || is_setting)
        .then(|| format!("the \"{first_word}\" is shown as part of the text"))
}

fn one_line_rle(
    platform: &dyn Platform,
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let source = Source::open(platform, path)?;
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
    let suffix = document.board_suffix();
    let header = own_rule.map_or(String::new(), |rule| format!("rule = {rule}{suffix} "));
    Ok(header + &rle::body(&world, usize::MAX))
}
