//! The levels that a display is sent: drawn by the firmware's own code, and read back as pixels.

use embedded_graphics::pixelcolor::{BinaryColor, Gray8, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use lifelet::render::Leds;
use lifelet::render::format::{ChannelOrder, PixelFormat};
use lifelet::show::{ColorTable, DynPlayer, FrameColor};
use lifelet_device::description::{ColorOrder, Display, Hub75, LedChain};
use lifelet_device::draw::{hub75::Painter, leds::Chain, max7219::Modules};
use self_cell::MutBorrow;

use super::{Device, DisplayConfig};
use crate::export::canvas::Canvas;

self_cell::self_cell! {
    /// A display's drawing code, with the state that its current limit keeps from frame to frame.
    pub(super) struct LevelDrawer {
        owner: MutBorrow<Vec<u32>>,
        #[covariant]
        dependent: Drawer,
    }
}

#[expect(clippy::large_enum_variant, reason = "there is one for each preview")]
enum Drawer<'a> {
    Chain(Chain<'a>),
    Max7219(Modules<'a>),
    /// A HUB75 panel or a Unicorn that has a current limit.
    Hub75 {
        panel: Hub75,
        painter: Painter,
        scan: &'a mut [u32],
    },
    /// Any other panel of colour LEDs.
    Corrected(ColorTable<Corrected>),
    Lcd(Leds),
    /// The display gets the frame as it is.
    Raw,
}

impl LevelDrawer {
    pub(super) fn for_device(device: &Device) -> Self {
        let display = device.drawable_display();
        let buffer = vec![0; display.map_or(0, |display| display.buffer_words())];
        Self::new(MutBorrow::new(buffer), |buffer| {
            Drawer::new(device, display, buffer.borrow_mut())
        })
    }

    /// Returns the levels of each pixel in reading order, or `None` if they are the frame's colours.
    pub(super) fn draw(&mut self, player: &DynPlayer<'_>) -> Option<Vec<Rgb888>> {
        self.with_dependent_mut(|_, drawer| drawer.draw(player))
    }
}

impl<'a> Drawer<'a> {
    /// Chooses the drawing code. Colours are put in RGB order, which makes them simple to read back.
    fn new(device: &Device, display: Option<Display<'_>>, buffer: &'a mut [u32]) -> Self {
        match (display, device.light()) {
            (Some(Display::LedChain(leds)), _) => {
                let color_order = ColorOrder { colors: ChannelOrder::Rgb, ..leds.color_order };
                Self::Chain(Chain::new(&LedChain { color_order, ..leds }, buffer))
            }
            (Some(Display::Max7219(modules)), _) => Self::Max7219(Modules::new(&modules, buffer)),
            (Some(display), _)
                if let Some(panel) = display.scanned_panel()
                    && panel.limit_milliamps.is_some() =>
            {
                let panel =
                    Hub75 { color_order: ChannelOrder::Rgb, rgb: Hub75::DEFAULT.rgb, ..panel };
                let scan = &mut buffer[..panel.scan_words()];
                Self::Hub75 { panel, painter: Painter::new(&panel), scan }
            }
            (Some(Display::Lcd(lcd)), _) => Self::Lcd(lcd.light().leds()),
            (_, Some(light)) => Self::Corrected(ColorTable::new(Corrected(light.leds()))),
            (_, None) => Self::Raw,
        }
    }

    fn draw(&mut self, player: &DynPlayer<'_>) -> Option<Vec<Rgb888>> {
        let frame = player.frame::<Rgb888>();
        let Size { width, height } = frame.size();
        Some(match self {
            Self::Chain(chain) => read_chain(chain, player),
            Self::Max7219(modules) => read_modules(modules, player),
            Self::Hub75 { panel, painter, scan } => {
                painter.draw(&frame, scan);
                let levels = |at: Point| panel.read_levels(scan, at.x as usize, at.y as usize);
                frame.bounding_box().points().map(levels).collect()
            }
            Self::Corrected(table) => {
                let mut levels = vec![Rgb888::BLACK; width as usize * height as usize];
                for (y, row) in (0..).zip(levels.chunks_mut(width as usize)) {
                    frame.write_row(y, table, row);
                }
                levels
            }
            Self::Lcd(leds) => {
                let colors = (0..height).flat_map(|y| frame.row(y));
                colors.map(|color| Rgb565::from(leds.correct(color)).into()).collect()
            }
            Self::Raw => return None,
        })
    }
}

impl Device {
    pub(super) fn without_gamma(&self) -> Self {
        let mut device = self.clone();
        let light = match &mut device.config {
            DisplayConfig::Receiver(_, light) => light,
            DisplayConfig::Pico(description) => match &mut description.display {
                Display::LedChain(leds) => &mut leds.light,
                Display::Hub75(panel) => &mut panel.light,
                Display::Unicorn(board) => &mut board.light,
                Display::Oled(_) | Display::Lcd(_) | Display::Max7219(_) => return device,
            },
            DisplayConfig::Microbit(_) => return device,
        };
        light.gamma_tenths = 10;
        device
    }

    /// Draws the frame in the firmware's own colour type, before gamma, brightness and the current limit.
    pub(super) fn draw_raw(&self, player: &DynPlayer<'_>, canvas: &mut Canvas) {
        match (&self.config, self.display()) {
            (DisplayConfig::Microbit(_), _) => draw_as::<Gray8>(player, canvas),
            (_, Some(Display::Lcd(_))) => draw_as::<Rgb565>(player, canvas),
            _ if self.is_two_color() => draw_as::<BinaryColor>(player, canvas),
            _ => draw_as::<Rgb888>(player, canvas),
        }
    }
}

fn draw_as<C: FrameColor + Into<Rgb888>>(player: &DynPlayer<'_>, canvas: &mut Canvas) {
    let Ok(()) = player.frame::<C>().draw(&mut canvas.color_converted());
}

fn read_chain(chain: &mut Chain<'_>, player: &DynPlayer<'_>) -> Vec<Rgb888> {
    let places = chain.places();
    let words = chain.draw(&player.frame());
    let level = |&place: &u16| {
        let word = words.get(usize::from(place)).unwrap_or(&0);
        let [red, green, blue, white] = word.to_be_bytes();
        Rgb888::new(red + white, green + white, blue + white)
    };
    places.iter().map(level).collect()
}

/// Reads back MAX7219 modules. A lit LED is white, or grey while the current limit dims it.
fn read_modules(modules: &mut Modules<'_>, player: &DynPlayer<'_>) -> Vec<Rgb888> {
    let duty = |intensity: u8| 2 * u32::from(intensity) + 1;
    let places = modules.places();
    let full_duty = duty(modules.full_intensity(player.brightness()));
    let registers = modules.draw(&player.frame(), player.brightness());
    let gray = (255 * duty(registers.intensity) / full_duty) as u8;
    let rows = registers.modules.as_flattened();
    let level = |&place: &u16| {
        let is_lit = rows[usize::from(place / 8)] & 0x80 >> (place % 8) != 0;
        if is_lit { Rgb888::new(gray, gray, gray) } else { Rgb888::BLACK }
    };
    places.iter().map(level).collect()
}

/// A panel's levels after gamma and brightness.
struct Corrected(Leds);

impl PixelFormat for Corrected {
    type Pixel = Rgb888;
    const BLANK: Rgb888 = Rgb888::BLACK;
    const DITHERS: bool = true;

    fn correction(&self) -> Option<Leds> {
        Some(self.0)
    }

    fn encode(&self, levels: Rgb888) -> Rgb888 {
        levels
    }
}
