//! A show playing on a virtual device.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use lifelet::show::{Action, Buttons, DynPlayer, Show, Tick, TimeOfDay};
use lifelet_device::description::Light;
use self_cell::MutBorrow;

use super::RECEIVERS_LIGHT;
use super::levels::LevelDrawer;
use super::{Device, WINDOW};
use crate::export::canvas::{Canvas, new_canvas};

/// Each action's name, and its key in a window.
pub const ACTIONS: [(Action, &str, &str); 5] = [
    (Action::Next, "next", "N"),
    (Action::Pause, "pause", "P"),
    (Action::Reseed, "reseed", "R"),
    (Action::Speed, "speed", "S"),
    (Action::Brightness, "brightness", "D"),
];

/// The time of day that a show starts at, unless it is given another. A clock soon comes alive.
pub const SAMPLE_TIME: TimeOfDay = TimeOfDay::new(10, 8, 50).unwrap();

/// An unchanging scene is recorded as one frame this often, so that recording it ends.
const LONGEST_FRAME_MS: u32 = 10_000;
const PAUSED_FRAME_MS: u32 = 1000;

/// A stage on a frame's way from the player to the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// The frame as the firmware has it.
    Raw,
    /// The levels that the display is sent, after gamma, brightness and the current limit.
    Levels,
    /// The same with no gamma, for a receiver that applies its own.
    LinearLevels,
    /// The display as it looks, enlarged.
    Picture,
}

impl View {
    /// Returns the light that gives a receiver this stage of a picture.
    pub fn receivers_light(self) -> Light {
        match self {
            Self::Levels => RECEIVERS_LIGHT,
            Self::Raw | Self::LinearLevels | Self::Picture => {
                Light { gamma_tenths: 10, ..RECEIVERS_LIGHT }
            }
        }
    }
}

/// The text and memory that a player borrows.
struct Loan {
    text: String,
    memory: MutBorrow<Vec<u32>>,
}

self_cell::self_cell! {
    struct OwnedPlayer {
        owner: Loan,
        #[covariant]
        dependent: DynPlayer,
    }
}

pub struct Running {
    pub device: Device,
    player: OwnedPlayer,
    /// Drawing a frame again changes nothing, so a view needs only `&self`.
    levels: RefCell<LevelDrawer>,
    linear_levels: RefCell<Option<LevelDrawer>>,
    buttons: Buttons,
    /// A black canvas of the display's size.
    blank: Canvas,
}

impl Running {
    pub fn start(device: Device, text: String, seed: u64) -> Result<Self> {
        let screen = device.room().screen;
        let needs = Show::parse(&text)?.needs(screen)?;
        let loan = Loan { text, memory: MutBorrow::new(vec![0; needs.words()]) };
        let player = OwnedPlayer::try_new(loan, |loan| {
            DynPlayer::new(loan.memory.borrow_mut(), Show::parse(&loan.text)?, screen, seed)
        })?;
        let blank = new_canvas(device.size(), Rgb888::BLACK)?;
        let levels = RefCell::new(LevelDrawer::for_device(&device));
        let linear_levels = RefCell::new(None);
        let mut running =
            Self { device, player, levels, linear_levels, buttons: Buttons::new(), blank };
        running.set_time(Some(SAMPLE_TIME));
        Ok(running)
    }

    /// Gives the player the time of day, if that is known.
    pub fn set_time(&mut self, time: Option<TimeOfDay>) {
        if let Some(time) = time {
            self.player.with_dependent_mut(|_, player| player.set_time(time));
        }
    }

    /// Returns whether the show has a clock or a night.
    pub fn uses_time(&self) -> bool {
        Show::parse(&self.player.borrow_owner().text).is_ok_and(|show| show.uses_time())
    }

    pub fn act(&mut self, action: Action) {
        self.player.with_dependent_mut(|_, player| player.act(action));
    }

    pub(super) fn tick(&mut self, now_ms: u32) -> Tick {
        self.player.with_dependent_mut(|_, player| player.tick(now_ms))
    }

    pub fn view(&self, view: View) -> Canvas {
        let player = self.player.borrow_dependent();
        let linear_drawer = || LevelDrawer::for_device(&self.device.without_gamma());
        let levels = match view {
            View::Raw => None,
            View::Levels => self.levels.borrow_mut().draw(player),
            View::LinearLevels => {
                self.linear_levels.borrow_mut().get_or_insert_with(linear_drawer).draw(player)
            }
            View::Picture => return self.picture(WINDOW),
        };
        let mut canvas = self.blank.clone();
        match levels {
            Some(levels) => {
                let Ok(()) = canvas.fill_contiguous(&canvas.bounding_box(), levels);
            }
            None => self.device.draw_raw(player, &mut canvas),
        }
        canvas
    }

