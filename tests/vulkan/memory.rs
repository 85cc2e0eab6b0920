//! Buffers and arrays over imported memory, and what is refused.

use cuda_tex::fake::Gpu;
use cuda_tex::vulkan::{self, Allocation, Usage, VulkanError};
use cuda_tex::*;

use crate::support::{Outcome, machine, refused};
use crate::world::World;

#[test]
fn a_device_is_found_by_its_uuid() -> Outcome {
    let gpu = Gpu::with(machine().devices(3));
    let uuid = gpu.vulkan_on(2).device_uuid();
    assert_eq!(vulkan::context_with_driver(gpu.driver(), uuid)?, gpu.context_on(2)?);
    let unknown = vulkan::context_with_driver(gpu.driver(), [0xab; 16]);
    refused(unknown, &["none of CUDA's 3 devices", &"ab".repeat(16), "lavapipe"]);
    Ok(())
}

#[test]
fn a_buffer_is_the_bytes_at_its_offset() -> Outcome {
    let world = World::new();
    let (theirs, memory) = world.memory(32);
    theirs.write(0, &[0_u32, 1, 2, 3, 4, 5, 6, 7]);
    world.vulkan.wait_idle();
    let mut buffer = memory.buffer::<u32>(20, 3)?;
    assert_eq!(buffer.to_vec(&world.stream)?, [5, 6, 7]);
    buffer.slice_mut(..2)?.fill(&world.stream, 9)?;
    world.stream.synchronize()?;
    assert_eq!(theirs.read::<u32>(16, 4), [4, 9, 9, 7]);
    Ok(())
}

#[test]
fn a_buffer_must_lie_inside_and_be_aligned() -> Outcome {
    let world = World::new();
    let (_, memory) = world.memory(32);
    assert!(memory.buffer::<u32>(32, 0)?.to_vec(&world.stream)?.is_empty());
    refused(memory.buffer::<u32>(20, 4), &["16 bytes from offset 20", "32 bytes"]);
    refused(memory.buffer::<u8>(33, 0), &["offset 33"]);
    refused(memory.buffer::<u8>(usize::MAX, 2), &["do not fit"]);
    refused(memory.buffer::<u32>(0, usize::MAX), &["more than can be addressed"]);
    refused(memory.buffer::<u32>(2, 1), &["2 bytes", "multiple of 4"]);
    Ok(())
}

#[test]
fn memory_needs_a_size() {
    let world = World::new();
    let theirs = world.vulkan.allocate(16);
    refused(world.import(&theirs, 0, Allocation::General), &["allocationSize"]);
    refused(world.import(&theirs, usize::MAX, Allocation::General), &["addressed"]);
}

/// Each kind, in memory that it just fits, with the number of elements in each level.
macro_rules! kinds {
    ($($name:ident: $array:ty, $size:expr, $counts:expr;)*) => {$(
        #[test]
        fn $name() -> Outcome {
            let world = World::new();
            let element_bytes = size_of::<<$array as ArrayKind>::Texel>();
            let bytes = $counts.iter().sum::<usize>() * element_bytes;
            let (theirs, memory) = world.memory(1024 + bytes);
            let mut data = Vec::from_iter((0..bytes).map(|at| (at % 251) as u8));
            theirs.write(1024, &data);
            world.vulkan.wait_idle();

            let mut all: Mipmapped<$array> =
                memory.mipmapped(1024, $size, $counts.len(), Usage::NoAttachment)?;
            let mut rest = &mut data[..];
            for (level, count) in $counts.into_iter().enumerate() {
                let ours = rest.split_off_mut(..count * element_bytes).unwrap();
                let seen = all.level(level)?.to_vec(&world.stream)?;
                assert_eq!(bytemuck::cast_slice::<_, u8>(&seen), ours);
                ours.reverse();
                all.level_mut(level)?.write(&world.stream, &bytemuck::pod_collect_to_vec(ours))?;
            }
            let first: $array = memory.array(1024, $size, Usage::NoAttachment)?;
            let first = first.to_vec(&world.stream)?;
            assert!(data.starts_with(bytemuck::cast_slice(&first)) && first.len() == $counts[0]);
            assert_eq!(theirs.read::<u8>(1024, bytes), data);

            let (_, short) = world.memory(1024 + bytes - 1);
            let too_large = short.mipmapped::<$array>(1024, $size, $counts.len(), Usage::NoAttachment);
            refused(too_large, &[&format!("takes {bytes} bytes"), &format!("{} bytes", bytes - 1)]);
            Ok(())
        }
    )*};
}

