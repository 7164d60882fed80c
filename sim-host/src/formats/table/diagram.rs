//! A rule as a decision tree whose equal branches are shared.

use anyhow::{Result, ensure};
use lifelet::rule::TableRule;
use rustc_hash::FxHashMap;

/// Nodes times states. The largest of Golly's own tables has under a twentieth of this.
const MOST_ENTRIES: usize = 1 << 23;

pub type NodeId = u32;

/// A node reads one input, and has an entry for each state of it. The entries are nodes that read the
/// next input, or for the last input the cell's next states.
pub struct Diagram {
    states: u16,
    /// As the engine spells them: a digit for each cell of the 3×3 block, by rows from `0`.
    inputs: &'static str,
    entries: Vec<u32>,
    /// By the number of inputs read before the node, and its entries.
    known: FxHashMap<(usize, Box<[u32]>), NodeId>,
    pub root: NodeId,
}

impl Diagram {
    pub fn new(states: u16, inputs: &'static str) -> Self {
        Self { states, inputs, entries: Vec::new(), known: FxHashMap::default(), root: 0 }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// The node that has these entries, after `depth` inputs have been read.
    pub fn node(&mut self, depth: usize, entries: Vec<u32>) -> Result<NodeId> {
        let key = (depth, entries.into_boxed_slice());
        if let Some(&node) = self.known.get(&key) {
            return Ok(node);
        }
        let node = self.known.len();
        ensure!(
            node < TableRule::MOST_NODES && self.entries.len() < MOST_ENTRIES,
            "too large: a table may expand to 2^18 nodes, and to 2^23 nodes times states"
        );
        self.entries.extend(&key.1);
        self.known.insert(key, node as NodeId);
        Ok(node as NodeId)
    }

    fn entries_of(&self, nodes: &[NodeId]) -> Vec<u32> {
        let states = usize::from(self.states);
        let entries = |&node: &NodeId| &self.entries[node as usize * states..][..states];
        nodes.iter().flat_map(entries).copied().collect()
    }

    /// The text for the engine. It has only the nodes below its root, numbered level by level.
    pub fn emit(&self, name: &str, colors: &[u32]) -> String {
        let root_inputs = TableRule::root_inputs_for(self.states);
        let root = (0..root_inputs).fold(vec![self.root], |nodes, _| self.entries_of(&nodes));
        let root_len = root.len();
        let mut levels = vec![root];
        let mut numbered = 0;
        for above in 0..self.inputs.len() - root_inputs {
            let mut nodes = levels[above].clone();
            nodes.sort_unstable();
            nodes.dedup();
            for entry in &mut levels[above] {
                *entry = (numbered + nodes.partition_point(|node| node < entry)) as u32;
            }
            numbered += nodes.len();
            levels.push(self.entries_of(&nodes));
        }
        let entries = levels.concat();
        let (root, nodes) = entries.split_at(root_len);
        TableRule::emit(name, self.states, self.inputs, colors, nodes, root).to_string()
    }
}
