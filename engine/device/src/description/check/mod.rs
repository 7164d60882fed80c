//! Whether a board can drive what a description says.
//!
//! It is all `const`, so that firmware with its own description fails to build if that is wrong.

use core::fmt;
use core::ops::RangeInclusive;

use super::{Description, Display, Pin};
use crate::board::{Board, WORDS_PER_KIB};
use crate::pins::{BusRules, MAX_PINS, PinRules};

const MAX_SIDE: u32 = 4096;
/// Enough for a notice and for the smallest built-in show, on any panel.
const LEAST_PLAYER_WORDS: usize = 4096;

/// Why a board cannot drive what a description says. Jobs are named as in a device file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DescriptionError {
    /// What a setting should have been.
    Setting(&'static str),
    /// A pin, the job that it cannot do, and which pins can.
    WrongPin(Pin, &'static str, &'static str),
    /// A pin and two of its jobs.
    PinUsedTwice(Pin, &'static str, &'static str),
    TooLarge {
        needed_words: usize,
        board: Board,
    },
    /// The current limit leaves nothing for light.
    LimitTooLow {
        idle_milliamps: u32,
    },
}

impl DescriptionError {
    /// Returns the cause without its numbers, for a compile-time error.
    pub const fn reason(&self) -> &'static str {
        match self {
            Self::Setting(reason) | Self::WrongPin(_, _, reason) => reason,
            Self::PinUsedTwice(..) => "a pin is used twice",
            Self::TooLarge { .. } => "the panel is too large for the RAM",
            Self::LimitTooLow { .. } => "the LEDs would stay dark within the `current_limit`",
        }
    }
}

impl fmt::Display for DescriptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason();
        match self {
            Self::Setting(_) => f.write_str(reason),
            Self::WrongPin(pin, job, _) => write!(f, "GPIO {pin} cannot be `{job}`: {reason}"),
            Self::PinUsedTwice(pin, first, second) => {
                write!(f, "GPIO {pin} is used twice: for `{first}` and for `{second}`")
            }
            Self::LimitTooLow { idle_milliamps } => write!(
                f,
                "{reason}, since the display takes {idle_milliamps} mA with nothing lit; \
                 set the limit in mA, such as 4000 for a supply of 4 A"
            ),
            Self::TooLarge { needed_words, board } => {
                let needed_kib = needed_words.div_ceil(WORDS_PER_KIB);
                let room_kib = board.spec().working_words / WORDS_PER_KIB;
                write!(
                    f,
                    "{reason}: it needs {needed_kib} KiB, and a {board} has {room_kib} KiB free"
                )
            }
        }
    }
}

impl core::error::Error for DescriptionError {}

/// `?`, which a `const fn` cannot use.
macro_rules! attempt {
    ($result:expr) => {
        if let Err(error) = $result {
            return Err(error);
        }
    };
}

/// Returns a [`DescriptionError::Setting`] unless something holds.
macro_rules! require {
    ($holds:expr, $reason:expr) => {
        if !$holds {
            return Err(DescriptionError::Setting($reason));
        }
    };
}

// These come after the macros, which they use.
mod displays;
mod hub75;

const fn is_within(value: u32, range: RangeInclusive<u32>) -> bool {
    *range.start() <= value && value <= *range.end()
}

/// The job of each pin so far.
struct Jobs {
    rules: &'static PinRules,
    of_pin: [Option<&'static str>; MAX_PINS],
}

impl Jobs {
    /// Gives each pin that is there its job.
    const fn assign(
        &mut self,
        mut pins: &[(Option<Pin>, &'static str)],
    ) -> Result<(), DescriptionError> {
        while let [(pin, job), rest @ ..] = pins {
            pins = rest;
            let Some(pin) = *pin else { continue };
            if pin >= self.rules.count {
                return Err(DescriptionError::WrongPin(pin, job, self.rules.no_such_pin));
            }
            if let Some(other_job) = self.of_pin[pin as usize].replace(job) {
                return Err(DescriptionError::PinUsedTwice(pin, other_job, job));
            }
        }
        Ok(())
    }
}

impl Description<'_> {
    /// Checks that a board can drive this. The drivers may panic with a description that fails.
    pub const fn check(&self, board: Board) -> Result<(), DescriptionError> {
        let size = self.display.size();
        require!(
            is_within(size.width, 1..=MAX_SIDE) && is_within(size.height, 1..=MAX_SIDE),
            "a display is 1 to 4096 pixels a side"
        );
        let Some(rules) = board.spec().pins else {
            return Err(DescriptionError::Setting("the board has a display of its own"));
        };
        let jobs = &mut Jobs { rules, of_pin: [None; MAX_PINS] };
        attempt!(match &self.display {
            Display::Oled(oled) => oled.check(jobs),
            Display::Lcd(lcd) => lcd.check(jobs),
            Display::LedChain(leds) => leds.check(jobs),
            Display::Max7219(modules) => modules.check(jobs),
            Display::Hub75(panel) => panel.check(jobs),
            Display::Unicorn(board) => board.check(jobs),
        });
        let needed_words = self.display.buffer_words() + LEAST_PLAYER_WORDS;
        if needed_words > board.spec().working_words {
            return Err(DescriptionError::TooLarge { needed_words, board });
        }
        if let Display::LedChain(leds) = &self.display {
            attempt!(leds.check_order());
        }
        // After the memory, since a larger supply is no cure for a panel that does not fit.
        if let Some(limit) = self.display.current_limit()
            && limit <= self.display.idle_milliamps()
        {
            return Err(DescriptionError::LimitTooLow {
                idle_milliamps: self.display.idle_milliamps(),
            });
        }
        attempt!(self.check_clock(jobs));
        jobs.assign(&[(self.buttons[0], "button A"), (self.buttons[1], "button B")])
    }

    const fn check_clock(&self, jobs: &mut Jobs) -> Result<(), DescriptionError> {
        /// The fastest that a DS3231's bus may be.
        const MOST_HZ: u32 = 400_000;
        let Some(pins @ [sda, scl]) = self.clock_pins() else {
            require!(matches!(self.ds3231, [None, None]), "`ds3231` is two pins: SDA, then SCL");
            return Ok(());
        };
        if let Display::Oled(oled) = &self.display
            && oled.sda == sda
            && oled.scl == scl
        {
            require!(oled.bus_hz <= MOST_HZ, "beside a DS3231, `bus_hz` is at most 400000");
            return Ok(());
        }
        attempt!(jobs.assign(&[(Some(sda), "ds3231"), (Some(scl), "ds3231")]));
        let block = match jobs.rules.i2c.block(pins) {
            Ok(block) => block,
            Err((index, hint)) => {
                return Err(DescriptionError::WrongPin(pins[index], "ds3231", hint));
            }
        };
        if let Display::Oled(oled) = &self.display
            && let Ok(displays_block) = jobs.rules.i2c.block([oled.sda, oled.scl])
        {
            require!(
                block != displays_block,
                "these pins of `ds3231` use the display's I²C bus, so give it the display's own"
            );
        }
        Ok(())
    }
}

/// Checks that two pins belong to one peripheral.
const fn check_bus(
    rules: &BusRules,
    pins: [Pin; 2],
    jobs: [&'static str; 2],
) -> Result<(), DescriptionError> {
    match rules.block(pins) {
        Ok(_) => Ok(()),
        Err((wrong, reason)) => Err(DescriptionError::WrongPin(pins[wrong], jobs[wrong], reason)),
    }
}
