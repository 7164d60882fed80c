//! An automaton and its state, with nothing about how it is shown.

pub mod area;
pub mod board;
pub mod edit;
pub mod explore;
mod finite;
mod heap_grid;
pub mod identify;
pub mod lenia;
mod placement;
mod plane;
pub mod setup;
pub mod start;
mod step;
pub mod turmite_states;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use embedded_graphics::prelude::*;
use lifelet::grid::planes_for;
use lifelet::{Ant, Edges};

use crate::files::{WorldRule, ants};

pub use board::{Board, Shape};

use board::Cells;
use lenia::LeniaCells;

#[derive(Clone, Debug)]
pub struct World {
    rule: WorldRule,
    board: Board,
    /// Generations, rows added or turmite steps.
    generation: u64,
    /// Only a turmite has any.
    ants: Vec<Ant>,
    /// Where a one-dimensional rule carries on from.
    newest_row: i32,
    /// Cells that the board has no room for, counted from its anchor. They wait there unchanged.
    offstage: Arc<[(Point, u8)]>,
}

impl World {
    /// An empty board with no ants.
    pub fn new(rule: WorldRule, shape: Shape) -> Result<Self> {
        if let WorldRule::Lenia(lenia) = &rule {
            let Shape::Finite(size, Edges::Wrap) = shape else {
                bail!("Lenia runs on a torus; use wrapped edges");
            };
            lenia.check_fits(size)?;
            return Ok(Self::on(Board(Cells::Lenia(LeniaCells::new(size)?)), rule));
        }
        match shape {
            Shape::Growing => ensure!(
                !rule.lights_empty_space(),
                "{rule} lights up empty space, so it cannot run on a growing board; use wrapped or dead edges"
            ),
            Shape::Finite(_, Edges::Dead) if matches!(rule, WorldRule::Turmite(_)) => {
                bail!("an ant would walk off dead edges; use wrapped or growing ones")
            }
            Shape::Finite(..) => {}
        }
        Ok(Self::on(Board::new(shape, planes_for(rule.states()))?, rule))
    }

    fn on(board: Board, rule: WorldRule) -> Self {
        Self {
            rule,
            board,
            generation: 0,
            ants: Vec::new(),
            newest_row: 0,
            offstage: Arc::default(),
        }
    }

    pub fn rule(&self) -> &WorldRule {
        &self.rule
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn ants(&self) -> &[Ant] {
        &self.ants
    }

    pub fn newest_row(&self) -> Option<i32> {
        matches!(self.rule, WorldRule::Line(_)).then_some(self.newest_row)
    }

    pub fn add_ant(&mut self, ant: Ant) -> Result<()> {
        ensure!(
            matches!(self.rule, WorldRule::Turmite(_)),
            "only turmites have ants, and {} is not one",
            self.rule
        );
        let Point { x, y } = ant.position;
        match self.board.shape() {
            Shape::Finite(size, _) => ensure!(
                self.board.bounding_box().contains(ant.position),
                "an ant at {x},{y} is off the {}x{} board",
                size.width,
                size.height
            ),
            Shape::Growing => plane::check_point(ant.position)?,
        }
        ants::check_count(self.ants.len() + 1)?;
        self.ants.push(ant);
        Ok(())
    }
}
