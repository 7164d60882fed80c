//! Choosing a world's rule and board from the options, the file and the defaults, in that order.

use std::path::Path;

use anyhow::{Result, ensure};
use embedded_graphics::prelude::*;
use lifelet::pattern::Board as NamedBoard;
use lifelet::rule::UsualStart;
use lifelet::{Ant, Edges, Soup, Symmetry};
use lifelet_gpu::LeniaRule;

use super::{Shape, World};
use crate::formats::table::path_in;
use crate::formats::{Document, WorldRule, find_rule, parse_board, parse_rule};
use crate::platform::Platform;

const DEFAULT_SIDE: u32 = 256;
/// Room left on each side of a pattern that is too large for the default board.
pub const MARGIN: u32 = 32;

/// What lies beyond a board's border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeMode {
    Wrap,
    Dead,
    Grow,
}

impl EdgeMode {
    pub fn of(shape: Shape) -> Self {
        match shape {
            Shape::Finite(_, Edges::Dead) => Self::Dead,
            Shape::Finite(..) => Self::Wrap,
            Shape::Growing => Self::Grow,
        }
    }

    pub fn shape(self, size: Size) -> Shape {
        match self {
            Self::Wrap => Shape::Finite(size, Edges::Wrap),
            Self::Dead => Shape::Finite(size, Edges::Dead),
            Self::Grow => Shape::Growing,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub rule: Option<String>,
    pub size: Option<Size>,
    pub edges: Option<EdgeMode>,
    pub soup: Option<Soup>,
    /// The soup's.
    pub symmetry: Symmetry,
    pub ants: Vec<Point>,
    /// The cells that a window has room for, which is the usual size of a board that has edges.
    pub window: Option<Size>,
    /// For finding rule tables. With none, there are only the built-in ones.
    pub platform: Option<&'static dyn Platform>,
}

/// Where a board's size came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SizedBy {
    Option,
    File,
    Default,
}

#[derive(Debug)]
pub struct Built {
    pub world: World,
    /// Whether neither the options nor the file gave the board a size.
    pub has_usual_size: bool,
    /// The file's, and then those about the board.
    pub warnings: Vec<String>,
}

impl Setup {
    /// For a file's cells alone, whatever rule they are then used with. The rule here only has to
    /// have enough states, and to tell a turmite's colours from its ants.
    pub fn for_cells_of(document: &Document<'_>) -> Self {
        let is_turmite = matches!(document.rule(), Ok(Some(rule)) if rule.has_ants());
        let rule = (!is_turmite).then(|| format!("//{}", document.states()));
        Self { rule, edges: Some(EdgeMode::Grow), ..Self::default() }
    }

    pub fn choose_rule(&self, document: Option<&Document<'_>>) -> Result<WorldRule> {
        let Some(text) = &self.rule else {
            let own = document.map(|document| match self.platform {
                Some(platform) => document.find_rule(platform),
                None => document.rule(),
            });
            return Ok(own.transpose()?.flatten().unwrap_or_default());
        };
        let own = document.and_then(|document| document.rule().ok()?);
        if let Some(changed) = own.and_then(|own| own.overridden_by(text)) {
            return changed;
        }
        if let Some(table) = document.and_then(|document| document.own_table(text)) {
            return table;
        }
        let Some(platform) = self.platform else { return parse_rule(text) };
        // A path in an option counts from the working folder.
        let beside = document.filter(|_| path_in(text).is_none());
        find_rule(platform, beside.map_or(Path::new(""), |document| document.folder), text)
    }

    pub fn build(&self, document: Option<&Document<'_>>) -> Result<Built> {
        self.build_while(document, &|| Ok(()))
    }

    /// Calls `proceed` now and then, and stops if that fails.
    pub(super) fn build_while(
        &self,
        document: Option<&Document<'_>>,
        proceed: &dyn Fn() -> Result<()>,
    ) -> Result<Built> {
        let rule = self.choose_rule(document)?;
        let (size, edges, sized_by) = self.choose_board(&rule, document)?;
        let mut world = World::new(rule, edges.shape(size))?;
        if let Some(soup) = self.soup {
            world.add_symmetric_soup(soup, self.symmetry, size)?;
        }
        if let Some(document) = document {
            world.load(document, sized_by, proceed)?;
        }
        for &position in &self.ants {
            world.add_ant(Ant::new(position))?;
        }
        let lists_its_ants = document.is_some_and(|document| document.ants.is_some());
        match world.rule().usual_start() {
            UsualStart::OneAnt if world.ants().is_empty() && !lists_its_ants => {
                world.add_ant(Ant::new(world.board().center()))?;
            }
            UsualStart::OneCell if document.is_none() && self.soup.is_none() => {
                world.set(world.anchor(), 1)?;
            }
            _ => {}
        }
        let mut warnings = document.map_or(Vec::new(), |document| document.warnings.clone());
        warnings.extend(self.overruled_board(document));
        Ok(Built { world, has_usual_size: sized_by == SizedBy::Default, warnings })
    }

    /// A warning if `size` takes more than the size from a board that the rule or the file names.
    fn overruled_board(&self, document: Option<&Document<'_>>) -> Option<String> {
        self.size?;
        let of_rule = self.rule.as_deref().and_then(|text| parse_board(text).ok()?);
        let named = of_rule.or_else(|| document?.board().ok()?)?;
        if named.edges == Edges::Dead && self.edges.is_none() {
            return Some("--size makes the dead edges wrap; add --edges dead to keep them".into());
        }
        let is_overruled = of_rule.is_some() && self.size != Some(named.size);
        is_overruled.then(|| "the size after the rule has no effect beside --size".into())
    }

    /// On a growing board, the size is that of the soup.
    fn choose_board(
        &self,
        rule: &WorldRule,
        document: Option<&Document<'_>>,
    ) -> Result<(Size, EdgeMode, SizedBy)> {
        let mode = |board: NamedBoard| {
            self.edges.unwrap_or(EdgeMode::of(Shape::Finite(board.size, board.edges)))
        };
        if let Some(size) = self.size {
            let edges = self.edges.unwrap_or(EdgeMode::Wrap);
            ensure!(
                edges != EdgeMode::Grow || self.soup.is_some(),
                "a growing board has no size; leave out --size"
            );
            return Ok((size, edges, SizedBy::Option));
        }
        if let Some(board) = self.rule.as_deref().map(parse_board).transpose()?.flatten() {
            return Ok((board.size, mode(board), SizedBy::Option));
        }
        if self.edges != Some(EdgeMode::Grow)
            && let Some(board) = document.map(Document::board).transpose()?.flatten()
        {
            return Ok((board.size, mode(board), SizedBy::File));
        }

        let fills_window = self.window.is_some() && document.is_none();
        let must_be_finite = fills_window || self.soup.is_some() || rule.needs_edges();
        let edges =
            self.edges.unwrap_or(if must_be_finite { EdgeMode::Wrap } else { EdgeMode::Grow });
        let usual = self.window.unwrap_or(Size::new_equal(DEFAULT_SIDE));
        // A creature that can feel its own tail round the torus is not the same creature.
        let kernel = Size::new_equal(rule.lenia().map_or(0, LeniaRule::diameter));
        let needed = document.map_or(Size::zero(), Document::size).saturating_add(kernel);
        let side = |usual: u32, needed: u32| {
            if needed <= usual { usual } else { needed.saturating_add(2 * MARGIN) }
        };
        Ok((
            Size::new(side(usual.width, needed.width), side(usual.height, needed.height)),
            edges,
            SizedBy::Default,
        ))
    }
}
