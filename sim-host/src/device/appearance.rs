//! How a display looks to the eye, drawn on a screen.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Circle};
use embedded_graphics_simulator::{OutputSettings, OutputSettingsBuilder};
use lifelet::render::color::{FULL, mix};
use lifelet_device::description::{Display, NO_LED};

use super::{Device, DisplayConfig};
use crate::export::canvas::{Canvas, pixels};

const SCREEN_GAMMA: f32 = 2.2;

struct Appearance {
    /// A pixel that is off.
    dark: Rgb888,
    glow: Glow,
    /// The share of a pixel's pitch that is the gap to the next, in 16ths.
    gap: u32,
}

enum Glow {
    OneColor(Rgb888),
    /// A level means what it does on the screen.
    Lcd,
    /// Light goes up in step with the level. The eye adapts to the brightest, which is this one.
    Leds {
        brightest: u8,
    },
}

impl Device {
    fn appearance(&self) -> Appearance {
        const RED_LED: Glow = Glow::OneColor(Rgb888::new(255, 56, 40));
        const OLED_BLUE: Rgb888 = Rgb888::new(170, 228, 255);
        const UNLIT_RED: Rgb888 = Rgb888::new(34, 14, 12);
        let (dark, glow, gap) = match (&self.config, self.display()) {
            (DisplayConfig::Microbit(_), _) => (UNLIT_RED, RED_LED, 7),
            (_, Some(Display::Max7219(_))) => (UNLIT_RED, RED_LED, 4),
            (_, Some(Display::Oled(_))) => (Rgb888::new(4, 8, 14), Glow::OneColor(OLED_BLUE), 3),
            (_, Some(Display::Lcd(_))) => (Rgb888::BLACK, Glow::Lcd, 0),
            (_, Some(Display::LedChain(_) | Display::Hub75(_) | Display::Unicorn(_)) | None) => {
                let brightest = self.light().map_or(u8::MAX, |light| light.brightness);
                (Rgb888::new(16, 16, 18), Glow::Leds { brightest }, 4)
            }
        };
        Appearance { dark, glow, gap }
    }

    /// Returns the share of a pixel's pitch that is the gap to the next.
    pub fn gap(&self) -> f32 {
        self.appearance().gap as f32 / 16.0
    }

    /// Returns the size of pixels and of the gaps between them, for the panel to fill `room`.
    pub fn output_settings(&self, room: Size) -> OutputSettings {
        let size = self.size();
        let pitch = (room.width / size.width).min(room.height / size.height).clamp(1, 64);
        let gap = pitch * self.appearance().gap / 16;
        OutputSettingsBuilder::new().scale(pitch - gap).pixel_spacing(gap).build()
    }

    /// Returns what the eye sees of the levels that the display is sent.
    pub(super) fn as_seen(&self, levels: &Canvas, viewers_brightness: u8) -> Canvas {
        let Appearance { dark, glow, .. } = self.appearance();
        // Other displays' levels have been dimmed already.
        let dimming = if self.is_two_color() { f32::from(viewers_brightness) / 255.0 } else { 1.0 };
        let seen = |pixel: Rgb888| match glow {
            Glow::OneColor(lit) => {
                mix(dark, lit, (f32::from(pixel.g()) / 255.0 * dimming * FULL as f32) as u32)
            }
            Glow::Lcd => pixel,
            Glow::Leds { brightest } => {
                let on_screen = |level: u8, unlit: u8| {
                    let light = f32::from(level) / f32::from(brightest);
                    unlit.max((255.0 * light.powf(SCREEN_GAMMA.recip())).round() as u8)
                };
                let red = on_screen(pixel.r(), dark.r());
                let green = on_screen(pixel.g(), dark.g());
                Rgb888::new(red, green, on_screen(pixel.b(), dark.b()))
            }
        };
        let mut panel = levels.clone();
        let Ok(()) = panel.fill_contiguous(&levels.bounding_box(), pixels(levels).map(seen));
        self.black_out_gaps(&mut panel);
        if self.kind().is_round {
            cover_corners(&mut panel);
        }
        panel
    }

    fn black_out_gaps(&self, panel: &mut Canvas) {
        let display = self.checked_description().map(|description| description.display);
        let Some(Display::LedChain(leds)) = display else { return };
        let is_gap =
            |at: &Point| leds.order.place(&leds.mounting, at.x as usize, at.y as usize) == NO_LED;
        let gaps = panel.bounding_box().points().filter(is_gap);
        let Ok(()) = panel.draw_iter(gaps.map(|at| Pixel(at, Rgb888::BLACK)));
    }
}

/// Draws the bezel of a round display.
fn cover_corners(panel: &mut Canvas) {
    const BEZEL: Rgb888 = Rgb888::new(24, 24, 28);
    let all = panel.bounding_box();
    let glass = Circle::with_center(all.center(), all.size.width.min(all.size.height));
    let corners = all.points().filter(|&at| !glass.contains(at));
    let Ok(()) = panel.draw_iter(corners.map(|at| Pixel(at, BEZEL)));
}
