//! A rule as text, such as `lenia:R=13,T=10,m=0.15,s=0.015`.

use std::fmt;
use std::str::FromStr;

use lifelet::rule::lenia::{self, Key, Parameter};

use super::values::{
    core, growth_shape, is_asymptotic, is_soft_clip, not_allowed, number, rings_text,
};
use super::{Growth, Kernel, LeniaRule, check_kernels, saved};
use crate::Error;

const PREFIX: &str = "lenia";

impl LeniaRule {
    /// Returns whether text is meant as a Lenia rule, valid or not: it is `lenia`, or starts `lenia:` or
    /// `Lenia(`.
    pub fn recognizes(text: &str) -> bool {
        lenia::parameters(text).is_some() || saved_list_in(text).is_some()
    }

    /// Returns this rule with the parameters that the text gives: `R`, `T`, `m`, `s`, `b`, `kn` and `gn`, or
    /// `life` for all of Life's. `Lenia(R=13,…)`, as Chan's programs write it, is a whole rule.
    ///
    /// After `k=2`, parameters are those of the second kernel, which is added if need be. A kernel also has
    /// `h`, `share`, `from` and `to`, and a rule `channels`, `clip=soft` and `update=asymptotic`. In text,
    /// kernels and channels count from 1.
    ///
    /// ```
    /// use lifelet_gpu::LeniaRule;
    ///
    /// let slow_life = LeniaRule::life().with_overrides("lenia:T=4")?;
    /// assert_eq!((slow_life.radius(), slow_life.time_scale()), (2.0, 4.0));
    /// # Ok::<(), lifelet_gpu::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a parameter is unknown, or its value is not allowed.
    pub fn with_overrides(&self, text: &str) -> Result<Self, Error> {
        if let Some(list) = saved_list_in(text) {
            return saved::rule_of_list(list);
        }
        if lenia::parameters(text).is_none() {
            return Err(syntax("it is not a Lenia rule"));
        }
        let mut draft = Draft::of(self.clone());
        let items = Vec::from_iter(text.split_once(':').unwrap_or_default().1.split(','));
        // The engine reads the parameters that it has too, a run at a time, since `b` has commas of its own.
        for run in items.chunk_by(|a, b| extra_in(a).is_none() && extra_in(b).is_none()) {
            match extra_in(run[0]) {
                Some((key, value)) => draft.set_extra(key, value)?,
                None => draft.set_classic(&format!("{PREFIX}:{}", run.join(",")))?,
            }
        }
        draft.rule.with_kernels(draft.rule.channels, &draft.kernels)
    }
}

/// A parameter that the `no_std` engine does not have.
#[derive(Clone, Copy)]
enum Extra {
    Kernel,
    Weight,
    RadiusShare,
    Source,
    Target,
    Channels,
    Clip,
    Update,
}

fn extra_in(item: &str) -> Option<(Extra, &str)> {
    let (name, value) = item.split_once('=')?;
    let key = match name.trim().to_ascii_lowercase().as_str() {
        "k" => Extra::Kernel,
        "h" => Extra::Weight,
        "share" => Extra::RadiusShare,
        "from" => Extra::Source,
        "to" => Extra::Target,
        "channels" => Extra::Channels,
        "clip" => Extra::Clip,
        "update" => Extra::Update,
        _ => return None,
    };
    Some((key, value.trim()))
}

/// A rule that is being read, and has not been checked.
struct Draft {
    rule: LeniaRule,
    kernels: Vec<Kernel>,
    /// The kernel that parameters are for.
    current: usize,
}

impl Draft {
    fn of(rule: LeniaRule) -> Self {
        Self { kernels: rule.kernels.to_vec(), rule, current: 0 }
    }

    fn set_classic(&mut self, text: &str) -> Result<(), Error> {
        for Parameter { key, value, .. } in lenia::parameters(text).into_iter().flatten() {
            let kernel = &mut self.kernels[self.current];
            match key {
                Key::Radius => self.rule.radius = number("the radius R", value)?,
                Key::TimeScale => self.rule.time_scale = number("the time scale T", value)?,
                Key::Center => kernel.growth.center = number("the growth centre m", value)?,
                Key::Width => kernel.growth.width = number("the growth width s", value)?,
                Key::FirstRing => kernel.rings = vec![number("a ring of b", value)?],
                Key::NextRing => kernel.rings.push(number("a ring of b", value)?),
                Key::Core => kernel.core = core(value)?,
                Key::Growth => self.kernels[0].growth.shape = growth_shape(value)?,
                Key::Life => *self = Self::of(LeniaRule::life()),
                Key::Unknown => {
                    return Err(syntax(&format!(
                        "\"{value:.20}\" is not one of R, T, m, s, b, kn, gn, life, k, h, share, from, \
                         to, channels, clip and update"
                    )));
                }
            }
        }
        Ok(())
    }

