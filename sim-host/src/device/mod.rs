//! Devices: describing one, playing a show on a virtual one, and packing a show for a real one.

mod appearance;
pub mod built_in;
pub mod drive;
pub mod file;
mod levels;
mod name;
pub mod other_ways;
pub mod pack;
mod presets;
pub mod quiz;
mod running;
pub mod sheet;
pub mod show_file;
pub mod source_code;
mod test_card;
#[cfg(test)]
mod tests;
mod wiring;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::*;
use lifelet::render::Leds;
use lifelet_device::board::Board;
use lifelet_device::description::{Description, Display, LedChain, LedOrder, Light, Tiles};
use lifelet_device::kind::{self, Kind};
use lifelet_device::playlist::Room;

pub use presets::{PRESETS, Preset};
pub use running::{ACTIONS, Running, SAMPLE_TIME, View};
pub use wiring::ChainOrder;

use self::name::find_built_in;
pub use self::name::pico_named;
use crate::formats::nearest;
use crate::platform::Platform;

/// The size in pixels that a virtual display is drawn to fit.
pub const WINDOW: Size = Size::new(900, 480);

/// The light for a receiver, which has its own brightness but expects the sender to apply gamma.
pub const RECEIVERS_LIGHT: Light = Light { brightness: 255, gamma_tenths: 22 };

