//! [`AnyArray`]: an array whose type is known only at run time.

use std::fmt;

use super::storage;
use crate::copy::{ArrayRef, Place};
use crate::layout::{Extent, Shape, format_of};
use crate::{ArrayKind, Context, Error, Format, Kind, Result, Stream};

/// An array whose kind and format are known only at run time, such as one that other code made.
///
/// It gives textures and surfaces as it is. To copy, check it into a typed array.
///
/// ```
/// use cuda_tex::{AnyArray, Array};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// let any = AnyArray::from(Array::<[u8; 4], 2>::zeroed(&stream, [640, 480])?);
/// assert_eq!(any.format().to_string(), "4 x u8");
/// assert!(any.typed::<Array<f32, 2>>().is_err());
/// let image: Array<[u8; 4], 2> = any.typed()?;
/// # Ok::<(), cuda_tex::Error>(())
/// ```
pub struct AnyArray(pub(crate) ArrayRef);

impl AnyArray {
    /// An array that is not initialised.
    pub(crate) fn allocate(
        stream: &Stream,
        kind: Kind,
        format: Format,
        texels: Extent,
    ) -> Result<Self> {
        let shape = Shape::new(kind, format, texels, None, stream.context().limits())?;
        storage::allocate_array(stream, shape).map(Self)
    }

    pub(crate) fn place(&self) -> Place<'_> {
        self.0.place()
    }

    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        self.0.resource().context()
    }

    /// The kind.
    pub fn kind(&self) -> Kind {
        self.0.raw().shape.kind
    }

    /// The format of its elements.
    pub fn format(&self) -> Format {
        self.0.raw().shape.format
    }

    /// The size in elements, with 1 for an axis that it lacks. Layers and faces lie along the last
    /// axis in use.
    pub fn extent(&self) -> [usize; 3] {
        self.0.raw().shape.extent()
    }

    /// The raw handle, valid while the array has an owner.
    pub fn raw(&self) -> cuda_sys::CUarray {
        self.0.raw().handle.0
    }

    /// A typed owner of the same array, if its kind and format are `A`'s.
    ///
    /// # Errors
    /// [`ArrayType`](Error::ArrayType) if they are not.
    pub fn typed<A: ArrayKind>(&self) -> Result<A> {
        let (kind, format, asked_format) = (self.kind(), self.format(), format_of::<A::Texel>());
        // The driver does not tell `f64` from the two words that it is stored as.
        let same = self.0.as_format(asked_format).filter(|_| kind == A::KIND);
        let wrong = Error::ArrayType { kind, format, asked_kind: A::KIND, asked_format };
        Ok(A::wrap(Typed(Self(same.ok_or(wrong)?))))
    }
}

/// An array that has been checked against the type it is about to get. Users cannot name this
/// type, which seals [`ArrayKind`].
pub struct Typed(pub(super) AnyArray);

impl fmt::Debug for AnyArray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyArray({} of {}, {:?})", self.kind(), self.format(), self.extent())
    }
}
