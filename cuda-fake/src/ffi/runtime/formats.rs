//! Between the runtime's channel descriptors and the driver's formats.

use cuda_sys::*;

use crate::model::Format;
use crate::report::{Outcome, Refusal};

/// Each kind, with the bits of one channel.
const FORMATS: &[(cudaChannelFormatKind, i32, CUarray_format)] = &[
    (cudaChannelFormatKindUnsigned, 8, CU_AD_FORMAT_UNSIGNED_INT8),
    (cudaChannelFormatKindUnsigned, 16, CU_AD_FORMAT_UNSIGNED_INT16),
    (cudaChannelFormatKindUnsigned, 32, CU_AD_FORMAT_UNSIGNED_INT32),
    (cudaChannelFormatKindSigned, 8, CU_AD_FORMAT_SIGNED_INT8),
    (cudaChannelFormatKindSigned, 16, CU_AD_FORMAT_SIGNED_INT16),
    (cudaChannelFormatKindSigned, 32, CU_AD_FORMAT_SIGNED_INT32),
    (cudaChannelFormatKindFloat, 16, CU_AD_FORMAT_HALF),
    (cudaChannelFormatKindFloat, 32, CU_AD_FORMAT_FLOAT),
    (cudaChannelFormatKindUnsignedNormalized8X1, 8, CU_AD_FORMAT_UNORM_INT8X1),
    (cudaChannelFormatKindUnsignedNormalized8X2, 8, CU_AD_FORMAT_UNORM_INT8X2),
    (cudaChannelFormatKindUnsignedNormalized8X4, 8, CU_AD_FORMAT_UNORM_INT8X4),
    (cudaChannelFormatKindUnsignedNormalized16X1, 16, CU_AD_FORMAT_UNORM_INT16X1),
    (cudaChannelFormatKindUnsignedNormalized16X2, 16, CU_AD_FORMAT_UNORM_INT16X2),
    (cudaChannelFormatKindUnsignedNormalized16X4, 16, CU_AD_FORMAT_UNORM_INT16X4),
    (cudaChannelFormatKindSignedNormalized8X1, 8, CU_AD_FORMAT_SNORM_INT8X1),
    (cudaChannelFormatKindSignedNormalized8X2, 8, CU_AD_FORMAT_SNORM_INT8X2),
    (cudaChannelFormatKindSignedNormalized8X4, 8, CU_AD_FORMAT_SNORM_INT8X4),
    (cudaChannelFormatKindSignedNormalized16X1, 16, CU_AD_FORMAT_SNORM_INT16X1),
    (cudaChannelFormatKindSignedNormalized16X2, 16, CU_AD_FORMAT_SNORM_INT16X2),
    (cudaChannelFormatKindSignedNormalized16X4, 16, CU_AD_FORMAT_SNORM_INT16X4),
    (cudaChannelFormatKindUnsignedBlockCompressed1, 8, CU_AD_FORMAT_BC1_UNORM),
    (cudaChannelFormatKindUnsignedBlockCompressed1SRGB, 8, CU_AD_FORMAT_BC1_UNORM_SRGB),
    (cudaChannelFormatKindUnsignedBlockCompressed2, 8, CU_AD_FORMAT_BC2_UNORM),
    (cudaChannelFormatKindUnsignedBlockCompressed2SRGB, 8, CU_AD_FORMAT_BC2_UNORM_SRGB),
    (cudaChannelFormatKindUnsignedBlockCompressed3, 8, CU_AD_FORMAT_BC3_UNORM),
    (cudaChannelFormatKindUnsignedBlockCompressed3SRGB, 8, CU_AD_FORMAT_BC3_UNORM_SRGB),
    (cudaChannelFormatKindUnsignedBlockCompressed7, 8, CU_AD_FORMAT_BC7_UNORM),
    (cudaChannelFormatKindUnsignedBlockCompressed7SRGB, 8, CU_AD_FORMAT_BC7_UNORM_SRGB),
    (cudaChannelFormatKindUnsignedBlockCompressed4, 8, CU_AD_FORMAT_BC4_UNORM),
    (cudaChannelFormatKindSignedBlockCompressed4, 8, CU_AD_FORMAT_BC4_SNORM),
    (cudaChannelFormatKindUnsignedBlockCompressed5, 8, CU_AD_FORMAT_BC5_UNORM),
    (cudaChannelFormatKindSignedBlockCompressed5, 8, CU_AD_FORMAT_BC5_SNORM),
    (cudaChannelFormatKindUnsignedBlockCompressed6H, 16, CU_AD_FORMAT_BC6H_UF16),
    (cudaChannelFormatKindSignedBlockCompressed6H, 16, CU_AD_FORMAT_BC6H_SF16),
    (cudaChannelFormatKindUnsignedNormalized1010102, 10, CU_AD_FORMAT_UNORM_INT_101010_2),
];

pub fn format_of(desc: cudaChannelFormatDesc) -> Outcome<Format> {
    let bits = |desc: cudaChannelFormatDesc| [desc.x, desc.y, desc.z, desc.w];
    let channels = bits(desc).into_iter().filter(|&bits| bits != 0).count();
    let row = FORMATS.iter().find(|row| (row.0, row.1) == (desc.f, desc.x));
    let format = row.and_then(|row| Format::new(row.2, channels as u32).ok());
    format.filter(|&format| bits(channel_desc(format)) == bits(desc)).ok_or_else(|| {
        let reason = format!("no format has channels of {:?} bits and {:?}", bits(desc), desc.f);
        Refusal::new(CUresult(cudaErrorInvalidChannelDescriptor.0), reason)
    })
}

pub fn channel_desc(format: Format) -> cudaChannelFormatDesc {
    let row = FORMATS.iter().find(|row| row.2 == format.raw);
    let (f, bits) = row.map_or((cudaChannelFormatKindNone, 0), |row| (row.0, row.1));
    let [x, y, z, w] = std::array::from_fn(|index| if index < format.channels { bits } else { 0 });
    cudaChannelFormatDesc { x, y, z, w: if format.is_packed() { 2 } else { w }, f }
}
