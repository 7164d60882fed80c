//! One scene's settings in a form that controls can change.

use lifelet::show::script::{Scene, Script, Start, Version, WhenSettled};
use lifelet::{Density, Symmetry};

use crate::formats::LIVELY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartKind {
    /// Whatever the rule usually starts from.
    Usual,
    Soup,
    Text,
    Pattern,
    Drawing,
    File,
    TestCard,
}

impl StartKind {
    /// Whether it has cells of its own, which can be placed or can have text beside them.
    pub fn is_pattern(self) -> bool {
        matches!(self, Self::Pattern | Self::Drawing | Self::File)
    }
}

/// It keeps what was typed for each kind of start, and half-typed values that no show could hold.
/// An empty string is a setting that is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneSettings {
    /// A show of the scene as it was read, whose spelling and comments are kept.
    base: String,
    pub version: Version,
    pub name: String,
    pub rule: String,
    pub start: StartKind,
    pub density: Density,
    pub pattern: String,
    pub rle: String,
    pub file: String,
    pub text: String,
    pub font: String,
    pub lettering: String,
    /// The settings that are not words.
    pub values: Scene<'static>,
}

impl SceneSettings {
    /// `None` if the heading or the scene cannot be read.
    pub(super) fn read(heading: &str, scene: &str) -> Option<Self> {
        let base = format!("{heading}{scene}");
        let script = Script::parse(&base).ok()?;
        let scene = script.scenes().next()?.ok()?;
        let owned = |text: Option<&str>| text.unwrap_or_default().to_owned();
        let mut settings = Self {
            base: base.clone(),
            version: script.version(),
            name: scene.name.to_owned(),
            rule: owned(scene.rule),
            start: StartKind::Usual,
            density: LIVELY,
            pattern: "glider".to_owned(),
            rle: "bo$2bo$3o!".to_owned(),
            file: String::new(),
            text: owned(scene.effects.text),
            font: owned(scene.effects.font),
            lettering: owned(scene.effects.lettering),
            values: Scene::default(),
        };
        copy_values(&scene, &mut settings.values);
        settings.set_start(scene.start);
        Some(settings)
    }

    fn set_start(&mut self, start: Start<'_>) {
        let keep = |kind: StartKind, field: &mut String, value: &str| {
            value.clone_into(field);
            kind
        };
        self.start = match start {
            Start::Soup(density) => {
                self.density = density;
                StartKind::Soup
            }
            Start::Pattern(name) => keep(StartKind::Pattern, &mut self.pattern, name),
            Start::Rle(rle) => keep(StartKind::Drawing, &mut self.rle, rle),
            Start::File(path) => keep(StartKind::File, &mut self.file, path),
            Start::Text(text) => keep(StartKind::Text, &mut self.text, text),
            Start::TestCard => StartKind::TestCard,
            _ if !self.text.is_empty() || !self.lettering.is_empty() => StartKind::Text,
            _ => StartKind::Usual,
        };
    }

    /// The scene's text. Settings that do not go with its start are left out.
    pub(super) fn print(&self) -> String {
        let read = Script::parse(&self.base).ok().and_then(|script| script.scenes().next()?.ok());
        let mut scene = read.unwrap_or_default();
        copy_values(&self.values, &mut scene);
        scene.name = self.name.trim();
        scene.rule = given(&self.rule);
        // RLE with no end would run on into the next scene.
        let is_comment = |line: &str| line.trim_start().starts_with('#');
        let is_closed = self.rle.lines().any(|line| !is_comment(line) && line.contains('!'));
        let end = if self.rle.lines().last().is_some_and(is_comment) { "\n!" } else { "!" };
        let rle = if is_closed { self.rle.clone() } else { format!("{}{end}", self.rle) };
        scene.start = match self.start {
            StartKind::Text if self.version == Version::One => Start::Text(&self.text),
            StartKind::Usual | StartKind::Text => Start::Usual,
            StartKind::Soup => Start::Soup(self.density),
            StartKind::Pattern => Start::Pattern(self.pattern.trim()),
            StartKind::Drawing => Start::Rle(&rle),
            StartKind::File => Start::File(self.file.trim()),
            StartKind::TestCard => Start::TestCard,
        };

        let effects = &mut scene.effects;
        let has_words = self.version > Version::One
            && (self.start.is_pattern() || self.start == StartKind::Text);
        effects.lettering = given(&self.lettering).filter(|_| has_words);
        let needs_text = self.start == StartKind::Text && effects.lettering.is_none();
        effects.text = given(&self.text).or(needs_text.then_some("")).filter(|_| has_words);
        effects.font = effects.text.and(given(&self.font));
        if !self.start.is_pattern() || effects.text.or(effects.lettering).is_some() {
            effects.at = None;
        }
        if !matches!(self.start, StartKind::Soup | StartKind::Usual) {
            effects.symmetry = Symmetry::None;
        }
        if scene.when_settled == WhenSettled::Stay {
            effects.dull = None;
        }
        scene.to_string()
    }
}

fn given(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !text.is_empty())
}

fn copy_values(from: &Scene<'_>, to: &mut Scene<'_>) {
    to.size = from.size;
    to.cell_size = from.cell_size;
    to.edges = from.edges;
    to.ants = from.ants;
    to.fps_thousandths = from.fps_thousandths;
    to.steps_per_frame = from.steps_per_frame;
    to.time_ms = from.time_ms;
    to.when_settled = from.when_settled;
    to.palette.clone_from(&from.palette);
    to.coloring = from.coloring;
    to.trail = from.trail;
    to.follows = from.follows;
    to.effects.at = from.effects.at;
    to.effects.hold_ms = from.effects.hold_ms;
    to.effects.symmetry = from.effects.symmetry;
    to.effects.transition = from.effects.transition;
    to.effects.blends = from.effects.blends;
    to.effects.dull = from.effects.dull;
}
