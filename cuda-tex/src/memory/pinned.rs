//! [`Pinned`]: host memory that the GPU reads and writes while the host does other things.

#![allow(unsafe_code, reason = "makes slices of memory that the GPU shares")]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::{fmt, ptr, slice};

use bytemuck::Pod;

use super::methods::{addressed, flat, readable, writable};
use crate::context::{HostPointer, Object, PinnedBlock, Resource};
use crate::copy::{Allocation, element_bytes, pointers};
use crate::layout::{Layout, Space, byte_size};
use crate::{Context, Result};

mod registered;

pub use registered::RegisterError;

/// Page-locked host memory. Copies to and from it stay in flight, at the link's full rate, and a
/// kernel can take its address. Host access waits for them.
///
/// ```
/// use cuda_tex::{Buffer, Pinned};
/// # let context = cuda_tex::fake::Gpu::new().context()?;
/// # let stream = context.stream()?;
///
/// let buffer = Buffer::from_slice(&stream, &[1, 2, 3])?;
/// let mut result = Pinned::zeroed(&context, 3)?;
/// stream.copy(&buffer, &mut result)?; // returns at once
/// assert_eq!(*result.lock()?, [1, 2, 3]); // waits for the copy
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaMallocHost", "cudaHostAlloc", "cuMemHostAlloc"))]
pub struct Pinned<T> {
    /// INVARIANT: one row, of the same initialised `T`s as are at `host`.
    memory: Allocation,
    host: HostPointer,
    /// The elements are plain bytes, so any thread may have them, whatever `T` is.
    element: PhantomData<fn() -> T>,
}

impl<T: Pod> Pinned<T> {
    /// `len` elements whose bytes are all zero.
    ///
    /// # Errors
    /// [`OutOfHostMemory`](crate::Error::OutOfHostMemory) if that much cannot be pinned;
    /// [`Overflow`](crate::Error::Overflow) if it cannot be addressed.
    pub fn zeroed(context: &Context, len: usize) -> Result<Self> {
        // SAFETY: `start` is valid for `len` elements, and zero is a `T`.
        Self::allocate(context, len, |start| unsafe { ptr::write_bytes(start, 0, len) })
    }

    /// A copy of `data`.
    ///
    /// # Errors
    /// As for [`zeroed`](Self::zeroed).
    pub fn from_slice(context: &Context, data: &[T]) -> Result<Self> {
        // SAFETY: `start` is new memory for as many elements as `data` has.
        Self::allocate(context, data.len(), |start| unsafe {
            start.copy_from_nonoverlapping(data.as_ptr(), data.len())
        })
    }

    fn allocate(context: &Context, len: usize, initialise: impl FnOnce(*mut T)) -> Result<Self> {
        const { assert!(align_of::<T>() <= 256, "pinned memory is aligned to 256 bytes") };
        let bytes = byte_size([len, 1, 1], element_bytes::<T>())?;
        if bytes == 0 {
            return Ok(Self::empty(context));
        }
        let block = PinnedBlock::obtain(context, bytes)?;
        initialise(block.host.at(0).cast());
        // SAFETY: the block is ours alone, and it has just been initialised.
        Ok(unsafe { Self::over(Resource::new(context, Object::Pinned(block)), block) })
    }

    fn empty(context: &Context) -> Self {
        let host = HostPointer::new(NonNull::<T>::dangling().as_ptr());
        // SAFETY: there are no elements.
        unsafe { Self::over(Resource::empty(context), PinnedBlock { host, address: 0, bytes: 0 }) }
    }

    /// # Safety
    /// `resource` must own `block`, which must be initialised, and aligned for `T`.
    unsafe fn over(resource: std::sync::Arc<Resource>, block: PinnedBlock) -> Self {
        let layout = Layout::of_bytes(Space::Pinned, block.address, block.bytes);
        // SAFETY: the caller vouches for it.
        let memory = unsafe { Allocation::from_raw(resource, layout) }.cast(element_bytes::<T>());
        Self { memory, host: block.host, element: PhantomData }
    }

    #[inline]
    pub(crate) fn allocation(&self) -> &Allocation {
        &self.memory
    }

    /// Waits for the work that writes this memory, and lends it to the host.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn lock(&self) -> Result<PinnedRef<'_, T>> {
        self.memory.memory().begin_host_access(false)?;
        Ok(PinnedRef(self))
    }

    /// Waits for all work on this memory, and lends it to the host to change.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    pub fn lock_mut(&mut self) -> Result<PinnedMut<'_, T>> {
        self.memory.memory().begin_host_access(true)?;
        Ok(PinnedMut(PinnedRef(self)))
    }
}

readable!([T: Pod] Pinned<T>, 1, View<'_>, |pinned| pinned.memory.place());
writable!([T: Pod] Pinned<T>, 1, ViewMut);
addressed!([T: Pod] Pinned<T>);
flat!([T: Pod] Pinned<T>, mut);

/// The elements of a [`Pinned`], as a slice. While it lives, GPU work that would write them, such
/// as a graph's replay, is refused.
pub struct PinnedRef<'a, T>(&'a Pinned<T>);

/// The elements of a [`Pinned`], as a mutable slice. While it lives, GPU work on them is refused.
pub struct PinnedMut<'a, T>(PinnedRef<'a, T>);

impl<T> Deref for PinnedRef<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the elements are valid by `Pinned`'s invariant. Earlier GPU writes have been
        // waited for, and `begin_host_access` keeps later ones out until this guard drops.
        unsafe { slice::from_raw_parts(self.0.host.at(0).cast(), self.0.memory.layout().count()) }
    }
}

impl<T> Drop for PinnedRef<'_, T> {
    fn drop(&mut self) {
        self.0.memory.memory().end_host_access();
    }
}

impl<T> Deref for PinnedMut<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for PinnedMut<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        let pinned = self.0.0;
        // SAFETY: as for `PinnedRef`. This guard came from `&mut Pinned`, so it is the only one,
        // and GPU reads are kept out too.
        unsafe {
            slice::from_raw_parts_mut(pinned.host.at(0).cast(), pinned.memory.layout().count())
        }
    }
}

pointers!([T: Pod] PinnedRef<'_, T> => [T], [T: Pod] PinnedMut<'_, T> => [T]);
pointers!(mut [T: Pod] PinnedMut<'_, T> => [T]);

impl<T: fmt::Debug> fmt::Debug for PinnedRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: fmt::Debug> fmt::Debug for PinnedMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