/// A board with its display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    /// The name of its preset or file.
    pub name: String,
    pub board: Board,
    config: DisplayConfig,
    /// The bytes of a [`LedOrder::Map`] that replaces the display's order, or none.
    led_map: Vec<u8>,
    /// The limit in mA that was typed. `None` leaves the default, which depends on the size.
    current_limit: Option<u32>,
    /// The rate of a HUB75 panel's clock that was typed. Its default depends on the size too.
    hub75_hz: Option<u32>,
    /// Whether the RP2040's flash chip is known to take the quad boot loader.
    quad_flash: bool,
    /// Whether it is a preset with the name of its kind of display. Such a device may stand for a
    /// receiver, or for someone's own firmware, and so have a size that lifelet's cannot drive.
    pub is_plain_kind: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DisplayConfig {
    Microbit(Size),
    Pico(Description<'static>),
    /// Someone else's firmware, which is sent finished frames.
    Receiver(Size, Light),
}

/// A device, and what to tell the user about it.
#[derive(Debug)]
pub struct Found {
    pub device: Device,
    pub warnings: Vec<String>,
}

impl Device {
    fn new(name: &str, board: Board, config: DisplayConfig) -> Self {
        Self {
            name: name.to_owned(),
            board,
            config,
            led_map: Vec::new(),
            current_limit: None,
            hub75_hz: None,
            quad_flash: false,
            is_plain_kind: false,
        }
    }

    /// Finds a preset or a device file.
    pub fn find(platform: &dyn Platform, name: &Path) -> Result<Found> {
        const LIST: &str = "see `lifelet list devices`";
        let text = name.to_string_lossy();
        if let Some(preset) = find_built_in(platform, name, Preset::named)? {
            return Ok(Found { device: preset.device().clone(), warnings: Vec::new() });
        }
        if platform.exists(name) {
            return file::read(platform, name).with_context(|| text.into_owned());
        }
        let described = Preset::best_described_by(&text).map(|preset| preset.name);
        let meant = described.or_else(|| nearest(&text, PRESETS.iter().map(|preset| preset.name)));
        let is_served = described.is_some() || other_ways::for_name(&text).is_none();
        let hint = match meant {
            Some(name) if is_served => format!("did you mean {name}?"),
            Some(name) => format!("did you mean {name}? If not: {}", other_ways::advice(&text)),
            None if name.extension() == Some("toml".as_ref()) => LIST.to_owned(),
            None => format!("{LIST}. {}", other_ways::advice(&text)),
        };
        bail!("{text} is neither a built-in device nor a file; {hint}")
    }

    /// Returns an RGB display to stream to. It plays as a HUB75 panel of its size does.
    pub fn receiver(size: Size) -> Self {
        Self::new("receiver", Board::Pico, DisplayConfig::Receiver(size, RECEIVERS_LIGHT))
    }

    /// Returns the device that a board's own description is of.
    pub fn described(description: &Description<'_>, board: Board, quad_flash: bool) -> Self {
        let mut led_map = Vec::new();
        let display = match description.display {
            Display::Oled(oled) => Display::Oled(oled),
            Display::Lcd(lcd) => Display::Lcd(lcd),
            Display::Max7219(modules) => Display::Max7219(modules),
            Display::Hub75(panel) => Display::Hub75(panel),
            Display::Unicorn(board) => Display::Unicorn(board),
            Display::LedChain(leds) => {
                let tiles = match leds.order {
                    LedOrder::Tiles(tiles) => tiles,
                    LedOrder::Map(map) => {
                        led_map = map.to_vec();
                        Tiles::ROWS
                    }
                };
                Display::LedChain(LedChain { order: LedOrder::Tiles(tiles), ..leds })
            }
        };
        let config = DisplayConfig::Pico(Description { display, ..*description });
        let mut device = Self { led_map, quad_flash, ..Self::new("the board", board, config) };
        if let Display::Hub75(panel) = display {
            device.hub75_hz = Some(panel.bus_hz).filter(|&hz| hz != panel.default_bus_hz());
        }
        if device.description() != Some(*description) || device.check_supply().is_err() {
            device.current_limit = description.display.current_limit();
        }
        device
    }

    pub fn has_quad_flash(&self) -> bool {
        self.quad_flash
    }

    /// Changes the display's size. The new size may be one that no board can drive.
    pub fn resize(&mut self, size: Size) {
        match &mut self.config {
            DisplayConfig::Microbit(old) | DisplayConfig::Receiver(old, _) => *old = size,
            DisplayConfig::Pico(description) => description.display.mounting_mut().size = size,
        }
    }

    pub fn kind(&self) -> &'static Kind {
        match &self.config {
            DisplayConfig::Microbit(_) => kind::MICROBIT,
            DisplayConfig::Pico(description) => description.display.kind(),
            DisplayConfig::Receiver(..) => kind::HUB75,
        }
    }

    pub fn size(&self) -> Size {
        match &self.config {
            DisplayConfig::Microbit(size) | DisplayConfig::Receiver(size, _) => *size,
            DisplayConfig::Pico(description) => description.display.size(),
        }
    }

    /// Returns what a Pico's firmware reads from flash, [unchecked](Self::check).
    pub fn description(&self) -> Option<Description<'_>> {
        let DisplayConfig::Pico(description) = self.config else { return None };
        let mut description: Description<'_> = description;
        if let Display::LedChain(leds) = &mut description.display
            && !self.led_map.is_empty()
        {
            leds.order = LedOrder::Map(&self.led_map);
        }
        if let Display::Hub75(panel) = &mut description.display {
            panel.bus_hz = self.hub75_hz.unwrap_or(panel.default_bus_hz());
        }
        description.display.set_current_limit(self.current_limit);
        Some(description)
    }

    fn is_two_color(&self) -> bool {
        matches!(self.display(), Some(Display::Oled(_) | Display::Max7219(_)))
    }

    fn display(&self) -> Option<Display<'_>> {
        self.description().map(|description| description.display)
    }

    /// Returns the gamma and brightness of a colour display.
    fn light(&self) -> Option<Light> {
        match &self.config {
            DisplayConfig::Microbit(_) => None,
            DisplayConfig::Receiver(_, light) => Some(*light),
            DisplayConfig::Pico(description) => match &description.display {
                Display::Oled(_) | Display::Max7219(_) => None,
                Display::Lcd(lcd) => Some(lcd.light()),
                Display::LedChain(leds) => Some(leds.light),
                Display::Hub75(panel) => Some(panel.light),
                Display::Unicorn(board) => Some(board.light),
            },
        }
    }

    /// Returns whether its display is a chain of addressable LEDs.
    pub fn is_chain(&self) -> bool {
        matches!(self.display(), Some(Display::LedChain(_)))
    }

    /// Fails unless its board can drive its display.
    pub fn check(&self) -> Result<()> {
        Ok(self.description().map_or(Ok(()), |description| description.check(self.board))?)
    }

    /// Fails unless lifelet's firmware can drive it, and safely.
    pub fn check_flashable(&self) -> Result<()> {
        if let DisplayConfig::Microbit(size) = self.config {
            ensure!(size == kind::MICROBIT.default_size, "a micro:bit's display is 5x5");
        }
        self.check()?;
        self.check_supply()
    }

    /// Fails if the chain is too long for USB, and the user has not said what its supply gives.
    ///
    /// Previews and streams need no such check. They play with the chain's default limit.
    pub fn check_supply(&self) -> Result<()> {
        let Some(display) = self.display() else { return Ok(()) };
        let exceeds_usb = display.current_limit().is_some_and(|limit| limit > Leds::USB_MILLIAMPS);
        if exceeds_usb && self.current_limit.is_none() {
            bail!(
                "this many LEDs need a supply of their own, since they take {} of USB's 500 mA with \
                 nothing lit; set the device's `current_limit` to the mA that the supply gives \
                 (`lifelet list devices {}` prints a device file to put it in)",
                display.idle_milliamps(),
                self.kind().name
            );
        }
        Ok(())
    }

    /// Fails if it is a chain of LEDs that cannot be drawn, even with all the memory that it needs.
    pub fn check_chain(&self) -> Result<()> {
        match self.display() {
            Some(Display::LedChain(leds)) => Ok(leds.check_order()?),
            _ => Ok(()),
        }
    }

    /// Returns the display if the firmware's code can draw for it. A chain may be too long for a board.
    fn drawable_display(&self) -> Option<Display<'_>> {
        let outcome = if self.is_chain() { self.check_chain() } else { self.check() };
        self.display().filter(|_| outcome.is_ok())
    }

    fn checked_description(&self) -> Option<Description<'_>> {
        self.description().filter(|description| description.check(self.board).is_ok())
    }

    /// Returns the limits on its shows.
    pub fn room(&self) -> Room {
        let screen = self.kind().screen(self.size());
        let player_words = match (&self.config, self.checked_description()) {
            (DisplayConfig::Receiver(..), _) => usize::MAX,
            (_, Some(description)) => description.player_words(self.board),
            (_, None) => self.board.spec().working_words,
        };
        Room { screen, player_words }
    }
}
