//! [`Pinned`]: host memory that the GPU reads and writes while the host does other things.

#![allow(unsafe_code, reason = "makes slices of memory that the GPU shares")]

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Arc;
use std::{fmt, ptr, slice};

use bytemuck::Pod;

use super::methods::{addressed, flat, readable, writable};
use crate::context::{Handle, Object, PinnedBlock, Resource};
use crate::copy::{Place, element_bytes, pointers};
use crate::layout::{Layout, Space, byte_size};
use crate::{Context, Result};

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
    pub(super) resource: Arc<Resource>,
    /// INVARIANT: flat, and the same initialised `T`s as at `host`, which `resource` keeps alive.
    layout: Layout,
    host: Handle<*mut T>,
}

impl<T: Pod> Pinned<T> {
    /// `len` elements whose bytes are all zero.
    pub fn zeroed(context: &Context, len: usize) -> Result<Self> {
        // SAFETY: `start` is valid for `len` elements, and zero is a `T`.
        Self::allocate(context, len, |start| unsafe { ptr::write_bytes(start, 0, len) })
    }

    /// A copy of `data`.
    pub fn from_slice(context: &Context, data: &[T]) -> Result<Self> {
        // SAFETY: `start` is new memory for as many elements as `data` has.
        Self::allocate(context, data.len(), |start| unsafe {
            start.copy_from_nonoverlapping(data.as_ptr(), data.len())
        })
    }

    fn allocate(context: &Context, len: usize, initialise: impl FnOnce(*mut T)) -> Result<Self> {
        const { assert!(align_of::<T>() <= 256, "pinned memory is aligned to 256 bytes") };
        let bytes = byte_size([len, 1, 1], element_bytes::<T>())?;
        let block = PinnedBlock::obtain(context, bytes)?;
        let host = NonNull::new(block.host.0.cast()).unwrap_or(NonNull::dangling()).as_ptr();
        initialise(host);
        let address = block.address;
        // SAFETY: the block owns the memory at both addresses, and it has just been initialised.
        Ok(unsafe { Self::over(context, block, host, address, len) })
    }

    /// # Safety
    /// `object` must own `len` initialised elements, pinned, at `host` and at device `address`.
    pub(super) unsafe fn over(
        context: &Context,
        object: Box<dyn Object>,
        host: *mut T,
        address: u64,
        len: usize,
    ) -> Self {
        let layout = Layout::flat(Space::Pinned, address, element_bytes::<T>(), len);
        Self { resource: Resource::new(context, object), layout, host: Handle(host) }
    }

    /// Waits for the work that writes this memory, and lends it to the host.
    pub fn lock(&self) -> Result<PinnedRef<'_, T>> {
        self.resource.lend_to_host(false)?;
        Ok(PinnedRef(self))
    }

    /// Waits for all work on this memory, and lends it to the host to change.
    pub fn lock_mut(&mut self) -> Result<PinnedMut<'_, T>> {
        self.resource.lend_to_host(true)?;
        Ok(PinnedMut(PinnedRef(self)))
    }
}

readable!([T: Pod] Pinned<T>, 1, View<'_>, |pinned| Place::linear(&pinned.resource, pinned.layout));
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
        // waited for, and the loan keeps later ones out until this guard drops.
        unsafe { slice::from_raw_parts(self.0.host.0, self.0.layout.count()) }
    }
}

impl<T> Drop for PinnedRef<'_, T> {
    fn drop(&mut self) {
        self.0.resource.end_loan();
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
        // and its loan keeps GPU reads out too.
        unsafe { slice::from_raw_parts_mut(pinned.host.0, pinned.layout.count()) }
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
