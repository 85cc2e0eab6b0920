//! [`AnyArray`]: an array whose type is known only at run time.

use std::fmt;
use std::sync::Arc;

use super::storage::Storage;
use crate::context::Resource;
use crate::copy::{Place, RawArray, fill};
use crate::layout::{Extent, Shape, format_of};
use crate::{ArrayKind, Error, Format, Kind, Result, Stream};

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
pub struct AnyArray {
    resource: Arc<Resource>,
    /// INVARIANT: `resource` keeps it alive.
    array: RawArray,
}

impl AnyArray {
    /// `resource` must keep `array` alive.
    pub(crate) fn over(resource: Arc<Resource>, array: RawArray) -> Self {
        Self { resource, array }
    }

    /// An array that is not initialised.
    pub(crate) fn allocate(
        stream: &Stream,
        kind: Kind,
        format: Format,
        extent: Extent,
    ) -> Result<Self> {
        let shape = Shape::new(kind, format, extent, None, stream.context().limits())?;
        let (resource, storage) = Storage::allocate(stream, shape, None)?;
        Ok(Self::over(resource, storage.levels[0]))
    }

    pub(crate) fn place(&self) -> Place<'_> {
        Place::array(&self.resource, &self.array)
    }

    /// The kind.
    pub fn kind(&self) -> Kind {
        self.array.shape.kind
    }

    /// The format of its elements.
    pub fn format(&self) -> Format {
        self.array.shape.format
    }

    /// The size in elements, with 1 for an axis that it lacks. Layers and faces lie along the last
    /// axis in use.
    pub fn extent(&self) -> [usize; 3] {
        self.array.shape.extent()
    }

    /// The raw handle, valid while the array has an owner.
    pub fn raw(&self) -> cuda_sys::CUarray {
        self.array.handle.0
    }

    /// A typed owner of the same array, if its kind and format are `A`'s.
    pub fn typed<A: ArrayKind>(&self) -> Result<A> {
        let (kind, format, asked_format) = (self.kind(), self.format(), format_of::<A::Texel>());
        // The driver does not tell `f64` from the two words that it is stored as.
        if kind != A::KIND || format.raw() != asked_format.raw() {
            return Err(Error::ArrayType { kind, format, asked_kind: A::KIND, asked_format });
        }
        let shape = Shape { format: asked_format, ..self.array.shape };
        Ok(A::wrap(Typed(Self::over(self.resource.clone(), RawArray { shape, ..self.array }))))
    }
}

/// An array that has been checked against the type it is about to get. Users cannot name this
/// type, which seals [`ArrayKind`].
pub struct Typed(pub(super) AnyArray);

/// Sets every byte of an array or level to zero.
pub(super) fn zero(stream: &Stream, place: Place<'_>) -> Result<()> {
    fill(stream, place, &[0; 16][..place.layout.element_bytes])
}

impl fmt::Debug for AnyArray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyArray({} of {}, {:?})", self.kind(), self.format(), self.extent())
    }
}
