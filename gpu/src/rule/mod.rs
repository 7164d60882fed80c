//! Lenia's parameters.

mod growth;
mod kernel;
pub(crate) mod saved;
pub(crate) mod step;
mod text;
mod values;
pub(crate) mod weights;

use std::ops::RangeInclusive;
use std::sync::Arc;

use embedded_graphics::prelude::Size;

pub use growth::{Growth, GrowthShape};
pub use kernel::{Core, Kernel};

use crate::Error;

/// How a field changes. One step is `A ← clip(A + G(K∗A) / T, 0, 1)` on a torus, where the
/// [`Kernel`] `K` weighs the cells within a radius `R` and `G` is its [`Growth`].
///
/// A field may have several channels, and a rule several kernels. Each kernel reads one channel and
/// feeds one. A channel's `G` is the weighted mean of those that feed it.
///
/// A rule is always valid. Its text is `lenia:` and its parameters; those left out are the
/// default's.
///
/// ```
/// use lifelet_gpu::LeniaRule;
///
/// let rule: LeniaRule = "lenia:R=18,b=1,1/3".parse()?;
/// assert_eq!(rule.to_string(), "lenia:R=18,T=10,m=0.15,s=0.015,b=1,1/3");
/// assert_eq!("lenia:life".parse(), Ok(LeniaRule::life()));
/// assert!("lenia:s=NaN".parse::<LeniaRule>().is_err());
///
/// let two: LeniaRule = "lenia:m=0.2,k=2,from=1,to=2,m=0.3".parse()?;
/// assert_eq!((two.channels(), two.kernels().len()), (2, 2));
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LeniaRule {
    radius: f64,
    time_scale: f64,
    channels: usize,
    kernels: Arc<[Kernel]>,
    has_soft_clip: bool,
    is_asymptotic: bool,
}

impl LeniaRule {
    /// The most channels in a rule.
    pub const MAX_CHANNELS: usize = 8;
    /// The most kernels in a rule.
    pub const MAX_KERNELS: usize = 64;

    /// Creates a rule with one channel. `radius` is in cells, and `time_scale` is the steps in a unit
    /// of time.
    ///
    /// # Errors
    ///
    /// If `radius` is not from 2 to 256 or `time_scale` from 1 to 100,000, or if the kernel covers
    /// no cell at this radius.
    pub fn new(radius: f64, time_scale: f64, kernel: Kernel) -> Result<Self, Error> {
        Self { radius, time_scale, kernels: [kernel].into(), ..Self::default() }.checked()
    }

    /// Returns the parameters at which Lenia is exactly Conway's Life.
    pub fn life() -> Self {
        let growth = Growth { shape: GrowthShape::Step, center: 0.35, width: 0.07 };
        let kernel = Kernel { core: Core::Staircase, growth, ..Kernel::default() };
        Self { radius: 2.0, time_scale: 1.0, kernels: [kernel].into(), ..Self::default() }
    }

    /// Changes the channels and the kernels. All the kernels get the first one's [`GrowthShape`], as in
    /// Chan's program.
    ///
    /// # Errors
    ///
    /// If there are too many of either, or none; if a kernel names a channel that is not there, or
    /// covers no cell; or if every weight is 0.
    pub fn with_kernels(&self, channels: usize, kernels: &[Kernel]) -> Result<Self, Error> {
        Self { channels, kernels: kernels.into(), ..self.clone() }.checked()
    }

