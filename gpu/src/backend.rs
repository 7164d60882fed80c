//! Choosing what steps a field.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::gpu::Gpu;
use crate::{Error, Field, LeniaRule, cpu};

/// The CPU or a GPU. Clones are cheap, and share the device and its compiled shaders.
///
/// ```
/// use lifelet_gpu::Backend;
///
/// println!("running on {}", Backend::auto());
/// assert!(!Backend::cpu().is_gpu());
/// ```
#[derive(Clone, Debug)]
pub struct Backend(pub(crate) Kind);

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Cpu { threads: usize },
    Gpu(Arc<Gpu>),
}

impl Backend {
    /// Chooses a real GPU if there is one, and otherwise the CPU. A software driver does not count,
    /// since the CPU backend is many times faster.
    pub fn auto() -> Self {
        Gpu::find(false).map_or_else(|_| Self::cpu(), Self::on)
    }

    /// Chooses as [`auto`](Self::auto) does, unless the CPU would finish some steps of these cells in the
    /// half second that a GPU takes to start. Then no GPU is looked for.
    pub fn auto_for(rule: &LeniaRule, cells: &Field, steps: u64) -> Self {
        if is_quick(rule, cells, steps) { Self::cpu() } else { Self::auto() }
    }

    /// Runs on the threads of rayon's current pool.
    pub fn cpu() -> Self {
        Self(Kind::Cpu { threads: rayon::current_num_threads() })
    }

    /// Runs on at most this many of rayon's threads. The results do not depend on how many.
    pub fn cpu_with_threads(threads: NonZeroUsize) -> Self {
        Self(Kind::Cpu { threads: threads.get() })
    }

    /// Opens the best adapter, even a software driver. wgpu's variable `WGPU_BACKEND` is obeyed.
    ///
    /// # Errors
    ///
    /// If there is none that can run the shaders.
    pub fn gpu() -> Result<Self, Error> {
        Gpu::find(true).map(Self::on)
    }

    /// Runs on your own device and queue. Their callbacks are left as they are.
    ///
    /// # Errors
    ///
    /// If the device's limits for compute shaders are below wgpu's defaults.
    #[cfg(feature = "wgpu-31")]
    pub fn from_wgpu(device: wgpu::Device, queue: wgpu::Queue) -> Result<Self, Error> {
        Gpu::new(device, queue).map(Self::on)
    }

    fn on(gpu: Gpu) -> Self {
        Self(Kind::Gpu(Arc::new(gpu)))
    }

    /// Returns whether steps run as compute shaders.
    pub fn is_gpu(&self) -> bool {
        matches!(self.0, Kind::Gpu(_))
    }
}

fn is_quick(rule: &LeniaRule, cells: &Field, steps: u64) -> bool {
    /// What the CPU gets through in about half a second, in cells for each kernel.
    const QUICK_WORK: u64 = 500_000_000;
    cpu::work_of_step(cells, rule).saturating_mul(steps) <= QUICK_WORK
}

/// Prints a name such as `the CPU (8 threads)`, or `the GPU` and its name.
impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Cpu { threads: 1 } => f.write_str("the CPU (1 thread)"),
            Kind::Cpu { threads } => write!(f, "the CPU ({threads} threads)"),
            Kind::Gpu(gpu) => write!(f, "the GPU ({})", gpu.name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::*;

    use super::*;

    #[test]
    fn work_is_counted_by_the_cells_that_can_change() {
        let rule = LeniaRule::default();
        let lit = |side: i32| {
            Field::from_fn(Size::new(1024, 1024), |at| f32::from(at.x.max(at.y) < side)).unwrap()
        };
        assert!(is_quick(&rule, &lit(20), 100_000) && is_quick(&rule, &lit(1024), 100));
        assert!(!is_quick(&rule, &lit(1024), 10_000) && !is_quick(&rule, &lit(20), u64::MAX));
    }
}
