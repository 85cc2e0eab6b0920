//! The ends of a copy, with their types taken off.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::Pod;
use cuda_sys::CUarray;

use super::HostBytes;
use crate::Result;
use crate::context::{Handle, Resource};
use crate::layout::{Extent, Layout, Shape, Side, Site, Space, Tile};

/// Memory that [`Stream::copy`](crate::Stream::copy) can read: an owner, a view, a region, a
/// global, a slice, or a pointer to one of those. Only this crate implements it.
pub trait Source {
    /// The type of its elements.
    type Element: Pod;

    #[doc(hidden)]
    fn place(&self) -> Place<'_>;
}

/// Memory that [`Stream::copy`](crate::Stream::copy) can write. Only this crate implements it.
pub trait Destination: Source {
    #[doc(hidden)]
    fn place_mut(&mut self) -> Place<'_> {
        Self::place(self)
    }
}

/// An array or a mipmap level, without ownership.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawArray {
    pub handle: Handle<CUarray>,
    pub shape: Shape,
    /// Unlike a handle, never given to a later array.
    pub serial: u64,
    /// One of several levels with layers or faces. The driver gives a texture over such a level the
    /// wrong distance between layers. Copies, surfaces and textures over all levels are right.
    pub sampled_wrongly: bool,
}

impl RawArray {
    pub fn new(handle: CUarray, shape: Shape) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            handle: Handle(handle),
            shape,
            serial: NEXT.fetch_add(1, Relaxed),
            sampled_wrongly: false,
        }
    }
}

/// A box of elements in memory that is borrowed for `'a`. Users cannot name this type, which seals
/// the traits above.
///
/// INVARIANT: `layout` lies inside `memory`.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub(crate) layout: Layout,
    pub(crate) memory: Memory<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Memory<'a> {
    Host(HostBytes<'a>),
    /// Device or pinned memory that the resource keeps alive.
    Linear(&'a Arc<Resource>),
    Array(&'a Arc<Resource>, &'a RawArray),
    /// Pinned memory of the context's own, which keeps track of its uses itself.
    #[cfg(feature = "fast-copy")]
    Staging,
}

impl<'a> Memory<'a> {
    pub fn resource(&self) -> Option<&'a Arc<Resource>> {
        match *self {
            Self::Linear(resource) | Self::Array(resource, _) => Some(resource),
            _ => None,
        }
    }
}

impl<'a> Place<'a> {
    /// All of a host slice.
    pub(crate) fn host(bytes: HostBytes<'a>, element_bytes: usize) -> Self {
        let layout = Layout::flat(Space::Host, 0, element_bytes, bytes.len() / element_bytes);
        Self { layout, memory: Memory::Host(bytes) }
    }

    /// Device or pinned memory. `resource` must keep all of `layout` alive.
    #[inline]
    pub(crate) fn linear(resource: &'a Arc<Resource>, layout: Layout) -> Self {
        Self { layout, memory: Memory::Linear(resource) }
    }

    /// All of an array that `resource` keeps alive.
    pub(crate) fn array(resource: &'a Arc<Resource>, array: &'a RawArray) -> Self {
        let rows_are_layers = array.shape.kind == crate::Kind::Layered1D;
        let site = Site::Array(Tile { id: array.handle.0.addr(), origin: [0; 3], rows_are_layers });
        let layout = Layout {
            element_bytes: array.shape.format.element_bytes(),
            extent: array.shape.extent(),
            site,
        };
        Self { layout, memory: Memory::Array(resource, array) }
    }

    pub(crate) fn region(self, side: Side, origin: Extent, extent: Extent) -> Result<Self> {
        Ok(Self { layout: self.layout.region(side, origin, extent)?, ..self })
    }

    /// See [`Layout::reshape`].
    pub(crate) fn reshape(self, extent: Extent) -> Result<Self> {
        Ok(Self { layout: self.layout.reshape(extent)?, ..self })
    }

    /// See [`Layout::repitch`].
    pub(crate) fn repitch(
        self,
        element_bytes: usize,
        extent: Extent,
        pitch_bytes: usize,
    ) -> Result<Self> {
        Ok(Self {
            layout: self.layout.repitch(element_bytes, extent, pitch_bytes, extent[1])?,
            ..self
        })
    }
}

/// The size of `T`, which layouts divide by.
pub(crate) const fn element_bytes<T>() -> usize {
    const { assert!(size_of::<T>() > 0, "an element takes at least one byte") };
    size_of::<T>()
}

macro_rules! host_memory {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<T: Pod, $($generics)*> Source for $type {
            type Element = T;

            fn place(&self) -> Place<'_> {
                Place::host(HostBytes::shared(self), element_bytes::<T>())
            }
        }

        impl<T: Pod, $($generics)*> Destination for $type {
            fn place_mut(&mut self) -> Place<'_> {
                Place::host(HostBytes::exclusive(self), element_bytes::<T>())
            }
        }
    )*};
}

host_memory!([] [T], [] Vec<T>, [const LENGTH: usize] [T; LENGTH]);

/// Makes a pointer to a source a source, since no coercion reaches a generic parameter.
macro_rules! pointers {
    ($([$($generics:tt)*] $type:ty => $target:ty),*) => {$(
        impl<$($generics)*> crate::Source for $type {
            type Element = <$target as crate::Source>::Element;

            fn place(&self) -> crate::copy::Place<'_> {
                <$target as crate::Source>::place(self)
            }
        }
    )*};
    (mut $([$($generics:tt)*] $type:ty => $target:ty),*) => {$(
        impl<$($generics)*> crate::Destination for $type {
            fn place_mut(&mut self) -> crate::copy::Place<'_> {
                <$target as crate::Destination>::place_mut(self)
            }
        }
    )*};
}
pub(crate) use pointers;

pointers!(
    [S: Source + ?Sized] &S => S,
    [S: Source + ?Sized] &mut S => S,
    [S: Source + ?Sized] Box<S> => S,
    [S: Source + ?Sized] Rc<S> => S,
    [S: Source + ?Sized] Arc<S> => S
);
pointers!(mut [D: Destination + ?Sized] &mut D => D, [D: Destination + ?Sized] Box<D> => D);
