//! How a cell weighs those around it.

use super::{Growth, GrowthShape, in_range};
use crate::Error;

/// The cross-section of one ring, from its inner edge `q = 0` to its outer edge `q = 1`.
///
/// ```
/// use lifelet_gpu::{Core, LeniaRule};
///
/// assert_eq!(LeniaRule::default().kernel().core(), Core::Exponential);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Core {
    /// `kn=1`: (4q(1−q))⁴
    Polynomial = 1,
    /// `kn=2`: exp(4 − 1/(q(1−q)))
    Exponential,
    /// `kn=3`: 1 from ¼ to ¾
    Step,
    /// `kn=4`: 1 from ¼ to ¾, and ½ below ¼
    Staircase,
}

impl Core {
    /// Every core, in the order of their numbers.
    pub const ALL: &[Self] = &[Self::Polynomial, Self::Exponential, Self::Step, Self::Staircase];

    fn at(self, q: f64) -> f64 {
        match self {
            Self::Polynomial => (4.0 * q * (1.0 - q)).powi(4),
            Self::Exponential => (4.0 - 1.0 / (q * (1.0 - q))).exp(),
            Self::Staircase if q < 0.25 => 0.5,
            Self::Step | Self::Staircase => f64::from((0.25..=0.75).contains(&q)),
        }
    }
}

/// Concentric rings of equal width, and the growth that their weighted average drives.
///
/// ```
/// use lifelet_gpu::{Core, Growth, GrowthShape, Kernel};
///
/// let growth = Growth::new(GrowthShape::Gaussian, 0.26, 0.036)?;
/// let kernel = Kernel::new(&[0.5, 1.0], Core::Polynomial, growth)?;
/// assert_eq!([0.25, 0.5, 0.75, 1.0].map(|distance| kernel.at(distance)), [0.5, 0.0, 1.0, 0.0]);
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Kernel {
    pub(super) rings: Vec<f64>,
    pub(super) core: Core,
    pub(super) growth: Growth,
    pub(super) weight: f64,
    pub(super) radius_share: f64,
    pub(super) source: usize,
    pub(super) target: usize,
}

impl Kernel {
    /// Creates a kernel from its rings' heights, from the middle outwards. It has the rule's whole
    /// radius and a weight of 1, and it reads and feeds channel 0.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 16 rings, each from 0 to 1.
    pub fn new(rings: &[f64], core: Core, growth: Growth) -> Result<Self, Error> {
        Self { core, growth, ..Self::default() }.with_rings(rings)
    }

    /// Changes the rings' heights.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_rings(self, rings: &[f64]) -> Result<Self, Error> {
        Self { rings: rings.to_vec(), ..self }.checked()
    }

    /// Changes the rings' cross-section.
    #[must_use]
    pub fn with_core(self, core: Core) -> Self {
        Self { core, ..self }
    }

    /// Changes the growth.
    #[must_use]
    pub fn with_growth(self, growth: Growth) -> Self {
        Self { growth, ..self }
    }

    /// Changes its weight among the kernels that feed the same channel.
    ///
    /// # Errors
    ///
    /// If it is not from 0 to 100.
    pub fn with_weight(self, weight: f64) -> Result<Self, Error> {
        Self { weight, ..self }.checked()
    }

    /// Changes its radius, as a share of the rule's.
    ///
    /// # Errors
    ///
    /// If it is not from 0.01 to 4.
    pub fn with_radius_share(self, radius_share: f64) -> Result<Self, Error> {
        Self { radius_share, ..self }.checked()
    }

    /// Changes the channel that it reads, and the one that it feeds. They count from 0.
    #[must_use]
    pub fn with_channels(self, source: usize, target: usize) -> Self {
        Self { source, target, ..self }
    }

    pub(super) fn checked(self) -> Result<Self, Error> {
        Growth::new(self.growth.shape, self.growth.center, self.growth.width)?;
        in_range("the number of rings b", self.rings.len() as f64, 1.0..=16.0, "from 1 to 16")?;
        for &height in &self.rings {
            in_range("a ring of b", height, 0.0..=1.0, "from 0 to 1")?;
        }
        in_range("the weight h", self.weight, 0.0..=100.0, "from 0 to 100")?;
        in_range("a kernel's share of R", self.radius_share, 0.01..=4.0, "from 0.01 to 4")?;
        Ok(self)
    }

    /// Returns the rings' heights, `b`.
    pub fn rings(&self) -> &[f64] {
        &self.rings
    }

    /// Returns the rings' cross-section, `kn`.
    pub fn core(&self) -> Core {
        self.core
    }

    /// Returns the growth: `gn`, `m` and `s`.
    pub fn growth(&self) -> Growth {
        self.growth
    }

    /// Returns the weight, `h`.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// Returns the radius as a share of the rule's, which Chan's files call `r`.
    pub fn radius_share(&self) -> f64 {
        self.radius_share
    }

    /// Returns the channel that it reads.
    pub fn source(&self) -> usize {
        self.source
    }

    /// Returns the channel that it feeds.
    pub fn target(&self) -> usize {
        self.target
    }

    /// Returns the height at a distance in radii, before the weights are scaled to sum to 1.
    pub fn at(&self, distance: f64) -> f64 {
        let place = self.rings.len() as f64 * distance.abs();
        let ring = self.rings.get(place as usize);
        ring.map_or(0.0, |height| height * self.core.at(place.fract()))
    }
}

/// The default is Orbium's: one ring, m 0.15 and s 0.015.
impl Default for Kernel {
    fn default() -> Self {
        Self {
            rings: vec![1.0],
            core: Core::Exponential,
            growth: Growth { shape: GrowthShape::Gaussian, center: 0.15, width: 0.015 },
            weight: 1.0,
            radius_share: 1.0,
            source: 0,
            target: 0,
        }
    }
}
