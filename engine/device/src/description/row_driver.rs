//! How a HUB75 panel is told which rows to light.

use serde::{Deserialize, Serialize};

const A: u8 = 1 << 0;
const B: u8 = 1 << 1;
const C: u8 = 1 << 2;
const A_TO_D: u8 = 0b1111;
const D_AND_E: u8 = 0b1_1000;

/// The chips behind a panel's address pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowDriver {
    /// The pins give the address as a binary number.
    #[default]
    Binary,
    /// D and E choose a shift register of eight rows. It takes B at each rise of A, while C is high.
    Sm5266,
    /// One shift register for all the rows takes C at each rise of A, while B is high.
    Sm5368,
    /// Each of four addresses has a pin, which is low to light it.
    Abcd,
}

impl RowDriver {
    /// Returns how many pins it takes to reach some addresses.
    pub(super) const fn pin_count(self, addresses: usize) -> usize {
        let bits = addresses.next_power_of_two().ilog2() as usize;
        match self {
            Self::Binary => bits,
            Self::Sm5266 if bits > 3 => bits,
            Self::Sm5266 | Self::Sm5368 => 3,
            Self::Abcd => 4,
        }
    }

    /// Returns how many times the pins are set, to go on to the next address.
    pub(crate) const fn step_count(self) -> usize {
        match self {
            Self::Binary | Self::Abcd => 1,
            Self::Sm5266 => 2 * 8 + 2,
            Self::Sm5368 => 4,
        }
    }

    /// Returns the pins' levels at one of those steps, with A in bit 0. They stay as the last leaves them.
    pub(crate) fn levels(self, address: u8, step: usize) -> u8 {
        let is_last = step + 1 == self.step_count();
        let clock = if step % 2 == 1 { A } else { 0 };
        match self {
            Self::Binary => address,
            // E stays low, since such a panel may have it wired to ground.
            Self::Abcd => A_TO_D & !(1 << address),
            Self::Sm5266 if is_last => address & D_AND_E,
            Self::Sm5266 => {
                // The last row's bit goes first.
                let is_lit = step / 2 + usize::from(address % 8) == 7;
                address & D_AND_E | C | if is_lit { B } else { 0 } | clock
            }
            Self::Sm5368 if is_last => 0,
            // One bit goes in for the first address, and each later one moves it along.
            Self::Sm5368 => B | if address == 0 { C } else { 0 } | clock,
        }
    }
}
