//! One texture with some fetches from it, and the file format that holds a list of them.

use bytemuck::{Pod, Zeroable};
use cuda_sys::*;

/// Which instruction fetches, and so what kind of storage it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Line,
    Plane,
    Volume,
    Lines,
    Planes,
    Cube,
    Cubes,
    Index,
    Gather,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Setup {
    pub form: u32,
    pub format: u32,
    pub channels: u32,
    /// As the driver takes it, with 0 for a missing axis.
    pub extent: [u32; 3],
    /// 0 for an array with no mipmap.
    pub levels: u32,
    /// Not 0 for pitched memory in place of an array.
    pub pitch: u32,
    pub address: [u32; 3],
    pub filter: u32,
    pub flags: u32,
    pub mip_filter: u32,
    pub bias: f32,
    pub lod_range: [f32; 2],
    pub border: [f32; 4],
    pub with_lod: u32,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Probe {
    pub at: [f32; 3],
    pub lod: f32,
    /// The layer; or the index, or the gathered channel, in those forms.
    pub layer: i32,
    pub answer: [u32; 4],
}

#[derive(Clone)]
pub struct Case {
    pub setup: Setup,
    /// Each level in turn, packed.
    pub texels: Vec<u8>,
    pub probes: Vec<Probe>,
}

impl Setup {
    pub fn form(&self) -> Form {
        use Form::*;
        [Line, Plane, Volume, Lines, Planes, Cube, Cubes, Index, Gather][self.form as usize]
    }

    pub fn format(&self) -> CUarray_format {
        CUarray_format_enum(self.format)
    }

    pub fn is_compressed(&self) -> bool {
        (CU_AD_FORMAT_BC1_UNORM.0..=CU_AD_FORMAT_BC7_UNORM_SRGB.0).contains(&self.format)
    }

    /// The bytes of a texel, or of a compressed block.
    fn element_bytes(&self) -> usize {
        let channels = self.channels as usize;
        match self.format() {
            CU_AD_FORMAT_UNSIGNED_INT8 | CU_AD_FORMAT_SIGNED_INT8 => channels,
            CU_AD_FORMAT_UNSIGNED_INT16 | CU_AD_FORMAT_SIGNED_INT16 | CU_AD_FORMAT_HALF => {
                2 * channels
            }
            CU_AD_FORMAT_BC1_UNORM
            | CU_AD_FORMAT_BC1_UNORM_SRGB
            | CU_AD_FORMAT_BC4_UNORM
            | CU_AD_FORMAT_BC4_SNORM => 8,
            _ if self.is_compressed() => 16,
            _ => 4 * channels,
        }
    }

    /// The row bytes, rows and slices of each level.
    pub fn level_extents(self) -> impl Iterator<Item = [usize; 3]> {
        (0..self.levels.max(1)).map(move |level| {
            let [width, height, depth] = self.extent.map(|side| side as usize);
            let depth = if self.form() == Form::Volume { depth >> level } else { depth };
            let block = if self.is_compressed() { 4 } else { 1 };
            let [width, height] =
                [width, height].map(|side| (side >> level).max(1).div_ceil(block));
            let row_bytes =
                if self.pitch == 0 { width * self.element_bytes() } else { self.pitch as usize };
            [row_bytes, height, depth.max(1)]
        })
    }

    pub fn texel_bytes(&self) -> usize {
        self.level_extents().map(|extent| extent.iter().product::<usize>()).sum()
    }
}

/// Each case is its setup, its number of probes, its texels and its probes, in little-endian words.
pub fn encode(cases: &[Case]) -> Vec<u8> {
    let mut file = Vec::new();
    for case in cases {
        file.extend_from_slice(bytemuck::bytes_of(&case.setup));
        file.extend_from_slice(&(case.probes.len() as u32).to_le_bytes());
        file.extend_from_slice(&case.texels);
        file.extend_from_slice(bytemuck::cast_slice(&case.probes));
    }
    file
}

pub fn decode(mut file: &[u8]) -> impl Iterator<Item = Case> {
    std::iter::from_fn(move || {
        let mut take = |len: usize| file.split_off(..len);
        let setup: Setup = bytemuck::pod_read_unaligned(take(size_of::<Setup>())?);
        let mut take = |len| take(len).expect("the file of vectors is cut short");
        let count: u32 = bytemuck::pod_read_unaligned(take(4));
        let texels = take(setup.texel_bytes()).to_vec();
        let probes = bytemuck::pod_collect_to_vec(take(count as usize * size_of::<Probe>()));
        Some(Case { setup, texels, probes })
    })
}
