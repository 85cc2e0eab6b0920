//! Passes what the picture does not use from wgpu to CUDA and back, and compares every byte.

use ash::vk;
use cuda_tex::vulkan::{Allocation, BinarySemaphore, Memory, TimelineSemaphore, VulkanError};
use cuda_tex::{
    Array, Bc7, Cubemap, Error, LayeredArray, LayeredCubemap, Mipmapped, Stream, bytemuck,
};
use wgpu::TextureDimension::{self, D1, D2, D3};
use wgpu::TextureFormat::{self, Bc7RgbaUnorm, R8Unorm, Rgba8Unorm, Rgba32Uint};
use wgpu::{TextureDescriptor, TextureUsages};

use crate::export::Exported;
use crate::export::Placement::{self, After, Dedicated};
use crate::filter::Image;
use crate::gpu::Gpu;
use crate::handover::{Semaphore, Shared};
use crate::readback::{Level, read_buffer, read_level, write_level};
use crate::{Result, passes};

type Rgba = [u8; 4];

pub fn run(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let mut failures = 0;
    let mut report = |name: &str, outcome: Result<()>| match outcome {
        Ok(()) => println!("ok      {name}"),
        Err(error) => {
            println!("FAILED  {name}: {error}");
            failures += 1;
        }
    };
    report("a dedicated buffer, by binary semaphores", buffer(gpu, stream, Dedicated));
    report("a buffer at an offset, by binary semaphores", buffer(gpu, stream, After(5000)));
    report("an array larger than its memory is refused", oversized(gpu, stream));
    report("a plain file is refused, and closed", plain_file(stream));

    /// Checks each list of a format, a size for Vulkan, one for CUDA, and levels.
    macro_rules! images {
        ($($array:ty: $dimension:ident $format:ident $extent:expr, $size:expr, $levels:expr;)*) => {$(
            for (placement, place) in [(Dedicated, "dedicated"), (After(5000), "at an offset")] {
                let how = describe($dimension, $format, $extent, $levels, placement);
                let outcome = image(gpu, stream, &how, placement, |texture, memory, level, new| {
                    let (offset_bytes, usage) = (texture.offset_bytes, texture.usage());
                    let mut all: Mipmapped<$array> =
                        memory.mipmapped(offset_bytes, $size, $levels, usage)?;
                    let old = all.level(level)?.to_vec(stream)?;
                    all.level_mut(level)?.write(stream, bytemuck::cast_slice(new))?;
                    Ok(bytemuck::cast_slice(&old).to_vec())
                });
                let kind = stringify!($array);
                report(&format!("{kind} {:?}, {} level(s), {place}", $extent, $levels), outcome);
            }
        )*};
    }
    images! {
        Array<Rgba, 1>: D1 Rgba8Unorm [300, 1, 1], [300], 1;
        Array<Rgba, 2>: D2 Rgba8Unorm [333, 77, 1], [333, 77], 1;
        Array<Rgba, 2>: D2 Rgba8Unorm [5, 3, 1], [5, 3], 1;
        Array<Rgba, 2>: D2 Rgba8Unorm [256, 256, 1], [256, 256], 9;
        Array<Rgba, 2>: D2 Rgba8Unorm [745, 500, 1], [745, 500], 10;
        Array<Rgba, 2>: D2 Rgba8Unorm [100, 130, 1], [100, 130], 3;
        Array<u8, 2>: D2 R8Unorm [333, 177, 1], [333, 177], 9;
        Array<[u32; 4], 2>: D2 Rgba32Uint [133, 70, 1], [133, 70], 8;
        Array<Bc7, 2>: D2 Bc7RgbaUnorm [744, 500, 1], [744, 500], 10;
        Array<Rgba, 3>: D3 Rgba8Unorm [40, 30, 20], [40, 30, 20], 1;
        Array<Rgba, 3>: D3 Rgba8Unorm [64, 64, 64], [64, 64, 64], 7;
        Array<Rgba, 3>: D3 Rgba8Unorm [70, 50, 9], [70, 50, 9], 7;
        LayeredArray<Rgba, 3>: D2 Rgba8Unorm [100, 60, 5], [100, 60, 5], 1;
        LayeredArray<Rgba, 3>: D2 Rgba8Unorm [128, 128, 3], [128, 128, 3], 8;
        LayeredArray<Rgba, 3>: D2 Rgba8Unorm [100, 60, 5], [100, 60, 5], 7;
        Cubemap<Rgba>: D2 Rgba8Unorm [50, 50, 6], 50, 1;
        Cubemap<Rgba>: D2 Rgba8Unorm [64, 64, 6], 64, 7;
        LayeredCubemap<Rgba>: D2 Rgba8Unorm [50, 50, 12], [50, 2], 6;
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} checks failed").into()) }
}

/// Dedicated 2D images are also made as attachments, so that both usages are checked.
fn describe(
    dimension: TextureDimension,
    format: TextureFormat,
    [width, height, depth_or_array_layers]: [u32; 3],
    levels: usize,
    placement: Placement,
) -> TextureDescriptor<'static> {
    let mut usage = passes::SOURCE | TextureUsages::COPY_SRC;
    if matches!(placement, Dedicated) && dimension == D2 && !format.is_compressed() {
        usage |= TextureUsages::RENDER_ATTACHMENT;
    }
    let (size, mip_level_count) =
        (wgpu::Extent3d { width, height, depth_or_array_layers }, levels as u32);
    TextureDescriptor { size, mip_level_count, dimension, format, ..passes::image([1, 1], usage) }
}

