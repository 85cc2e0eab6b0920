//! The host memory and the host functions that the fake reaches through raw pointers.

use std::alloc::{Layout, alloc, dealloc};
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::Arc;

use cuda_sys::{CUDA_SUCCESS, CUresult};

use crate::model::PATTERN;
use crate::report::{Outcome, Refusal};

/// A host pointer that a caller has passed, with its provenance.
#[derive(Clone, Copy)]
pub struct HostPointer(*mut u8);

impl HostPointer {
    /// # Safety
    ///
    /// `pointer` is an argument of the call being served, which describes a range from it. Only
    /// that range may be given to [`bytes`](Self::bytes), and it may be used only as the call's
    /// contract allows: in the copy's direction until the copy has run, or until it is
    /// unregistered.
    pub unsafe fn new(pointer: *const c_void) -> Self {
        Self(pointer.cast_mut().cast())
    }

    pub fn raw(self) -> *mut c_void {
        self.0.cast()
    }

    pub fn address(self) -> usize {
        self.0.addr()
    }

    pub fn bytes(self, len: usize) -> Outcome<HostBytes> {
        let fits = self.address().checked_add(len).is_some() && isize::try_from(len).is_ok();
        let start = NonNull::new(self.0).filter(|_| fits);
        let start = start.ok_or_else(|| {
            Refusal::invalid(format!("no {len} bytes of host memory begin at {:p}", self.0))
        })?;
        Ok(HostBytes { start, len, _owner: None })
    }
}

/// A host pointer that a caller has passed as an integer.
#[derive(Clone, Copy)]
pub struct HostAddress(usize);

impl HostAddress {
    /// # Safety
    ///
    /// As for [`HostPointer::new`]. Unless the memory is pinned, its provenance has been exposed.
    pub unsafe fn new(address: usize) -> Self {
        Self(address)
    }

    pub fn address(self) -> usize {
        self.0
    }

    pub fn pointer(self) -> HostPointer {
        HostPointer(std::ptr::with_exposed_provenance_mut(self.0))
    }
}

/// A caller's function with its arguments, to be run in a stream's order.
#[derive(Clone)]
pub struct HostFunction {
    call: Arc<dyn Fn(CUresult)>,
    hears_of_faults: bool,
}

// SAFETY: by the contract of `new`.
unsafe impl Send for HostFunction {}
// SAFETY: as for `Send`.
unsafe impl Sync for HostFunction {}

impl HostFunction {
    /// # Safety
    ///
    /// `call` holds only what a caller gave the driver to use on a thread of the driver's choice.
    pub unsafe fn new(hears_of_faults: bool, call: impl Fn(CUresult) + 'static) -> Self {
        Self { call: Arc::new(call), hears_of_faults }
    }

    /// A stream callback does, and a plain host function is skipped after one.
    pub fn hears_of_faults(&self) -> bool {
        self.hears_of_faults
    }

    pub fn call(&self, status: CUresult) {
        if status == CUDA_SUCCESS || self.hears_of_faults {
            (self.call)(status);
        }
    }
}

#[derive(Clone)]
pub struct HostBytes {
    // INVARIANT: valid for `len` bytes whenever it is read or written: because `_owner` keeps it,
    // or by the contract of `HostPointer::new`.
    start: NonNull<u8>,
    len: usize,
    _owner: Option<Arc<Allocation>>,
}

struct Allocation(NonNull<u8>, Layout);

// SAFETY: an `Allocation` is only ever freed, once, and the global allocator allows that anywhere.
unsafe impl Send for Allocation {}
// SAFETY: a shared `Allocation` offers nothing.
unsafe impl Sync for Allocation {}
// SAFETY: the bytes are plain data that the driver's contract lets it reach from any thread.
unsafe impl Send for HostBytes {}
// SAFETY: as for `Send`; and the fake reaches them only under its machine's lock.
unsafe impl Sync for HostBytes {}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: `allocate` got this pointer from `alloc` with this layout.
        unsafe { dealloc(self.0.as_ptr(), self.1) };
    }
}

impl HostBytes {
    /// Page-aligned memory that holds the pattern.
    pub fn allocate(len: usize) -> Option<Self> {
        let layout = Layout::from_size_align(len.max(1), 4096).ok()?;
        // SAFETY: the layout's size is not zero.
        let start = NonNull::new(unsafe { alloc(layout) })?;
        // SAFETY: at least `len` bytes were just allocated there.
        unsafe { start.write_bytes(PATTERN, len) };
        Some(Self { start, len, _owner: Some(Arc::new(Allocation(start, layout))) })
    }

    /// The `len` bytes from `offset`, which keep all of it alive.
    pub fn part(&self, offset: usize, len: usize) -> Self {
        let start = NonNull::new(self.at(offset, len)).expect("it lies in an allocation");
        Self { start, len, _owner: self._owner.clone() }
    }

    pub fn start(&self) -> HostPointer {
        HostPointer(self.start.as_ptr())
    }

    pub fn address(&self) -> usize {
        self.start.addr().get()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn read(&self, offset: usize, into: &mut [u8]) {
        // SAFETY: `at` checked the range, which the invariant makes readable. `into` is exclusive,
        // so it is no part of it.
        unsafe {
            self.at(offset, into.len()).copy_to_nonoverlapping(into.as_mut_ptr(), into.len())
        };
    }

    pub fn write(&mut self, offset: usize, from: &[u8]) {
        // SAFETY: `at` checked the range, which the invariant makes writable.
        unsafe { self.at(offset, from.len()).copy_from(from.as_ptr(), from.len()) };
    }

    fn at(&self, offset: usize, len: usize) -> *mut u8 {
        assert!(offset <= self.len && len <= self.len - offset);
        self.start.as_ptr().wrapping_add(offset)
    }
}
