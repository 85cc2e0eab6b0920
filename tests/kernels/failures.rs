//! Drivers that fail, or lack the newer calls, and threads that race.

use cuda_tex::fake::Settings;
use cuda_tex::{Array, Buffer, Context, Grid, Module, Program, Result, Sampler, Stream, Texture};

use crate::BASIC_PTX;
use crate::binaries::{architecture, bare_cubin};
use crate::names::check_names;
use crate::program::BASIC;
use crate::support::{Outcome, Rig, refused};

pub fn flat(stream: &Stream, value: f32) -> Texture {
    let array = Array::from_slice(stream, [2], &[value; 2]).unwrap();
    array.texture(Sampler::point()).unwrap()
}

fn bind_and_read(
    module: &Module,
    stream: &Stream,
    out: &mut Buffer<f32>,
    texture: Texture,
) -> Result<f32> {
    module.bind_texture(stream, "stored", &texture)?;
    drop(texture);
    let grid = Grid::new([1], [1]).shared_bytes(60 << 10);
    // SAFETY: the kernel writes out[0].
    unsafe { module.kernel("sample_stored")?.launch(stream, grid, (&mut *out,)) }?;
    Ok(out.to_vec(stream)?[0])
}

#[test]
fn any_driver_call_may_fail_with_no_leak_and_no_wrong_result() {
    for nth in (1..).step_by(if cfg!(miri) { 127 } else { 1 }) {
        let rig = Rig::fake(Settings::new());
        // Made first, since an object whose release is the call that fails is lost whatever we do.
        let [one, two] = [1.0, 2.0].map(|value| flat(&rig.stream, value));
        let mut out = Buffer::zeroed(&rig.stream, 1).unwrap();
        rig.spy().fail_call(nth);
        let outcome = rig.context.load_ptx(BASIC_PTX).and_then(|module| {
            Ok([
                bind_and_read(&module, &rig.stream, &mut out, one.clone())?,
                bind_and_read(&module, &rig.stream, &mut out, two.clone())?,
            ])
        });
        let failed = rig.spy().failed_calls();
        rig.spy().clear_failures();
        match outcome {
            Ok(values) => assert_eq!(values, [1.0, 2.0]),
            Err(error) => assert!(error.to_string().contains(failed[0]), "{failed:?}: {error}"),
        }
        if failed.is_empty() {
            break;
        }
    }
}

#[test]
fn threads_that_bind_and_launch_read_only_live_textures() {
    let rig = Rig::recent();
    let (module, context) = (&rig.basic(), &rig.context);
    std::thread::scope(|scope| {
        for value in [1.0, 2.0, 3.0] {
            scope.spawn(move || {
                let stream = context.stream().unwrap();
                let mut out = Buffer::zeroed(&stream, 1).unwrap();
                for _ in 0..if cfg!(miri) { 1 } else { 50 } {
                    assert!([1.0, 2.0, 3.0].contains(
                        &bind_and_read(module, &stream, &mut out, flat(&stream, value)).unwrap()
                    ));
                }
            });
        }
    });
}

#[test]
fn ptx_is_checked_on_the_oldest_driver() -> Outcome {
    let rig = Rig::fake(Settings::new().driver_version(12000));
    let module = rig.basic();
    refused(rig.run(&module.kernel("blur")?, (0_u64, 1_f32)), &["int", "f32"]);
    check_names(&module)
}

#[test]
#[ignore = "needs a GPU"]
fn gpu_a_cubin_on_a_driver_that_tells_no_sizes_is_checked_by_its_mangled_names() -> Outcome {
    // SAFETY: it only takes a function away.
    let driver =
        unsafe { Rig::gpu().context.driver().patched(|table| table.cuFuncGetParamInfo = None) };
    let context = Context::with_driver(driver, 0)?;
    let compiled = Program::new(BASIC).compile(&format!("sm_{}", architecture(&context)))?;
    let module = context.load_module(bare_cubin(&compiled))?;
    let (stream, grid, fill) = (context.stream()?, Grid::new([1], [1]), module.kernel("fill")?);
    let mut out = Buffer::<f32>::zeroed(&stream, 1)?;
    // SAFETY: each writes out[0], and `fill` has the five arguments that it declares.
    unsafe {
        refused(
            fill.launch(&stream, grid, (&mut out, 6_f32, 1, 0, 0_f32)),
            &["12.4", "launch_unchecked"],
        );
        fill.launch_unchecked(&stream, grid, (&mut out, 6_f32, 1, 0, 0_f32))?;
        refused(module.kernel("blur")?.launch(&stream, grid, (&mut out, 1_f32)), &["int", "f32"]);
        module.kernel("blur")?.launch(&stream, grid, (&mut out, 1))?;
    }
    assert_eq!(out.to_vec(&stream)?, [3.0]);
    Ok(())
}
