//! Textures and surfaces as driver objects. The copy kernels need surfaces too.

#![allow(unsafe_code, reason = "calls the driver's texture and surface functions")]

use std::ptr;
use std::sync::Arc;

use cuda_sys::{self as sys, CUDA_RESOURCE_DESC, CUDA_TEXTURE_DESC};

use super::RawArray;
use crate::context::{Api, Disposal, Object, Resource, call};
use crate::layout::{Linear, Shape};
use crate::{Kind, Result, Sampler};

/// What a texture or surface lies over.
#[derive(Clone, Copy)]
pub(crate) enum Under<'a> {
    Array(&'a RawArray),
    /// With its largest level, and the number of levels.
    Mipmap(sys::CUmipmappedArray, &'a RawArray, usize),
    /// A run, or pitched rows.
    Linear(Linear, &'a Shape),
}

impl Under<'_> {
    pub fn shape(&self) -> &Shape {
        match self {
            Self::Array(array) | Self::Mipmap(_, array, _) => &array.shape,
            Self::Linear(_, shape) => shape,
        }
    }

    fn descriptor(self) -> CUDA_RESOURCE_DESC {
        // Set field by field, so that the rest of the union stays zero.
        let mut to = CUDA_RESOURCE_DESC::default();
        let ([width, height, _], (format, channels)) =
            (self.shape().texels, self.shape().format.raw());
        match self {
            Self::Array(array) => {
                to.resType = sys::CU_RESOURCE_TYPE_ARRAY;
                to.res.array.hArray = array.handle.0;
            }
            Self::Mipmap(mipmap, ..) => {
                to.resType = sys::CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
                to.res.mipmap.hMipmappedArray = mipmap;
            }
            Self::Linear(at, shape) if shape.kind == Kind::Linear => {
                to.resType = sys::CU_RESOURCE_TYPE_LINEAR;
                to.res.linear.devPtr = at.address;
                to.res.linear.format = format;
                to.res.linear.numChannels = channels;
                to.res.linear.sizeInBytes = shape.bytes();
            }
            Self::Linear(at, _) => {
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

struct Access {
    raw: u64,
    /// `None` for a surface.
    sampler: Option<Sampler>,
    /// The array's serial number, and its levels if it is mipmapped.
    array: Option<(u64, Option<usize>)>,
}

impl Object for Access {
    fn disposal(&self) -> Disposal {
        Disposal::Cheap
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        // SAFETY: this is the handle's one owner, and the work that used it has finished.
        unsafe {
            match self.sampler {
                Some(_) => call!(api, cuTexObjectDestroy(self.raw)),
                None => call!(api, cuSurfObjectDestroy(self.raw)),
            }
        }
    }
}

/// Makes a texture over `under`, which `storage` keeps alive; or with no sampler, a surface.
pub(crate) fn access(
    storage: &Arc<Resource>,
    under: Under<'_>,
    sampler: Option<Sampler>,
) -> Result<(Arc<Resource>, u64)> {
    let array = match under {
        Under::Array(array) => Some((array.serial, None)),
        Under::Mipmap(_, array, levels) => Some((array.serial, Some(levels))),
        Under::Linear(..) => None,
    };
    let judge =
        |sampler: Sampler| sampler.descriptor(under.shape(), array.and_then(|array| array.1));
    let (context, reading) = (storage.context(), sampler.map(judge).transpose()?);
    storage.require_live()?;
    // These objects never change, so a dropped one over the same array is as good as a new one.
    let access = match context
        .revive(|old: &Access| array.is_some() && old.array == array && old.sampler == sampler)
    {
        Some(old) => old,
        None => Box::new(Access {
            raw: context.create(0, || {
                storage.while_live(|| create(context.api(), under, reading.as_ref()))
            })?,
            sampler,
            array,
        }),
    };
    let raw = access.raw;
    Ok((Resource::view(storage, access), raw))
}

fn create(api: &Api, under: Under<'_>, reading: Option<&CUDA_TEXTURE_DESC>) -> Result<u64> {
    let (under, mut raw) = (under.descriptor(), 0);
    // SAFETY: each reads its descriptors and writes one local. The caller keeps the memory alive.
    unsafe {
        match reading {
            Some(reading) => call!(api, cuTexObjectCreate(&mut raw, &under, reading, ptr::null())),
            None => call!(api, cuSurfObjectCreate(&mut raw, &under)),
        }
    }?;
    Ok(raw)
}
