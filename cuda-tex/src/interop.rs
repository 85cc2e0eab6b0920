//! Other libraries' handles in, and their work among ours.
//!
//! Each `from_raw` borrows a handle and never destroys it. Its `owner` is any value that keeps the
//! handle alive, or `()` if the caller does. We drop the owner once our last use of the handle is
//! seen to have finished, at the latest in the next [`Context::synchronize`] after our last owner
//! goes. An owner must not itself hold anything of the same `Context`.

#![allow(unsafe_code, reason = "declares the constructors that users must vouch for")]

use std::sync::Arc;

use bytemuck::Pod;
use cuda_sys::{self as sys, Driver};

use crate::context::{Api, Object, RawArray, Resource, Work, call};
use crate::copy::{Allocation, ArrayRef, ViewObject, element_bytes};
use crate::layout::{Extent, Layout, Shape, Space, byte_size, pad};
use crate::*;

/// A resource whose earlier uses, by other code, are all queued on `stream` or finished.
fn adopt(stream: &Stream, owner: impl Send + Sync + 'static) -> Result<Arc<Resource>> {
    stream.refuse_capture("adopting a handle")?;
    // As a creation call, this releases the owners of earlier adoptions.
    stream.context().create(0, || Ok(()))?;
    // SAFETY: releasing it only drops the owner.
    let resource = unsafe { Resource::new(stream.context(), Object::Foreign(Box::new(owner))) };
    stream.note_new(&resource);
    Ok(resource)
}

impl Context {
    /// Works in a context that other code made. A primary context is retained, and is the same as
    /// [`Context::new`] gives, so it needs no owner.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    ///
    /// # Safety
    /// `raw` must be a live context of `driver`, and stay so while `owner` or this context is in
    /// use.
    pub unsafe fn from_raw(
        driver: Driver,
        raw: sys::CUcontext,
        owner: impl Send + Sync + 'static,
    ) -> Result<Self> {
        // SAFETY: the contract is the same.
        Self::share(unsafe { Api::adopt(driver, raw, Box::new(owner)) }?)
    }
}

impl Stream {
    /// Queues our work on another library's stream, in order with its own. Each piece of work there
    /// records an event at once, so the stream is not touched after this `Stream` is dropped.
    ///
    /// # Errors
    /// [`Unsupported`](Error::Unsupported) for `CU_STREAM_PER_THREAD`.
    ///
    /// # Safety
    /// `raw` must be null, `CU_STREAM_LEGACY` or a stream of `context`. While this `Stream` lives
    /// it must stay alive. Its owner may record a graph on it, during which our calls on it give
    /// [`Error::Capturing`], but must not begin to while one of them is running.
    pub unsafe fn from_raw(
        context: &Context,
        raw: sys::CUstream,
        owner: impl Send + Sync + 'static,
    ) -> Result<Self> {
        if raw == sys::CU_STREAM_PER_THREAD {
            let why = "it names a different stream on each thread";
            return Err(Error::Unsupported { what: "adopting `CU_STREAM_PER_THREAD`", why });
        }
        context.create(0, || Ok(()))?;
        // SAFETY: the contract is the same.
        Ok(unsafe { Self::adopt(context, raw, Box::new(owner)) })
    }

    /// Runs `queue`, which puts another library's work on the raw stream that it is given, and
    /// orders that work like a launch with the arguments `uses`. The context is current meanwhile.
    ///
    /// Until `queue` returns, conflicting calls on other threads wait. So it must not wait for a
    /// thread that makes one. It may itself make any call of this crate, which takes its place among
    /// the raw work in the order that they are queued.
    ///
    /// An array takes part through a texture or a surface over it.
    ///
    /// ```
    /// use cuda_tex::Buffer;
    /// # let context = cuda_tex::fake::Gpu::new().context()?;
    /// let (one, another) = (context.stream()?, context.stream()?);
    /// let mut buffer = Buffer::<u32>::zeroed(&one, 3)?;
    /// let address = buffer.raw();
    /// // SAFETY: it writes the buffer's three words.
    /// let fill = |raw| unsafe { context.driver().cuMemsetD32Async(address, 7, 3, raw) };
    /// another.external((&mut buffer,), fill)??.result()?;
    /// assert_eq!(buffer.to_vec(&one)?, [7, 7, 7]);
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only the [common ones](crate::Error), and then `queue` is not called. What it returns is
    /// inside the `Ok`.
    pub fn external<R>(
        &self,
        uses: impl Args,
        queue: impl FnOnce(sys::CUstream) -> R,
    ) -> Result<R> {
        /// Counts the raw work as queued, even if `queue` panics half way.
        struct Queued<F: Fn()>(F);

        impl<F: Fn()> Drop for Queued<F> {
            fn drop(&mut self) {
                (self.0)();
            }
        }

        let _current = self.api().make_current()?;
        uses.with(|arguments, _| {
            self.user_step(&arguments, || {
                self.submit(Work::Launch, &arguments, |_| Ok(()))?;
                let _queued = Queued(|| self.note(&arguments));
                Ok(queue(self.raw()))
            })
        })
    }
}

