//! The `@TREE` section: a line for each node, with its height and then its entries.

use anyhow::{Context, Result, bail, ensure};

use super::diagram::{Diagram, NodeId};
use super::{Line, at_line, parse_state_count};

/// North, west, east, south and the middle.
const FOUR_NEIGHBORS: &str = "13574";
/// The corners, and then the same.
const EIGHT_NEIGHBORS: &str = "026813574";

#[derive(Default)]
struct Reader {
    states: Option<u16>,
    inputs: Option<&'static str>,
    promised_nodes: Option<usize>,
    diagram: Option<Diagram>,
    /// Each line's height, and its node in the diagram.
    nodes: Vec<(usize, NodeId)>,
}

pub fn read(lines: &[Line<'_>]) -> Result<Diagram> {
    let mut reader = Reader::default();
    for &line in lines {
        at_line(line, reader.read_line(line.1))?;
    }
    let last_line = *lines.last().context("the tree is empty")?;
    at_line(last_line, reader.finish())
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let Some((key, value)) = line.split_once('=') else { return self.read_node(line) };
        ensure!(self.nodes.is_empty(), "this line goes before the first node");
        match (key.trim(), value.trim()) {
            ("num_states", count) => self.states = Some(parse_state_count(count)?),
            ("num_neighbors", "4") => self.inputs = Some(FOUR_NEIGHBORS),
            ("num_neighbors", "8") => self.inputs = Some(EIGHT_NEIGHBORS),
            ("num_neighbors", _) => bail!("a tree has 4 or 8 neighbours"),
            ("num_nodes", count) => self.promised_nodes = Some(parse_number(count)?),
            _ => bail!("a tree's settings are num_states, num_neighbors and num_nodes"),
        }
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<()> {
        let settings = self.states.zip(self.inputs);
        let (states, inputs) = settings.context("num_states and num_neighbors must come first")?;
        let numbers: Vec<usize> =
            line.split_whitespace().map(parse_number).collect::<Result<_>>()?;
        let (&height, entries) = numbers.split_first().context("a node starts with its height")?;
        ensure!((1..=inputs.len()).contains(&height), "a height is 1 to {}", inputs.len());
        ensure!(entries.len() == usize::from(states), "a node has its height and {states} entries");
        let resolve = |&entry: &usize| match self.nodes.get(entry) {
            _ if height == 1 && entry < states.into() => Ok(entry as u32),
            _ if height == 1 => bail!("there is no state {entry}"),
            Some(&(below, node)) if below == height - 1 => Ok(node),
            _ => bail!("node {entry} is not an earlier one of height {}", height - 1),
        };
        let entries = entries.iter().map(resolve).collect::<Result<_>>()?;
        let diagram = self.diagram.get_or_insert_with(|| Diagram::new(states, inputs));
        diagram.root = diagram.node(inputs.len() - height, entries)?;
        self.nodes.push((height, diagram.root));
        Ok(())
    }

    fn finish(self) -> Result<Diagram> {
        let found = self.nodes.len();
        if let Some(promised) = self.promised_nodes {
            ensure!(promised == found, "num_nodes is {promised}, but there are {found}");
        }
        let last_height = self.nodes.last().map(|&(height, _)| height);
        let has_root = last_height == self.inputs.map(str::len);
        self.diagram.filter(|_| has_root).context("the tree must end with its root")
    }
}

fn parse_number(text: &str) -> Result<usize> {
    text.parse().ok().context("expected a whole number")
}
