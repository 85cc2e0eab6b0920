//! The two kinds of raw pointer that cross threads.

#![allow(unsafe_code, reason = "asserts `Send` and `Sync`")]

use cuda_sys as sys;

/// A driver handle, such as a `CUstream`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle<T>(pub T);

macro_rules! handles {
    ($($type:ident)*) => {$(
        // SAFETY: it is a name that only the driver looks behind, and takes on any thread.
        unsafe impl Send for Handle<sys::$type> {}
        // SAFETY: as for `Send`; sharing one only allows copying it.
        unsafe impl Sync for Handle<sys::$type> {}
    )*};
}

handles!(CUarray CUcontext CUevent CUfunction CUgraph CUgraphExec CUmemoryPool CUmipmappedArray CUmodule CUstream);
handles!(CUexternalMemory CUexternalSemaphore);

/// The start of host memory that holds plain bytes, which Rust code reads and writes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostPointer(*mut u8);

// SAFETY: plain bytes belong to no thread. Following the pointer takes an `unsafe` block, whose proof
// must show that no other thread, nor the GPU, uses those bytes at odds with it.
unsafe impl Send for HostPointer {}
// SAFETY: as for `Send`; sharing one only allows copying it.
unsafe impl Sync for HostPointer {}

impl HostPointer {
    #[inline]
    pub fn new<T: bytemuck::Pod>(start: *const T) -> Self {
        Self(start.cast_mut().cast())
    }

    /// The pointer to byte `offset`.
    #[inline]
    pub fn at(self, offset: u64) -> *mut u8 {
        self.0.wrapping_add(offset as usize)
    }
}
