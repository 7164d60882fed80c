//! A description in flash.
//!
//! | Offset | Bytes | |
//! |---|---|---|
//! | 0 | 4 | `LFDV` |
//! | 4 | 4 | The version, 1 to 4, little-endian |
//! | 8 | | A [`Description`] in postcard's encoding. Version 2 adds a current limit after it. Version 3 adds an optional limit, and then a DS3231's pins. Version 4 adds those and an [`Addition`]. |
//! | | 4 | The CRC-32 of that encoding, as zip computes it |

use core::mem::{replace, swap, take};

use lifelet::show::packed::checksum;
use serde::{Deserialize, Serialize};

use super::{ChainClock, Description, Display, LcdChip, LedOrder, Scanning, Tiles, Turns};

const MAGIC: &[u8; 4] = b"LFDV";
const LATEST_VERSION: u32 = 4;
const HEADER_LEN: usize = 8;
/// The longest chain that firmware for the first three versions can drive.
const OLD_HUB75_COLUMNS: usize = 128;

/// The settings that came with version 4. A display leaves those that it lacks at their defaults.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Addition {
    lcd_chip: LcdChip,
    chain_clock: Option<ChainClock>,
    hub75_tiles: Tiles,
    scanning: Scanning,
    turns: Turns,
}

impl Addition {
    /// Exchanges these settings with a display's.
    fn swap(&mut self, display: &mut Display<'_>) {
        match display {
            Display::Oled(_) | Display::Unicorn(_) => {}
            Display::Lcd(lcd) => swap(&mut self.lcd_chip, &mut lcd.chip),
            Display::LedChain(leds) => {
                swap(&mut self.chain_clock, &mut leds.clock);
                if let LedOrder::Tiles(tiles) = &mut leds.order {
                    swap(&mut self.turns, &mut tiles.turns);
                }
            }
            Display::Max7219(chain) => swap(&mut self.turns, &mut chain.modules.turns),
            Display::Hub75(panel) => {
                // Tiles are encoded without their turns.
                let own_turns = take(&mut panel.tiles.turns);
                swap(&mut self.hub75_tiles, &mut panel.tiles);
                panel.tiles.turns = replace(&mut self.turns, own_turns);
                swap(&mut self.scanning, &mut panel.scanning);
            }
        }
    }
}

/// Why a region of flash gives no description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredError {
    /// The region does not start as a description does. Erased flash is like this.
    Missing,
    Damaged,
    UnknownVersion,
}

impl<'a> Description<'a> {
    /// Reads the description at the start of a region. [Check](Self::check) it before using it.
    pub fn parse(region: &'a [u8]) -> Result<Self, StoredError> {
        Self::parse_with_bytes(region).map(|(description, _)| description)
    }

    /// Does the same, and also returns the part of the region that the description fills.
    pub fn parse_with_bytes(region: &'a [u8]) -> Result<(Self, &'a [u8]), StoredError> {
        let rest = region.strip_prefix(MAGIC).ok_or(StoredError::Missing)?;
        let (&version, body) = rest.split_first_chunk().ok_or(StoredError::Damaged)?;
        let version = u32::from_le_bytes(version);
        if !(1..=LATEST_VERSION).contains(&version) {
            return Err(StoredError::UnknownVersion);
        }
        let (description, rest) = Self::decode(body, version).or(Err(StoredError::Damaged))?;
        let encoded = &body[..body.len() - rest.len()];
        let rest =
            rest.strip_prefix(&checksum(encoded).to_le_bytes()).ok_or(StoredError::Damaged)?;
        Ok((description, &region[..region.len() - rest.len()]))
    }

    /// Decodes a description, and returns it with the bytes that follow.
    fn decode(body: &'a [u8], version: u32) -> postcard::Result<(Self, &'a [u8])> {
        let (mut description, rest) = postcard::take_from_bytes::<Self>(body)?;
        let ((limit, ds3231), rest) = match version {
            1 => ((None, [None; 2]), rest),
            2 => postcard::take_from_bytes(rest).map(|(it, rest)| ((Some(it), [None; 2]), rest))?,
            _ => postcard::take_from_bytes(rest)?,
        };
        let (addition, rest) = match version {
            ..=3 => (None, rest),
            _ => postcard::take_from_bytes(rest).map(|(it, rest)| (Some(it), rest))?,
        };
        description.ds3231 = ds3231;
        if let Some(mut addition) = addition {
            Addition::swap(&mut addition, &mut description.display);
        }
        // A chain of LEDs has its limit among its own fields.
        if !matches!(description.display, Display::LedChain(_)) {
            description.display.set_current_limit(limit);
        }
        Ok((description, rest))
    }

    /// Writes the description, and returns the part of `region` that it fills, or `None` if it does
    /// not fit.
    pub fn emit<'r>(&self, region: &'r mut [u8]) -> Option<&'r [u8]> {
        let (header, body) = region.split_at_mut_checked(HEADER_LEN)?;
        let mut addition = Addition::default();
        addition.swap(&mut { self.display });
        let limit = self.display.current_limit();
        // Firmware refuses a version that it does not know, so it never ignores a setting.
        let version = match (&self.display, limit) {
            _ if addition != Addition::default() => 4,
            (Display::Unicorn(_), _) => 4,
            (Display::Hub75(panel), _) if panel.chain_columns() > OLD_HUB75_COLUMNS => 4,
            _ if self.clock_pins().is_some() => 3,
            (Display::Max7219(_) | Display::Hub75(_), Some(_)) => 2,
            _ => 1,
        };
        let encoded = match (version, limit) {
            (1, _) => postcard::to_slice(self, body),
            (2, Some(limit)) => postcard::to_slice(&(self, limit), body),
            (3, _) => postcard::to_slice(&(self, limit, self.ds3231), body),
            _ => postcard::to_slice(&(self, limit, self.ds3231, addition), body),
        };
        header.copy_from_slice([*MAGIC, u32::to_le_bytes(version)].as_flattened());
        let encoded_len = encoded.ok()?.len();
        let (encoded, rest) = body.split_at_mut(encoded_len);
        *rest.first_chunk_mut()? = checksum(encoded).to_le_bytes();
        Some(&region[..HEADER_LEN + encoded_len + size_of::<u32>()])
    }
}
