//! What can be passed to a kernel, and how each describes itself.

#![allow(unsafe_code, reason = "implements the unsafe trait `KernelArg`")]

use std::any::{TypeId, type_name};
use std::ffi::c_void;
use std::ptr;

use bytemuck::{NoUninit, Pod};

use super::{Global, Parameter};
use crate::context::Use;
use crate::signature::{Class, Element, Given};
use crate::*;

/// One argument of a kernel.
///
/// | Rust | C++ |
/// |---|---|
/// | `i32`, `u32`, `f32`, `bool`, `f16`, ... | the number of that size and class, of either sign |
/// | [`Float4`], `[f32; 4]`, ... | `float4`, ... |
/// | a [`Pod`] struct | a struct of that size |
/// | `&` a [`Buffer`], [`Pitched`], [`Pinned`], [`View`] or [`Global`] of `T` | `const T*` |
/// | `&mut` one of those, or a [`ViewMut`] | `T*` |
/// | `&`[`Texture`], `&`[`Surface`] | `cudaTextureObject_t`, `cudaSurfaceObject_t` |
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
pub unsafe trait KernelArg {
    #[doc(hidden)]
    #[inline]
    fn argument(&self) -> Argument<'_> {
        Argument::value(self, Given::Value(Element::opaque(size_of_val(self))))
    }
}

/// Has an argument checked only by its size. Memory in it is still kept alive and ordered.
///
/// Use it to give a `Buffer<f32>` to a kernel that reads `float4`, or a shared borrow to one that
/// leaves out a `const` but only reads.
#[derive(Clone, Copy, Debug)]
pub struct Untyped<A>(pub A);

/// An argument with its type taken off. Users cannot name this type, so they cannot make one.
///
/// INVARIANT: `pointer()` has `size_bytes` to read for as long as the argument is borrowed.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub(super) given: Given,
    pub(super) size_bytes: usize,
    pub(crate) used: Option<Use<'a>>,
    /// The address or the handle of `used`.
    pub(super) word: u64,
    /// The value, if there is no `used`.
    value: *const c_void,
    name: fn() -> &'static str,
}

impl<'a> Argument<'a> {
    #[inline]
    fn value<T: ?Sized>(value: &'a T, given: Given) -> Self {
        Self {
            given,
            size_bytes: size_of_val(value),
            used: None,
            word: 0,
            value: ptr::from_ref(value).cast(),
            name: type_name::<T>,
        }
    }

    #[inline]
    fn tracked<Named>(given: Given, word: u64, used: Option<Use<'a>>) -> Self {
        Self {
            given,
            size_bytes: size_of::<u64>(),
            used,
            word,
            value: ptr::null(),
            name: type_name::<Named>,
        }
    }

    #[inline]
    fn memory<Named, S: Source>(memory: &'a S, write: bool) -> Self {
        let (place, to) = (memory.place(), describe::<S::Element>());
        let used = place
            .memory
            .resource()
            .map(|resource| Use { resource, write });
        Self::tracked::<Named>(
            Given::Pointer {
                to,
                writable: write,
            },
            place.layout.address(),
            used,
        )
    }

    #[inline]
    pub(super) fn pointer(&self) -> *mut c_void {
        if self.value.is_null() {
            ptr::from_ref(&self.word).cast_mut().cast()
        } else {
            self.value.cast_mut()
        }
    }

    #[inline(always)]
    pub(super) fn suits(&self, parameter: &Parameter) -> bool {
        parameter.accepts(self.given, self.size_bytes) && parameter.misaligned(self.word).is_none()
    }

    /// Its Rust type, without module paths.
    pub(super) fn type_name(&self) -> String {
        let pieces = (self.name)()
            .split_inclusive(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | ':')));
        pieces
            .filter_map(|piece| piece.rsplit("::").next())
            .collect()
    }
}

