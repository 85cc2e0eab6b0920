//! What can be passed to a kernel, and how each describes itself.

#![allow(unsafe_code, reason = "implements the unsafe trait `KernelArg`")]

mod forms;
mod struct_arg;

use std::any::TypeId;
use std::ffi::c_void;
use std::ptr;

use bytemuck::{NoUninit, Pod};

pub use forms::{CudaExtent, InPlace, Null, PitchedPtr};
pub use struct_arg::StructArg;

use super::Global;
use super::describe::{Type, element};
use crate::context::{Use, Uses};
use crate::copy::{Allocation, Place};
use crate::*;
use cuda_ptx::Given;

/// One argument of a kernel.
///
/// | Rust | C++ |
/// |---|---|
/// | `i32`, `u32`, `f32`, `bool`, `f16`, ... | the number of that size and class, of either sign |
/// | [`Float4`], `[f32; 4]`, ... | `float4`, ... |
/// | a [`Pod`] struct | a struct of that size |
/// | a [`StructArg`] of any of these | a struct with those fields, such as a pointer, a pitch and a size |
/// | `&` a [`Buffer`], [`Pitched`], [`Pinned`], [`View`] or [`Global`] of `T` | `const T*`, `const T&`. Elements of `[T; N]` suit them too |
/// | `&mut` one of those, or a [`ViewMut`] | `T*`, `T&` |
/// | `&`[`Texture`], `&`[`Surface`] | `cudaTextureObject_t`, `cudaSurfaceObject_t` |
/// | `&`[`InPlace`], [`Null`] | one pointer for several parameters; `NULL` |
/// | [`CudaExtent`], [`PitchedPtr`] | `cudaExtent`, `cudaPitchedPtr` |
/// | `u64` | also any pointer or handle, which the launch then does not track |
///
/// A struct with padding cannot be `Pod`, and needs one line:
///
/// ```
/// #[repr(C)]
/// struct Camera { depth: u8, position: cuda_tex::Float4 }
///
/// // SAFETY: it has the layout of the kernel's `Camera`.
/// unsafe impl cuda_tex::KernelArg for Camera {}
/// ```
///
/// # Safety
///
/// The type is passed as its bytes and checked only by its size. It must have the layout that
/// kernels expect of it, and hold no reference to host memory.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to a kernel",
    note = "pass numbers and `Pod` structs by value, and memory as `&buffer` or `&mut buffer`",
    note = "an array has no address: pass `&array.texture(sampler)?` or `&array.surface()?`"
)]
pub unsafe trait KernelArg: Sized {
    #[doc(hidden)]
    fn describe() -> Type {
        Type::value::<Self>(Given::Any)
    }

    /// The alignment of what is passed, as a field of a struct.
    #[doc(hidden)]
    fn alignment_bytes() -> usize {
        match Self::describe().given {
            Given::Pointer { .. } | Given::Handle | Given::Null => align_of::<u64>(),
            _ => align_of::<Self>(),
        }
    }

    #[doc(hidden)]
    #[inline]
    fn argument(&self) -> Argument<'_> {
        Argument {
            describe: Self::describe,
            used: None,
            fields: None,
            word: 0,
            value: ptr::from_ref(self).cast(),
        }
    }
}

/// Has an argument checked only by its size. Memory in it is still kept alive and ordered.
///
/// Use it to give a shared borrow to a kernel that leaves out a `const` but only reads, or a
/// `Buffer<f32>` to one that reads `float4`.
#[derive(Clone, Copy, Debug)]
pub struct Untyped<A>(pub A);

/// An argument with its type taken off. Users cannot name this type, so they cannot make one.
///
/// INVARIANT: `pointer()` has the described size to read for as long as the argument is borrowed.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    /// Arguments with the same function here have the same description.
    pub(super) describe: fn() -> Type,
    pub(crate) used: Option<Use<'a>>,
    /// What a struct's fields use.
    fields: Option<&'a dyn Uses>,
    /// The address or the handle of `used`.
    pub(super) word: u64,
    /// The value, if there is no `used`.
    value: *const c_void,
}

