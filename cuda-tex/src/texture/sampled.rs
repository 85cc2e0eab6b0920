//! [`Texture`], and what it may lie over.

use std::fmt;

use crate::copy::{ArrayRef, Memory, Place, ViewObject};
use crate::layout::{Layout, Shape, require_nonempty};
use crate::{Context, Error, Format, Kind, Limits, Result, Sampler};

/// A way for kernels to read memory through the texture unit, made by `texture` on an array,
/// pitched memory, a buffer or a view.
///
/// It shares ownership of that memory and borrows nothing, so it can be stored beside it or outlive
/// it. The memory can still be written, and each launch sees what was written before it.
///
/// ```
/// use cuda_tex::{Address, Array, Sampler, Texture};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
///
/// struct Frame { pixels: Array<f32, 2>, sharp: Texture, smooth: Texture }
///
/// let pixels = Array::zeroed(&stream, [640, 480])?;
/// let sharp = pixels.texture(Sampler::point().address(Address::Border))?;
/// let smooth = pixels.texture(Sampler::linear().normalized())?;
/// let mut frame = Frame { pixels, sharp, smooth };
/// frame.pixels.fill(&stream, 0.5)?;
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("cudaTextureObject_t", "CUtexObject", "cudaCreateTextureObject", "cuTexObjectCreate"))]
#[derive(Clone)]
pub struct Texture {
    pub(crate) object: ViewObject,
    pub(crate) shape: Shape,
    pub(crate) sampler: Sampler,
}

impl Texture {
    /// The raw value, for a struct or table that a kernel reads. A launch must be told of the
    /// textures that it reaches that way.
    #[inline]
    pub fn handle(&self) -> u64 {
        self.object.handle()
    }

    /// The context that it belongs to.
    pub fn context(&self) -> &Context {
        self.object.resource().context()
    }

    /// The size in texels, with 1 for an axis that it lacks. Layers and faces lie along the last
    /// axis in use. Over a mipmap it is level 0's.
    pub fn extent(&self) -> [usize; 3] {
        self.shape.texels
    }

    /// What it lies over.
    #[inline]
    pub fn kind(&self) -> Kind {
        self.shape.kind
    }

    /// The format of the stored texels.
    #[inline]
    pub fn format(&self) -> Format {
        self.shape.format
    }

    /// How it is read.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    /// A texture over all of `place`, which has `axes` axes and elements of `format`.
    pub(super) fn over(
        place: Place<'_>,
        format: Format,
        axes: usize,
        sampler: Sampler,
    ) -> Result<Self> {
        if let Memory::Linear(allocation) = place.memory() {
            let shape = linear_shape(allocation.memory().context(), place.layout(), format, axes)?;
            return Ok(Self {
                object: ViewObject::over_linear(place, &shape, sampler)?,
                shape,
                sampler,
            });
        }
        let array = whole_array(place)?;
        if array.raw().sampled_wrongly {
            return Err(Error::LayeredLevel { kind: array.raw().shape.kind });
        }
        let object = ViewObject::over_array(array, Some(sampler))?;
        Ok(Self { object, shape: array.raw().shape, sampler })
    }
}

/// The array or level that `place` is all of.
pub(super) fn whole_array<'a>(place: Place<'a>) -> Result<&'a ArrayRef> {
    let Memory::Array(array) = *place.memory() else { unreachable!("its owner is an array") };
    let (extent, whole) = (place.layout().extent(), array.raw().shape.extent());
    if extent == whole { Ok(array) } else { Err(Error::PartOfArray { extent, whole }) }
}

/// Checks linear memory against what the texture unit can read.
fn linear_shape(context: &Context, layout: &Layout, format: Format, axes: usize) -> Result<Shape> {
    let (limits, texels) = (context.limits(), layout.extent());
    let aligned = |what, bytes: usize, alignment_bytes: usize| match bytes % alignment_bytes {
        0 => Ok(()),
        _ => Err(Error::Misaligned { what, bytes, alignment_bytes }),
    };
    if texels[2] > 1 || format.encoding.is_compressed() {
        return Err(Error::NeedsArray { axes, format });
    }
    require_nonempty(texels)?;
    let base_bytes = limits.texture_alignment_bytes;
    aligned(
        "view's distance from an aligned address",
        layout.address() as usize % base_bytes,
        base_bytes,
    )?;
    let kind = if axes == 1 { Kind::Linear } else { Kind::Pitched };
    if kind == Kind::Linear {
        Limits::check(kind, "", texels, [context.api().linear_texels(format)?, 1, 1])?;
    } else {
        Limits::check(kind, "", texels, limits.texture(kind))?;
        Limits::check(
            kind,
            "'s pitch, in bytes,",
            [layout.pitch_bytes(), 1, 1],
            [limits.texture_pitch_bytes, 1, 1],
        )?;
        aligned("pitch", layout.pitch_bytes(), limits.texture_pitch_alignment_bytes)?;
    }
    Ok(Shape { kind, format, texels, surface: false, gather: false })
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({} over a {} of {})", self.handle(), self.kind(), self.format())
    }
}