/// What `T` is made of. Any `Pod` type can be an element, so this asks its identity rather than a
/// trait; the optimiser reduces it to a constant.
#[inline(always)]
fn describe<T: 'static>() -> Element {
    let (id, size_bytes) = (TypeId::of::<T>(), size_of::<T>());
    macro_rules! known {
        ($class:ident: $($scalar:ty)*; $($vector:ty, $lanes:literal)*) => {
            $(known!(@one $class: $scalar, 1 [$scalar; 1], 1 [$scalar; 2], 2 [$scalar; 3], 3 [$scalar; 4], 4);)*
            known!(@one $class: $($vector, $lanes)*);
        };
        (@one $class:ident: $($type:ty, $lanes:literal)*) => {$(
            if const { size_of::<T>() == size_of::<$type>() } && id == TypeId::of::<$type>() {
                return Element { class: Class::$class, lanes: $lanes, size_bytes };
            }
        )*};
    }
    known!(Float: f32 f64; Float2, 2 Float3, 3 Float4, 4 Double2, 2 Double3, 3 Double4, 4);
    known!(Integer: i32 u32 u8 i8 bool i16 u16 i64 u64 isize usize i128 u128;
        Char2, 2 Char3, 3 Char4, 4 UChar2, 2 UChar3, 3 UChar4, 4 Short2, 2 Short3, 3 Short4, 4
        UShort2, 2 UShort3, 3 UShort4, 4 Int2, 2 Int3, 3 Int4, 4 UInt2, 2 UInt3, 3 UInt4, 4);
    #[cfg(feature = "half")]
    known!(Float: f16;);
    #[cfg(feature = "half")]
    known!(BrainFloat: half::bf16;);
    Element::opaque(size_bytes)
}

// SAFETY: it is plain data.
#[diagnostic::do_not_recommend]
unsafe impl<T: NoUninit> KernelArg for T {
    #[inline(always)]
    fn argument(&self) -> Argument<'_> {
        let is_word = TypeId::of::<T>() == TypeId::of::<u64>();
        Argument::value(
            self,
            if is_word {
                Given::Word
            } else {
                Given::Value(describe::<T>())
            },
        )
    }
}

// SAFETY: it passes what `A` does.
unsafe impl<A: KernelArg> KernelArg for Untyped<A> {
    #[inline(always)]
    fn argument(&self) -> Argument<'_> {
        let argument = self.0.argument();
        let given = if argument.used.is_some() {
            Given::Word
        } else {
            Given::Value(Element::opaque(argument.size_bytes))
        };
        Argument { given, ..argument }
    }
}

macro_rules! memory {
    ($([$($generics:tt)*] $type:ty: $($form:ty => $write:literal),*;)*) => {$(
        memory!(@forms [$($generics)*] $type: $($form => $write,)*);
    )*};
    (@forms $generics:tt $type:ty:) => {};
    (@forms [$($generics:tt)*] $type:ty: $form:ty => $write:literal, $($rest:tt)*) => {
        // SAFETY: it passes the address of device-visible memory, which the launch keeps alive.
        unsafe impl<T: Pod, $($generics)*> KernelArg for $form {
            #[inline(always)]
            fn argument(&self) -> Argument<'_> {
                Argument::memory::<Self, $type>(self, $write)
            }
        }
        memory!(@forms [$($generics)*] $type: $($rest)*);
    };
}

memory! {
    [] Buffer<T>: &Buffer<T> => false, &mut Buffer<T> => true;
    [] Pinned<T>: &Pinned<T> => false, &mut Pinned<T> => true;
    [] Global<T>: &Global<T> => false, &mut Global<T> => true;
    [const N: usize] Pitched<T, N>: &Pitched<T, N> => false, &mut Pitched<T, N> => true;
    [const N: usize] View<'_, T, N>: View<'_, T, N> => false, &View<'_, T, N> => false;
    [const N: usize] ViewMut<'_, T, N>: &ViewMut<'_, T, N> => false, &mut ViewMut<'_, T, N> => true, ViewMut<'_, T, N> => true;
}

macro_rules! handles {
    ($($type:ty => $write:literal),*) => {$(
        // SAFETY: it passes the handle of an object that the launch keeps alive.
        unsafe impl KernelArg for $type {
            #[inline(always)]
            fn argument(&self) -> Argument<'_> {
                Argument::tracked::<Self>(Given::Handle, self.handle, Some(Use { resource: &self.resource, write: $write }))
            }
        }
    )*};
}

// Nothing in a kernel's signature says that it only reads a surface, so each use counts as a write.
handles!(&Texture => false, &Surface => true, &mut Surface => true);
