//! Bit-packed boards of cells.
//!
//! [`Grid`] has its size in its type, [`DynGrid`] gets it at run time, and both lend
//! [`GridView`] and [`GridViewMut`]. All four are [`GridBase`], which has the methods.

#[cfg(not(target_arch = "xtensa"))]
mod bit_rows;
mod edit;
mod error;
pub(crate) mod layout;
mod query;
mod soup;
pub(crate) mod storage;
mod symmetry;
pub(crate) mod transpose;
pub(crate) mod width;

use core::fmt::{self, Write};
use core::hash::{Hash, Hasher};

use embedded_graphics::prelude::*;

pub use error::{SizeError, TooFewPlanes};
pub use layout::planes_for;
pub use soup::{Density, DensityError, Soup};
pub use storage::{Dynamic, Fixed, Storage, StorageMut};
pub use symmetry::Symmetry;
pub use width::{SupportedWidth, Width};

use layout::{Layout, MAX_PLANES};

/// The most bits a grid may hold, counting every plane and the padding of rows: 128 MiB.
pub const MAX_BITS: u64 = 1 << 30;

/// A board of `W`×`H` cells, with the scratch it needs to step in place.
///
/// `W` is 1 to 1024. One plane holds dead and live cells; `PLANES` planes, up to 8, hold
/// 2<sup>`PLANES`</sup> states.
///
/// ```
/// use lifelet::prelude::*;
///
/// let mut grid = Grid::<128, 64>::new();
/// grid.place(&rle!("3o!"), Point::new(10, 10));
/// grid.step(&Rule::LIFE);
/// assert!(grid.get(Point::new(11, 9)));
/// assert_eq!(grid.population(), 3);
/// ```
///
/// An impossible size fails the build:
///
/// ```compile_fail,E0277
/// let grid: lifelet::Grid<1025, 8>;
/// ```
///
/// ```compile_fail,E0080
/// let grid = lifelet::Grid::<8, 0>::new();
/// ```
pub type Grid<const W: usize, const H: usize, const PLANES: usize = 1> =
    GridBase<Fixed<W, H, PLANES>>;

/// A board whose size is chosen at run time, in buffers of type `B`.
///
/// ```
/// use lifelet::{DynGrid, prelude::*};
///
/// let mut grid = DynGrid::with_buffers(Size::new(4096, 100), 1, |words| vec![0; words])?;
/// grid.set(Point::new(4000, 99), true);
/// assert_eq!(grid.population(), 1);
/// # Ok::<(), lifelet::grid::SizeError>(())
/// ```
pub type DynGrid<B> = GridBase<Dynamic<B>>;

/// A read-only borrow of any grid, with the size erased from the type.
///
/// ```
/// let grid = lifelet::Grid::<8, 8>::new();
/// let view: lifelet::GridView = grid.view();
/// assert_eq!(view, grid);
/// ```
pub type GridView<'a> = DynGrid<&'a [u32]>;

/// A mutable borrow of any grid, with the size erased from the type.
///
/// ```
/// let mut grid = lifelet::Grid::<8, 8>::new();
/// grid.view_mut().set((1, 2).into(), true);
/// assert_eq!(grid.population(), 1);
/// ```
pub type GridViewMut<'a> = DynGrid<&'a mut [u32]>;

/// A grid in any kind of storage. Name it through [`Grid`], [`DynGrid`] or a view.
///
/// Columns grow to the right and rows downward. As on any embedded-graphics target, writes
/// outside the grid are ignored; reads there give dead cells.
///
/// ```
/// use lifelet::grid::{Grid, GridBase, Storage};
///
/// fn is_busy(grid: &GridBase<impl Storage>) -> bool {
///     grid.population() > 10
/// }
/// assert!(!is_busy(&Grid::<8, 8>::new()));
/// ```
#[derive(Copy)]
pub struct GridBase<S> {
    pub(crate) storage: S,
}

/// What lies beyond a grid's border.
///
/// ```
/// use lifelet::prelude::*;
///
/// let mut grid = Grid::<5, 5>::new();
/// grid.place(&rle!("3o!"), Point::new(1, 0));
/// grid.step_with_edges(&Rule::LIFE, Edges::Dead);
/// assert_eq!(grid.population(), 2);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Edges {
    /// The opposite border, which makes the grid a torus.
    #[default]
    Wrap,
    /// Cells that are always dead.
    Dead,
}

impl<const W: usize, const H: usize, const PLANES: usize> Grid<W, H, PLANES>
where
    Width<W>: SupportedWidth,
{
    /// Makes an empty grid. In a `static` it costs no flash.
    pub const fn new() -> Self {
        const {
            assert!(H >= 1, "a `Grid` has at least one row");
            assert!(PLANES >= 1 && PLANES <= MAX_PLANES, "a `Grid` has 1 to 8 planes");
            let layout = Layout { width: W, height: H, planes: PLANES };
            assert!(layout.cells_len() as u64 * 32 <= MAX_BITS, "a `Grid` holds 2^30 bits at most");
        }
        Self { storage: Fixed::EMPTY }
    }
}