    /// Changes the radius.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_radius(&self, radius: f64) -> Result<Self, Error> {
        Self { radius, ..self.clone() }.checked()
    }

    /// Changes the time scale.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_time_scale(&self, time_scale: f64) -> Result<Self, Error> {
        Self { time_scale, ..self.clone() }.checked()
    }

    /// Chooses whether the clip has round corners: `−ln(1 / (e^(Tx) + 1) + e^(−T)) / T`.
    #[must_use]
    pub fn with_soft_clip(self, has_soft_clip: bool) -> Self {
        Self { has_soft_clip, ..self }
    }

    /// Chooses whether cells move towards a target, with `(G + 1) / 2 − A` in place of `G`.
    #[must_use]
    pub fn with_asymptotic_update(self, is_asymptotic: bool) -> Self {
        Self { is_asymptotic, ..self }
    }

    fn checked(mut self) -> Result<Self, Error> {
        in_range("the radius R", self.radius, 2.0..=256.0, "from 2 to 256")?;
        in_range("the time scale T", self.time_scale, 1.0..=1e5, "from 1 to 100000")?;
        check_channels(self.channels)?;
        check_kernels(self.kernels.len())?;
        let shape = self.kernel().growth.shape;
        let shaped = |kernel: &Kernel| {
            kernel.clone().with_growth(Growth { shape, ..kernel.growth }).checked()
        };
        self.kernels = self.kernels.iter().map(shaped).collect::<Result<_, _>>()?;
        for kernel in self.kernels() {
            let highest = kernel.source.max(kernel.target) as f64 + 1.0;
            let channels = 1.0..=self.channels as f64;
            in_range("a kernel's channel", highest, channels, "one of the field's")?;
            in_range("a kernel's radius", self.radius_of(kernel), 0.0..=256.0, "at most 256")?;
            if !self.covers_a_cell(kernel) {
                return Err(Error::EmptyKernel);
            }
        }
        let heaviest = self.kernels.iter().map(Kernel::weight).fold(0.0, f64::max);
        in_range("the weight h", heaviest, 1e-9..=f64::MAX, "above 0 for some kernel")?;
        Ok(self)
    }

    /// Returns the radius `R`, in cells.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Returns the steps in a unit of time, `T`.
    pub fn time_scale(&self) -> f64 {
        self.time_scale
    }

    /// Returns the number of channels.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Returns the first kernel.
    pub fn kernel(&self) -> &Kernel {
        &self.kernels[0]
    }

    /// Returns all the kernels.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// Returns whether the clip has [round corners](Self::with_soft_clip).
    pub fn has_soft_clip(&self) -> bool {
        self.has_soft_clip
    }

    /// Returns whether cells [move towards a target](Self::with_asymptotic_update).
    pub fn is_asymptotic(&self) -> bool {
        self.is_asymptotic
    }

    /// Returns whether it has one kernel on one channel, and no options. Only such a rule runs on the
    /// `no_std` engine.
    pub fn is_classic(&self) -> bool {
        let kernel = self.kernel();
        let is_plain = kernel.weight == 1.0 && kernel.radius_share == 1.0;
        let has_options = self.has_soft_clip || self.is_asymptotic;
        self.channels == 1 && self.kernels.len() == 1 && is_plain && !has_options
    }

    /// Returns the cells across the widest kernel, which is the least that a field may be wide or high.
    pub fn diameter(&self) -> u32 {
        2 * self.reach() + 1
    }

    /// Checks that the rule can run on a field of this size.
    ///
    /// # Errors
    ///
    /// If a side is shorter than the [`diameter`](Self::diameter).
    pub fn check_fits(&self, field: Size) -> Result<(), Error> {
        let kernel = self.diameter();
        let fits = field.width.min(field.height) >= kernel;
        if fits { Ok(()) } else { Err(Error::KernelTooWide { kernel, field }) }
    }

    pub(crate) fn check_runs_on(&self, size: Size, channels: usize) -> Result<(), Error> {
        if channels != self.channels {
            return Err(Error::Channels { rule: self.channels, field: channels });
        }
        self.check_fits(size)
    }
}

/// The default is R 13, T 10, m 0.15, s 0.015 and one ring: the home of Orbium.
impl Default for LeniaRule {
    fn default() -> Self {
        Self {
            radius: 13.0,
            time_scale: 10.0,
            channels: 1,
            kernels: [Kernel::default()].into(),
            has_soft_clip: false,
            is_asymptotic: false,
        }
    }
}

pub(crate) fn check_channels(count: usize) -> Result<(), Error> {
    let allowed = 1.0..=LeniaRule::MAX_CHANNELS as f64;
    in_range("the number of channels", count as f64, allowed, "from 1 to 8").map(drop)
}

pub(crate) fn check_kernels(count: usize) -> Result<(), Error> {
    let allowed = 1.0..=LeniaRule::MAX_KERNELS as f64;
    in_range("the number of kernels", count as f64, allowed, "from 1 to 64").map(drop)
}

/// Checks that a parameter is in its range. NaN is in none.
pub(crate) fn in_range(
    name: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
    allowed: &'static str,
) -> Result<f64, Error> {
    let error = || Error::Parameter { name, value: format!("{value:?}"), allowed };
    range.contains(&value).then_some(value).ok_or_else(error)
}
