//! Any rule on the 3×3 neighbourhood, as a decision tree in printable text.

use core::fmt::{self, Write};

use super::{end, number, separator};
use crate::rule::{RuleError, RuleErrorKind};
use crate::text::{Scanner, attempt};

pub(super) const PREFIX: &str = "TABLE;";

/// Digits run from `?` to `~`, which leaves out all that shows and pattern files give a meaning to.
const ZERO: u8 = b'?';
const DIGIT_BITS: usize = 6;
const COLOR_DIGITS: usize = 4;
/// With so few states, the root takes three cells at once, which saves two steps down the tree.
const MOST_STATES_FOR_WIDE_ROOT: u16 = 10;

const FORM: &str = "a compiled table is TABLE;name;states;inputs;nodes;colours;entries.";

/// A rule table that the simulator has compiled. It is stepped straight from its text.
///
/// The text is `TABLE;name;states;inputs;nodes;colours;entries.`, which `docs/file-formats.md` in the
/// repository describes. `lifelet run --rule NAME -o table.rs` writes one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TableRule<'a> {
    name: &'a str,
    states: u16,
    /// The cells that it reads, in order: `0` is the top left of the block, and `8` the bottom right.
    inputs: &'a [u8],
    nodes: usize,
    colors: &'a [u8],
    /// Those of each node, one for each state, and then those of the root.
    entries: &'a [u8],
}

impl<'a> TableRule<'a> {
    /// The most that a table can have, besides its root.
    pub const MOST_NODES: usize = 1 << (3 * DIGIT_BITS);

    /// How many of a table's inputs choose the entry of its root.
    pub const fn root_inputs_for(states: u16) -> usize {
        if states <= MOST_STATES_FOR_WIDE_ROOT { 3 } else { 1 }
    }

    /// Writes a table's text. `colors` are `0xRRGGBB`, and there is one for each state or none.
    pub fn emit(
        name: &'a str,
        states: u16,
        inputs: &'a str,
        colors: &'a [u32],
        node_entries: &'a [u32],
        root_entries: &'a [u32],
    ) -> impl fmt::Display + 'a {
        let nodes = node_entries.len() / usize::from(states.max(1));
        fmt::from_fn(move |f| {
            write!(f, "{PREFIX}{name};{states};{inputs};{nodes};")?;
            write_values(f, colors, COLOR_DIGITS)?;
            f.write_char(';')?;
            write_values(f, node_entries, digits_for(nodes))?;
            write_values(f, root_entries, digits_for(nodes))?;
            // Or the last digits could be taken for a suffix, such as `Super`.
            f.write_char('.')
        })
    }

    pub(super) const fn parse(mut scanner: Scanner<'a>) -> Result<Self, RuleError> {
        let scanner = &mut scanner;
        scanner.eat_word(PREFIX);
        let Ok(name) = str::from_utf8(attempt!(run_of(scanner, [b' ', u8::MAX], b';'))) else {
            return Err(RuleError::syntax(scanner, FORM));
        };
        let states = attempt!(number(scanner, [2, 256], "a table has 2 to 256 states")) as u16;
        attempt!(separator(scanner, b';', FORM));
        let inputs = attempt!(run_of(scanner, [b'0', b'8'], b';'));
        let most_nodes = Self::MOST_NODES as u32;
        let nodes = attempt!(number(scanner, [0, most_nodes], "a table has at most 2^18 nodes"));
        attempt!(separator(scanner, b';', FORM));
        let colors = attempt!(run_of(scanner, [ZERO, b'~'], b';'));
        let entries = attempt!(run_of(scanner, [ZERO, b'~'], b'.'));
        attempt!(end(*scanner, FORM));

        let rule = Self { name, states, inputs, nodes: nodes as usize, colors, entries };
        let root_len = (states as usize).pow(rule.root_inputs() as u32);
        let is_whole = matches!(inputs.len(), 3..=9)
            && (colors.is_empty() || colors.len() == COLOR_DIGITS * states as usize)
            && entries.len() == (rule.root() + root_len) * rule.digits();
        if !is_whole {
            let reason = "the table is cut short or damaged; compile it again";
            return Err(RuleError::whole(RuleErrorKind::OutOfRange, reason));
        }
        Ok(rule)
    }

    pub(super) const fn name(&self) -> &'a str {
        self.name
    }

    pub(crate) const fn states(&self) -> u16 {
        self.states
    }

    /// The row and column of each cell that it reads, in its 3×3 block.
    pub(crate) fn inputs(&self) -> impl ExactSizeIterator<Item = (usize, usize)> {
        const PLACES: [(usize, usize); 9] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
        self.inputs.iter().map(|input| PLACES[usize::from(input - b'0')])
    }

    /// How many of them choose the root's entry.
    pub(crate) const fn root_inputs(&self) -> usize {
        Self::root_inputs_for(self.states)
    }

    /// The index of the root's first entry.
    pub(crate) const fn root(&self) -> usize {
        self.nodes * self.states as usize
    }

    /// In each entry.
    pub(crate) const fn digits(&self) -> usize {
        digits_for(self.nodes)
    }

    pub(crate) const fn entries(&self) -> &'a [u8] {
        self.entries
    }

    /// As `0xRRGGBB`.
    pub(crate) fn color(&self, state: u8) -> Option<u32> {
        let digits = self.colors.as_chunks::<COLOR_DIGITS>().0.get(usize::from(state))?;
        Some(value_of(digits) as u32)
    }

    pub(crate) const fn lights_empty_space(&self) -> bool {
        let mut index = self.root();
        let mut inputs_read = self.root_inputs();
        while let Some((_, rest)) = self.entries.split_at_checked(index * self.digits())
            && let Some((digits, _)) = rest.split_at_checked(self.digits())
        {
            if inputs_read == self.inputs.len() {
                return value_of(digits) != 0;
            }
            index = value_of(digits) * self.states as usize;
            inputs_read += 1;
        }
        false
    }
}

const fn digits_for(nodes: usize) -> usize {
    if nodes <= 1 << (2 * DIGIT_BITS) { 2 } else { 3 }
}

fn write_values(f: &mut fmt::Formatter<'_>, values: &[u32], digits: usize) -> fmt::Result {
    for value in values {
        for place in (0..digits).rev() {
            let digit = (value >> (place * DIGIT_BITS)) % (1 << DIGIT_BITS);
            f.write_char(char::from(ZERO + digit as u8))?;
        }
    }
    Ok(())
}

/// The most significant digit is first.
#[inline(always)]
pub(crate) const fn value_of(mut digits: &[u8]) -> usize {
    // Taking the zeros off all at once lets the compiler make one constant of them.
    let mut value = 0;
    let mut zeros = 0;
    while let [digit, rest @ ..] = digits {
        value = (value << DIGIT_BITS) + *digit as usize;
        zeros = (zeros << DIGIT_BITS) + ZERO as usize;
        digits = rest;
    }
    value - zeros
}

/// Reads bytes from `first` to `last`, and the one that closes them.
const fn run_of<'a>(
    scanner: &mut Scanner<'a>,
    [first, last]: [u8; 2],
    closer: u8,
) -> Result<&'a [u8], RuleError> {
    let start = *scanner;
    while matches!(scanner.peek(), Some(byte) if byte != closer && first <= byte && byte <= last) {
        scanner.advance();
    }
    let run = scanner.since(&start);
    attempt!(separator(scanner, closer, FORM));
    Ok(run)
}

impl fmt::Debug for TableRule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TableRule({})", self.name)
    }
}
