//! Tensors in, and the numbers by which DLPack names streams.

#![allow(unsafe_code, reason = "declares the constructors that users must vouch for")]

use std::borrow::Borrow;
use std::ptr;

use dlpark::{DlpackFlags, Managed, ManagedTensorBase};

use super::element::Type;
use super::shape::Checked;
use super::{DlpackError, Element};
use crate::copy::Allocation;
use crate::{Buffer, Context, Pitched, Result, Stream, sys};

fn check<'a, T: Element>(
    stream: &Stream,
    tensor: &'a Managed<impl ManagedTensorBase>,
) -> Result<Checked<'a>> {
    let described = tensor.validate().map_err(DlpackError::malformed)?;
    Ok(Checked::new(described, Type::of::<T>(), stream.context().ordinal())?)
}

fn restrict(memory: &Allocation, flags: DlpackFlags) {
    if flags.contains(DlpackFlags::READ_ONLY) {
        memory.memory().forbid_writes();
    }
}

impl<T: Element> Buffer<T> {
    /// Uses the memory of a contiguous tensor with any number of axes, with no copy.
    ///
    /// `tensor` is a [`Versioned`](super::Versioned) or [`Legacy`](super::Legacy) one, or an `Arc` of
    /// it, which lets you keep it if it is refused. It is dropped after our last use. If it is marked
    /// read-only, work that writes it gives [`Error::ReadOnly`](crate::Error::ReadOnly).
    ///
    /// # Errors
    /// A [`DlpackError`] if its device, type, channels, strides or alignment do not fit.
    ///
    /// # Safety
    /// The tensor must truly describe initialised memory that `stream`'s context can use. Its
    /// producer must have put `stream` after its own work, as `__dlpack__` does when it is given
    /// [`stream.dlpack_number()`](Stream::dlpack_number). Other code's later uses must go through
    /// [`Stream::external`], or follow a wait for ours. If its memory is one of this context's own
    /// exports, call [`Context::synchronize`] after the drop, or the context is never released.
    #[doc(alias = "DLManagedTensor", alias = "DLManagedTensorVersioned")]
    pub unsafe fn from_dlpack<M: ManagedTensorBase>(
        stream: &Stream,
        tensor: impl Borrow<Managed<M>> + Send + Sync + 'static,
    ) -> Result<Self> {
        let managed = tensor.borrow();
        let checked = check::<T>(stream, managed)?;
        let (address, len, flags) = (checked.address, checked.contiguous_len()?, managed.flags());
        // SAFETY: these are the tensor's elements, which the caller vouches for and it keeps alive.
        let buffer = unsafe { Self::from_raw(stream, address, len, tensor) }?;
        restrict(buffer.allocation(), flags);
        Ok(buffer)
    }
}

impl<T: Element, const N: usize> Pitched<T, N> {
    /// As [`Buffer::from_dlpack`], for a tensor with `N` axes whose rows may have gaps between them.
    /// The extent is its shape in reverse.
    ///
    /// # Errors
    /// A [`DlpackError`] if its device, type, channels, axes, strides or alignment do not fit.
    ///
    /// # Safety
    /// As for [`Buffer::from_dlpack`].
    pub unsafe fn from_dlpack<M: ManagedTensorBase>(
        stream: &Stream,
        tensor: impl Borrow<Managed<M>> + Send + Sync + 'static,
    ) -> Result<Self> {
        let managed = tensor.borrow();
        let checked = check::<T>(stream, managed)?;
        let (address, (extent, pitch_bytes)) = (checked.address, checked.rows()?);
        let flags = managed.flags();
        // SAFETY: these are the tensor's rows, which the caller vouches for and it keeps alive.
        let rows = unsafe { Self::from_raw(stream, address, extent, pitch_bytes, tensor) }?;
        restrict(rows.allocation(), flags);
        Ok(rows)
    }
}

impl Stream {
    /// What to pass as `stream` to a producer's `__dlpack__`, so that it puts this stream after its
    /// own work.
    pub fn dlpack_number(&self) -> isize {
        if self.raw().is_null() { sys::CU_STREAM_LEGACY } else { self.raw() }.addr() as _
    }

    /// The stream that a consumer names in its call of `__dlpack__`, to pass to
    /// [`export`](super::export). With -1 it names none.
    ///
    /// Python's `None`, 0, 1 and 2 give the legacy default stream, which is in order with every
    /// thread's default stream.
    ///
    /// # Errors
    /// [`DlpackError::Stream`] for a number below -1.
    ///
    /// # Safety
    /// A number above 2 must be a handle that meets the terms of [`Stream::from_raw`].
    pub unsafe fn from_dlpack_number(
        context: &Context,
        number: Option<isize>,
    ) -> Result<Option<Self>> {
        let raw = match number {
            Some(number @ ..-1) => return Err(DlpackError::Stream { number }.into()),
            Some(-1) => return Ok(None),
            None | Some(0..=2) => sys::CU_STREAM_LEGACY,
            Some(handle) => ptr::without_provenance_mut(handle as usize),
        };
        // SAFETY: the caller vouches for a handle, and every context has a legacy stream.
        unsafe { Self::from_raw(context, raw, ()) }.map(Some)
    }
}
