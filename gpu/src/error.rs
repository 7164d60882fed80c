//! What can go wrong.

use embedded_graphics::prelude::Size;

/// The value of [`Field::MAX_CELLS`](crate::Field::MAX_CELLS).
pub(crate) const MAX_CELLS: u32 = 1 << 26;

/// Why a rule, a file, a field or a device cannot be used.
///
/// ```
/// let error = "lenia:R=1".parse::<lifelet_gpu::LeniaRule>().unwrap_err();
/// assert_eq!(error.to_string(), "the radius R is 1.0, but must be from 2 to 256");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A parameter is not a number in its range.
    #[error("{name} is {value}, but must be {allowed}")]
    #[non_exhaustive]
    Parameter {
        /// As in a rule's text, with its meaning.
        name: &'static str,
        /// What was given.
        value: String,
        /// What may be given.
        allowed: &'static str,
    },
    /// A rule's text or a creature file cannot be read.
    #[error("{0}")]
    Syntax(String),
    /// The kernel's rings are too thin, or too low, to cover any cell.
    #[error("a kernel covers no cell; make R larger, or the rings b higher")]
    EmptyKernel,
    /// The kernel would wrap round the field and meet itself.
    #[error("the kernel is {kernel} cells wide and does not fit the {}x{} field", .field.width, .field.height)]
    #[non_exhaustive]
    KernelTooWide {
        /// Cells across the kernel.
        kernel: u32,
        /// The field's size.
        field: Size,
    },
    /// A field would have more than [`Field::MAX_CELLS`](crate::Field::MAX_CELLS) cells, or a side
    /// longer than that.
    #[error("a {}x{} field is too large: the limit is {} cells in all its channels, such as 8192x8192 in one", .0.width, .0.height, MAX_CELLS)]
    FieldTooLarge(Size),
    /// A rule has another number of channels than the field that is to take it.
    #[error("the rule has {rule} channels, and the field {field}")]
    #[non_exhaustive]
    Channels {
        /// The rule's channels.
        rule: usize,
        /// The field's channels.
        field: usize,
    },
    /// A search was stopped by its caller.
    #[error("the search was stopped")]
    Stopped,
    /// The GPU has no room for the field.
    #[error("the field is beyond this GPU's limits: {0}; use a smaller field, or the CPU")]
    DeviceLimit(String),
    /// There is no GPU, or no driver for it.
    #[error("there is no GPU to run on: {0}")]
    NoAdapter(String),
    /// The GPU stopped working, and the cells on it are gone.
    #[error("the GPU was lost: {0}")]
    DeviceLost(String),
}

impl Error {
    pub(crate) fn syntax(problem: impl ToString) -> Self {
        Self::Syntax(problem.to_string())
    }
}