/// `swap` has CUDA replace a level's bytes, and gives the old ones.
fn image(
    gpu: &Gpu,
    stream: &Stream,
    how: &TextureDescriptor,
    placement: Placement,
    swap: impl Fn(&Exported<wgpu::Texture>, &Memory, usize, &[u8]) -> Result<Vec<u8>>,
) -> Result<()> {
    let exported = Exported::texture(gpu, how, placement)?;
    let (texture, levels) = (&exported.object, 0..how.mip_level_count);
    let vulkan = Semaphore::new(gpu, vk::SemaphoreType::TIMELINE)?;
    // SAFETY: the handles are what they are imported as, and the sides take turns, wgpu first.
    let (memory, cuda) = unsafe {
        let context = stream.context();
        (exported.import(gpu, context)?, TimelineSemaphore::import(context, vulkan.handle()?)?)
    };
    let data = |level, side| noise(Level::of(texture, level).packed_bytes(), 2 * level + side);

    levels.clone().for_each(|level| write_level(gpu, texture, level, &data(level, 0)));
    vulkan.release(None, Shared::Textures(&[texture]), Some(1));
    cuda.wait(stream, 1, &[&memory])?;
    let swap = |level| swap(&exported, &memory, level as usize, &data(level, 1));
    let seen = levels.clone().map(swap).collect::<Result<Vec<_>>>()?;
    cuda.signal(stream, 2, &[&memory])?;
    vulkan.acquire(Some(2), Shared::Textures(&[texture]), None);

    for (level, seen) in levels.zip(seen) {
        same(&format!("level {level} in CUDA"), &seen, &data(level, 0))?;
        same(
            &format!("level {level} in wgpu"),
            &read_level(gpu, texture, level)?,
            &data(level, 1),
        )?;
    }
    Ok(())
}

/// The copies are on another stream than the semaphores, and must keep their order all the same.
fn buffer(gpu: &Gpu, stream: &Stream, placement: Placement) -> Result<()> {
    const BYTES: usize = 3_000_004;
    let (context, exported) = (stream.context(), Exported::buffer(gpu, BYTES, placement)?);
    let (other, shared) = (context.stream()?, Shared::Buffer(&exported.object));
    let vulkan = Semaphore::new(gpu, vk::SemaphoreType::BINARY)?;
    // SAFETY: the handles are what they are imported as, and the sides take turns, wgpu first.
    let (memory, cuda) = unsafe {
        (exported.import(gpu, context)?, BinarySemaphore::import(context, vulkan.handle()?)?)
    };
    let mut buffer = memory.buffer::<u8>(exported.offset_bytes, BYTES)?;
    for round in 0..3 {
        let (theirs, ours) = (noise(BYTES, 2 * round), noise(BYTES, 2 * round + 1));
        gpu.queue.write_buffer(&exported.object, 0, &theirs);
        vulkan.release(None, shared, None);
        cuda.wait(stream, &[&memory])?;
        let seen = buffer.to_vec(&other)?;
        buffer.write(&other, &ours)?;
        cuda.signal(stream, &[&memory])?;
        vulkan.acquire(None, shared, None);
        same("the buffer in CUDA", &seen, &theirs)?;
        same("the buffer in wgpu", &read_buffer(gpu, &exported.object)?, &ours)?;
    }
    Ok(())
}

fn oversized(gpu: &Gpu, stream: &Stream) -> Result<()> {
    let how = passes::image([1024, 1024], passes::SOURCE);
    let exported = Exported::texture(gpu, &how, After(1 << 20))?;
    // SAFETY: nothing reads or writes it.
    let memory = unsafe { exported.import(gpu, stream.context()) }?;
    // The texels of the second would fit, and their padding does not.
    for size in [[1024, 1025], [1025, 1023]] {
        match memory.array::<Image>(exported.offset_bytes, size, exported.usage()) {
            Err(Error::Vulkan(VulkanError::ArrayTooLarge { .. })) => {}
            other => return Err(format!("{size:?} gave {other:?}").into()),
        }
    }
    Ok(())
}

fn plain_file(stream: &Stream) -> Result<()> {
    let open = || std::fs::read_dir("/proc/self/fd").map(Iterator::count);
    let (before, file) = (open()?, std::fs::File::open("/proc/self/status")?);
    // SAFETY: whatever comes of it is not used.
    match unsafe { Memory::import(stream.context(), file.into(), 4096, Allocation::General) } {
        Err(Error::Vulkan(VulkanError::Import { .. })) if open()? == before => Ok(()),
        other => Err(format!("it gave {other:?}, with {} files of {before}", open()?).into()),
    }
}

fn noise(len: usize, seed: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    std::iter::repeat_with(|| random.u8(..)).take(len).collect()
}

fn same(what: &str, seen: &[u8], expected: &[u8]) -> Result<()> {
    let mut wrong = (0..expected.len()).filter(|&at| seen.get(at) != Some(&expected[at]));
    let Some(first) = wrong.next() else { return Ok(()) };
    let (count, all) = (wrong.count() + 1, expected.len());
    Err(format!("{what} has {count} of {all} bytes wrong, from byte {first}").into())
}