    /// Runs one turn of a firmware's main loop, with its two buttons. Returns whether the picture
    /// changed, and how long to wait if no button goes down.
    pub fn poll(&mut self, now: Duration, [a, b]: [bool; 2]) -> (bool, Option<Duration>) {
        let now_ms = now.as_millis() as u32;
        if let Some(action) = self.buttons.update(now_ms, a, b) {
            self.act(action);
        }
        let tick = self.tick(now_ms);
        let poll_ms = (!self.buttons.is_idle()).then_some(Buttons::POLL_MS);
        let wait_ms = tick.next_in_ms.into_iter().chain(poll_ms).min();
        (tick.changed, wait_ms.map(|ms| Duration::from_millis(ms.into())))
    }

    /// Starts a scene. A number past the last scene does nothing.
    pub fn go_to_scene(&mut self, index: usize) {
        _ = self.player.with_dependent_mut(|_, player| player.go_to_scene(index));
    }

    pub fn caption(&self) -> String {
        format!("Scene {}  {}", self.scene_index() + 1, self.scene_name())
    }

    pub fn scene_index(&self) -> usize {
        self.player.borrow_dependent().scene_index()
    }

    pub(super) fn scene_name(&self) -> &str {
        self.player.borrow_dependent().scene_name()
    }

    /// Draws one pixel for each of the display's, in its own colours.
    pub fn panel(&self) -> Canvas {
        self.device.as_seen(&self.view(View::Levels), self.player.borrow_dependent().brightness())
    }

    /// Draws the panel with its pixels enlarged and spaced.
    pub fn picture(&self, room: Size) -> Canvas {
        let settings = self.device.output_settings(room);
        let image = self.panel().to_rgb_output_image(&settings);
        let buffer = image.as_image_buffer();
        // A dark surround, as wide as the gaps.
        let margin = settings.pixel_spacing;
        let mut canvas =
            Canvas::with_default_color(image.size() + Size::new_equal(2 * margin), Rgb888::BLACK);
        let area = image.bounding_box().translate(Point::new_equal(margin as i32));
        let Ok(()) = canvas.fill_contiguous(
            &area,
            buffer.pixels().map(|pixel| Rgb888::new(pixel[0], pixel[1], pixel[2])),
        );
        canvas
    }

    /// Plays up to the end of `frames` as fast as it can, and yields each of those with the seconds
    /// that it stays up. Each action comes before the frame with its number, counting from 0.
    pub fn film(
        &mut self,
        frames: Range<u64>,
        actions: &[(u64, Action)],
        view: View,
    ) -> impl Iterator<Item = (Canvas, f64)> {
        let mut now_ms = 0;
        let mut tick = self.tick(now_ms);
        if self.act_before(0, actions) {
            tick = self.tick(now_ms);
        }
        let has_limit = self.device.display().is_some_and(|it| it.current_limit().is_some());
        (0..frames.end).filter_map(move |frame| {
            if frame < frames.start && has_limit && view != View::Raw {
                // The current limit depends on the frames before.
                self.levels.get_mut().draw(self.player.borrow_dependent());
            }
            let picture = frames.contains(&frame).then(|| self.view(view));
            let mut shown_ms = tick.next_in_ms.unwrap_or(PAUSED_FRAME_MS);
            tick.changed = false;
            if self.act_before(frame + 1, actions) {
                tick = self.tick(now_ms);
            }
            let mut waited_ms = 0;
            while !tick.changed
                && waited_ms < LONGEST_FRAME_MS
                && let Some(wait_ms) = tick.next_in_ms
            {
                now_ms = now_ms.wrapping_add(wait_ms);
                waited_ms += wait_ms;
                shown_ms = waited_ms;
                tick = self.tick(now_ms);
            }
            Some((picture?, f64::from(shown_ms) / 1000.0))
        })
    }

    /// Returns whether any action was due.
    fn act_before(&mut self, frame: u64, actions: &[(u64, Action)]) -> bool {
        let due = actions.iter().filter(|&&(at, _)| at == frame);
        due.clone().for_each(|&(_, action)| self.act(action));
        due.count() > 0
    }
}
