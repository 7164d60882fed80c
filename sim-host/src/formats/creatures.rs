//! Lenia's files, which may hold hundreds of creatures.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use lifelet_gpu::{Creature, LeniaRule};
use serde::de::IgnoredAny;

use super::check_decoded;
use super::text::{excerpt, suggest};

/// Returns whether text is JSON: no other format has a quotation mark after an opening brace.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let list = text.strip_prefix('[').unwrap_or(text).trim_start();
    list.starts_with(['{', '"'])
        && list.split_once('{').is_some_and(|(_, keys)| keys.trim_start().starts_with('"'))
}

pub fn parse(text: &str) -> Result<Vec<Creature>> {
    let creatures = Creature::parse_all(text).or_else(|error| {
        check_decoded(&error.to_string())?;
        bail!(error)
    })?;
    ensure!(!creatures.is_empty(), "no entry has a Lenia creature's \"params\" and \"cells\"");
    Ok(creatures)
}

/// Counts the creatures, headings and notes of a file that [`parse`] has read.
pub fn count_entries(text: &str) -> usize {
    let text = text.trim();
    let entries: serde_json::Result<Vec<IgnoredAny>> = if text.starts_with('[') {
        serde_json::from_str(text)
    } else {
        serde_json::from_str(&format!("[{}]", text.trim_end_matches(',')))
    };
    entries.map_or(0, |entries| entries.len())
}

/// Finds the creature with this index, code or name. Codes differ by case, and names do not.
pub fn pick(creatures: &[Creature], wanted: &str) -> Result<usize> {
    let places = |matches: &dyn Fn(&Creature) -> bool| {
        Some(creatures.iter().positions(matches).collect_vec()).filter(|places| !places.is_empty())
    };
    let found = places(&|creature| wanted.parse() == Ok(creature.index()))
        .or_else(|| places(&|creature| creature.code() == wanted))
        .or_else(|| places(&|creature| creature.name().to_lowercase() == wanted.to_lowercase()));
    if found.is_none() && !wanted.is_ascii() {
        creatures.iter().map(Creature::name).try_for_each(check_decoded)?;
    }
    let wanted = excerpt(wanted);
    let places = found.with_context(|| {
        let names = creatures.iter().map(Creature::name);
        let advice = suggest(&wanted, names, "`lifelet list creatures FILE` shows them");
        format!("no creature has the index, code or name \"{wanted}\": {advice}")
    })?;
    if let [place] = places[..] {
        return Ok(place);
    }
    let choice =
        |&at: &usize| format!("{} ({})", creatures[at].index(), excerpt(creatures[at].name()));
    bail!(
        "{} creatures are called \"{wanted}\"; pick one by its index: {}",
        places.len(),
        places.iter().take(8).map(choice).join(", ")
    )
}

/// Describes a rule in a few words.
pub fn describe(rule: &LeniaRule) -> String {
    let growth = rule.kernel().growth();
    match (rule.channels(), rule.kernels().len()) {
        (1, 1) => format!("R {}, m {}, s {}", rule.radius(), growth.center(), growth.width()),
        (1, kernels) => format!("R {}, {kernels} kernels", rule.radius()),
        (channels, kernels) => {
            format!("R {}, {channels} channels, {kernels} kernels", rule.radius())
        }
    }
}

/// Refuses a rule that a board's own Lenia cannot run.
pub fn check_playable(rule: &LeniaRule) -> Result<()> {
    ensure!(
        rule.is_classic(),
        "a board runs Lenia with one kernel, one channel and no options, so a show cannot have this. \
         Stream it instead, from the Stream tab or with `lifelet stream CREATURE --size WxH --to TARGET`"
    );
    Ok(())
}
