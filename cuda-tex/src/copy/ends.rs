//! What can be an end of a copy.

use std::rc::Rc;
use std::sync::Arc;

use bytemuck::Pod;

use super::{HostPlace, Place};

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
    // A default body would let users implement this without naming `Place`.
    #[doc(hidden)]
    fn place_mut(&mut self) -> Place<'_>;
}

macro_rules! host_memory {
    ($([$($generics:tt)*] $type:ty),*) => {$(
        impl<T: Pod, $($generics)*> Source for $type {
            type Element = T;

            fn place(&self) -> Place<'_> {
                HostPlace::shared(self).into()
            }
        }

        impl<T: Pod, $($generics)*> Destination for $type {
            fn place_mut(&mut self) -> Place<'_> {
                HostPlace::exclusive(self).into()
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
