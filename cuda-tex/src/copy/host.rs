//! Borrowed host memory, as the raw pointer that a copy needs.

#![allow(unsafe_code, reason = "lets a copy fill memory that is not initialised")]

use std::marker::PhantomData;

use bytemuck::Pod;

use super::place::element_bytes;
use super::{Place, transfer};
use crate::context::Handle;
use crate::{Error, Result, Stream};

/// Host bytes that are borrowed for `'a`.
///
/// INVARIANT: all `len` are valid to write if `writable`, and to read unless made by `to_vec`. Of
/// one made by `strided`, that holds for the bytes in its layout.
#[derive(Clone, Copy)]
pub(crate) struct HostBytes<'a> {
    start: Handle<*mut u8>,
    len: usize,
    writable: bool,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> HostBytes<'a> {
    pub fn shared<T: Pod>(data: &'a [T]) -> Self {
        let start = Handle(data.as_ptr().cast_mut().cast());
        Self { start, len: size_of_val(data), writable: false, borrow: PhantomData }
    }

    pub fn exclusive<T: Pod>(data: &'a mut [T]) -> Self {
        let len = size_of_val(data);
        Self { start: Handle(data.as_mut_ptr().cast()), len, writable: true, borrow: PhantomData }
    }

    /// The span of a strided view. Its gaps may be another's, so no reference may cover them.
    ///
    /// # Safety
    /// It is used only with layouts whose elements are valid for `'a`, to write if `writable`.
    #[cfg(feature = "ndarray")]
    pub unsafe fn strided(start: *mut u8, len: usize, writable: bool) -> Self {
        Self { start: Handle(start), len, writable, borrow: PhantomData }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_writable(&self) -> bool {
        self.writable
    }

    /// The `len` bytes from `offset` on.
    #[cfg(feature = "fast-copy")]
    pub fn part(self, offset: u64, len: usize) -> Self {
        assert!(offset as usize <= self.len && len <= self.len - offset as usize);
        Self { start: Handle(self.at(offset)), len, ..self }
    }

    /// The pointer to byte `offset`.
    pub fn at(&self, offset: u64) -> *mut u8 {
        self.start.0.wrapping_add(offset as usize)
    }
}

/// Copies `from`, which holds `T`s, into a new vector, with no pass to clear it first.
pub(crate) fn to_vec<T: Pod>(stream: &Stream, from: Place<'_>) -> Result<Vec<T>> {
    assert_eq!(from.layout.element_bytes, element_bytes::<T>());
    let count = from.layout.count();
    let len = count * size_of::<T>();
    let mut vector = Vec::<T>::new();
    vector.try_reserve_exact(count).map_err(|_| Error::OutOfHostMemory { asked_bytes: len })?;
    let start = Handle(vector.as_mut_ptr().cast());
    let bytes = HostBytes { start, len, writable: true, borrow: PhantomData };
    #[cfg(feature = "fast-copy")]
    super::fast::prepare_new_memory(stream.context(), bytes);
    let to = Place::host(bytes, size_of::<T>());
    transfer(stream, from, to.reshape(from.layout.extent)?)?;
    // SAFETY: the copy succeeded, so it wrote all `count` elements, and any bytes are a `T`.
    unsafe { vector.set_len(count) };
    Ok(vector)
}
