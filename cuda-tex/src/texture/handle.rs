//! Textures and surfaces as driver objects.

#![allow(
    unsafe_code,
    reason = "calls the driver's texture and surface functions"
)]

use std::ptr;
use std::sync::Arc;

use cuda_sys::{self as sys, CUDA_RESOURCE_DESC, CUDA_TEXTURE_DESC};

use crate::Result;
use crate::context::{Api, Disposal, Object, Resource, call};
use crate::layout::{Linear, Shape};

/// What a texture lies over.
#[derive(Clone, Copy)]
pub(super) enum Under {
    Array(sys::CUarray),
    Mipmap(sys::CUmipmappedArray, usize),
    /// A run, or pitched rows, as the texture's shape says.
    Linear(Linear),
}

impl Under {
    fn descriptor(self, shape: &Shape) -> CUDA_RESOURCE_DESC {
        // Set field by field, so that the rest of the union stays zero.
        let mut to = CUDA_RESOURCE_DESC::default();
        let ([width, height, _], (format, channels)) = (shape.texels, shape.format.raw());
        match self {
            Self::Array(array) => {
                to.resType = sys::CU_RESOURCE_TYPE_ARRAY;
                to.res.array.hArray = array;
            }
            Self::Mipmap(mipmap, _) => {
                to.resType = sys::CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
                to.res.mipmap.hMipmappedArray = mipmap;
            }
            Self::Linear(at) if shape.kind == crate::Kind::Linear => {
                to.resType = sys::CU_RESOURCE_TYPE_LINEAR;
                to.res.linear.devPtr = at.address;
                to.res.linear.format = format;
                to.res.linear.numChannels = channels;
                to.res.linear.sizeInBytes = shape.bytes();
            }
            Self::Linear(at) => {
                to.resType = sys::CU_RESOURCE_TYPE_PITCH2D;
                to.res.pitch2D.devPtr = at.address;
                to.res.pitch2D.format = format;
                to.res.pitch2D.numChannels = channels;
                to.res.pitch2D.width = width;
                to.res.pitch2D.height = height;
                to.res.pitch2D.pitchInBytes = at.pitch_bytes;
            }
        }
        to
    }
}

enum Handle {
    Texture(sys::CUtexObject),
    Surface(sys::CUsurfObject),
}

impl Object for Handle {
    fn disposal(&self) -> Disposal {
        Disposal::Cheap
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        // SAFETY: this is the handle's one owner, and the work that used it has finished.
        unsafe {
            match *self {
                Self::Texture(texture) => call!(api, cuTexObjectDestroy(texture)),
                Self::Surface(surface) => call!(api, cuSurfObjectDestroy(surface)),
            }
        }
    }
}

/// Makes a texture over `shape` at `under`, which `storage` keeps alive; with no sampler, a surface.
pub(super) fn create(
    storage: &Arc<Resource>,
    under: Under,
    shape: &Shape,
    sampler: Option<&CUDA_TEXTURE_DESC>,
) -> Result<(Arc<Resource>, u64)> {
    storage.require_live()?;
    let (context, api, under, mut raw) = (
        storage.context(),
        storage.context().api(),
        under.descriptor(shape),
        0,
    );
    // SAFETY: each reads its descriptors and writes one local. The storage is alive, and the new
    // resource keeps it so.
    let handle = context.create(0, || unsafe {
        match sampler {
            Some(sampler) => call!(
                api,
                cuTexObjectCreate(&mut raw, &under, sampler, ptr::null())
            )
            .map(|()| Handle::Texture(raw)),
            None => call!(api, cuSurfObjectCreate(&mut raw, &under)).map(|()| Handle::Surface(raw)),
        }
    })?;
    Ok((Resource::view(storage, Box::new(handle)), raw))
}
