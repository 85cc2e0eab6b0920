//! [`Pitched`]: padded rows on the device.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::methods::{addressed, readable, require_length, writable};
use crate::copy::{Allocation, element_bytes, zero};
use crate::layout::{byte_size, pad, require_nonempty};
use crate::{HostView, Result, Source, Stream};

/// Device memory with `N` axes, whose rows are padded so that each is aligned for a texture.
///
/// A kernel gets its address, and finds element `(x, y, z)` at `x` in the row that starts
/// `(z * height + y) * pitch_bytes` bytes on.
///
/// ```
/// use cuda_tex::Pitched;
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let volume = Pitched::from_slice(&stream, [5, 3, 2], &Vec::from_iter(0..30))?;
/// assert_eq!(volume.pitch_bytes(), 512);
/// assert_eq!(volume.region([4, 2, 1], [1, 1, 1])?.to_vec(&stream)?, [29]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaMallocPitch", "cudaMalloc3D", "cuMemAllocPitch", "cudaPitchedPtr"))]
pub struct Pitched<T, const N: usize> {
    /// INVARIANT: of `T`s.
    memory: Allocation,
    element: PhantomData<T>,
}

impl<T: Pod, const N: usize> Pitched<T, N> {
    /// Memory whose bytes, padding included, are all zero.
    ///
    /// # Errors
    /// [`Empty`](crate::Error::Empty) if a side is 0; [`Overflow`](crate::Error::Overflow) if the
    /// size in bytes is more than can be addressed.
    pub fn zeroed(stream: &Stream, extent: [usize; N]) -> Result<Self> {
        Self::allocate(stream, extent, true)
    }

    /// A copy of `data`, which holds the rows with no padding.
    ///
    /// # Errors
    /// As for [`zeroed`](Self::zeroed), and [`Length`](crate::Error::Length) if `data` has another
    /// number of elements.
    pub fn from_slice(stream: &Stream, extent: [usize; N], data: &[T]) -> Result<Self> {
        require_length(data.place(), pad(extent, 1))?;
        // Kernels can read the padding, so it must not keep what was there before.
        let mut pitched = Self::zeroed(stream, extent)?;
        pitched.write(stream, data)?;
        Ok(pitched)
    }

    /// A copy of `view`, with its extent.
    ///
    /// # Errors
    /// As for [`zeroed`](Self::zeroed).
    pub fn from_view(stream: &Stream, view: HostView<'_, T, N>) -> Result<Self> {
        let mut pitched = Self::zeroed(stream, view.extent())?;
        stream.copy(&view, &mut pitched)?;
        Ok(pitched)
    }

    pub(super) fn allocate(stream: &Stream, extent: [usize; N], zeroed: bool) -> Result<Self> {
        let (extent @ [width, height, depth], element_bytes) =
            (pad(extent, 1), element_bytes::<T>());
        require_nonempty(extent)?;
        byte_size(extent, element_bytes)?;
        let alignment_bytes = stream.context().limits().texture_alignment_bytes;
        let pitch_bytes = (width * element_bytes).next_multiple_of(alignment_bytes);
        let memory = Allocation::new(stream, byte_size([pitch_bytes, height, depth], 1)?)?;
        if zeroed {
            zero(stream, memory.place())?;
        }
        Ok(Self::over(memory.repitch(element_bytes, extent, pitch_bytes, height)?))
    }

    pub(crate) fn over(memory: Allocation) -> Self {
        assert_eq!(memory.layout().element_bytes(), size_of::<T>());
        Self { memory, element: PhantomData }
    }

    #[inline]
    pub(crate) fn allocation(&self) -> &Allocation {
        &self.memory
    }
}

readable!([T: Pod, const N: usize] Pitched<T, N>, N, View<'_>, |rows| rows.memory.place());
writable!([T: Pod, const N: usize] Pitched<T, N>, N, ViewMut);
addressed!([T: Pod, const N: usize] Pitched<T, N>);
