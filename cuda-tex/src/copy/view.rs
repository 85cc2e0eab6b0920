//! Textures and surfaces as driver objects, and what they may lie over.

#![allow(unsafe_code, reason = "calls the driver's texture and surface functions")]

use std::ptr;
use std::sync::Arc;

use cuda_sys::{self as sys, CUDA_RESOURCE_DESC};

use super::{ArrayRef, Memory, Place};
use crate::context::{Object, Resource, Retired, Use, ViewKey, call};
use crate::layout::Shape;
use crate::{Kind, Result, Sampler};

/// A texture or a surface.
///
/// INVARIANT: `resource` keeps `handle` alive, and stands for all the memory that it reaches.
#[derive(Clone)]
pub(crate) struct ViewObject {
    resource: Arc<Resource>,
    handle: u64,
}

// Descriptors are set field by field, so that the rest of their union stays zero.
impl ViewObject {
    /// # Safety
    /// `handle`, and the memory under it, must stay valid until `resource` is released.
    pub unsafe fn from_raw(resource: Arc<Resource>, handle: u64) -> Self {
        Self { resource, handle }
    }

    #[inline]
    pub fn handle(&self) -> u64 {
        self.handle
    }

    #[inline]
    pub fn resource(&self) -> &Arc<Resource> {
        &self.resource
    }

    /// A texture over `array`; or with no sampler, a surface.
    pub fn over_array(array: &ArrayRef, sampler: Option<Sampler>) -> Result<Self> {
        let (raw, mut under) = (array.raw(), CUDA_RESOURCE_DESC::default());
        (under.resType, under.res.array.hArray) = (sys::CU_RESOURCE_TYPE_ARRAY, raw.handle.0);
        // SAFETY: the array's resource keeps it alive.
        unsafe {
            Self::new(
                Use::read(array.resource()),
                &under,
                &raw.shape,
                Some((raw.serial, None)),
                sampler,
            )
        }
    }

    /// A texture over the `levels` levels of `mipmap`.
    ///
    /// # Safety
    /// `largest` must be level 0 of `mipmap`, which its resource must keep alive.
    pub unsafe fn over_mipmap(
        mipmap: sys::CUmipmappedArray,
        largest: &ArrayRef,
        levels: usize,
        sampler: Sampler,
    ) -> Result<Self> {
        let (raw, mut under) = (largest.raw(), CUDA_RESOURCE_DESC::default());
        under.resType = sys::CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
        under.res.mipmap.hMipmappedArray = mipmap;
        let key = Some((raw.serial, Some(levels)));
        // SAFETY: the caller vouches for the mipmap.
        unsafe { Self::new(Use::read(largest.resource()), &under, &raw.shape, key, Some(sampler)) }
    }

    /// A texture over all of `place`, which is linear memory of `shape`.
    pub fn over_linear(place: Place<'_>, shape: &Shape, sampler: Sampler) -> Result<Self> {
        let (layout, mut under) = (place.layout(), CUDA_RESOURCE_DESC::default());
        let ([width, height, _], (format, channels)) =
            (layout.extent(), shape.format.raw_in_linear_memory());
        assert!(
            matches!(place.memory(), Memory::Linear(_)) && !shape.format.encoding.is_compressed()
        );
        assert_eq!(layout.element_bytes(), shape.format.element_bytes());
        if shape.kind == Kind::Linear {
            under.resType = sys::CU_RESOURCE_TYPE_LINEAR;
            under.res.linear.devPtr = layout.address();
            under.res.linear.format = format;
            under.res.linear.numChannels = channels;
            under.res.linear.sizeInBytes = layout.row_bytes();
        } else {
            under.resType = sys::CU_RESOURCE_TYPE_PITCH2D;
            under.res.pitch2D.devPtr = layout.address();
            under.res.pitch2D.format = format;
            under.res.pitch2D.numChannels = channels;
            under.res.pitch2D.width = width;
            under.res.pitch2D.height = height;
            under.res.pitch2D.pitchInBytes = layout.pitch_bytes();
        }
        let storage = place.used(false).expect("linear memory has a resource");
        // SAFETY: the descriptor names the first row, or the first slice, of the place's layout.
        unsafe { Self::new(storage, &under, shape, None, Some(sampler)) }
    }

    /// # Safety
    /// `storage` must stand for all the memory that `under` names, and keep it alive. `key` must be
    /// that of the array there, if any.
    unsafe fn new(
        storage: Use<'_>,
        under: &CUDA_RESOURCE_DESC,
        shape: &Shape,
        key: Option<ViewKey>,
        sampler: Option<Sampler>,
    ) -> Result<Self> {
        let (context, levels) = (storage.resource.context(), key.and_then(|key| key.1));
        let reading = sampler.map(|sampler| sampler.descriptor(shape, levels)).transpose()?;
        let (api, _current) = (context.api(), context.api().make_current()?);
        storage.resource.require_live()?;
        // These objects never change, so a dropped one over the same array is as good as a new one.
        let same = |old: &Object| matches!(old, Object::View { key: over @ Some(_), sampler: how, .. } if (*over, *how) == (key, sampler));
        let mut handle = 0;
        let spare = context.reuse_view(same).map(Retired::into_object);
        if let Some(Object::View { handle: old, .. }) = spare.filter(same) {
            handle = old;
        } else {
            // SAFETY: each reads its descriptors and writes one local, and the memory is alive.
            let mut create = || unsafe {
                match &reading {
                    Some(how) => {
                        call!(api, cuTexObjectCreate(&mut handle, under, how, ptr::null()))
                    }
                    None => call!(api, cuSurfObjectCreate(&mut handle, under)),
                }
            };
            context.create(0, || storage.resource.while_live(&mut create))?;
        }
        // SAFETY: it is new, or was dropped, so nothing else owns it.
        let resource = unsafe { Resource::view(storage, Object::View { handle, sampler, key }) };
        Ok(Self { resource, handle })
    }
}
