//! The current limit of a chain of LEDs whose device names none.

use lifelet_device::description::{Description, Display, Ws2812};

use super::{Device, Hardware};

const USB_MILLIAMPS: u32 = Ws2812::USUAL.limit_milliamps;

impl Device {
    /// It is what USB can give, or else as much light as the usual matrix gets from that. LEDs take
    /// 1 mA each when they are off, whatever the limit is.
    pub(super) fn suit_current_limit(&mut self) {
        let Some(leds) = self.leds_with_no_limit_given() else { return };
        let extra_leds = leds.led_count().saturating_sub(Ws2812::USUAL.led_count());
        let limit = USB_MILLIAMPS.saturating_add(extra_leds.try_into().unwrap_or(u32::MAX));
        if let Hardware::Pico(Description { display: Display::Ws2812(leds), .. }) =
            &mut self.hardware
        {
            leds.limit_milliamps = limit;
        }
    }

    /// A warning, if it will take more than USB gives and nobody has said that it may.
    pub fn doubt_about_power(&self) -> Option<String> {
        let leds = self.leds_with_no_limit_given()?;
        (leds.limit_milliamps > USB_MILLIAMPS).then(|| {
            format!(
                "{} LEDs need more than USB gives, and will take up to {} mA; \
                 set `current_limit` in a device file to what their supply gives",
                leds.led_count(),
                leds.limit_milliamps
            )
        })
    }

    fn leds_with_no_limit_given(&self) -> Option<Ws2812<'_>> {
        match self.display()? {
            Display::Ws2812(leds) if !self.has_own_current_limit => Some(leds),
            _ => None,
        }
    }
}