impl<'a> Argument<'a> {
    #[inline]
    fn tracked<A: KernelArg>(word: u64, used: Option<Use<'a>>) -> Self {
        Self { describe: A::describe, used, fields: None, word, value: ptr::null() }
    }

    #[inline]
    fn whole<A: KernelArg>(memory: &'a Allocation, write: bool) -> Self {
        Self::tracked::<A>(memory.layout().address(), Some(Use::whole(memory.memory(), write)))
    }

    #[inline]
    fn part<A: KernelArg>(place: &'a Place<'_>, write: bool) -> Self {
        Self::tracked::<A>(place.layout().address(), place.used(write))
    }

    #[inline]
    pub(super) fn pointer(&self) -> *mut c_void {
        if self.used.is_some() {
            ptr::from_ref(&self.word).cast_mut().cast()
        } else {
            self.value.cast_mut()
        }
    }
}

impl Uses for Argument<'_> {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        self.used.into_iter().for_each(&mut *visit);
        self.fields.map_or(Ok(()), |fields| fields.each(visit))
    }

    #[inline(always)]
    fn all(&self, mut test: impl FnMut(Use<'_>) -> bool) -> bool {
        match (self.used, self.fields) {
            (Some(used), _) => test(used),
            (None, Some(fields)) => Uses::all(&fields, test),
            (None, None) => true,
        }
    }
}

// SAFETY: it is plain data.
#[diagnostic::do_not_recommend]
unsafe impl<T: NoUninit> KernelArg for T {
    fn describe() -> Type {
        let is_word = TypeId::of::<T>() == TypeId::of::<u64>();
        Type::value::<T>(if is_word { Given::Word } else { Given::Value(element::<T>()) })
    }
}

// SAFETY: it passes what `A` does.
unsafe impl<A: KernelArg> KernelArg for Untyped<A> {
    fn describe() -> Type {
        Type { given: Given::Any, is_ambiguous: false, ..A::describe() }
    }

    fn alignment_bytes() -> usize {
        A::alignment_bytes()
    }

    #[inline]
    fn argument(&self) -> Argument<'_> {
        Argument { describe: Self::describe, ..self.0.argument() }
    }
}

macro_rules! memory {
    ($($generics:tt $argument:ident($memory:ident): $($form:ty => $write:literal),*;)*) => {$($(
        memory!(@one $generics $argument $memory $form, $write);
    )*)*};
    (@one [$($generics:tt)*] $argument:ident $memory:ident $form:ty, $write:literal) => {
        // SAFETY: it passes the address of device-visible memory, which the launch keeps alive.
        unsafe impl<T: Pod, $($generics)*> KernelArg for $form {
            fn describe() -> Type {
                Type::pointer::<Self, T>($write)
            }

            #[inline]
            fn argument(&self) -> Argument<'_> {
                Argument::$argument::<Self>(self.$memory(), $write)
            }
        }
    };
}

memory! {
    [] whole(allocation): &Buffer<T> => false, &mut Buffer<T> => true;
    [] whole(allocation): &Pinned<T> => false, &mut Pinned<T> => true;
    [] whole(allocation): &Global<T> => false, &mut Global<T> => true;
    [const N: usize] whole(allocation): &Pitched<T, N> => false, &mut Pitched<T, N> => true;
    [const N: usize] part(as_place): View<'_, T, N> => false, &View<'_, T, N> => false;
    [const N: usize] part(as_place): &ViewMut<'_, T, N> => false, &mut ViewMut<'_, T, N> => true, ViewMut<'_, T, N> => true;
}

macro_rules! handles {
    ($($type:ty => $write:literal),*) => {$(
        // SAFETY: it passes the handle of an object that the launch keeps alive.
        unsafe impl KernelArg for $type {
            fn describe() -> Type {
                Type::word::<Self>(Given::Handle)
            }

            #[inline]
            fn argument(&self) -> Argument<'_> {
                Argument::tracked::<Self>(self.handle(), Some(Use::whole(self.object.resource(), $write)))
            }
        }
    )*};
}

// Nothing in a kernel's signature says that it only reads a surface, so each use counts as a write.
handles!(&Texture => false, &Surface => true, &mut Surface => true);
