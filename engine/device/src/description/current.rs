//! What each kind of display draws, and its current limit. `docs/devices.md` gives the models' sources.

use lifelet::render::Leds;

use super::{Display, Hub75, Max7219};

impl Display<'_> {
    /// Returns the most that the display may draw, in mA, if it has a limit.
    pub const fn current_limit(&self) -> Option<u32> {
        match self {
            Self::Oled(_) | Self::Lcd(_) => None,
            Self::LedChain(leds) => Some(leds.limit_milliamps),
            Self::Max7219(modules) => Some(modules.limit_milliamps),
            Self::Hub75(panel) => panel.limit_milliamps,
            Self::Unicorn(board) => Some(board.limit_milliamps),
        }
    }

    /// Sets the limit, on a display that takes one. `None` is the default for its kind and size.
    pub fn set_current_limit(&mut self, milliamps: Option<u32>) {
        match self {
            Self::Oled(_) | Self::Lcd(_) => {}
            Self::LedChain(leds) => {
                let led_count = leds.led_count().try_into().unwrap_or(u32::MAX);
                leds.limit_milliamps = milliamps.unwrap_or(Leds::default_current_limit(led_count));
            }
            Self::Max7219(modules) => {
                modules.limit_milliamps = milliamps.unwrap_or(modules.default_current_limit());
            }
            Self::Hub75(panel) => panel.limit_milliamps = milliamps,
            Self::Unicorn(board) => {
                board.limit_milliamps = milliamps.unwrap_or(Leds::USB_MILLIAMPS);
            }
        }
    }

    /// Returns the part of the limit that is not available for light.
    pub const fn idle_milliamps(&self) -> u32 {
        match self {
            Self::Oled(_) | Self::Lcd(_) => 0,
            Self::LedChain(leds) => leds.led_count() as u32,
            Self::Max7219(modules) => modules.idle_milliamps(),
            Self::Hub75(panel) => panel.idle_milliamps(),
            Self::Unicorn(board) => board.panel().idle_milliamps(),
        }
    }
}

impl Max7219 {
    const CHIP_MILLIAMPS: u32 = 8;
    /// An LED takes 40 mA, and its row is lit for an eighth of the time.
    const LED_MILLIAMPS: u64 = 5;

    const fn idle_milliamps(&self) -> u32 {
        (self.module_count() as u32).saturating_mul(Self::CHIP_MILLIAMPS)
    }

    /// Returns what USB gives, or for a chain too long for that, as much light as the longest gets.
    pub(super) fn default_current_limit(&self) -> u32 {
        const MOST_MODULES_ON_USB: u32 = 32;
        let usb_idle = MOST_MODULES_ON_USB * Self::CHIP_MILLIAMPS;
        Leds::USB_MILLIAMPS.saturating_add(self.idle_milliamps().saturating_sub(usb_idle))
    }

    /// Returns how many LEDs the limit can light at the lowest intensity, which is 1/32.
    pub(crate) fn budget(&self) -> u64 {
        let spare = self.limit_milliamps.saturating_sub(self.idle_milliamps());
        u64::from(spare) * 32 / Self::LED_MILLIAMPS
    }
}

impl Hub75 {
    /// Returns the mA of one column's driver chips, with all its LEDs at level 1.
    const fn column_milliamps(&self) -> u32 {
        if self.is_unicorn() { 1 } else { 3 }
    }

    /// Returns the mA of one channel of an LED, at level 255 and while its row has its turn.
    const fn channel_milliamps(&self) -> u64 {
        if self.is_unicorn() { 10 } else { 20 }
    }

    const fn idle_milliamps(&self) -> u32 {
        (self.chain_columns() as u32).saturating_mul(self.column_milliamps())
    }

    /// Returns the sum of levels that the limit allows, if there is a limit.
    pub(crate) fn budget(&self) -> Option<u64> {
        let spare = self.limit_milliamps?.saturating_sub(self.idle_milliamps());
        // The addresses take turns, so each row is lit for that share of the time.
        Some(u64::from(spare) * self.addresses() as u64 * 255 / self.channel_milliamps())
    }
}