impl<const W: usize, const H: usize, const PLANES: usize> Default for Grid<W, H, PLANES>
where
    Width<W>: SupportedWidth,
{
    fn default() -> Self {
        Self::new()
    }
}

impl<B: AsRef<[u32]> + AsMut<[u32]>> DynGrid<B> {
    /// Makes an empty grid with `planes` bit planes.
    ///
    /// Once the size has been checked, `buffer` is called twice, for the cells and for the
    /// scratch, and must return as many words as it is asked for.
    ///
    /// # Errors
    ///
    /// If the grid would have no cells or more than [`MAX_BITS`] bits, if `planes` is not 1 to 8,
    /// or if a buffer has the wrong length.
    pub fn with_buffers(
        size: Size,
        planes: usize,
        mut buffer: impl FnMut(usize) -> B,
    ) -> Result<Self, SizeError> {
        let layout = SizeError::check(size, planes)?;
        let mut checked = |needed: usize| {
            let mut words = buffer(needed);
            if words.as_ref().len() != needed {
                return Err(SizeError::BufferLength { needed });
            }
            words.as_mut().fill(0);
            Ok(words)
        };
        let cells = checked(layout.cells_len())?;
        let scratch = checked(layout.dynamic_scratch_len())?;
        Ok(Self { storage: Dynamic { layout, cells, scratch } })
    }
}

impl<'a> GridView<'a> {
    /// A smaller grid in the first of some words.
    pub(crate) fn within(words: &'a [u32], layout: Layout) -> Self {
        Self { storage: Dynamic { layout, cells: &words[..layout.cells_len()], scratch: &[] } }
    }
}

impl<'a> GridViewMut<'a> {
    /// A smaller grid in the words of a fixed one. Clear it whenever the layout changes.
    /// Only the compact kernel can step it, since the scratch may have any length.
    pub(crate) fn within((cells, scratch): (&'a mut [u32], &'a mut [u32]), layout: Layout) -> Self {
        Self { storage: Dynamic { layout, cells: &mut cells[..layout.cells_len()], scratch } }
    }
}

impl<S: Storage> GridBase<S> {
    /// Returns the number of bit planes.
    pub fn planes(&self) -> usize {
        self.layout().planes
    }

    /// Borrows the grid, so that one function can serve grids of every size.
    pub fn view(&self) -> GridView<'_> {
        GridBase { storage: Dynamic { layout: self.layout(), cells: self.words(), scratch: &[] } }
    }

    /// Returns the packed cells: plane after plane, from the lowest bit of the state, and in each
    /// plane row after row. A row starts a new word, has its leftmost cell in the top bit, and is
    /// padded with zeros.
    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        self.storage.cells()
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.storage.layout()
    }

    pub(crate) fn check_planes(&self, states: u16) -> Result<(), TooFewPlanes> {
        TooFewPlanes::check(states, self.planes())
    }
}

impl<S: StorageMut> GridBase<S> {
    /// Borrows the grid mutably, so that one function can serve grids of every size.
    pub fn view_mut(&mut self) -> GridViewMut<'_> {
        let layout = self.layout();
        let (cells, scratch) = self.cells_and_scratch();
        GridBase { storage: Dynamic { layout, cells, scratch } }
    }

    #[inline(always)]
    pub(crate) fn cells_and_scratch(&mut self) -> (&mut [u32], &mut [u32]) {
        self.storage.cells_and_scratch()
    }

    /// Returns the packed cells. The caller must keep the padding zero.
    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u32] {
        self.cells_and_scratch().0
    }
}

impl<S: Storage> OriginDimensions for GridBase<S> {
    #[inline]
    fn size(&self) -> Size {
        self.layout().size()
    }
}

impl<S: Clone> Clone for GridBase<S> {
    fn clone(&self) -> Self {
        Self { storage: self.storage.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.storage.clone_from(&source.storage);
    }
}

/// Grids are equal when their size, planes and cells are, however they are stored.
impl<S: Storage, T: Storage> PartialEq<GridBase<T>> for GridBase<S> {
    fn eq(&self, other: &GridBase<T>) -> bool {
        // Word by word: the `memcmp` of bare-metal targets compares single bytes.
        self.layout() == other.layout()
            && self.words().iter().zip(other.words()).all(|(a, b)| a == b)
    }
}

impl<S: Storage> Eq for GridBase<S> {}

impl<S: Storage> Hash for GridBase<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.layout().hash(hasher);
        self.words().hash(hasher);
    }
}

/// Prints a picture of the grid: `.` for dead cells, `#` for state 1, and then digits and letters.
impl<S: Storage> fmt::Debug for GridBase<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { width, height, .. } = self.layout();
        for y in 0..height {
            f.write_char('\n')?;
            for x in 0..width {
                f.write_char(match self.state_at(x, y) {
                    0 => '.',
                    1 => '#',
                    state => char::from_digit(state.into(), 36).unwrap_or('+'),
                })?;
            }
        }
        Ok(())
    }
}
