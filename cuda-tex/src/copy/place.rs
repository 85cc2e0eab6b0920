//! Layouts that are known to lie inside their memory, and copies between two of them.
//!
//! A value here starts as all of a slice or of a new allocation, or else from an `unsafe fn`. After
//! that only `Layout`'s and `Plan`'s checked operations change it. So holding one is the proof that
//! its bytes may be touched.

#![allow(unsafe_code, reason = "declares the constructors that callers must vouch for")]

mod transfer;

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::Pod;

pub(super) use transfer::Transfer;

use crate::context::{HostPointer, RawArray, Resource, Use};
use crate::layout::{Channels, Extent, Layout, Side, Space};
use crate::{Kind, Result, Stream};

/// A box of elements in `M`. Users cannot name this type, which seals `Source` and `Destination`.
///
/// INVARIANT: `layout` lies inside `memory`, and its space says what kind of memory that is. In host
/// memory that is writable, no two of its channels share a byte.
#[derive(Clone, Copy)]
pub struct Bounded<M> {
    layout: Layout,
    memory: M,
}

/// Device or pinned memory, which this keeps alive.
pub(crate) type Allocation = Bounded<Arc<Resource>>;
/// Ordinary host memory, borrowed for `'a`.
pub(crate) type HostPlace<'a> = Bounded<HostBytes<'a>>;
/// Any memory, borrowed for `'a`.
pub(crate) type Place<'a> = Bounded<Memory<'a>>;