kinds! {
    a_line_has_all_its_levels: Array<u16, 1>, [9], [9, 4, 2, 1];
    an_image_has_all_its_levels: Array<[u8; 4], 2>, [5, 3], [15, 2, 1];
    a_volume_has_all_its_levels: Array<u8, 3>, [4, 2, 6], [48, 6, 1];
    layered_lines_have_all_their_levels: LayeredArray<u32, 2>, [4, 3], [12, 6, 3];
    layered_images_have_all_their_levels: LayeredArray<u32, 3>, [4, 2, 3], [24, 6];
    a_cubemap_has_all_its_levels: Cubemap<u8>, 4, [96, 24, 6];
    layered_cubemaps_have_all_their_levels: LayeredCubemap<u8>, [2, 2], [48, 12];
    a_compressed_image_is_sized_in_texels: Array<Bc7, 2>, [10, 6], [6, 2, 1, 1];
}

#[test]
fn an_array_is_refused_before_the_driver_sees_it() {
    let world = World::new();
    let (_, memory) = world.memory(4096);
    let image = |offset, size| memory.array::<Array<u8, 2>>(offset, size, Usage::NoAttachment);
    refused(image(100, [4, 4]), &["100 bytes", "multiple of 512"]);
    refused(image(usize::MAX, [4, 4]), &["the 0 bytes"]);
    refused(image(0, [4, 0]), &["height is 0"]);
    refused(image(0, [usize::MAX, 1]), &["at most"]);
    for levels in [0, 4] {
        let chain = memory.mipmapped::<Array<u8, 2>>(0, [4, 4], levels, Usage::NoAttachment);
        refused(chain, &["at most 3"]);
    }
    assert_eq!(world.gpu.calls_to("cuExternalMemoryGetMappedMipmappedArray"), 0);
}

#[test]
fn the_drivers_refusal_of_its_padding_is_explained() {
    let world = World::new();
    let (_, memory) = world.memory(4096);
    world.gpu.fail_always("cuExternalMemoryGetMappedMipmappedArray", sys::CUDA_ERROR_INVALID_VALUE);
    let error =
        refused(memory.array::<Array<u8, 2>>(0, [65, 63], Usage::NoAttachment), &["padding"]);
    assert!(matches!(error, Error::Vulkan(VulkanError::ArrayTooLarge { packed_bytes: 4095, .. })));
}

#[test]
fn the_driver_is_told_of_an_attachment() -> Outcome {
    let world = World::new();
    let (_, memory) = world.memory(64);
    for (usage, flagged) in [(Usage::ColorAttachment, true), (Usage::NoAttachment, false)] {
        let array = AnyArray::from(memory.array::<Array<u8, 2>>(0, [4, 4], usage)?);
        let mut seen = sys::CUDA_ARRAY3D_DESCRIPTOR::default();
        // SAFETY: it writes one local.
        let ask =
            |_| unsafe { world.context.driver().cuArray3DGetDescriptor_v2(&mut seen, array.raw()) };
        world.stream.external((), ask)??.result()?;
        assert_eq!(seen.Flags & sys::CUDA_ARRAY3D_COLOR_ATTACHMENT != 0, flagged);
    }
    Ok(())
}

#[test]
fn a_copy_between_buffers_that_overlap_is_refused() -> Outcome {
    let world = World::new();
    let (_, memory) = world.memory(64);
    let (from, mut to) = (memory.buffer::<u8>(0, 40)?, memory.clone().buffer::<u8>(24, 40)?);
    refused(world.stream.copy(&from, &mut to), &["overlap"]);
    Ok(())
}
