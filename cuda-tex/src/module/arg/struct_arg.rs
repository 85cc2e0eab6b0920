//! [`StructArg`]: arguments as the fields of one struct.

use std::fmt;
use std::mem::MaybeUninit;

use cuda_ptx::{Element, Given};

use super::{Argument, KernelArg, Type};
use crate::Result;
use crate::context::{Use, Uses};
use crate::module::Args;

/// A struct that a kernel takes by value, made from a tuple of its fields. They are laid out as C
/// does it, with its padding.
///
/// Each field is written as an argument would be, so memory and textures in it are kept alive and
/// ordered. The launch compares the struct's size with the parameter's, which is all that a module
/// tells of it. So give each field its C++ type: `i32` for `int`, `usize` for `size_t`.
///
/// C aligns a `float2` and a `float[2]` differently. Where that moves a field, `[f32; 2]` is refused:
/// write [`Float2`](crate::Float2) for the first, and `Untyped([x, y])` for the second.
///
/// ```
/// use cuda_tex::{AsViewMut, KernelArg, StructArg};
///
/// // template <class T> struct Image { T* data; size_t pitch; int width, height; };
/// fn image(memory: &mut impl AsViewMut<2>) -> impl KernelArg {
///     let view = memory.as_view_mut();
///     let (pitch_bytes, [width, height]) = (view.pitch_bytes(), view.extent());
///     StructArg::new((view, pitch_bytes, width as i32, height as i32))
/// }
/// // kernel.launch(&stream, grid, (image(&mut pitched), 0.5_f32))
/// ```
pub struct StructArg<F: Fields> {
    fields: F,
    /// INVARIANT: the struct's bytes are at the start of `large`, or of `small` if that is empty.
    small: [MaybeUninit<u64>; SMALL_WORDS],
    large: Vec<MaybeUninit<u64>>,
}

/// A struct of this many words needs no allocation. Room that was made of the fields' own types
/// would have padding, which a move need not keep.
const SMALL_WORDS: usize = 16;

/// A tuple of 1 to 16 [`KernelArg`]s. Users cannot name this trait.
pub trait Fields: Args {
    /// Gives `visit` each field's offset and size, and returns the struct's size and alignment.
    /// With `as_vectors`, an array is aligned as the CUDA vector of its length.
    fn lay_out(as_vectors: bool, visit: impl FnMut(usize, usize)) -> (usize, usize);
}

macro_rules! fields {
    () => {};
    ($first:ident $($rest:ident)*) => {
        fields!(@one $first $($rest)*);
        fields!($($rest)*);
    };
    (@one $($name:ident)*) => {
        impl<$($name: KernelArg),*> Fields for ($($name,)*) {
            #[inline]
            fn lay_out(as_vectors: bool, mut visit: impl FnMut(usize, usize)) -> (usize, usize) {
                let (mut end, mut widest) = (0_usize, 1);
                for (field, mut alignment) in [$(($name::describe(), $name::alignment_bytes())),*] {
                    let size = field.size_bytes;
                    if as_vectors && matches!(field.given, Given::Value(Element { lanes: 2 | 4, .. })) {
                        alignment = alignment.max(size.min(16));
                    }
                    let offset = end.next_multiple_of(alignment);
                    visit(offset, size);
                    (end, widest) = (offset + size, widest.max(alignment));
                }
                (end.next_multiple_of(widest), widest)
            }
        }
    };
}

fields!(A B C D E F G H I J K L M N O P);

impl<F: Fields> StructArg<F> {
    /// The struct with these fields, of which there are 1 to 16.
    #[inline]
    pub fn new(fields: F) -> Self {
        let words = F::lay_out(false, |_, _| {}).0.div_ceil(8);
        let mut small = [MaybeUninit::new(0); SMALL_WORDS];
        let mut large = vec![MaybeUninit::new(0); if words > SMALL_WORDS { words } else { 0 }];
        let room = if large.is_empty() { &mut small[..] } else { &mut large };
        fields.with(|_, values| {
            let (start, mut values) = (room.as_mut_ptr().cast::<u8>(), values.iter());
            F::lay_out(false, |offset, size| {
                let value = values.next().expect("each field has a value").cast();
                // SAFETY: an argument's pointer has its described size, and the struct fits `room`.
                unsafe { start.add(offset).copy_from_nonoverlapping(value, size) };
            });
        });
        Self { fields, small, large }
    }
}

impl<F: Fields> Uses for StructArg<F> {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        self.fields.all(|field| field.each(visit).is_ok());
        Ok(())
    }
}

// SAFETY: it passes what its fields do, where C puts them.
unsafe impl<F: Fields> KernelArg for StructArg<F> {
    fn describe() -> Type {
        let (mut offsets, mut vector_offsets) = (0, 0);
        let (size_bytes, _) = F::lay_out(false, |offset, _| offsets += offset);
        F::lay_out(true, |offset, _| vector_offsets += offset);
        Type {
            size_bytes,
            is_ambiguous: offsets != vector_offsets,
            ..Type::value::<Self>(Given::Value(Element::opaque(size_bytes)))
        }
    }

    fn alignment_bytes() -> usize {
        F::lay_out(false, |_, _| {}).1
    }

    #[inline]
    fn argument(&self) -> Argument<'_> {
        let value =
            if self.large.is_empty() { &self.small[..] } else { &self.large }.as_ptr().cast();
        Argument { describe: Self::describe, used: None, fields: Some(self), word: 0, value }
    }
}

impl<F: Fields> fmt::Debug for StructArg<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self::describe().name())
    }
}
