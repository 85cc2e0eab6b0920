//! [`Texture`], and what it may lie over.

use std::fmt;
use std::sync::Arc;

use crate::context::Resource;
use crate::copy::{Memory, Place, RawArray, Under, access};
use crate::layout::{Layout, Shape, Site, require_nonempty};
use crate::{Error, Format, Kind, Limits, Result, Sampler};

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
    /// INVARIANT: it keeps `handle`, and the memory under it, alive.
    pub(crate) resource: Arc<Resource>,
    pub(crate) handle: u64,
    pub(crate) shape: Shape,
    pub(crate) sampler: Sampler,
}

impl Texture {
    /// The raw value, for a struct or table that a kernel reads. A launch must be told of the
    /// textures that it reaches that way.
    #[inline]
    pub fn handle(&self) -> u64 {
        self.handle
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
        match (place.memory, place.layout.site) {
            (Memory::Linear(storage), Site::Linear(at)) => {
                let shape = linear_shape(storage, place.layout, format, axes)?;
                Self::new(storage, Under::Linear(at, &shape), sampler)
            }
            _ => {
                let (storage, array) = whole_array(place)?;
                if array.sampled_wrongly {
                    return Err(Error::Unsupported {
                        what: "a texture over one level of a layered or cubemap mipmap",
                        why: "the driver would read the wrong layers; make it over the whole \
                              mipmap, with `mip_clamp(level, level)`",
                    });
                }
                Self::new(storage, Under::Array(array), sampler)
            }
        }
    }

    pub(super) fn new(storage: &Arc<Resource>, under: Under<'_>, sampler: Sampler) -> Result<Self> {
        let (resource, handle) = access(storage, under, Some(sampler))?;
        Ok(Self { resource, handle, shape: *under.shape(), sampler })
    }
}

/// The array or level that `place` is all of.
pub(super) fn whole_array(place: Place<'_>) -> Result<(&Arc<Resource>, &RawArray)> {
    match place.memory {
        Memory::Array(storage, array) if array.shape.extent() == place.layout.extent => {
            Ok((storage, array))
        }
        _ => Err(Error::Unsupported {
            what: "a texture or surface over part of an array",
            why: "it must cover a whole array or level; let the kernel pick the layer, face or offset",
        }),
    }
}

/// Checks linear memory against what the texture unit can read.
fn linear_shape(storage: &Resource, layout: Layout, format: Format, axes: usize) -> Result<Shape> {
    let (context, texels) = (storage.context(), layout.extent);
    let limits = context.limits();
    let aligned = |what, bytes: usize, alignment_bytes: usize| match bytes % alignment_bytes {
        0 => Ok(()),
        _ => Err(Error::Misaligned { what, bytes, alignment_bytes }),
    };
    if axes == 3 || format.encoding.is_compressed() {
        let what = "a 3D or compressed texture over linear memory";
        return Err(Error::Unsupported {
            what,
            why: "CUDA has those only over arrays; copy it into one",
        });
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
            "'s pitch in bytes",
            [layout.pitch_bytes(), 1, 1],
            [limits.texture_pitch_bytes, 1, 1],
        )?;
        aligned("pitch", layout.pitch_bytes(), limits.texture_pitch_alignment_bytes)?;
    }
    Ok(Shape { kind, format, texels, surface: false, gather: false })
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Texture({} over a {} of {})", self.handle, self.kind(), self.format())
    }
}
