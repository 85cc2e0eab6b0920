//! [`Memory`]: one of Vulkan's allocations, and the buffers and arrays over it.
//!
//! All of them are views of one resource, so the tracker orders work on any two that may alias.

#![allow(unsafe_code, reason = "imports and maps memory that the caller vouches for")]

use std::sync::{Arc, OnceLock};
use std::{fmt, ptr};

use bytemuck::Pod;
use cuda_sys::{self as sys, CUexternalMemory};

use super::VulkanError;
use super::handle::{self, ExportedHandle, set_handle};
use crate::context::{Handle, Object, Resource, Use, call};
use crate::copy::{self, element_bytes};
use crate::layout::{Layout, Shape, Space, byte_size, format_of};
use crate::memory::storage::{Mipmap, create_mipmap};
use crate::{AnyArray, ArrayKind, Buffer, Context, Mipmapped, Result};

/// How Vulkan allocated some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allocation {
    /// For one image or buffer, with a `VkMemoryDedicatedAllocateInfo`.
    Dedicated,
    /// Without one.
    General,
}

/// What the driver must know of a Vulkan image's usage flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Usage {
    /// They include `COLOR_ATTACHMENT`, which is `RENDER_ATTACHMENT` in wgpu.
    ColorAttachment,
    /// It is only sampled, stored to or copied.
    NoAttachment,
}

/// A `VkDeviceMemory` that CUDA has imported. Clones are the same import.
///
/// Its buffers and arrays keep it alive, and it keeps the bytes alive after Vulkan frees them.
#[doc(alias("cudaExternalMemory_t", "CUexternalMemory"))]
#[derive(Clone)]
pub struct Memory(Arc<Import>);

struct Import {
    /// All of it as linear memory, and its address. The driver does not promise that two mappings
    /// see each other's writes, so every buffer is a part of this one.
    linear: OnceLock<(Arc<Resource>, u64)>,
    /// INVARIANT: keeps `raw` alive, which has `size_bytes`.
    resource: Arc<Resource>,
    raw: Handle<CUexternalMemory>,
    size_bytes: usize,
}

