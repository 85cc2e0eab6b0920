//! Arrays as driver objects.

#![allow(unsafe_code, reason = "calls the driver's array functions")]

use std::ptr;
use std::sync::Arc;

use cuda_sys::{self as sys, CUarray, CUmipmappedArray};

use crate::context::{Api, Disposal, Handle, Object, Resource, Use, call};
use crate::copy::RawArray;
use crate::layout::Shape;
use crate::{Result, Stream};

/// An array, or a mipmapped one.
///
/// INVARIANT: it owns `mipmap`, whose levels `levels` are; or if that is null, `levels[0]`.
#[derive(Clone)]
pub(super) struct Storage {
    pub mipmap: Handle<CUmipmappedArray>,
    pub levels: Arc<[RawArray]>,
}

impl Storage {
    /// Storage that is not initialised, with `levels` if it is mipmapped. `shape` has been checked.
    pub fn allocate(
        stream: &Stream,
        shape: Shape,
        levels: Option<usize>,
    ) -> Result<(Arc<Resource>, Self)> {
        stream.refuse_capture("allocating")?;
        let context = stream.context();
        let fits = |spare: &Self| spare.levels[0].shape == shape && spare.mipmap_levels() == levels;
        let storage = match context.reuse(Some(stream), fits) {
            Some(spare) => spare,
            None => {
                let bytes = (0..levels.unwrap_or(1))
                    .map(|level| shape.level(level).bytes())
                    .fold(0, usize::saturating_add);
                Box::new(context.create(bytes, || Self::create(context.api(), shape, levels))?)
            }
        };
        let handles = Self::clone(&storage);
        let resource = Resource::new(context, storage);
        // A spare's last work may still be running on this stream.
        stream.note(Use::write(&resource))?;
        Ok((resource, handles))
    }

    fn mipmap_levels(&self) -> Option<usize> {
        (!self.mipmap.0.is_null()).then_some(self.levels.len())
    }

    fn create(api: &Api, shape: Shape, levels: Option<usize>) -> Result<Self> {
        let (descriptor, mut array, mut mipmap) =
            (shape.descriptor(), ptr::null_mut(), ptr::null_mut());
        let Some(count) = levels else {
            // SAFETY: it reads one local and writes another.
            unsafe { call!(api, cuArray3DCreate_v2(&mut array, &descriptor)) }?;
            return Ok(Self {
                mipmap: Handle(mipmap),
                levels: [RawArray::new(array, shape)].into(),
            });
        };
        // SAFETY: it reads one local and writes another.
        unsafe { call!(api, cuMipmappedArrayCreate(&mut mipmap, &descriptor, count as u32)) }?;
        let level = |level| {
            // SAFETY: it writes one local, and the mipmap is alive.
            unsafe { call!(api, cuMipmappedArrayGetLevel(&mut array, mipmap, level as u32)) }?;
            let sampled_wrongly = count > 1 && shape.kind.has_layers();
            Ok(RawArray { sampled_wrongly, ..RawArray::new(array, shape.level(level)) })
        };
        match (0..count).map(level).collect() {
            Ok(levels) => Ok(Self { mipmap: Handle(mipmap), levels }),
            Err(error) => Box::new(Self { mipmap: Handle(mipmap), levels: [].into() })
                .destroy(api)
                .and(Err(error)),
        }
    }
}

impl Object for Storage {
    fn disposal(&self) -> Disposal {
        Disposal::Stalls { bytes: self.levels.iter().map(|level| level.shape.bytes()).sum() }
    }

    fn destroy(self: Box<Self>, api: &Api) -> Result<()> {
        // SAFETY: the boxed storage is the one owner of its handle, and its uses have finished.
        unsafe {
            match self.mipmap_levels() {
                Some(_) => call!(api, cuMipmappedArrayDestroy(self.mipmap.0)),
                None => call!(api, cuArrayDestroy(self.levels[0].handle.0)),
            }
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
