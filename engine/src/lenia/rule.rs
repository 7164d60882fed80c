//! Lenia's parameters, and their text.

use core::ops::RangeInclusive;
use core::str::FromStr;

use super::fixed::{ONE, ratio};
use crate::rule::RuleError;
use crate::text::Scanner;

const MAX_RINGS: usize = 16;

/// The cross-section of one of the kernel's rings: `kn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Core {
    Polynomial,
    Exponential,
    Step,
    Staircase,
}

/// The bump of the growth: `gn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bump {
    Polynomial,
    Gaussian,
    Step,
}

/// How a [`Field`](super::Field) changes. `docs/lenia.md` in the repository explains each parameter.
// The numbers have 24 binary places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeniaRule {
    pub(super) radius: u64,
    pub(super) time_scale: u64,
    pub(super) center: u32,
    pub(super) width: u32,
    pub(super) rings: heapless::Vec<u32, MAX_RINGS>,
    pub(super) core: Core,
    pub(super) bump: Bump,
}

/// R 13, T 10, m 0.15, s 0.015 and one ring: the home of Orbium.
impl Default for LeniaRule {
    fn default() -> Self {
        Self {
            radius: 13 * ONE,
            time_scale: 10 * ONE,
            center: ratio(15, 100) as u32,
            width: ratio(15, 1000) as u32,
            rings: [ONE as u32].into(),
            core: Core::Exponential,
            bump: Bump::Gaussian,
        }
    }
}

impl LeniaRule {
    /// Reads `lenia`, or `lenia:` and any of `R`, `T`, `m`, `s`, `b`, `kn` and `gn`, as in
    /// `lenia:R=18,m=0.235,s=0.0317,b=1,1/2`. Those left out are the default's.
    ///
    /// # Errors
    ///
    /// With the character at fault and what is allowed there.
    pub fn parse(text: &str) -> Result<Self, RuleError> {
        let mut scanner = Scanner::new(text.as_bytes());
        if !eat_name(&mut scanner) {
            return Err(RuleError::syntax(&scanner, "a Lenia rule starts with lenia:"));
        }
        let mut rule = Self::default();
        loop {
            scanner.skip_whitespace();
            if scanner.peek().is_none() {
                return Ok(rule);
            }
            if !scanner.eat(b',') {
                rule.read_parameter(&mut scanner)?;
            }
        }
    }

    /// Whether text is meant as a Lenia rule, valid or not.
    pub(crate) fn recognizes(text: &str) -> bool {
        eat_name(&mut Scanner::new(text.as_bytes()))
    }

    /// The furthest cell, along an axis, that is inside the radius.
    pub(crate) fn reach(&self) -> u32 {
        self.radius.div_ceil(ONE) as u32 - 1
    }

    fn read_parameter(&mut self, scanner: &mut Scanner<'_>) -> Result<(), RuleError> {
        const CORES: [Core; 4] = [Core::Polynomial, Core::Exponential, Core::Step, Core::Staircase];
        const BUMPS: [Bump; 3] = [Bump::Polynomial, Bump::Gaussian, Bump::Step];
        if eat_key(scanner, "r") {
            self.radius = number(scanner, 2 * ONE..=256 * ONE, "the radius R is 2 to 256")?;
        } else if eat_key(scanner, "t") {
            self.time_scale =
                number(scanner, ONE..=100 * ONE, "in bytes, the time scale T is 1 to 100")?;
        } else if eat_key(scanner, "m") {
            self.center = number(scanner, 0..=ONE, "the growth centre m is 0 to 1")? as u32;
        } else if eat_key(scanner, "s") {
            let reason = "the growth width s is 0.00001 to 1";
            self.width = number(scanner, ONE / 100_000..=ONE, reason)? as u32;
        } else if eat_key(scanner, "b") {
            self.read_rings(scanner)?;
        } else if eat_key(scanner, "kn") {
            self.core = numbered(scanner, &CORES, "the core kn is 1, 2, 3 or 4")?;
        } else if eat_key(scanner, "gn") {
            self.bump = numbered(scanner, &BUMPS, "the growth gn is 1, 2 or 3")?;
        } else if scanner.eat_word("life") {
            *self = Self::parse("lenia:R=2,T=1,m=0.35,s=0.07,kn=4,gn=3")?;
        } else {
            let reason = "write it like lenia:R=13,T=10,m=0.15,s=0.015,b=1,1/2,kn=2,gn=2";
            return Err(RuleError::syntax(scanner, reason));
        }
        Ok(())
    }

    fn read_rings(&mut self, scanner: &mut Scanner<'_>) -> Result<(), RuleError> {
        const REASON: &str = "b is 1 to 16 rings, each from 0 to 1";
        self.rings.clear();
        loop {
            let height = number(scanner, 0..=ONE, REASON)?;
            self.rings.push(height as u32).map_err(|_| RuleError::out_of_range(scanner, REASON))?;
            scanner.skip_spaces();
            let has_comma = scanner.eat(b',');
            scanner.skip_spaces();
            if !has_comma || !matches!(scanner.peek(), Some(b'0'..=b'9' | b'.')) {
                return Ok(());
            }
        }
    }
}

impl FromStr for LeniaRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse(text)
    }
}

fn eat_name(scanner: &mut Scanner<'_>) -> bool {
    scanner.skip_whitespace();
    let has_name = scanner.eat_word("lenia");
    scanner.skip_whitespace();
    has_name && (scanner.eat(b':') || scanner.peek().is_none())
}

/// Consumes a key with its `=`, or else nothing.
fn eat_key(scanner: &mut Scanner<'_>, key: &str) -> bool {
    let mut ahead = *scanner;
    let has_key = ahead.eat_word(key);
    ahead.skip_spaces();
    let found = has_key && ahead.eat(b'=');
    if found {
        ahead.skip_spaces();
        *scanner = ahead;
    }
    found
}

fn numbered<T: Copy>(
    scanner: &mut Scanner<'_>,
    choices: &[T],
    reason: &'static str,
) -> Result<T, RuleError> {
    let error = RuleError::out_of_range(scanner, reason);
    let index = scanner.number().and_then(|number| number.checked_sub(1));
    index.and_then(|index| choices.get(index as usize)).copied().ok_or(error)
}

/// A decimal, or a fraction such as `2/3`.
fn number(
    scanner: &mut Scanner<'_>,
    allowed: RangeInclusive<u64>,
    reason: &'static str,
) -> Result<u64, RuleError> {
    let error = RuleError::out_of_range(scanner, reason);
    let mut value = decimal(scanner).ok_or(error)?;
    if scanner.eat(b'/') {
        let below = decimal(scanner).filter(|&below| below > 0).ok_or(error)?;
        value = ratio(value, below);
    }
    allowed.contains(&value).then_some(value).ok_or(error)
}

fn decimal(scanner: &mut Scanner<'_>) -> Option<u64> {
    /// Twice 24 places still fit with this.
    const MOST: u32 = 0x7FFF;
    const FINEST_UNIT: u64 = 1_000_000_000;
    let whole = scanner.number();
    let mut digits = 0;
    let mut unit = 1;
    if scanner.eat(b'.') {
        while let Some(digit) = scanner.digit() {
            if unit < FINEST_UNIT {
                digits = digits * 10 + u64::from(digit);
                unit *= 10;
            }
        }
    }
    let whole = whole.or((unit > 1).then_some(0)).filter(|&whole| whole <= MOST)?;
    Some(u64::from(whole) * ONE + ratio(digits, unit))
}
