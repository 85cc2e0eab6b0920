//! [`Buffer`]: a run of elements on the device.

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::Pod;

use super::methods::{addressed, flat, readable, writable};
use crate::context::Resource;
use crate::copy::{Place, element_bytes};
use crate::layout::{Layout, Space, byte_size};
use crate::{Result, Stream};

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
    resource: Arc<Resource>,
    /// INVARIANT: flat, of `T`s, and inside the memory that `resource` keeps alive.
    layout: Layout,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    /// `len` elements whose bytes are all zero.
    pub fn zeroed(stream: &Stream, len: usize) -> Result<Self> {
        let mut buffer = Self::allocate(stream, len)?;
        buffer.fill(stream, T::zeroed())?;
        Ok(buffer)
    }

    /// A copy of `data`.
    pub fn from_slice(stream: &Stream, data: &[T]) -> Result<Self> {
        let mut buffer = Self::allocate(stream, data.len())?;
        buffer.write(stream, data)?;
        Ok(buffer)
    }

    pub(super) fn allocate(stream: &Stream, len: usize) -> Result<Self> {
        let (resource, address) = stream.allocate(byte_size([len, 1, 1], element_bytes::<T>())?)?;
        Ok(Self::over(resource, address, len))
    }

    /// `resource` must keep `len` elements at `address` alive.
    pub(crate) fn over(resource: Arc<Resource>, address: u64, len: usize) -> Self {
        let layout = Layout::flat(Space::Device, address, element_bytes::<T>(), len);
        Self { resource, layout, element: PhantomData }
    }
}

readable!([T: Pod] Buffer<T>, 1, View<'_>, |buffer| Place::linear(&buffer.resource, buffer.layout));
writable!([T: Pod] Buffer<T>, 1, ViewMut);
addressed!([T: Pod] Buffer<T>);
flat!([T: Pod] Buffer<T>, mut);