    fn set_extra(&mut self, key: Extra, value: &str) -> Result<(), Error> {
        let channel = || ordinal("a channel", value, LeniaRule::MAX_CHANNELS, "from 1 to 8");
        let kernel = &mut self.kernels[self.current];
        match key {
            Extra::Kernel => {
                let allowed = "that of a kernel, or of the next one";
                self.current = ordinal("the number k", value, self.kernels.len() + 1, allowed)?;
                check_kernels(self.current + 1)?;
                self.kernels.resize(self.kernels.len().max(self.current + 1), Kernel::default());
            }
            Extra::Weight => kernel.weight = number("the weight h", value)?,
            Extra::RadiusShare => kernel.radius_share = number("a kernel's share of R", value)?,
            Extra::Source => kernel.source = channel()?,
            Extra::Target => kernel.target = channel()?,
            Extra::Channels => self.rule.channels = channel()? + 1,
            Extra::Clip => self.rule.has_soft_clip = is_soft_clip(value)?,
            Extra::Update => self.rule.is_asymptotic = is_asymptotic(value)?,
        }
        if matches!(key, Extra::Source | Extra::Target) {
            self.rule.channels = self.rule.channels.max(channel()? + 1);
        }
        Ok(())
    }
}

/// Reads a number from 1 to `most`, and returns it counted from 0.
fn ordinal(
    name: &'static str,
    text: &str,
    most: usize,
    allowed: &'static str,
) -> Result<usize, Error> {
    let number = text.parse::<usize>().ok().filter(|number| (1..=most).contains(number));
    Ok(number.ok_or_else(|| not_allowed(name, text, allowed))? - 1)
}

fn syntax(problem: &str) -> Error {
    Error::Syntax(format!("{problem}; write it like lenia:R=13,T=10,m=0.15,s=0.015,b=1,1/2"))
}

impl FromStr for LeniaRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::default().with_overrides(text)
    }
}

impl fmt::Display for LeniaRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}:R={},T={}", self.radius, self.time_scale)?;
        let shape = self.kernel().growth.shape;
        for (number, kernel) in (1..).zip(self.kernels()) {
            if self.kernels.len() > 1 {
                write!(f, ",k={number}")?;
            }
            write_kernel(f, kernel, self.channels)?;
        }
        if shape != Kernel::default().growth.shape {
            write!(f, ",gn={}", shape as u8)?;
        }
        if self.kernels.iter().all(|it| it.source.max(it.target) + 1 < self.channels) {
            write!(f, ",channels={}", self.channels)?;
        }
        if self.has_soft_clip {
            f.write_str(",clip=soft")?;
        }
        if self.is_asymptotic {
            f.write_str(",update=asymptotic")?;
        }
        Ok(())
    }
}

fn write_kernel(f: &mut fmt::Formatter<'_>, kernel: &Kernel, channels: usize) -> fmt::Result {
    let default = Kernel::default();
    if channels > 1 {
        write!(f, ",from={},to={}", kernel.source + 1, kernel.target + 1)?;
    }
    let Growth { center, width, .. } = kernel.growth;
    write!(f, ",m={center},s={width}")?;
    if kernel.rings != default.rings {
        write!(f, ",b={}", rings_text(&kernel.rings))?;
    }
    if kernel.core != default.core {
        write!(f, ",kn={}", kernel.core as u8)?;
    }
    if kernel.weight != default.weight {
        write!(f, ",h={}", kernel.weight)?;
    }
    if kernel.radius_share != default.radius_share {
        write!(f, ",share={}", kernel.radius_share)?;
    }
    Ok(())
}

fn saved_list_in(text: &str) -> Option<&str> {
    let (name, list) = text.split_once('(')?;
    let list = list.trim_end().trim_end_matches(')');
    name.trim().eq_ignore_ascii_case(PREFIX).then_some(list)
}
