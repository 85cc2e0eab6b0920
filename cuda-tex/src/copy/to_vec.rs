//! Copies into a new vector.

#![allow(unsafe_code, reason = "lets a copy fill memory that is not initialised")]

use bytemuck::Pod;

use super::{HostPlace, Place, copy};
use crate::{Error, Result, Stream};

/// Copies `from`, which holds `T`s, into a new vector, with no pass to clear it first.
pub(crate) fn to_vec<T: Pod>(stream: &Stream, from: Place<'_>) -> Result<Vec<T>> {
    let (count, asked_bytes) = (from.layout().count(), from.layout().bytes());
    let mut vector = Vec::<T>::new();
    vector.try_reserve_exact(count).map_err(|_| Error::OutOfHostMemory { asked_bytes })?;
    #[cfg(feature = "fast-copy")]
    super::fast::fault_in(stream.context(), vector.spare_capacity_mut());
    // SAFETY: the vector has room for `count` elements, and the place is only a destination.
    let to = unsafe { HostPlace::of_run(vector.as_mut_ptr(), count, true) };
    copy(stream, from, to.reshape(from.layout().extent())?.into())?;
    // SAFETY: the copy succeeded, so it wrote all `count` elements, and any bytes are a `T`.
    unsafe { vector.set_len(count) };
    Ok(vector)
}
