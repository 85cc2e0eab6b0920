//! The shape of a launch, as plain data.

use crate::layout::pad;

/// What CUDA C writes between `<<<` and `>>>`, less the stream. It is judged at the launch.
///
/// ```
/// use cuda_tex::Grid;
///
/// let grid = Grid::cover([100, 30], [16, 16]);
/// assert_eq!(grid, Grid::new([7, 2], [16, 16]));
/// let with_tile = grid.shared_bytes(18 * 18 * size_of::<f32>());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Grid {
    /// `gridDim`. If a side is 0, the launch does nothing.
    pub blocks: [usize; 3],
    /// `blockDim`.
    pub block: [usize; 3],
    /// See [`shared_bytes`](Self::shared_bytes()).
    pub shared_bytes: usize,
    /// See [`cooperative`](Self::cooperative()).
    pub cooperative: bool,
}

impl Grid {
    /// So many `blocks`, each of `block` threads.
    #[inline]
    pub fn new<const N: usize, const M: usize>(blocks: [usize; N], block: [usize; M]) -> Self {
        Self { blocks: pad(blocks, 1), block: pad(block, 1), shared_bytes: 0, cooperative: false }
    }

    /// The fewest blocks that give each element of `extent` a thread. The kernel must test for the
    /// threads that are left over.
    #[inline]
    pub fn cover<const N: usize, const M: usize>(extent: [usize; N], block: [usize; M]) -> Self {
        let grid = Self::new(extent, block);
        Self {
            blocks: std::array::from_fn(|axis| grid.blocks[axis].div_ceil(grid.block[axis].max(1))),
            ..grid
        }
    }

    /// Gives each block this much `extern __shared__` memory. More than 48 KiB needs no other step.
    pub const fn shared_bytes(self, shared_bytes: usize) -> Self {
        Self { shared_bytes, ..self }
    }

    /// Runs all blocks at once, so that the kernel can call `this_grid().sync()`. There can be at
    /// most [`Kernel::resident_blocks`](crate::Kernel::resident_blocks).
    #[doc(alias = "cudaLaunchCooperativeKernel")]
    pub const fn cooperative(self) -> Self {
        Self { cooperative: true, ..self }
    }
}

/// The product of three sides, or `usize::MAX`.
#[inline]
pub(super) fn volume([x, y, z]: [usize; 3]) -> usize {
    x.saturating_mul(y).saturating_mul(z)
}
