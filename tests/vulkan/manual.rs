//! The code of docs/vulkan.md.

use cuda_tex::fake::Gpu;
use cuda_tex::vulkan::{self, Allocation, Memory, TimelineSemaphore, Usage};
use cuda_tex::{Array, Buffer, Cubemap, Grid, Mipmapped, Sampler};

use crate::support::Outcome;
use crate::world::World;

#[test]
fn a_kernel_filters_vulkans_image() -> Outcome {
    const SIZE: [usize; 2] = [8, 4];
    let size_bytes = 8 * 4 * 4;
    let gpu = Gpu::new();
    let theirs = gpu.vulkan();
    let (image, turns) = (theirs.allocate_dedicated(size_bytes), theirs.timeline_semaphore(0));
    let (memory_handle, semaphore_handle) = (image.export(), turns.export());
    let context = vulkan::context_with_driver(gpu.driver(), theirs.device_uuid())?;

    // SAFETY: the handles are as described, and Vulkan uses the image only in its own turns.
    let (memory, semaphore) = unsafe {
        (
            Memory::import(&context, memory_handle, size_bytes, Allocation::Dedicated)?,
            TimelineSemaphore::import(&context, semaphore_handle)?,
        )
    };
    let mut pixels: Array<[u8; 4], 2> = memory.array(0, SIZE, Usage::ColorAttachment)?;

    let stream = context.stream()?;
    let module = context.load_ptx(include_str!("../../examples/wgpu/src/filter.ptx"))?;
    let (swirl, grid) = (module.kernel("swirl")?, Grid::cover(SIZE, [8, 4]));
    let scene = Array::from_slice(&stream, SIZE, &[[10_u8, 20, 30, 255]; 32])?;
    let (texture, mut surface) =
        (scene.texture(Sampler::linear().unit_float())?, pixels.surface()?);
    let size = SIZE.map(|side| side as i32);

    image.write(0, &[[0_u8; 4]; 32]);
    turns.signal(1);

    semaphore.wait(&stream, 1, &[&memory])?;
    // SAFETY: the kernel writes each pixel of the surface, and nothing else.
    unsafe { swirl.launch(&stream, grid, (&texture, &mut surface, size)) }?;
    semaphore.signal(&stream, 2, &[&memory])?;

    turns.wait(2);
    assert_eq!(image.read::<[u8; 4]>(0, 32), [[10, 20, 30, 255]; 32]);
    assert_eq!(gpu.violations(), []);
    Ok(())
}

#[test]
fn one_allocation_holds_a_buffer_and_an_image() -> Outcome {
    let world = World::new();
    let (_, memory) = world.memory(1 << 18);
    let vertices: Buffer<[f32; 4]> = memory.buffer(0, 1000)?;
    let sky: Mipmapped<Cubemap<[u8; 4]>> = memory.mipmapped(65536, 64, 7, Usage::NoAttachment)?;
    assert_eq!((vertices.extent(), sky.level(6)?.extent()), ([1000], [1, 1, 6]));
    Ok(())
}