impl<T: Pod> Buffer<T> {
    /// Uses `len` elements of another library's device memory, with no copy.
    ///
    /// `owner` is any value that keeps the memory alive, and is dropped after our last use. It must
    /// hold nothing of the same [`Context`], or the two would keep each other alive.
    ///
    /// # Errors
    /// [`Overflow`](Error::Overflow) if `len` elements are more than can be addressed.
    ///
    /// # Safety
    /// They must be initialised memory of `stream`'s context, and stay allocated until `owner` is
    /// dropped. Other code's uses must be queued on `stream` by now, have finished, or go through
    /// [`Stream::external`].
    pub unsafe fn from_raw(
        stream: &Stream,
        address: sys::CUdeviceptr,
        len: usize,
        owner: impl Send + Sync + 'static,
    ) -> Result<Self> {
        let bytes = byte_size([len, 1, 1], element_bytes::<T>())?;
        let layout = Layout::of_bytes(Space::Device, address, bytes);
        // SAFETY: the caller vouches for those bytes.
        Ok(Self::over(unsafe { Allocation::from_raw(adopt(stream, owner)?, layout) }))
    }
}

impl<T: Pod, const N: usize> Pitched<T, N> {
    /// Uses another library's rows, which start `pitch_bytes` apart, with no copy.
    ///
    /// # Errors
    /// [`PitchTooSmall`](Error::PitchTooSmall) if a row is longer than the pitch, and
    /// [`Overflow`](Error::Overflow) or [`TooShort`](Error::TooShort) if the rows are more than can
    /// be addressed.
    ///
    /// # Safety
    /// As for [`Buffer::from_raw`].
    pub unsafe fn from_raw(
        stream: &Stream,
        address: sys::CUdeviceptr,
        extent: [usize; N],
        pitch_bytes: usize,
        owner: impl Send + Sync + 'static,
    ) -> Result<Self> {
        let (all, extent) =
            (Layout::of_bytes(Space::Device, address, isize::MAX as usize), pad(extent, 1));
        let layout = all.repitch(element_bytes::<T>(), extent, pitch_bytes, extent[1])?;
        // SAFETY: the caller vouches for those rows.
        Ok(Self::over(unsafe { Allocation::from_raw(adopt(stream, owner)?, layout) }))
    }
}

impl AnyArray {
    /// Uses another library's array. Its kind, format and extent are read from the driver.
    ///
    /// # Errors
    /// [`UnknownFormat`](Error::UnknownFormat) if the array has a video format.
    ///
    /// # Safety
    /// As for [`Buffer::from_raw`].
    pub unsafe fn from_raw(
        stream: &Stream,
        raw: sys::CUarray,
        owner: impl Send + Sync + 'static,
    ) -> Result<Self> {
        // SAFETY: the caller vouches that the array is alive and of this context, and the driver for
        // its shape.
        unsafe {
            let array = RawArray::describe(stream.api(), raw)?;
            Ok(Self(ArrayRef::from_raw(adopt(stream, owner)?, array)))
        }
    }
}

impl Texture {
    /// Uses another library's texture object. Binding it to a legacy reference is checked against
    /// the `kind`, `format` and `sampler` given here.
    ///
    /// # Errors
    /// Only the [common ones](crate::Error).
    ///
    /// # Safety
    /// As for [`Buffer::from_raw`], for the texture and the memory under it.
    pub unsafe fn from_raw(
        stream: &Stream,
        handle: sys::CUtexObject,
        (kind, format, sampler): (Kind, Format, Sampler),
        owner: impl Send + Sync + 'static,
    ) -> Result<Self> {
        // SAFETY: the contract is the same.
        let (texels, object) = unsafe {
            (
                texels_under(stream.api(), handle, format)?,
                ViewObject::from_raw(adopt(stream, owner)?, handle),
            )
        };
        let shape = Shape { kind, format, texels, surface: false, gather: sampler.gather };
        Ok(Self { object, shape, sampler })
    }
}

/// Asks the driver for the size of a texture of `format`.
///
/// # Safety
/// `texture`, and the memory under it, must be alive and of `api`'s context.
unsafe fn texels_under(api: &Api, texture: sys::CUtexObject, format: Format) -> Result<Extent> {
    let (_entered, mut under) = (api.enter()?, sys::CUDA_RESOURCE_DESC::default());
    let (mut array, mut descriptor) = (std::ptr::null_mut(), Default::default());
    // SAFETY: each call writes one local, and `resType` says which member of the union is set.
    unsafe {
        call!(api, cuTexObjectGetResourceDesc(&mut under, texture))?;
        match under.resType {
            sys::CU_RESOURCE_TYPE_LINEAR => {
                return Ok([under.res.linear.sizeInBytes / format.element_bytes().max(1), 1, 1]);
            }
            sys::CU_RESOURCE_TYPE_PITCH2D => {
                return Ok([under.res.pitch2D.width, under.res.pitch2D.height, 1]);
            }
            sys::CU_RESOURCE_TYPE_ARRAY => array = under.res.array.hArray,
            _ => call!(
                api,
                cuMipmappedArrayGetLevel(&mut array, under.res.mipmap.hMipmappedArray, 0)
            )?,
        }
        call!(api, cuArray3DGetDescriptor_v2(&mut descriptor, array))?;
    }
    Ok(Shape::kind_and_texels(&descriptor).1)
}
