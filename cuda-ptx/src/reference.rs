//! Legacy `texture<>` and `surface<>` references, as `cuda_tex_legacy.h` lays them out.

use super::{Class, Element};

/// The size of a reference: an 8-byte handle, `MAGIC`, then a byte for each field.
pub const SIZE_BYTES: usize = 32;
const MAGIC: &[u8] = b"cuda-tex";

/// How a reference was declared. Numbers are the values of the CUDA runtime's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// `cudaTextureType2D` or the like. The surface constants have the same values.
    pub dimensions: u8,
    /// A texture's element. A surface has none.
    pub element: Option<Element>,
    /// Whether the element is a signed integer.
    pub signed: bool,
    /// `cudaReadModeNormalizedFloat`.
    pub unit_float: bool,
    /// The first of the constructor's three arguments, each of which may be left out.
    pub normalized: Option<bool>,
    /// The second: a `cudaTextureFilterMode`.
    pub filter: Option<u8>,
    /// The third: a `cudaTextureAddressMode`.
    pub address: Option<u8>,
}

impl Reference {
    /// Reads a global's contents, of which trailing zeros may be left out.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let fields = bytes.get(8..)?.strip_prefix(MAGIC).filter(|_| bytes.len() <= SIZE_BYTES)?;
        let [dimensions, kind, scalar_bytes, lanes, unit_float, given, normalized, filter, address] =
            std::array::from_fn(|at| fields.get(at).copied().unwrap_or(0));
        let class = if kind == b'f' { Class::Float } else { Class::Integer };
        Some(Self {
            dimensions,
            element: (kind != 0).then(|| Element::scalar(class, scalar_bytes.into()).vector(lanes)),
            signed: kind == b'i',
            unit_float: unit_float != 0,
            normalized: (given > 0).then_some(normalized != 0),
            filter: (given > 1).then_some(filter),
            address: (given > 2).then_some(address),
        })
    }
}
