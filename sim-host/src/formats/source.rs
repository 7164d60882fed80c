//! Finding a pattern by name, and reading its text.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use lifelet::pattern::catalog::{self, Entry};
use lifelet_gpu::Creature;

use super::document::holds_cells;
use super::text::{self, nearest};
use super::{Document, Picture, creatures, decode, mcell, table, wrapper};
use crate::platform::{self, Platform};

/// Where two hobby programs keep their patterns, under the home folder.
const PRESET_FOLDERS: [&str; 2] = [".gameoflife/presets", ".game_of_life/presets"];

/// A pattern that has been found and read, but not yet parsed.
#[derive(Clone, Debug)]
pub enum Source {
    Text {
        name: String,
        text: String,
        /// Whether there were cells outside the wrapper that the text was taken from.
        skips_cells: bool,
        /// That of its file. A table that it names may be there too.
        folder: PathBuf,
    },
    BuiltIn(&'static Entry),
    Picture {
        name: String,
        picture: Arc<Picture>,
    },
    /// All those of a Lenia file, and the place of the one to start from if that is settled.
    Creatures {
        name: String,
        all: Arc<[Creature]>,
        picked: Option<usize>,
    },
}

impl Source {
    /// Tries the user's presets, a path, the catalogue, and an apgcode.
    pub fn find(platform: &dyn Platform, name: &Path) -> Result<Self> {
        let presets = presets(platform);
        let wanted = Some(name.as_os_str());
        let exact = presets.iter().find(|path| path.file_name() == wanted);
        if let Some(path) = exact.or_else(|| presets.iter().find(|path| path.file_stem() == wanted))
        {
            return Self::open(platform, path);
        }
        let text = name.to_string_lossy();
        let built_in = catalog::find(&text)
            .map(Self::BuiltIn)
            .or_else(|| Creature::named(&text).map(Self::creature));
        if platform.exists(name) && !(platform.is_folder(name) && built_in.is_some()) {
            return Self::open(platform, name);
        }
        if let Some(source) = built_in {
            return Ok(source);
        }
        if looks_like_apgcode(&text) {
            return Self::read(&text, text.as_bytes());
        }
        let preset_names = presets.iter().filter_map(|path| path.file_stem()?.to_str());
        let patterns = catalog::ALL.iter().map(|entry| -> &str { entry.name() });
        let creatures = Creature::built_in().iter().map(|creature| -> &str { creature.name() });
        match nearest(&text, patterns.chain(creatures).chain(preset_names)) {
            Some(nearest) => {
                bail!("no file or pattern is called \"{text}\": did you mean \"{nearest}\"?")
            }
            None => bail!(
                "no file or pattern is called \"{text}\": `lifelet list patterns` shows the names"
            ),
        }
    }

    pub fn open(platform: &dyn Platform, path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let file = platform.open(path).with_context(|| format!("cannot open {name}"))?;
        let len = platform.file_len(path);
        ensure!(len <= decode::MAX_TEXT_BYTES, "{name}: {}", decode::TOO_LARGE);
        let mut source = Self::read(&name, file)?;
        if let Self::Text { folder, .. } = &mut source {
            *folder = path.parent().map(Path::to_owned).unwrap_or_default();
        }
        Ok(source)
    }

    pub fn read(name: &str, input: impl Read) -> Result<Self> {
        let bytes = decode::read_unpacked(input).with_context(|| name.to_owned())?;
        if let Some(format) = Picture::format_of(&bytes) {
            let picture = Picture::decode(&bytes, format).with_context(|| name.to_owned())?;
            return Ok(Self::Picture { name: name.to_owned(), picture: picture.into() });
        }
        let mut text = text::decode(&bytes);
        drop(bytes);
        refuse_golly_extras(&text).with_context(|| name.to_owned())?;
        let skips_cells = !creatures::is_json(&text) && holds_cells(&wrapper::unwrap(&mut text));
        if !creatures::is_json(&text) {
            mcell::translate(&mut text).with_context(|| name.to_owned())?;
            table::mark_table_name(&mut text);
            let folder = PathBuf::new();
            return Ok(Self::Text { name: name.to_owned(), text, skips_cells, folder });
        }
        let all: Arc<[_]> = creatures::parse(&text).with_context(|| name.to_owned())?.into();
        Ok(Self::Creatures { name: name.to_owned(), picked: (all.len() == 1).then_some(0), all })
    }

