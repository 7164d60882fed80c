//! What comes before a show's first scene.

use core::fmt;

use super::key::Key;
use super::lines::{Line, Lines};
use super::plain;
use super::value::{name_of, one_of, split_word, whole};
use crate::show::ShowError;
use crate::show::error::Cause;

const NO_VERSION: Cause = Cause::Said(if cfg!(feature = "effects") {
    "a show starts with: lifelet show 2"
} else {
    "a show starts with: lifelet show 1"
});

/// A version of the format of shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Version {
    /// What every release plays.
    One,
    /// It adds [`Effects`](super::Effects), inherited colours and Lenia.
    #[cfg(feature = "effects")]
    Two,
}

const VERSIONS: &[(&str, Version)] = &[
    ("1", Version::One),
    #[cfg(feature = "effects")]
    ("2", Version::Two),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Heading<'a> {
    pub(super) lines: Lines<'a>,
    pub(super) version: Version,
    pub(super) seed: Option<u64>,
}

impl<'a> Heading<'a> {
    pub(super) fn parse(lines: Lines<'a>) -> Result<Self, ShowError> {
        let mut settings = lines.settings();
        let (_, first) = settings.next().ok_or(NO_VERSION.at(1))?;
        let version = read_version(&first)?;
        let mut seed = None;
        for (key, line) in settings {
            if key != Key::Seed {
                return Err(line.fault(Cause::Said("a setting needs a scene line above it")));
            }
            if seed.is_some() {
                return Err(
                    line.fault(Cause::Said("only one seed may come before the first scene"))
                );
            }
            let expected = Cause::Said("a seed is a whole number from 0 to 18446744073709551615");
            seed = Some(line.value.parse().map_err(|_| line.fault(expected))?);
        }
        Ok(Self { lines, version, seed })
    }

    pub(super) fn write_plain(&self, f: &mut fmt::Formatter<'_>, version: Version) -> fmt::Result {
        let is_outdated = |key: Key| key == Key::Lifelet && version != self.version;
        for line in self.lines {
            match line.key {
                Some(key) if !plain::is_bare(key, &line) || is_outdated(key) => {
                    if !line.comment.is_empty() {
                        writeln!(f, "{}", line.comment)?;
                    }
                    match self.seed {
                        Some(seed) if key == Key::Seed => writeln!(f, "seed {seed}")?,
                        _ => writeln!(f, "lifelet show {}", name_of(version, VERSIONS))?,
                    }
                }
                _ => plain::write_line(f, &line)?,
            }
        }
        Ok(())
    }
}

fn read_version(line: &Line<'_>) -> Result<Version, ShowError> {
    let (word, version) = split_word(line.value);
    let is_heading = line.key == Some(Key::Lifelet) && word.eq_ignore_ascii_case("show");
    if !is_heading || whole(version).is_none() {
        return Err(line.fault(NO_VERSION));
    }
    one_of(version, VERSIONS).ok_or(Cause::Version.at(line.number))
}
