//! What only the fake can see: failures of the driver, and the mistakes of raw callers.

use std::ptr;

use cuda_tex::fake::{Gpu, ViolationKind};
use cuda_tex::gl::{Access, DepthReader, Object, Target};
use cuda_tex::{Context, Cubemap, Grid, Result};

use crate::support::{Outcome, refused};
use crate::world::{World, register, share_machine};

/// Copies a depth image into a buffer and a cubemap's face.
fn share(gpu: &Gpu, context: &Context) -> Result<()> {
    let (interop, stream) = (gpu.gl().interop(context)?, context.stream()?);
    let depth = DepthReader::new(&interop).read(&stream, 1, Target::Renderbuffer)?;
    let buffer = register(&interop, Object::Buffer(2), Access::WriteDiscard)?;
    let cube = register(&interop, Object::Image(3, Target::Cubemap), Access::ReadWrite)?;
    let mapping = interop.map(&stream, [&buffer, &cube])?;
    let mut faces: Cubemap<f32> = mapping.image(&cube, 0)?.typed()?;
    stream.copy(&depth, &mut mapping.buffer::<f32>(&buffer)?)?;
    stream.copy(&depth, &mut faces.region_mut([0, 0, 5], [1, 1, 1])?)?;
    mapping.unmap(&stream)
}

#[test]
fn any_failure_gives_an_error_or_the_right_answer_and_no_leak() -> Outcome {
    let _turn = share_machine();
    for nth in (1..).step_by(if cfg!(miri) { 101 } else { 1 }) {
        let gpu = Gpu::new();
        let (context, gl) = (gpu.context()?, gpu.gl());
        gl.define_depth(1, Target::Renderbuffer, [1, 1], &[0.5]);
        gl.define_buffer(2, &[0f32]);
        gl.define_image::<f32>(3, Target::Cubemap, [1, 1, 6], 1);
        gpu.fail_call(nth);
        let shared = share(&gpu, &context);
        gpu.clear_failures();
        drop(context);

        let (failed, buffer) = (gpu.failed_calls(), gl.read::<f32>(Object::Buffer(2), 0));
        if shared.is_ok() {
            assert_eq!(buffer, [0.5], "{failed:?}");
            assert_eq!(gl.read::<f32>(Object::Image(3, Target::Cubemap), 0)[4..], [0.0, 0.5]);
        }
        assert_eq!(gpu.violations(), [], "call {nth}, {failed:?}");
        assert_eq!(gl.live_objects(), 3, "call {nth}, {failed:?}");
        // A release that fails cannot be tried again.
        if !failed.iter().any(|call| call.contains("Unregister") || call.contains("Destroy")) {
            assert_eq!(gpu.live_objects(), 0, "call {nth}, {failed:?}: {:?}", gpu.leaks());
        }
        if failed.is_empty() {
            return Ok(shared?);
        }
    }
    unreachable!()
}

#[test]
fn a_kernel_fault_is_reported_and_nothing_leaks() -> Outcome {
    let world = World::fake();
    let (stream, dawdle, (_, shared)) =
        (&world.rig.stream, world.kernel("dawdle"), world.shared_buffer(&[0]));
    world.rig.stand_in("dawdle", |launch| launch.fault(cuda_sys::CUDA_ERROR_ASSERT));
    let mapping = world.interop.map(stream, [&shared])?;
    // SAFETY: it writes at most one word.
    unsafe {
        dawdle.launch(stream, Grid::cover([1], [1]), (&mut mapping.buffer::<i32>(&shared)?, 1))
    }?;
    refused(stream.synchronize(), &["ASSERT"]);
    refused(mapping.unmap(stream), &["ASSERT"]);
    Ok(())
}

#[test]
fn the_fake_catches_a_raw_callers_mistakes() -> Outcome {
    let gpu = Gpu::new();
    let (context, gl, driver) = (gpu.context()?, gpu.gl(), gpu.driver());
    let (stream, other) = (context.stream()?, context.stream()?);
    let (mut raw, mut address, mut seen) = (ptr::null_mut(), 0, 0);
    let mut caught = |kinds: &[ViolationKind]| {
        let violations = gpu.violations();
        let new = violations[seen..].iter().map(|violation| violation.kind);
        assert!(new.eq(kinds.iter().copied()), "{violations:?}");
        seen = violations.len();
    };
    gl.define_buffer(1, &[0u8; 16]);
    // SAFETY: the fake checks every handle and device address, and writes only the locals.
    unsafe {
        driver.cuGraphicsGLRegisterBuffer(&mut raw, 1, 0)?.result()?;
        driver.cuGraphicsMapResources(1, &mut raw, stream.raw())?.result()?;
        driver.cuGraphicsResourceGetMappedPointer(&mut address, &mut 0, raw)?.result()?;
        gl.read::<u8>(Object::Buffer(1), 0);
        caught(&[ViolationKind::Misuse]);
        driver.cuMemsetD8Async(address, 1, 16, other.raw())?.result()?;
        caught(&[ViolationKind::Race]);
        assert_eq!(driver.cuGraphicsUnregisterResource(raw)?, cuda_sys::CUDA_ERROR_ALREADY_MAPPED);
        driver.cuGraphicsUnmapResources(1, &mut raw, stream.raw())?.result()?;
        caught(&[ViolationKind::FreedInUse]);
        assert!(driver.cuMemsetD8Async(address, 1, 16, stream.raw())?.result().is_err());
        caught(&[ViolationKind::UseAfterFree]);
        gl.define_buffer(1, &[0u8; 8]);
        assert!(driver.cuGraphicsMapResources(1, &mut raw, stream.raw())?.result().is_err());
        caught(&[ViolationKind::Misuse]);
    }
    assert!(gpu.leaks().concat().contains("registration of buffer 1"));
    Ok(())
}

#[test]
fn a_recording_takes_work_on_a_mapping_but_not_the_mapping_itself() -> Outcome {
    let world = World::fake();
    let (stream, (name, shared)) = (&world.rig.stream, world.shared_buffer(&[0]));
    let mapping = world.interop.map(stream, [&shared])?;
    let graph = world.rig.context.capture(|recording| {
        refused(world.interop.map(recording, []), &["mapping"]);
        mapping.buffer(&shared)?.fill(recording, 0x0101_0101)
    })?;
    graph.launch(stream)?;
    mapping.unmap(stream)?;
    refused(graph.launch(stream), &["map it again"]);
    assert_eq!(world.gl.read_buffer::<i32>(name), [0x0101_0101]);
    Ok(())
}
