//! Tensors out.

#![allow(unsafe_code, reason = "vouches for the tensors that it describes")]

use std::ptr;

use dlpark::ffi::DLDevice;
use dlpark::metadata::Dynamic;
use dlpark::{DlpackFlags, Managed, ManagedTensorBase};

use super::element::Type;
use super::shape::require_aligned;
use super::{DlpackError, Element};
use crate::context::Loan;
use crate::copy::Place;
use crate::layout::Space;
use crate::{AsView, AsViewMut, Error, Result, Source, Stream};

/// Lends linear device memory as a tensor that is marked read-only, with no copy.
///
/// The tensor keeps the memory alive, whatever becomes of its owner. `consumer` is the stream on
/// which it will be used, and is put after our work on that memory. With `None`, ordering is left to
/// the consumer.
///
/// The tensor can be dropped on any thread, while the consumer's work is still queued. Our later
/// work, and the memory's release, then follow all that is on `consumer`. If there is none, or that
/// [`Stream`] was adopted and has been dropped, the drop waits for the device instead. The legacy
/// default stream never needs that.
///
/// # Errors
/// [`DlpackError::LegacyReadOnly`] for a [`Legacy`](super::Legacy) tensor, and those of
/// [`export_mut`].
#[doc(alias = "to_dlpack", alias = "__dlpack__")]
pub fn export<M: ManagedTensorBase, const N: usize>(
    memory: &impl AsView<N, Element: Element>,
    consumer: Option<&Stream>,
) -> Result<Managed<M>> {
    lend::<_, M, N>(&memory.as_view(), false, consumer)
}

/// As [`export`], for the consumer to write too.
///
/// # Errors
/// [`DlpackError::Misaligned`] if the address or the pitch is no whole number of scalars, and
/// [`Error::Unsupported`] for pinned memory or what a mapping has lent.
pub fn export_mut<M: ManagedTensorBase, const N: usize>(
    memory: &mut impl AsViewMut<N, Element: Element>,
    consumer: Option<&Stream>,
) -> Result<Managed<M>> {
    lend::<_, M, N>(&memory.as_view_mut(), true, consumer)
}

fn lend<T: Element, M: ManagedTensorBase, const N: usize>(
    view: &impl Source<Element = T>,
    write: bool,
    consumer: Option<&Stream>,
) -> Result<Managed<M>> {
    let (place, element) = (view.place(), Type::of::<T>());
    let (used, layout) = (place.used(write).expect("a view has an owner"), place.layout());
    let is_empty = layout.count() == 0;
    if layout.space() != Space::Device || !(is_empty || used.resource.owns_memory()) {
        let what = "a tensor over pinned memory, or over what a mapping has lent,";
        let why = "it must be device memory that the tensor can keep; copy it to a `Buffer`";
        return Err(Error::Unsupported { what, why });
    }
    let (shape, strides) = describe(&place, N, element)?;
    let prepared =
        Dynamic::new(shape, strides).prepare_as::<M>().map_err(DlpackError::malformed)?;
    // Only a versioned tensor keeps its flags.
    if !write && M::from_parts(Default::default(), ptr::null_mut(), None).version().is_none() {
        return Err(DlpackError::LegacyReadOnly.into());
    }
    let address = if is_empty { 0 } else { layout.address() as usize };
    let mut tensor = prepared.initialize(Box::new(Loan::new(used, consumer)?));
    tensor
        .set_data(ptr::without_provenance_mut(address))
        .set_device(DLDevice::cuda(used.resource.context().ordinal() as i32))
        .set_dtype(element.scalar);
    let flags = if write { DlpackFlags::empty() } else { DlpackFlags::READ_ONLY };
    // SAFETY: it describes the view's own elements, which the loan keeps alive, and may be written
    // only if the view may.
    unsafe {
        tensor.set_flags_unchecked(flags);
        Ok(tensor.finish())
    }
}

/// The shape and the strides, in scalars and outermost first.
fn describe(place: &Place<'_>, axes: usize, element: Type) -> Result<(Vec<usize>, Vec<usize>)> {
    let (layout, scalar_bytes) = (place.layout(), element.scalar.element_size());
    let at = layout.linear().expect("device memory is never strided");
    require_aligned("view's address", at.address as usize, scalar_bytes)?;
    let (mut shape, mut strides) = (Vec::with_capacity(4), Vec::with_capacity(4));
    let (mut inside, steps_bytes) = (1, [element.bytes(), at.pitch_bytes, at.slice_bytes]);
    let channels = (element.channels > 1).then_some((element.channels, scalar_bytes));
    let own = layout.extent().into_iter().zip(steps_bytes).take(axes);
    for (length, step_bytes) in channels.into_iter().chain(own) {
        // Nothing steps along an axis of length 1, whose own step may be any number.
        let step_bytes = if length > 1 { step_bytes } else { inside * scalar_bytes };
        require_aligned("view's pitch", step_bytes, scalar_bytes)?;
        shape.insert(0, length);
        strides.insert(0, step_bytes / scalar_bytes);
        inside = strides[0].saturating_mul(length).min(usize::MAX / scalar_bytes);
    }
    Ok((shape, strides))
}
