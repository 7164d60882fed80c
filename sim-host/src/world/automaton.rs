//! A rule together with what it runs on.

use anyhow::{Context, Result, ensure};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use lifelet::grid::planes_for;
use lifelet::pattern::Run;
use lifelet::rule::RuleRef;
use lifelet::{Ant, GenerationsRule, LineRule, Rule, Soup, Symmetry, TurmiteRule};
use lifelet_gpu::LeniaRule;

use super::board::{Board, Shape};
use super::cells::{Cells, area_of};
use super::heap_grid::{HeapGrid, new_grid};
use super::lenia::LeniaCells;
use crate::formats::{OwnedExtended, WorldRule};

/// A variant owns both its rule and its cells, so the two are always of one kind.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "the cells on the heap are far larger")]
pub enum Automaton {
    Life { rule: Rule, cells: Cells },
    Generations { rule: GenerationsRule, cells: Cells },
    Line { rule: LineRule, cells: Cells, newest_row: i32 },
    Turmite { rule: TurmiteRule, cells: Cells, ants: Vec<Ant> },
    Lenia { rule: LeniaRule, cells: LeniaCells },
    Extended { rule: OwnedExtended, cells: Cells },
}

/// What the families that the engine runs have in common, beside Lenia's own.
enum Parts<'a> {
    Discrete(RuleRef<'a>, &'a mut Cells),
    Lenia(&'a LeniaRule, &'a mut LeniaCells),
}

impl Automaton {
    /// With no live cells and no ants.
    pub fn new(rule: WorldRule, shape: Shape) -> Result<Self> {
        check_shape(&rule, shape)?;
        let planes = planes_for(rule.states());
        let cells = || Cells::new(shape, planes);
        Ok(match rule {
            WorldRule::Life(rule) => Self::Life { rule, cells: cells()? },
            WorldRule::Generations(rule) => Self::Generations { rule, cells: cells()? },
            WorldRule::Line(rule) => Self::Line { rule, cells: cells()?, newest_row: 0 },
            WorldRule::Turmite(rule) => Self::Turmite { rule, cells: cells()?, ants: Vec::new() },
            WorldRule::Extended(rule) => Self::Extended { rule, cells: cells()? },
            WorldRule::Lenia(rule) => {
                let size = shape.torus().context("Lenia runs on a torus; use wrapped edges")?;
                rule.check_fits(size)?;
                Self::Lenia { rule, cells: LeniaCells::new(size)? }
            }
        })
    }

    pub fn rule(&self) -> WorldRule {
        match self {
            Self::Life { rule, .. } => WorldRule::Life(*rule),
            Self::Generations { rule, .. } => WorldRule::Generations(*rule),
            Self::Line { rule, .. } => WorldRule::Line(*rule),
            Self::Turmite { rule, .. } => WorldRule::Turmite(*rule),
            Self::Lenia { rule, .. } => WorldRule::Lenia(rule.clone()),
            Self::Extended { rule, .. } => WorldRule::Extended(rule.clone()),
        }
    }

    pub fn board(&self) -> Board<'_> {
        match self {
            Self::Life { cells, .. }
            | Self::Generations { cells, .. }
            | Self::Extended { cells, .. }
            | Self::Line { cells, .. }
            | Self::Turmite { cells, .. } => cells.board(),
            Self::Lenia { cells, .. } => Board::Lenia(cells.field()),
        }
    }

    fn parts(&mut self) -> Parts<'_> {
        match self {
            Self::Life { rule, cells } => Parts::Discrete(RuleRef::Life(rule), cells),
            Self::Generations { rule, cells } => Parts::Discrete(RuleRef::Generations(rule), cells),
            Self::Line { rule, cells, .. } => Parts::Discrete(RuleRef::Line(rule), cells),
            Self::Turmite { rule, cells, .. } => Parts::Discrete(RuleRef::Turmite(rule), cells),
            Self::Extended { rule, cells } => Parts::Discrete(RuleRef::Extended(rule.get()), cells),
            Self::Lenia { rule, cells } => Parts::Lenia(rule, cells),
        }
    }

    /// Gives a run's state, which the rule has, to those of its cells that are on the board.
    pub fn paint(&mut self, run: Run) -> Result<()> {
        match self.parts() {
            Parts::Discrete(_, cells) => cells.paint(run)?,
            Parts::Lenia(_, cells) => cells.fill(area_of(run), run.state),
        }
        Ok(())
    }

    /// A state that the rule lacks becomes its highest.
    pub fn fill(&mut self, area: Rectangle, state: u8) -> Result<()> {
        match self.parts() {
            Parts::Discrete(rule, cells) => {
                let highest = (rule.states() - 1) as u8;
                cells.fill(area, state.min(highest))?;
            }
            Parts::Lenia(_, cells) => cells.fill(area, state),
        }
        Ok(())
    }

    /// Fills the board, or `size` cells in the middle of a growing one. A line gets one random row.
    pub fn add_soup(&mut self, soup: Soup, symmetry: Symmetry, size: Size) -> Result<()> {
        match self.parts() {
            Parts::Discrete(rule, Cells::Finite(board)) => {
                fill_soup(board.grid_mut(), rule, soup, symmetry);
            }
            Parts::Discrete(rule, Cells::Growing(tiles)) => {
                let size = if rule.is_line() { Size::new(size.width, 1) } else { size };
                let mut grid =
                    new_grid(size, planes_for(rule.states())).context("the soup is too large")?;
                fill_soup(&mut grid, rule, soup, symmetry);
                tiles.paste(&grid, Point::zero() - size / 2)?;
            }
            Parts::Lenia(rule, cells) => cells.fill_soup(rule, soup, symmetry),
        }
        Ok(())
    }
}

fn fill_soup(grid: &mut HeapGrid, rule: RuleRef<'_>, soup: Soup, symmetry: Symmetry) {
    rule.fill_soup(grid, soup);
    if symmetry != Symmetry::None {
        // A line has only its top row.
        let symmetry = if rule.is_line() { Symmetry::Mirror } else { symmetry };
        grid.make_symmetric(&grid.bounding_box(), symmetry);
    }
}

fn check_shape(rule: &WorldRule, shape: Shape) -> Result<()> {
    let Some(discrete) = rule.discrete() else { return Ok(()) };
    match shape {
        Shape::Growing => ensure!(
            !discrete.lights_empty_space(),
            "{rule} lights up empty space, so it cannot run on a growing board; use wrapped or dead edges"
        ),
        Shape::Finite(_, edges) => ensure!(
            discrete.allows(edges),
            "an ant would walk off dead edges; use wrapped or growing ones"
        ),
    }
    Ok(())
}
