//! The boards that take a packed show, and where things go in their memory.

use core::fmt;
use core::ops::Range;

use lifelet::show::packed;

/// Where a Pico keeps its description: after the show.
pub const DESCRIPTION_ADDRESS: u32 = packed::PICO_ADDRESS + packed::PICO_LEN as u32;
pub const DESCRIPTION_LEN: usize = 64 * 1024;

/// The last 64 KiB of a v1's flash. `examples/microbit/build.rs` gives it to the linker.
pub const MICROBIT_SHOW_ADDRESS: u32 = 0x3_0000;
/// Every board keeps this much flash for a show.
pub const SHOW_LEN: usize = packed::PICO_LEN;

const PICO_FLASH: u32 = 0x1000_0000;

/// Any board with the same chip counts as the same board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Board {
    Pico,
    Pico2,
    MicrobitV1,
    MicrobitV2,
}

impl Board {
    pub const ALL: [Self; 4] = [Self::Pico, Self::Pico2, Self::MicrobitV1, Self::MicrobitV2];

    /// As a device file has it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pico => "pico",
            Self::Pico2 => "pico2",
            Self::MicrobitV1 | Self::MicrobitV2 => "microbit",
        }
    }

    /// The file from `cargo firmware` that drives all of this board's displays.
    pub const fn firmware_file(self) -> &'static str {
        match self {
            Self::Pico => "pico.uf2",
            Self::Pico2 => "pico2.uf2",
            Self::MicrobitV1 => "microbit-v1.hex",
            Self::MicrobitV2 => "microbit-v2.hex",
        }
    }

    /// Returns the text by which `lifelet pack` knows lifelet's own firmware for this board.
    pub const fn firmware_label(self) -> &'static str {
        if self.is_microbit() { "lifelet drives microbit;" } else { "lifelet reads descriptions;" }
    }

    pub const fn is_microbit(self) -> bool {
        matches!(self, Self::MicrobitV1 | Self::MicrobitV2)
    }

    /// Whether a device of one board can be played on the other.
    pub const fn drives_same_displays(self, other: Self) -> bool {
        self.is_microbit() == other.is_microbit()
    }

    /// The RAM that the display's buffers and the player share. The rest holds the stack and the
    /// firmware's statics, and the linker checks that it is enough.
    pub const fn working_words(self) -> usize {
        const KEPT_KIB: usize = 24;
        // A v1 has 16 KiB in all, and a v2 plays the same shows.
        const MICROBIT_WORDS: usize = 1536;
        let ram_kib = match self {
            Self::Pico => 264,
            Self::Pico2 => 520,
            Self::MicrobitV1 | Self::MicrobitV2 => return MICROBIT_WORDS,
        };
        (ram_kib - KEPT_KIB) * 1024 / size_of::<u32>()
    }

    /// The flash that firmware may use. The show starts at its end.
    pub const fn firmware_flash(self) -> Range<u32> {
        if self.is_microbit() { 0..MICROBIT_SHOW_ADDRESS } else { PICO_FLASH..packed::PICO_ADDRESS }
    }

    pub const fn show_address(self) -> u32 {
        self.firmware_flash().end
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pico => "Pico (RP2040)",
            Self::Pico2 => "Pico 2 (RP2350)",
            Self::MicrobitV1 => "micro:bit v1",
            Self::MicrobitV2 => "micro:bit v2",
        })
    }
}
