//! [`Buffer`]: a run of elements on the device.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::methods::{addressed, flat, readable, writable};
use crate::copy::{Allocation, element_bytes, zero};
use crate::layout::byte_size;
use crate::{HostView, Result, Stream};

/// A run of elements in device memory. A kernel gets its address.
///
/// ```
/// use cuda_tex::Buffer;
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let mut buffer = Buffer::from_slice(&stream, &[1, 2, 3, 4, 5, 6])?;
/// buffer.slice_mut(..2)?.fill(&stream, 9)?;
/// let column = buffer.view([2, 3])?.region([1, 0], [1, 3])?.to_vec(&stream)?;
/// assert_eq!(column, [9, 4, 6]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaMalloc", "cudaMallocAsync", "cuMemAlloc", "CUdeviceptr"))]
pub struct Buffer<T> {
    /// INVARIANT: one row of `T`s.
    memory: Allocation,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// `len` elements whose bytes are all zero.
    ///
    /// # Errors
    /// [`Overflow`](crate::Error::Overflow) if the size in bytes is more than can be addressed.
    pub fn zeroed(stream: &Stream, len: usize) -> Result<Self> {
        let buffer = Self::allocate(stream, len)?;
        zero(stream, buffer.memory.place())?;
        Ok(buffer)
    }

    /// A copy of `data`.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn from_slice(stream: &Stream, data: &[T]) -> Result<Self> {
        let mut buffer = Self::allocate(stream, data.len())?;
        buffer.write(stream, data)?;
        Ok(buffer)
    }

    /// A copy of `view`, row after row with no padding.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn from_view<const N: usize>(stream: &Stream, view: HostView<'_, T, N>) -> Result<Self> {
        let mut buffer = Self::allocate(stream, view.extent().iter().product())?;
        stream.copy(&view, &mut buffer.view_mut(view.extent())?)?;
        Ok(buffer)
    }

    pub(super) fn allocate(stream: &Stream, len: usize) -> Result<Self> {
        Allocation::new(stream, byte_size([len, 1, 1], element_bytes::<T>())?).map(Self::over)
    }

    /// As many elements as fit `memory`, which is one row.
    pub(crate) fn over(memory: Allocation) -> Self {
        Self { memory: memory.cast(element_bytes::<T>()), element: PhantomData }
    }

    #[inline]
    pub(crate) fn allocation(&self) -> &Allocation {
        &self.memory
    }
}

readable!([T: Pod] Buffer<T>, 1, View<'_>, |buffer| buffer.memory.place());
writable!([T: Pod] Buffer<T>, 1, ViewMut);
addressed!([T: Pod] Buffer<T>);
flat!([T: Pod] Buffer<T>, mut);