#[derive(Clone, Copy)]
#[allow(private_interfaces, reason = "users cannot name this type either")]
pub enum Memory<'a> {
    Host(HostBytes<'a>),
    Linear(&'a Allocation),
    Array(&'a ArrayRef),
    /// Pinned memory of the context's own, whose uses its owner keeps track of.
    #[cfg(feature = "fast-copy")]
    Staging,
}

/// What the addresses of a host layout are offsets from.
#[derive(Clone, Copy)]
pub(crate) struct HostBytes<'a> {
    pub start: HostPointer,
    writable: bool,
    borrow: PhantomData<&'a [u8]>,
}

/// An array or a mipmap level, which this keeps alive.
///
/// INVARIANT: `resource` keeps `raw` alive, and `raw` has its true shape.
#[derive(Clone)]
pub(crate) struct ArrayRef {
    resource: Arc<Resource>,
    raw: RawArray,
}

/// The size of `T`, which layouts divide by.
pub(crate) const fn element_bytes<T>() -> usize {
    const { assert!(size_of::<T>() > 0, "an element takes at least one byte") };
    size_of::<T>()
}

/// Each of these is the method of that name of [`Layout`].
impl<M> Bounded<M> {
    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    pub(crate) fn memory(&self) -> &M {
        &self.memory
    }

    #[inline]
    pub(crate) fn cast(self, element_bytes: usize) -> Self {
        Self { layout: self.layout.cast(element_bytes), ..self }
    }

    pub(crate) fn cast_to<U: Pod>(self) -> Result<Self> {
        self.cast_rows(element_bytes::<U>(), align_of::<U>())
    }

    pub(crate) fn cast_rows(self, element_bytes: usize, alignment_bytes: usize) -> Result<Self> {
        Ok(Self { layout: self.layout.cast_rows(element_bytes, alignment_bytes)?, ..self })
    }

    #[inline]
    pub(crate) fn region(self, side: Side, origin: Extent, extent: Extent) -> Result<Self> {
        Ok(Self { layout: self.layout.region(side, origin, extent)?, ..self })
    }

    pub(crate) fn reshape(self, extent: Extent) -> Result<Self> {
        Ok(Self { layout: self.layout.reshape(extent)?, ..self })
    }

    pub(crate) fn repitch(
        self,
        element_bytes: usize,
        extent: Extent,
        pitch_bytes: usize,
        slice_rows: usize,
    ) -> Result<Self> {
        Ok(Self {
            layout: self.layout.repitch(element_bytes, extent, pitch_bytes, slice_rows)?,
            ..self
        })
    }

    /// The start of one row, packed in the shape of `like`.
    pub(super) fn packed_like(self, like: &Layout) -> Result<Self> {
        self.repitch(like.element_bytes(), like.extent(), like.row_bytes(), like.extent()[1])
    }

    /// The same elements, along the fewest axes.
    pub(super) fn joined(self) -> Self {
        let layout = self.layout.join_slices().unwrap_or(self.layout);
        Self { layout: layout.join_rows().unwrap_or(layout), ..self }
    }
}

impl<'a> HostPlace<'a> {
    #[inline]
    pub(crate) fn shared<T: Pod>(data: &'a [T]) -> Self {
        // SAFETY: these are the slice's bytes.
        unsafe { Self::of_run(data.as_ptr(), data.len(), false) }
    }

    #[inline]
    pub(crate) fn exclusive<T: Pod>(data: &'a mut [T]) -> Self {
        // SAFETY: these are the slice's bytes, and any bytes are a `T`.
        unsafe { Self::of_run(data.as_mut_ptr(), data.len(), true) }
    }

    /// # Safety
    /// As for [`from_raw`](Self::from_raw), of `len` elements.
    #[inline]
    pub(super) unsafe fn of_run<T: Pod>(start: *const T, len: usize, writable: bool) -> Self {
        let layout =
            Layout::of_bytes(Space::Host, 0, len * size_of::<T>()).cast(element_bytes::<T>());
        // SAFETY: the contract is the same.
        unsafe { Self::from_raw(HostPointer::new(start), layout, writable) }
    }

    /// # Safety
    /// The bytes of `layout`, as offsets from `start`, must be borrowed for `'a`: if they are
    /// `writable`, exclusively and each for one channel. They must be initialised, unless this is only ever written. The gaps between
    /// them may be another's.
    #[inline]
    pub(crate) unsafe fn from_raw(start: HostPointer, layout: Layout, writable: bool) -> Self {
        assert!(layout.space() == Space::Host);
        Self { layout, memory: HostBytes { start, writable, borrow: PhantomData } }
    }

    pub(crate) fn is_writable(&self) -> bool {
        self.memory.writable
    }

    /// This and the next four are the methods of those names of [`Layout`].
    pub(crate) fn restride(
        self,
        extent: Extent,
        strides_bytes: [isize; 3],
        channels: Channels,
    ) -> Result<Self> {
        let layout = self.layout.restride(extent, strides_bytes, channels)?;
        if self.is_writable() {
            layout.require_distinct()?;
        }
        Ok(Self { layout, ..self })
    }

    pub(crate) fn flipped(self, axis: usize) -> Self {
        Self { layout: self.layout.flipped(axis), ..self }
    }

    pub(crate) fn swapped(self, a: usize, b: usize) -> Self {
        Self { layout: self.layout.swapped(a, b), ..self }
    }

    pub(crate) fn stepped(self, steps: Extent) -> Self {
        Self { layout: self.layout.stepped(steps), ..self }
    }

    pub(crate) fn with_alpha(self, alpha: &[u8]) -> Self {
        Self { layout: self.layout.with_alpha(alpha), ..self }
    }
}

impl<'a> From<HostPlace<'a>> for Place<'a> {
    #[inline]
    fn from(host: HostPlace<'a>) -> Self {
        Self { layout: host.layout, memory: Memory::Host(host.memory) }
    }
}

impl Allocation {
    /// `bytes` of new device memory, which are not initialised.
    pub(crate) fn new(stream: &Stream, bytes: usize) -> Result<Self> {
        let (resource, address) = stream.allocate(bytes)?;
        // SAFETY: `allocate` has given just that.
        Ok(unsafe { Self::from_raw(resource, Layout::of_bytes(Space::Device, address, bytes)) })
    }

    /// # Safety
    /// The bytes of `layout` must be pinned memory, or device memory of `resource`'s context, as its
    /// space says. They must stay valid until `resource` is released or revoked.
    pub(crate) unsafe fn from_raw(resource: Arc<Resource>, layout: Layout) -> Self {
        assert!(layout.linear().is_some_and(|at| at.space != Space::Host));
        Self { layout, memory: resource }
    }

    /// The resource, unless it has another owner.
    ///
    /// # Safety
    /// If the caller ends the memory's life, `self` must only be dropped afterwards.
    pub(crate) unsafe fn sole_resource(&mut self) -> Option<&mut Resource> {
        Arc::get_mut(&mut self.memory)
    }

