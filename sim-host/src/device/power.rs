//! Refusing to drive more LEDs from USB than it can light.

use anyhow::{Result, bail};
use lifelet::render::Leds;

use super::Device;

impl Device {
    /// Fails if the chain is too long for USB, and the user has not said what its supply gives.
    ///
    /// Previews and streams need no such check. They play with the chain's default limit.
    pub fn check_supply(&self) -> Result<()> {
        let Some(display) = self.display() else { return Ok(()) };
        let exceeds_usb = display.current_limit().is_some_and(|limit| limit > Leds::USB_MILLIAMPS);
        if exceeds_usb && self.options.current_limit.is_none() {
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
}
