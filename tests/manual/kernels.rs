use cuda_tex::{Array, Buffer, Grid, Pod, Program, Sampler, Zeroable};

use crate::SMALL;
use crate::reader::in_a_project;
use crate::support::{Outcome, Rig};

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_file_is_loaded_and_launched() -> Outcome {
    in_a_project(|| {
        let Rig { stream, context, .. } = &Rig::new();
        let (weights, [width, height]) = ([0.25, 0.5, 0.25], [3, 1]);
        let image = Array::from_slice(stream, [width, height], &[0.0_f32, 8.0, 0.0])?;
        let texture = image.texture(Sampler::point())?;
        let mut out = Buffer::<f32>::zeroed(stream, 3)?;

        let module = Program::from_file("blur.cu").load(&context)?;
        module.global::<f32>("filt::taps")?.write(&stream, &weights)?;

        let blur = module.kernel("blur")?;
        let grid = Grid::cover([width, height], [16, 16]);
        // SAFETY: the kernel writes out[..width * height] and nothing else.
        unsafe { blur.launch(&stream, grid, (&texture, &mut out, width as i32, height as i32)) }?;

        assert_eq!(out.to_vec(stream)?, [2.0, 4.0, 2.0]);
        Ok(())
    })
}

#[test]
fn stored_handles_are_declared() -> Outcome {
    #[derive(Clone, Copy, Pod, Zeroable)]
    #[repr(C)]
    struct Job {
        from: u64,
        out: u64,
    }
    let Rig { stream, context, .. } = &Rig::new();
    let (kernel, grid) = (context.load_ptx(SMALL)?.kernel("fetch_job")?, Grid::new([1], [2]));
    let texture = Array::from_slice(stream, [2, 1], &[1.0_f32, 2.0])?.texture(Sampler::point())?;
    let mut out = Buffer::<f32>::zeroed(stream, 2)?;

    let job = Job { from: texture.handle(), out: out.raw() };
    // SAFETY: the kernel reads the texture, and writes out[..2].
    unsafe { kernel.launch_using(&stream, grid, (job,), (&texture, &mut out)) }?;

    drop(texture);
    assert_eq!(out.to_vec(&context.stream()?)?, [1.0, 2.0]);
    Ok(())
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_references_are_bound() -> Outcome {
    in_a_project(|| {
        let Rig { stream, context, .. } = &Rig::new();
        let array = Array::from_slice(stream, [2, 1], &[1.0_f32, 2.0])?;
        let mut target = Array::<f32, 2>::zeroed(stream, [1, 1])?;

        let module = Program::from_file("old.cu").legacy_textures().nvcc().load(&context)?;
        module.bind_texture(&stream, "image", &array.texture(Sampler::linear())?)?;
        module.bind_surface(&stream, "canvas", &target.surface()?)?;

        // SAFETY: the kernel reaches only what is bound.
        unsafe { module.kernel("midpoint")?.launch(stream, Grid::new([1], [1]), ()) }?;
        assert_eq!(target.to_vec(stream)?, [1.5]);
        Ok(())
    })
}