    #[inline]
    pub(crate) fn place(&self) -> Place<'_> {
        Place { layout: self.layout, memory: Memory::Linear(self) }
    }
}

impl ArrayRef {
    /// # Safety
    /// `raw` must be an array of `resource`'s context, with the shape that it says. It must stay valid
    /// until `resource` is released or revoked.
    pub unsafe fn from_raw(resource: Arc<Resource>, raw: RawArray) -> Self {
        Self { resource, raw }
    }

    pub fn resource(&self) -> &Arc<Resource> {
        &self.resource
    }

    pub fn raw(&self) -> &RawArray {
        &self.raw
    }

    /// The same array as `format`, if the driver does not tell that from its own.
    pub fn as_format(&self, format: crate::Format) -> Option<Self> {
        let mut same = self.clone();
        same.raw.shape.format = format;
        let known = self.raw.shape.format;
        (format.raw() == known.raw() && format.element_bytes() == known.element_bytes())
            .then_some(same)
    }

    pub fn place(&self) -> Place<'_> {
        let RawArray { handle, shape, .. } = &self.raw;
        let (element_bytes, layered) =
            (shape.format.element_bytes(), shape.kind == Kind::Layered1D);
        let layout = Layout::of_array(handle.0.addr(), element_bytes, shape.extent(), layered);
        Place { layout, memory: Memory::Array(self) }
    }
}

impl<'a> Memory<'a> {
    /// What keeps it alive, unless it is borrowed or the context's own.
    #[inline]
    pub(crate) fn resource(&self) -> Option<&'a Arc<Resource>> {
        match *self {
            Self::Linear(allocation) => Some(&allocation.memory),
            Self::Array(array) => Some(&array.resource),
            _ => None,
        }
    }

    /// The use of `layout`, which lies in this memory.
    #[inline]
    fn used(&self, layout: &'a Layout, write: bool) -> Option<Use<'a>> {
        let is_part = matches!(self, Self::Linear(whole) if layout.bytes() < whole.layout.bytes());
        Some(Use { resource: self.resource()?, write, part: is_part.then_some(layout) })
    }

    /// A copy from a module's global must exclude launches, as a copy to one does.
    #[inline]
    fn used_as_source(&self, layout: &'a Layout) -> Option<Use<'a>> {
        self.used(layout, self.resource()?.readers_may_write())
    }
}

impl Place<'_> {
    /// Pinned memory that no resource stands for.
    ///
    /// # Safety
    /// There must be `bytes` at `address`. They must stay valid until all work that is queued with
    /// this place has finished, and nothing else may use the bytes that it touches meanwhile.
    #[cfg(feature = "fast-copy")]
    pub(super) unsafe fn staging(address: u64, bytes: usize) -> Self {
        Self { layout: Layout::of_bytes(Space::Pinned, address, bytes), memory: Memory::Staging }
    }

    /// See [`Layout::in_memory_order`].
    #[cfg(feature = "fast-copy")]
    pub(super) fn in_memory_order(self) -> Self {
        Self { layout: self.layout.in_memory_order(), ..self }
    }

    /// See [`Layout::ordered_like`].
    #[cfg(feature = "fast-copy")]
    pub(super) fn ordered_like(self, like: &Layout) -> Result<Self> {
        Ok(Self { layout: self.layout.ordered_like(like)?, ..self })
    }

    #[inline]
    pub(crate) fn used(&self, write: bool) -> Option<Use<'_>> {
        self.memory.used(&self.layout, write)
    }

    #[cfg(feature = "fast-copy")]
    pub(super) fn used_as_source(&self) -> Option<Use<'_>> {
        self.memory.used_as_source(&self.layout)
    }

    /// Refuses a stream that belongs to none of `places`. Any stream can reach pinned memory.
    pub(super) fn require_reach(stream: &Stream, places: &[&Self]) -> Result<()> {
        let mut verdict = None;
        for Self { layout, memory } in places {
            let Some(resource) = memory.resource() else { continue };
            stream.context().require_reach(resource.context())?;
            if layout.space() == Space::Device && !matches!(verdict, Some(Ok(()))) {
                verdict = Some(stream.context().require(resource.context()));
            }
        }
        verdict.unwrap_or(Ok(()))
    }
}
