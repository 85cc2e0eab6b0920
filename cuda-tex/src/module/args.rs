//! Lists of arguments: tuples, and lists built at run time.

use std::ffi::c_void;
use std::{fmt, ptr};

use super::KernelArg;
use super::arg::Argument;

/// The arguments of a launch: a tuple of up to 32 [`KernelArg`]s, or `&`[`ArgList`].
/// Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of kernel arguments",
    note = "pass a tuple, such as `(&input, &mut output, 5_i32)`; one argument is `(&mut output,)`"
)]
pub trait Args {
    /// Whether `test` holds for each argument. Unlike a loop over a list, it lets the compiler use
    /// what it knows of each one's type.
    #[doc(hidden)]
    fn all(&self, test: impl FnMut(Argument<'_>) -> bool) -> bool;

    /// Lends the arguments, and the driver's pointers to their values.
    #[doc(hidden)]
    fn with<R>(&self, action: impl FnOnce(&[Argument<'_>], &mut [*mut c_void]) -> R) -> R;
}

/// Points each of `pointers` at an argument's value.
#[inline]
fn point(arguments: &[Argument<'_>], pointers: &mut [*mut c_void]) {
    pointers.iter_mut().zip(arguments).for_each(|(pointer, it)| *pointer = it.pointer());
}

#[inline]
fn lend<const N: usize, R>(
    arguments: [Argument<'_>; N],
    action: impl FnOnce(&[Argument<'_>], &mut [*mut c_void]) -> R,
) -> R {
    let mut pointers = [ptr::null_mut(); N];
    point(&arguments, &mut pointers);
    action(&arguments, &mut pointers)
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $($rest:ident)*) => {
        tuples!(@one $first $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($name:ident)*) => {
        #[allow(non_snake_case, reason = "each value is named after its type")]
        impl<$($name: KernelArg),*> Args for ($($name,)*) {
            #[inline(always)]
            #[allow(unused, reason = "the empty tuple tests nothing")]
            fn all(&self, mut test: impl FnMut(Argument<'_>) -> bool) -> bool {
                let ($($name,)*) = self;
                true $(&& test($name.argument()))*
            }

            #[inline]
            fn with<R>(&self, action: impl FnOnce(&[Argument<'_>], &mut [*mut c_void]) -> R) -> R {
                let ($($name,)*) = self;
                lend([$($name.argument()),*], action)
            }
        }
    };
}

tuples!(A0 A1 A2 A3 A4 A5 A6 A7 A8 A9 B0 B1 B2 B3 B4 B5 B6 B7 B8 B9 C0 C1 C2 C3 C4 C5 C6 C7 C8 C9 D0 D1);

/// Arguments whose number or types are known only at run time. It is checked like a tuple.
///
/// ```
/// use cuda_tex::{ArgList, Buffer};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let mut planes = [Buffer::<f32>::zeroed(&stream, 64)?, Buffer::zeroed(&stream, 64)?];
/// let mut args: ArgList = planes.iter_mut().collect();
/// args.push(64_i32).push(0.5_f32);
/// assert_eq!(args.len(), 4); // then `kernel.launch(&stream, grid, &args)`
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[derive(Default)]
pub struct ArgList<'a>(Vec<Box<dyn AnyArg + 'a>>);

/// What a list needs of a `KernelArg`, which cannot itself be `dyn`.
trait AnyArg {
    fn erased(&self) -> Argument<'_>;
}

impl<A: KernelArg> AnyArg for A {
    fn erased(&self) -> Argument<'_> {
        self.argument()
    }
}

impl<'a> ArgList<'a> {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an argument at the end.
    pub fn push(&mut self, argument: impl KernelArg + 'a) -> &mut Self {
        self.0.push(Box::new(argument));
        self
    }

    /// The number of arguments.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a, A: KernelArg + 'a> FromIterator<A> for ArgList<'a> {
    fn from_iter<I: IntoIterator<Item = A>>(arguments: I) -> Self {
        Self(arguments.into_iter().map(|argument| Box::new(argument) as _).collect())
    }
}

impl Args for &ArgList<'_> {
    fn all(&self, test: impl FnMut(Argument<'_>) -> bool) -> bool {
        self.0.iter().map(|argument| (**argument).erased()).all(test)
    }

    fn with<R>(&self, action: impl FnOnce(&[Argument<'_>], &mut [*mut c_void]) -> R) -> R {
        /// A list up to this long is launched with no allocation.
        const ON_STACK: usize = 64;
        let (count, all) = (self.len(), self.0.iter().map(|argument| (**argument).erased()));
        let lend = |arguments: &[Argument<'_>], pointers: &mut [*mut c_void]| {
            point(arguments, pointers);
            action(arguments, pointers)
        };
        if count > ON_STACK {
            return lend(&all.collect::<Vec<_>>(), &mut vec![ptr::null_mut(); count]);
        }
        let mut arguments = [0_u8.argument(); ON_STACK];
        arguments.iter_mut().zip(all).for_each(|(slot, argument)| *slot = argument);
        lend(&arguments[..count], &mut [ptr::null_mut(); ON_STACK][..count])
    }
}

impl fmt::Debug for ArgList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.0.iter().map(|argument| ((**argument).erased().describe)().name()))
            .finish()
    }
}