impl Memory {
    /// Imports memory whose `allocationSize` is `size_bytes`. Its contents stay as they are.
    ///
    /// # Errors
    /// [`VulkanError::Empty`] for a size of 0, and [`VulkanError::Import`] if the driver refuses the
    /// handle.
    ///
    /// # Safety
    /// - `handle` must be Vulkan's export of memory on `context`'s device, with that size and kind
    ///   of `allocation`.
    /// - Its bytes must be written before they are read. Each array that is made over it must be
    ///   described as its image was made.
    /// - Semaphores, or waits on the host, must order Vulkan's work on it with ours. They must do
    ///   the same for a second import of it, which is not known to alias this one: clone this
    ///   instead.
    #[doc(alias("cudaImportExternalMemory", "cuImportExternalMemory"))]
    pub unsafe fn import(
        context: &Context,
        handle: ExportedHandle,
        size_bytes: usize,
        allocation: Allocation,
    ) -> Result<Self> {
        if byte_size([size_bytes, 1, 1], 1)? == 0 {
            return Err(VulkanError::Empty.into());
        }
        let dedicated = allocation == Allocation::Dedicated;
        let mut descriptor = sys::CUDA_EXTERNAL_MEMORY_HANDLE_DESC {
            type_: handle::MEMORY,
            size: size_bytes as u64,
            flags: if dedicated { sys::CUDA_EXTERNAL_MEMORY_DEDICATED } else { 0 },
            ..Default::default()
        };
        let mut raw = ptr::null_mut();
        handle::import(context, handle, "memory", |handle| {
            set_handle!(descriptor, handle);
            // SAFETY: it reads one local and writes another, and the caller vouches for the handle.
            unsafe { call!(context.api(), cuImportExternalMemory(&mut raw, &descriptor)) }
        })?;
        let raw = Handle(raw);
        let object = Object::ExternalMemory { handle: raw, bytes: size_bytes };
        // SAFETY: it is new.
        let resource = unsafe { Resource::new(context, object) };
        Ok(Self(Arc::new(Import { linear: OnceLock::new(), resource, raw, size_bytes })))
    }

    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        self.0.resource.context()
    }

    /// The size that it was imported with.
    pub fn size_bytes(&self) -> usize {
        self.0.size_bytes
    }

    /// The raw handle, valid while the import has an owner.
    pub fn raw(&self) -> CUexternalMemory {
        self.0.raw.0
    }

    pub(super) fn resource(&self) -> &Arc<Resource> {
        &self.0.resource
    }

    /// The `len` elements from `offset_bytes`, where a `VkBuffer` or a linear image is bound.
    ///
    /// # Errors
    /// [`VulkanError::OutOfBounds`] if they pass the end of the memory, and
    /// [`VulkanError::Misaligned`] if the offset does not suit `T`.
    #[doc(alias("cudaExternalMemoryGetMappedBuffer", "cuExternalMemoryGetMappedBuffer"))]
    pub fn buffer<T: Pod>(&self, offset_bytes: usize, len: usize) -> Result<Buffer<T>> {
        let (needed_bytes, size_bytes) =
            (byte_size([len, 1, 1], element_bytes::<T>())?, self.size_bytes());
        if offset_bytes > size_bytes || needed_bytes > size_bytes - offset_bytes {
            return Err(VulkanError::OutOfBounds { offset_bytes, needed_bytes, size_bytes }.into());
        }
        require_aligned(offset_bytes, align_of::<T>())?;
        // As a creation call, this also releases earlier buffers.
        let (whole, address) = self.context().create(0, || self.linear())?;
        let layout = Layout::of_bytes(Space::Device, address + offset_bytes as u64, needed_bytes);
        let part = Use { resource: whole, write: false, part: Some(&layout) };
        // SAFETY: the object holds nothing. The bytes were just seen to lie inside the mapping, which
        // the view keeps alive.
        Ok(Buffer::over(unsafe {
            copy::Allocation::from_raw(Resource::view(part, Object::Foreign(Box::new(()))), layout)
        }))
    }

    /// The context must be current.
    fn linear(&self) -> Result<&(Arc<Resource>, u64)> {
        if let Some(linear) = self.0.linear.get() {
            return Ok(linear);
        }
        let (mut address, size) = (0, self.size_bytes() as u64);
        let all = sys::CUDA_EXTERNAL_MEMORY_BUFFER_DESC { size, ..Default::default() };
        // SAFETY: it reads one local and writes another. The mapping is then new.
        let mapping = unsafe {
            let api = self.context().api();
            call!(api, cuExternalMemoryGetMappedBuffer(&mut address, self.raw(), &all))?;
            Resource::view(Use::read(self.resource()), Object::ExternalBuffer(address))
        };
        // If another thread has got there first, ours is dropped unused.
        Ok(self.0.linear.get_or_init(|| (mapping, address)))
    }

    /// The image of one level that is bound at `offset_bytes`, with optimal tiling. Its size is in
    /// `texels`, as Vulkan's is, even where they are compressed.
    ///
    /// # Errors
    /// [`VulkanError::ArrayTooLarge`] if it passes the end of the memory,
    /// [`VulkanError::Misaligned`] for an offset that no image has, and the errors of any new array
    /// for a size that the device does not take.
    pub fn array<A: ArrayKind>(
        &self,
        offset_bytes: usize,
        texels: A::Size,
        usage: Usage,
    ) -> Result<A> {
        // The driver makes it as a mipmapped array, whose limits are the lower.
        self.shape::<A>(texels, Some(1))?;
        let mipmap = self.map(offset_bytes, self.shape::<A>(texels, None)?, 1, usage)?;
        AnyArray(mipmap.levels()[0].clone()).typed()
    }

    /// As [`array`](Self::array), for an image with `levels` levels. Give all that it has, since
    /// their number decides where each layer lies.
    ///
    /// # Errors
    /// Those of [`array`](Self::array), and [`Levels`](crate::Error::Levels) for too many or none.
    #[doc(alias = "cudaExternalMemoryGetMappedMipmappedArray")]
    #[doc(alias = "cuExternalMemoryGetMappedMipmappedArray")]
    pub fn mipmapped<A: ArrayKind>(
        &self,
        offset_bytes: usize,
        texels: A::Size,
        levels: usize,
        usage: Usage,
    ) -> Result<Mipmapped<A>> {
        let shape = self.shape::<A>(texels, Some(levels))?;
        self.map(offset_bytes, shape, levels, usage).map(Mipmapped::over)
    }

    fn shape<A: ArrayKind>(&self, texels: A::Size, levels: Option<usize>) -> Result<Shape> {
        let limits = self.context().limits();
        Shape::new(A::KIND, format_of::<A::Texel>(), A::extent_of(texels), levels, limits)
    }

    fn map(
        &self,
        offset_bytes: usize,
        shape: Shape,
        levels: usize,
        usage: Usage,
    ) -> Result<Mipmap> {
        let (context, Shape { kind, format, texels, .. }) = (self.context(), shape);
        let sizes = (0..levels).map(|level| shape.level(level).bytes());
        let packed_bytes = sizes.fold(0, usize::saturating_add);
        let room_bytes = self.size_bytes().saturating_sub(offset_bytes);
        let too_large =
            VulkanError::ArrayTooLarge { kind, format, texels, levels, packed_bytes, room_bytes };
        if packed_bytes > room_bytes {
            return Err(too_large.into());
        }
        require_aligned(offset_bytes, context.limits().texture_alignment_bytes)?;
        let mut descriptor = sys::CUDA_EXTERNAL_MEMORY_MIPMAPPED_ARRAY_DESC {
            offset: offset_bytes as u64,
            arrayDesc: shape.descriptor(),
            numLevels: levels as u32,
            ..Default::default()
        };
        if usage == Usage::ColorAttachment {
            descriptor.arrayDesc.Flags |= sys::CUDA_ARRAY3D_COLOR_ATTACHMENT;
        }
        let api = context.api();
        // SAFETY: the call reads one local and writes a new mipmapped array of that shape to another.
        let made = context.create(0, || unsafe {
            create_mipmap(api, shape, levels, |raw| {
                call!(api, cuExternalMemoryGetMappedMipmappedArray(raw, self.raw(), &descriptor))
            })
        });
        let storage = made.map_err(|error| match error.status() {
            // All else has been checked, and only the driver knows its padding.
            Some(sys::CUDA_ERROR_INVALID_VALUE) => too_large.into(),
            _ => error,
        })?;
        let object = Object::ExternalArray(storage.mipmap);
        // SAFETY: it is new, and the view keeps it and the memory under it alive.
        Ok(unsafe { Mipmap::over(&Resource::view(Use::read(self.resource()), object), &storage) })
    }
}

fn require_aligned(offset_bytes: usize, alignment_bytes: usize) -> Result<()> {
    if offset_bytes.is_multiple_of(alignment_bytes) {
        return Ok(());
    }
    Err(VulkanError::Misaligned { offset_bytes, alignment_bytes }.into())
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").field("size_bytes", &self.size_bytes()).finish_non_exhaustive()
    }
}
