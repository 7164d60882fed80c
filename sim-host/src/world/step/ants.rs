//! Moving a turmite's ants.

use anyhow::Result;
use lifelet::{Ant, TurmiteRule};

use crate::world::cells::Cells;

/// Returns how many of the steps offered were taken. Ants that die are removed.
pub fn step_some(
    rule: &TurmiteRule,
    cells: &mut Cells,
    ants: &mut Vec<Ant>,
    offered: u32,
) -> Result<u32> {
    let taken = move_ants(rule, cells, ants, offered);
    ants.retain(|ant| ant.state != TurmiteRule::DEAD);
    taken
}

fn move_ants(rule: &TurmiteRule, cells: &mut Cells, ants: &mut [Ant], offered: u32) -> Result<u32> {
    match (cells, ants) {
        (Cells::Finite(board), ants) => {
            board.grid_mut().step_ants(ants, rule, offered)?;
            Ok(offered)
        }
        (Cells::Growing(_), []) => Ok(offered),
        (Cells::Growing(tiles), [ant]) => tiles.walk(ant, rule, offered),
        (Cells::Growing(tiles), ants) => {
            for ant in ants {
                tiles.walk(ant, rule, 1)?;
            }
            Ok(1)
        }
    }
}