    pub fn creature(creature: &Creature) -> Self {
        let all = [creature.clone()].into();
        Self::Creatures { name: creature.name().to_owned(), all, picked: Some(0) }
    }

    pub fn creatures(&self) -> Result<&Arc<[Creature]>> {
        match self {
            Self::Creatures { all, .. } => Ok(all),
            _ => bail!("{} is not a file of Lenia creatures", self.name()),
        }
    }

    /// Chooses a creature by its index, code or name.
    pub fn pick(self, wanted: &str) -> Result<Self> {
        let name = self.name().to_owned();
        let all = Arc::clone(self.creatures()?);
        let picked = Some(creatures::pick(&all, wanted).with_context(|| name.clone())?);
        Ok(Self::Creatures { name, all, picked })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Text { name, .. } | Self::Picture { name, .. } | Self::Creatures { name, .. } => {
                name
            }
            Self::BuiltIn(entry) => entry.name(),
        }
    }

    pub fn parse(&self) -> Result<Document<'_>> {
        match self {
            Self::Text { name, text, skips_cells, folder } => {
                let mut document = Document::parse(name, text).with_context(|| name.clone())?;
                document.folder = folder;
                if *skips_cells {
                    document.warn(
                        "only the first block of code was read, and more cells stand outside it",
                    );
                }
                Ok(document)
            }
            Self::BuiltIn(entry) => Ok(Document::built_in(entry)),
            Self::Picture { name, picture } => Ok(Document::of_picture(name, picture)),
            Self::Creatures { name, all, picked: Some(place) } => {
                Ok(Document::of_creature(name, &all[*place]))
            }
            Self::Creatures { name, all, .. } => bail!(
                "{name} holds {} creatures: choose one with --pick; `lifelet list creatures {name}` shows them",
                all.len()
            ),
        }
    }
}

/// The files in the user's preset folders, the preferred folder first.
pub fn presets(platform: &dyn Platform) -> Vec<PathBuf> {
    let Some(home) = platform.home_folder() else { return Vec::new() };
    let is_preset = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_none_or(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && matches!(platform.entry(path), Some(platform::Entry::File { .. }))
    };
    let list = |folder: &str| {
        let mut paths = platform.list(&home.join(folder)).unwrap_or_default();
        paths.retain(is_preset);
        paths.sort();
        paths
    };
    PRESET_FOLDERS.into_iter().flat_map(list).collect()
}

/// Names the kinds of text that sit beside patterns in collections.
fn refuse_golly_extras(text: &str) -> Result<()> {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let before_any_rle = start.lines().map(str::trim).take_while(|line| !line.starts_with("x = "));
    for line in before_any_rle.filter(|line| !line.starts_with(['#', '!'])) {
        let is_table =
            ["@RULE", "n_states:", "num_states="].iter().any(|key| line.starts_with(key));
        ensure!(!is_table, "it is a rule table and not a pattern; give it as --rule");
        let imports_golly = line.ends_with("= golly()") || line.starts_with("import golly");
        ensure!(!imports_golly, "it is a script for Golly, not a pattern");
    }
    Ok(())
}

pub fn looks_like_apgcode(text: &str) -> bool {
    let Some((prefix, _)) = text.split_once('_').filter(|_| !text.contains('.')) else {
        return false;
    };
    ["xs", "xp", "xq", "yl", "zz", "ov"]
        .contains(&prefix.trim_end_matches(|c: char| c.is_ascii_digit()))
}

/// In any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}
