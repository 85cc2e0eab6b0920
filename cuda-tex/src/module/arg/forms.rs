//! Arguments for what C writes as a second use of a pointer, as `NULL`, and with the runtime's structs.

use cuda_ptx::Given;

use super::{Argument, KernelArg, StructArg, Type};
use crate::layout::pad;
use crate::{AsView, AsViewMut, Pod, View, ViewMut};

/// Lets one mutable borrow stand for several parameters, as in `add(u, step, n, u)`.
///
/// `&InPlace(argument)` is checked and ordered as that argument is.
///
/// ```
/// use cuda_tex::{Buffer, InPlace};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let mut u = Buffer::<f32>::zeroed(&stream, 64)?;
/// let u = InPlace(&mut u);
/// let args = (&u, 0.5_f32, 64, &u);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[derive(Debug)]
pub struct InPlace<A>(pub A);

/// A null pointer, for a parameter that the kernel does without. It also suits a texture or surface
/// object.
#[doc(alias("NULL", "nullptr"))]
#[derive(Clone, Copy, Debug)]
pub struct Null;

/// A `cudaExtent`. Its numbers are passed as they are, so the width is in whichever unit the kernel
/// takes it: C's `cudaMalloc3D` took it in bytes, and `cudaMalloc3DArray` in elements.
#[doc(alias("cudaExtent", "make_cudaExtent"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct CudaExtent([usize; 3]);

/// A `cudaPitchedPtr` of linear memory, as `cudaMalloc3D` gives one: `xsize` is the width in bytes,
/// and `ysize` the rows from one slice to the next. The memory is kept alive and ordered.
#[doc(alias("cudaPitchedPtr", "make_cudaPitchedPtr"))]
#[derive(Debug)]
pub struct PitchedPtr<V: KernelArg>(StructArg<(V, usize, usize, usize)>);

impl CudaExtent {
    /// An extent of up to three sides. A missing one is 1.
    pub fn new<const N: usize>(extent: [usize; N]) -> Self {
        Self(pad(extent, 1))
    }
}

impl<'a, T: Pod, const N: usize> PitchedPtr<View<'a, T, N>> {
    /// For a kernel that only reads `memory`.
    pub fn new(memory: &'a impl AsView<N, Element = T>) -> Self {
        let view = memory.as_view();
        Self::with(sizes(view), view)
    }
}

impl<'a, T: Pod, const N: usize> PitchedPtr<ViewMut<'a, T, N>> {
    /// For a kernel that writes `memory`.
    pub fn new_mut(memory: &'a mut impl AsViewMut<N, Element = T>) -> Self {
        let view = memory.as_view_mut();
        Self::with(sizes(view.as_view()), view)
    }
}

impl<V: KernelArg> PitchedPtr<V> {
    fn with([pitch, xsize, ysize]: [usize; 3], view: V) -> Self {
        Self(StructArg::new((view, pitch, xsize, ysize)))
    }
}

fn sizes<T: Pod, const N: usize>(view: View<'_, T, N>) -> [usize; 3] {
    let layout = view.as_place().layout();
    let slices = layout.linear().filter(|_| N == 3 && layout.extent()[2] > 1);
    let slice_rows = slices.and_then(|linear| linear.slice_bytes.checked_div(linear.pitch_bytes));
    [layout.pitch_bytes(), layout.row_bytes(), slice_rows.unwrap_or(layout.extent()[1])]
}

// SAFETY: it passes what `A` does, for as long as `A` is borrowed.
unsafe impl<A: KernelArg> KernelArg for &InPlace<A> {
    fn describe() -> Type {
        A::describe()
    }

    fn alignment_bytes() -> usize {
        A::alignment_bytes()
    }

    #[inline]
    fn argument(&self) -> Argument<'_> {
        self.0.argument()
    }
}

// SAFETY: it passes a word of zero.
unsafe impl KernelArg for Null {
    fn describe() -> Type {
        Type::word::<Self>(Given::Null)
    }

    #[inline]
    fn argument(&self) -> Argument<'_> {
        Argument { describe: Self::describe, ..0_u64.argument() }
    }
}

// SAFETY: it has the layout of `cudaExtent`.
unsafe impl KernelArg for CudaExtent {
    fn describe() -> Type {
        Type::value::<Self>(Given::Named("cudaExtent"))
    }
}

// SAFETY: it passes its struct, which has the layout of `cudaPitchedPtr`.
unsafe impl<V: KernelArg> KernelArg for PitchedPtr<V> {
    fn describe() -> Type {
        let size_bytes = StructArg::<(V, usize, usize, usize)>::describe().size_bytes;
        Type { size_bytes, ..Type::value::<Self>(Given::Named("cudaPitchedPtr")) }
    }

    fn alignment_bytes() -> usize {
        align_of::<u64>()
    }

    #[inline]
    fn argument(&self) -> Argument<'_> {
        Argument { describe: Self::describe, ..self.0.argument() }
    }
}
