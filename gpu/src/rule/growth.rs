//! How the weighted average round a cell makes it grow or shrink.

use super::in_range;
use crate::Error;

/// The bump of a [`Growth`], in terms of `d = (u − m) / s`.
///
/// ```
/// use lifelet_gpu::{GrowthShape, LeniaRule};
///
/// assert_eq!(LeniaRule::life().kernel().growth().shape(), GrowthShape::Step);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowthShape {
    /// `gn=1`: max(0, 1 − d²/9)⁴
    Polynomial = 1,
    /// `gn=2`: exp(−d²/2)
    Gaussian,
    /// `gn=3`: 1 where |d| ≤ 1
    Step,
}

impl GrowthShape {
    /// Every shape, in the order of their numbers.
    pub const ALL: &[Self] = &[Self::Polynomial, Self::Gaussian, Self::Step];
}

/// A bump that is 1 where the weighted average `u` is `m`, and falls to −1 on both sides.
///
/// ```
/// use lifelet_gpu::{Growth, GrowthShape};
///
/// let growth = Growth::new(GrowthShape::Polynomial, 0.15, 0.015)?;
/// assert_eq!([0.0, 0.15, 0.3].map(|average| growth.at(average)), [-1.0, 1.0, -1.0]);
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growth {
    pub(super) shape: GrowthShape,
    pub(super) center: f64,
    pub(super) width: f64,
}

impl Growth {
    /// Creates a bump at `center`.
    ///
    /// # Errors
    ///
    /// If `center` is not from 0 to 1, or `width` from 0.00001 to 1.
    pub fn new(shape: GrowthShape, center: f64, width: f64) -> Result<Self, Error> {
        Ok(Self {
            shape,
            center: in_range("the growth centre m", center, 0.0..=1.0, "from 0 to 1")?,
            width: in_range("the growth width s", width, 1e-5..=1.0, "from 0.00001 to 1")?,
        })
    }

    /// Returns the shape, `gn`.
    pub fn shape(&self) -> GrowthShape {
        self.shape
    }

    /// Returns the centre, `m`.
    pub fn center(&self) -> f64 {
        self.center
    }

    /// Returns the width, `s`.
    pub fn width(&self) -> f64 {
        self.width
    }

    /// Returns the growth in a unit of time, from −1 to 1.
    pub fn at(&self, average: f32) -> f32 {
        2.0 * self.bump(average) - 1.0
    }

    /// Returns the height of the bump, from 0 to 1.
    pub(crate) fn bump(&self, average: f32) -> f32 {
        let d = (average - self.center as f32) / self.width as f32;
        match self.shape {
            GrowthShape::Polynomial => (1.0 - d * d / 9.0).max(0.0).powi(4),
            GrowthShape::Gaussian => (-0.5 * d * d).exp(),
            GrowthShape::Step => f32::from(d.abs() <= 1.0),
        }
    }
}
