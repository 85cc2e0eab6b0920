//! Makes arrays and mipmapped arrays.

#![allow(unsafe_code, reason = "calls the driver's array functions")]

use std::ptr;
use std::sync::Arc;

use cuda_sys::{self as sys, CUarray, CUmipmappedArray};

use crate::context::{Api, ArrayStorage, Handle, Object, RawArray, Resource, Retired, call};
use crate::copy::{ArrayRef, ViewObject};
use crate::layout::Shape;
use crate::{Result, Sampler, Stream};

/// INVARIANT: `levels` are all the levels of `raw`, which they keep alive.
pub(crate) struct Mipmap {
    raw: Handle<CUmipmappedArray>,
    levels: Vec<ArrayRef>,
}

impl Mipmap {
    /// `levels` levels that are not initialised.
    pub fn allocate(stream: &Stream, shape: Shape, levels: usize) -> Result<Self> {
        let (resource, storage) = allocate(stream, shape, Some(levels))?;
        // SAFETY: the resource owns the storage.
        Ok(unsafe { Self::over(&resource, &storage) })
    }

    /// # Safety
    /// `resource` must keep `storage` alive, whose levels must have the shapes that they say.
    pub unsafe fn over(resource: &Arc<Resource>, storage: &ArrayStorage) -> Self {
        // SAFETY: the contract is the same.
        let level = |&raw| unsafe { ArrayRef::from_raw(resource.clone(), raw) };
        Self { raw: storage.mipmap, levels: storage.levels.iter().map(level).collect() }
    }

    pub fn raw(&self) -> CUmipmappedArray {
        self.raw.0
    }

    pub fn levels(&self) -> &[ArrayRef] {
        &self.levels
    }

    pub fn texture(&self, sampler: Sampler) -> Result<ViewObject> {
        // SAFETY: by the invariant.
        unsafe { ViewObject::over_mipmap(self.raw.0, &self.levels[0], self.levels.len(), sampler) }
    }
}

/// An array that is not initialised.
pub(super) fn allocate_array(stream: &Stream, shape: Shape) -> Result<ArrayRef> {
    let (resource, storage) = allocate(stream, shape, None)?;
    // SAFETY: the resource owns the array, whose shape is what the driver was asked for.
    Ok(unsafe { ArrayRef::from_raw(resource, storage.levels[0]) })
}

/// With `levels`, a mipmapped array.
fn allocate(
    stream: &Stream,
    shape: Shape,
    levels: Option<usize>,
) -> Result<(Arc<Resource>, ArrayStorage)> {
    stream.refuse_capture("allocating")?;
    let context = stream.context();
    let fits = |spare: &Object| {
        matches!(spare, Object::Array(ArrayStorage { mipmap, levels: has })
            if has[0].shape == shape && levels == (!mipmap.0.is_null()).then_some(has.len()))
    };
    let storage = match context.reuse(Some(stream), fits)?.map(Retired::into_object) {
        Some(Object::Array(spare)) => spare,
        _ => {
            let sizes = (0..levels.unwrap_or(1)).map(|level| shape.level(level).bytes());
            context.create(sizes.fold(0, usize::saturating_add), || {
                create(context.api(), shape, levels)
            })?
        }
    };
    // SAFETY: it is new, or was a spare, which nothing else owns.
    let resource = unsafe { Resource::new(context, Object::Array(storage.clone())) };
    // A spare's last work may still be running on this stream.
    stream.note_new(&resource);
    Ok((resource, storage))
}

fn create(api: &Api, shape: Shape, levels: Option<usize>) -> Result<ArrayStorage> {
    let (descriptor, mut array) = (shape.descriptor(), ptr::null_mut());
    let Some(count) = levels else {
        // SAFETY: it reads one local and writes another.
        unsafe { call!(api, cuArray3DCreate_v2(&mut array, &descriptor)) }?;
        return Ok(ArrayStorage {
            mipmap: Handle(ptr::null_mut()),
            levels: [RawArray::new(array, shape)].into(),
        });
    };
    // SAFETY: the call reads one local, and writes a new mipmapped array of that shape to another.
    unsafe {
        create_mipmap(api, shape, count, |mipmap| {
            call!(api, cuMipmappedArrayCreate(mipmap, &descriptor, count as u32))
        })
    }
}

/// A mipmapped array with all its levels, from `make`. The context must be current.
///
/// # Safety
/// If `make` succeeds, it must have written a new mipmapped array of `shape` with `count` levels.
pub(crate) unsafe fn create_mipmap(
    api: &Api,
    shape: Shape,
    count: usize,
    make: impl FnOnce(&mut CUmipmappedArray) -> Result<()>,
) -> Result<ArrayStorage> {
    let (mut array, mut mipmap) = (ptr::null_mut(), ptr::null_mut());
    api.create_mipmap(|| make(&mut mipmap))?;
    let level = |level: usize| {
        // SAFETY: it writes one local, and the mipmap is alive.
        unsafe { call!(api, cuMipmappedArrayGetLevel(&mut array, mipmap, level as u32)) }?;
        let sampled_wrongly = count > 1 && shape.kind.has_layers();
        Ok(RawArray { sampled_wrongly, ..RawArray::new(array, shape.level(level)) })
    };
    match (0..count).map(level).collect() {
        Ok(levels) => Ok(ArrayStorage { mipmap: Handle(mipmap), levels }),
        Err(error) => {
            // SAFETY: it is new, and nothing has used it.
            unsafe { call!(api, cuMipmappedArrayDestroy(mipmap)) }?;
            api.note_destroyed_mipmap();
            Err(error)
        }
    }
}

impl RawArray {
    /// Asks the driver for the shape of an array that other code made.
    ///
    /// # Safety
    /// `array` must be a live array of `api`'s context.
    pub unsafe fn describe(api: &Api, array: CUarray) -> Result<Self> {
        let _entered = api.enter()?;
        let mut descriptor = sys::CUDA_ARRAY3D_DESCRIPTOR::default();
        // SAFETY: it writes one local, and the caller vouches for the array.
        unsafe { call!(api, cuArray3DGetDescriptor_v2(&mut descriptor, array)) }?;
        Ok(Self::new(array, Shape::from_descriptor(&descriptor)?))
    }
}
