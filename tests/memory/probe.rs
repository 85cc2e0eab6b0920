//! The kernels of probe.cu.

use bytemuck::cast;
use cuda_tex::*;

use crate::support::Rig;

pub struct Probe<'a> {
    stream: &'a Stream,
    module: Module,
}

impl<'a> Probe<'a> {
    pub fn new(rig: &'a Rig) -> Result<Self> {
        Ok(Self { stream: &rig.stream, module: rig.context.load_ptx(include_str!("probe.ptx"))? })
    }

    /// The four result registers for each of `at`, which holds coordinates and then a layer.
    pub fn bits(
        &self,
        texture: &Texture,
        level: Option<f32>,
        at: &[[f32; 4]],
    ) -> Result<Vec<[u32; 4]>> {
        let (encoding, sampler) = (texture.format().encoding, texture.sampler());
        let integers = sampler.words || (encoding.is_integer() && !sampler.unit_float);
        let texel = if integers { "uint4" } else { "float4" };
        let kernel = self.module.kernel(&format!("fetch<{texel}, {}>", level.is_some()))?;
        let (at, mut out) =
            (Buffer::from_slice(self.stream, at)?, Buffer::zeroed(self.stream, at.len())?);
        let grid = Grid::new([at.len()], [1]);
        let arguments = (texture, texture.kind() as i32, level.unwrap_or(0.0), &at, &mut out);
        // SAFETY: each block reads one element of `at` and writes one of `out`.
        unsafe { kernel.launch(self.stream, grid, arguments) }?;
        out.to_vec(self.stream)
    }

    pub fn at(&self, texture: &Texture, x: f32, y: f32) -> Result<[f32; 4]> {
        Ok(cast(self.bits(texture, None, &[[x, y, 0.0, 0.0]])?[0]))
    }

    /// The first channel along x.
    pub fn along<const N: usize>(
        &self,
        texture: &Texture,
        level: Option<f32>,
        x: [f32; N],
    ) -> Result<[f32; N]> {
        let fetched = self.bits(texture, level, &x.map(|x| [x, 0.5, 0.5, 0.0]))?;
        Ok(std::array::from_fn(|index| f32::from_bits(fetched[index][0])))
    }

    pub fn gather(&self, texture: &Texture, x: f32, y: f32) -> Result<[f32; 4]> {
        let mut out = Buffer::zeroed(self.stream, 1)?;
        // SAFETY: it writes one element.
        unsafe {
            self.module.kernel("gather")?.launch(
                self.stream,
                Grid::new([1], [1]),
                (texture, x, y, &mut out),
            )
        }?;
        Ok(out.to_vec(self.stream)?[0])
    }

    /// Writes [`number`] to every texel of `extent`.
    pub fn number(&self, mut surface: Surface, extent: [usize; 3]) -> Result<()> {
        let kind = surface.kind() as i32;
        // SAFETY: it writes only through the surface, which checks its bounds.
        unsafe {
            self.module.kernel("number")?.launch(
                self.stream,
                Grid::new(extent, [1]),
                (&mut surface, kind),
            )
        }
    }
}

pub fn number([x, y, z]: [usize; 3]) -> u32 {
    (1 + x + 100 * y + 10_000 * z) as u32
}

/// Every position in `extent`, in storage order.
pub fn positions([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..width * height * depth)
        .map(move |at| [at % width, at / width % height, at / width / height])
}
