//! Builds mipmaps on the GPU, each level from the one before. Then it paves a floor with them,
//! through a table of texture handles in device memory.

#[path = "../common/mod.rs"]
mod common;
mod reference;

use common::{BILINEAR, Outcome, Texels, check};
use cuda_tex::{Address, ArgList, Array, Buffer, Float4, Grid, Kernel, Mipmapped};
use cuda_tex::{Sampler, Stream, Texture};

const LEVELS: usize = 9;
const SIDE: usize = 1 << (LEVELS - 1);
const EXTENT: [usize; 2] = [630, 420];

/// The weights are rounded in each of two levels, and the share between those is cut to 256ths.
const TRILINEAR: f32 = 2.0 * BILINEAR + 1.0 / 256.0;

/// Uploads the first of `levels`, makes the others from it, and compares them.
fn build(stream: &Stream, halve: &Kernel, levels: &[reference::Level]) -> Outcome<Texture> {
    let mut mipmap = Mipmapped::<Array<[u8; 4], 2>>::zeroed(stream, [SIDE; 2], LEVELS)?;
    mipmap.level_mut(0)?.write(stream, &levels[0].values)?;
    for (level, expected) in levels.iter().enumerate().skip(1) {
        let larger = mipmap.level(level - 1)?.texture(Sampler::point())?;
        let mut smaller = mipmap.level_mut(level)?;
        let extent = smaller.extent();
        let args = (&larger, &mut smaller.surface()?, extent.map(|side| side as i32));
        // SAFETY: the kernel writes each texel of `smaller`, and nothing else.
        unsafe { halve.launch(stream, Grid::cover(extent, [16, 16]), args) }?;
        if smaller.to_vec(stream)? != expected.values {
            return Err(format!("level {level} is not the CPU's").into());
        }
    }
    let sampler = Sampler::trilinear().unit_float().address(Address::Wrap);
    Ok(mipmap.texture(sampler)?)
}

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let module = stream.context().load_ptx(include_str!("mipmaps.ptx"))?;
    let (halve, pave) = (module.kernel("halve")?, module.kernel("pave")?);
    let pyramids = reference::pyramids();
    let built = pyramids.iter().map(|levels| build(stream, &halve, levels));
    let textures = built.collect::<Outcome<Vec<_>>>()?;
    println!("mipmaps: all {LEVELS} levels of each equal the CPU's");

    let table = Buffer::from_slice(stream, &Vec::from_iter(textures.iter().map(Texture::handle)))?;
    let mut out = Buffer::<Float4>::zeroed(stream, EXTENT[0] * EXTENT[1])?;
    let (grid, size) = (Grid::cover(EXTENT, [16, 16]), EXTENT.map(|side| side as i32));
    let args = (&table, table.len() as i32, SIDE as i32, &mut out, size);
    // A handle is only a number, so the launch is told which textures to keep alive and wait for.
    let in_table = ArgList::from_iter(&textures);
    // SAFETY: the kernel reads those textures, and writes one element of `out` for each pixel.
    unsafe { pave.launch_using(stream, grid, args, &in_table) }?;
    let floor = Texels::new(EXTENT, out.to_vec(stream)?);

    check("floor", &floor, TRILINEAR, |at| reference::pave(&pyramids, at))?;
    Ok(floor)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
