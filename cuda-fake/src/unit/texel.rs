//! Reads texels, in the way that a texture's format and flags ask for.

use cuda_sys::*;

use super::Level;
use super::blend::{Quad, WHOLE};
use super::channel::{Channel, extend};
use crate::model::{Bytes, Format, Number};

/// The raw value of each [`Channel`].
pub type Texel = [u32; 4];

pub struct Reader {
    format: Format,
    channels: [Channel; 4],
    pub border: Texel,
}

impl Reader {
    pub fn new(format: Format, sampler: &CUDA_TEXTURE_DESC) -> Self {
        let bits = 8 * (format.element_bytes / format.channels) as u32;
        let asked = sampler.flags & CU_TRSF_READ_AS_INTEGER != 0 && !format.is_normalised();
        let integers = asked || bits == 32;
        let channel = match (format.number, bits) {
            (Number::Float, 16) => Channel::Half,
            (Number::Float, _) => Channel::Float,
            (Number::Compressed, _) => decompressed(format.raw),
            (number, _) if integers => Channel::Integer { bits, signed: number == Number::Signed },
            (Number::Unsigned, 8) => Channel::Unsigned8,
            (Number::Unsigned, _) => Channel::Unsigned16,
            (Number::Signed, 8) => Channel::Signed8,
            (Number::Signed, _) => Channel::Signed16,
        };
        // The last of several channels is alpha, which sRGB leaves alone.
        let is_colour = |index| index == 0 || index + 1 < format.channels;
        let channels = [0, 1, 2, 3].map(|index| match channel {
            _ if index == 3 && format.channels < 4 && format.number == Number::Compressed => {
                Channel::Absent(1.0_f32.to_bits())
            }
            _ if format.is_packed() => Channel::Packed { bits: if index < 3 { 10 } else { 2 } },
            _ if index >= format.channels => Channel::Absent(0),
            Channel::Unsigned8 if sampler.flags & CU_TRSF_SRGB != 0 && is_colour(index) => {
                Channel::Srgb
            }
            _ => channel,
        });
        let border = [0, 1, 2, 3].map(|index| channels[index].encode(sampler.borderColor[index]));
        Self { format, channels, border }
    }

    pub fn reads_integers(&self) -> bool {
        matches!(self.channels[0], Channel::Integer { .. })
    }

    #[inline]
    pub fn read(&self, level: &Level, bytes: &Bytes, [x, y, z]: [usize; 3]) -> Texel {
        let Format { number, channels, element_bytes, raw } = self.format;
        // With room to take a whole word at the last channel.
        let mut element = [0; 20];
        if number == Number::Compressed {
            bytes.read(
                level.rows.start(y / 4, z) + x / 4 * element_bytes,
                &mut element[..element_bytes],
            );
            return decompress(raw, &element, y % 4 * 4 + x % 4);
        }
        bytes.read(level.rows.start(y, z) + x * element_bytes, &mut element[..element_bytes]);
        if self.format.is_packed() {
            let word: u32 = bytemuck::pod_read_unaligned(&element[..4]);
            return [0, 10, 20, 30].map(|shift| word >> shift & 1023);
        }
        let size = element_bytes >> channels.trailing_zeros();
        let mut texel = [0; 4];
        for (index, raw) in texel[..channels].iter_mut().enumerate() {
            let word = bytemuck::pod_read_unaligned(&element[index * size..][..4]);
            *raw = extend(word, 8 * size as u32, number == Number::Signed);
        }
        texel
    }

    #[inline]
    pub fn widen(&self, texel: Texel) -> [u32; 4] {
        std::array::from_fn(|index| self.channels[index].widen(texel[index]))
    }

    /// A gathered texel passes through the filter, alone.
    pub fn gather(&self, texel: Texel, channel: usize) -> u32 {
        let mut quad = Quad::new(WHOLE, 0, 0);
        quad.texels[0] = texel;
        self.blend(&[quad])[channel % 4]
    }

    #[inline]
    pub fn blend(&self, quads: &[Quad]) -> [u32; 4] {
        std::array::from_fn(|index| self.channels[index].blend(quads, index))
    }
}

fn decompressed(format: CUarray_format) -> Channel {
    match format {
        CU_AD_FORMAT_BC4_UNORM | CU_AD_FORMAT_BC5_UNORM => Channel::Unsigned16,
        CU_AD_FORMAT_BC4_SNORM | CU_AD_FORMAT_BC5_SNORM => Channel::Signed16,
        CU_AD_FORMAT_BC6H_UF16 | CU_AD_FORMAT_BC6H_SF16 => Channel::Half,
        _ => Channel::Unsigned8,
    }
}

/// Texel `index` of a compressed block.
fn decompress(format: CUarray_format, block: &[u8], index: usize) -> Texel {
    let colour = |decode: fn(&[u8], &mut [u8], usize)| {
        let mut texels = [[0; 4]; 16];
        decode(block, texels.as_flattened_mut(), 16);
        texels[index].map(u32::from)
    };
    // BC5 is two BC4 blocks.
    let pair = |signed: bool| {
        let [red, green] = [0, 8].map(|start| {
            let mut values = [0.0; 16];
            bcdec_rs::bc4_float(&block[start..], &mut values, 4, signed);
            (values[index] * if signed { 32767.0 } else { 65535.0 }).round() as i32 as u32
        });
        [red, green, 0, 0]
    };
    match format {
        CU_AD_FORMAT_BC1_UNORM | CU_AD_FORMAT_BC1_UNORM_SRGB => colour(bcdec_rs::bc1),
        CU_AD_FORMAT_BC2_UNORM | CU_AD_FORMAT_BC2_UNORM_SRGB => colour(bcdec_rs::bc2),
        CU_AD_FORMAT_BC3_UNORM | CU_AD_FORMAT_BC3_UNORM_SRGB => colour(bcdec_rs::bc3),
        CU_AD_FORMAT_BC4_UNORM | CU_AD_FORMAT_BC5_UNORM => pair(false),
        CU_AD_FORMAT_BC4_SNORM | CU_AD_FORMAT_BC5_SNORM => pair(true),
        CU_AD_FORMAT_BC6H_UF16 | CU_AD_FORMAT_BC6H_SF16 => {
            let mut texels = [[0; 3]; 16];
            bcdec_rs::bc6h_half(
                block,
                texels.as_flattened_mut(),
                12,
                format == CU_AD_FORMAT_BC6H_SF16,
            );
            let [red, green, blue] = texels[index].map(u32::from);
            [red, green, blue, 0]
        }
        _ => colour(bcdec_rs::bc7),
    }
}
