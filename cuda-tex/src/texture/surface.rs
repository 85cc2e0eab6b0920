//! [`Surface`]: how kernels write arrays.

use std::fmt;

use super::sampled::whole_array;
use crate::copy::{Place, ViewObject};
use crate::layout::Shape;
use crate::{Context, Error, Format, Kind, Limits, Result};

/// A way for kernels to read and write an array or a mipmap level, made by `surface` on it.
///
/// Like a [`Texture`](crate::Texture) it shares ownership of the array. A launch counts as writing each
/// surface that it is given. Kernels give `x` in bytes.
///
/// ```
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
/// let mut image = cuda_tex::Array::<[u8; 4], 2>::zeroed(&stream, [640, 480])?;
/// let mut canvas = image.surface()?;
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias(
    "cudaSurfaceObject_t",
    "CUsurfObject",
    "cudaCreateSurfaceObject",
    "cuSurfObjectCreate"
))]
pub struct Surface {
    pub(crate) object: ViewObject,
    shape: Shape,
}

impl Surface {
    /// The raw value, for a struct or table that a kernel reads. A launch must be told of the
    /// surfaces that it reaches that way.
    #[inline]
    pub fn handle(&self) -> u64 {
        self.object.handle()
    }

    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        self.object.resource().context()
    }

    /// The size in texels, with 1 for an axis that it lacks. Layers and faces lie along the last
    /// axis in use.
    pub fn extent(&self) -> [usize; 3] {
        self.shape.texels
    }

    /// The kind of its array.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.shape.kind
    }

    /// The format of its array.
    #[inline]
    pub fn format(&self) -> Format {
        self.shape.format
    }

    pub(super) fn over(place: Place<'_>) -> Result<Self> {
        let array = whole_array(place)?;
        let shape = array.raw().shape;
        if shape.format.encoding.is_compressed() {
            return Err(Error::NoSurface { format: shape.format });
        }
        if !shape.surface {
            Limits::check(
                shape.kind,
                " with a surface",
                shape.texels,
                array.resource().context().limits().surface(shape.kind),
            )?;
            return Err(Error::NoSurface { format: shape.format });
        }
        Ok(Self { object: ViewObject::over_array(array, None)?, shape })
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface({} over a {} of {})", self.handle(), self.kind(), self.format())
    }
}
