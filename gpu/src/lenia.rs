//! A field that lives on a backend.

use embedded_graphics::prelude::*;

use crate::batch::Batch;
use crate::{Backend, Error, Field, LeniaRule};

/// A torus of cells under a rule. On a GPU, the cells stay there until they are read.
///
/// ```
/// use lifelet::prelude::*;
/// use lifelet_gpu::{Backend, Field, Lenia, LeniaRule};
///
/// let mut life = Lenia::new(LeniaRule::life(), Size::new(5, 5), &Backend::cpu())?;
/// life.write(&Field::from_fn(Size::new(3, 1), |_| 1.0)?, Point::new(1, 2))?;
/// life.step(1)?;
/// assert_eq!(life.read()?.live_bounds().map(|blinker| blinker.size), Some(Size::new(1, 3)));
/// # Ok::<(), lifelet_gpu::Error>(())
/// ```
#[derive(Debug)]
pub struct Lenia(Batch);

impl Lenia {
    /// Creates an empty field on a backend.
    ///
    /// # Errors
    ///
    /// If the field is narrower than the kernel, or too large for the backend, or the GPU is lost.
    pub fn new(rule: LeniaRule, size: Size, backend: &Backend) -> Result<Self, Error> {
        Batch::new(vec![rule], size, backend).map(Self)
    }

    /// Returns the rule of the next step.
    pub fn rule(&self) -> &LeniaRule {
        &self.0.rules[0]
    }

    /// Changes the rule and keeps the cells. Changing only `T` or the growth costs next to nothing.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if it has another number of channels. The old rule then stays.
    pub fn set_rule(&mut self, rule: LeniaRule) -> Result<(), Error> {
        self.0.set_rules(vec![rule])
    }

    /// Runs some steps, and waits for them. A GPU gets them many to a submission.
    ///
    /// # Errors
    ///
    /// If the GPU is lost.
    pub fn step(&mut self, steps: u64) -> Result<(), Error> {
        self.0.step(steps, &[true])
    }

    /// Replaces the cells under `patch`, which wraps round the edges. Only those are uploaded. A patch of
    /// one channel goes into every channel.
    ///
    /// # Errors
    ///
    /// If the GPU is lost.
    pub fn write(&mut self, patch: &Field, top_left: Point) -> Result<(), Error> {
        self.0.write(std::iter::once(patch), top_left)
    }

    /// Returns a copy of all the cells.
    ///
    /// # Errors
    ///
    /// If the GPU is lost.
    pub fn read(&mut self) -> Result<Field, Error> {
        Ok(self.0.read()?.remove(0))
    }

    /// Returns a GPU's storage buffer, which holds the cells as `f32` in reading order, a channel at a
    /// time. It is the same buffer for this value's life.
    #[cfg(feature = "wgpu-31")]
    pub fn wgpu_buffer(&self) -> Option<&wgpu::Buffer> {
        let crate::batch::Cells::Gpu(fields) = &self.0.cells else { return None };
        Some(&fields.cells[0])
    }
}

impl OriginDimensions for Lenia {
    fn size(&self) -> Size {
        self.0.size
    }
}
