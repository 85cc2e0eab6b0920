use cuda_tex::*;

use crate::support::{Outcome, Rig, refused};

pub const LEGACY: &str = include_str!("cu/legacy.cu");

fn program() -> Program {
    Program::new(LEGACY).legacy_textures()
}

fn counting(count: usize) -> Vec<f32> {
    (0..count).map(|i| i as f32).collect()
}

fn plane(rig: &Rig, first: f32) -> Result<Texture> {
    let texels: Vec<_> = counting(6).iter().map(|i| first + i).collect();
    Array::from_slice(&rig.stream, [3, 2], &texels)?.texture(Sampler::point())
}

const RAMP: Sampler = Sampler::linear().normalized().address(Address::Wrap);

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_without_the_option_the_error_names_it() {
    for source in ["texture<float, 2> t;", "typedef surface<void, 2> S;"] {
        refused(Program::new(source).compile("sm_75"), &["legacy_textures()"]);
    }
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_plain_references_are_in_constant_memory() -> Outcome {
    assert!(program().compile("compute_75")?.ptx().contains(".const .align 8 .b8 plane[32]"));
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_launch_needs_just_the_references_that_it_uses() -> Outcome {
    let rig = Rig::new();
    for program in [program(), program().define("ROUNDABOUT", "")] {
        let module = program.load(&rig.context)?;
        let (one, mut out) = (module.kernel("one")?, Buffer::<f32>::zeroed(&rig.stream, 2)?);
        rig.run(&module.kernel("none")?, ())?;
        refused(rig.run(&one, (&mut out,)), &["`one` uses the reference `plane`", "bind_texture"]);

        for (at, first) in [(0, 10.0), (1, 20.0)] {
            module.bind_texture(&rig.stream, "plane", &plane(&rig, first)?)?;
            rig.run(&one, (out.slice_mut(at..)?,))?;
        }
        module.unbind(&rig.stream, "plane")?;
        refused(rig.run(&one, (&mut out,)), &["`plane`"]);
        assert_eq!(out.to_vec(&rig.stream)?, [15.0, 25.0]);
    }
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_a_binding_must_match_the_declaration() -> Outcome {
    let rig = Rig::new();
    let (module, stream, point) = (program().load(&rig.context)?, &rig.stream, Sampler::point());
    let bind =
        |name, texture: Result<Texture>| module.bind_texture(stream, name, &texture.unwrap());
    let line = Array::<f32, 1>::zeroed(stream, [2])?;
    let mut bytes = Array::<[u8; 4], 2>::zeroed(stream, [3, 2])?;

    refused(bind("plane", line.texture(point)), &["`plane`", "2D", "1D array"]);
    refused(
        bind("plane", Array::<i32, 2>::zeroed(stream, [3, 2])?.texture(point)),
        &["f32", "i32"],
    );
    refused(
        bind("plane", Array::<[f32; 2], 2>::zeroed(stream, [3, 2])?.texture(point)),
        &["2 x f32"],
    );
    refused(bind("colour", bytes.texture(point)), &["cudaReadModeNormalizedFloat", "unit_float()"]);
    refused(
        bind("colour", Array::<[i8; 4], 2>::zeroed(stream, [3, 2])?.texture(point.unit_float())),
        &["4 x u8", "4 x i8"],
    );
    refused(
        bind("volume", Array::<i16, 3>::zeroed(stream, [1, 1, 2])?.texture(point.unit_float())),
        &["cudaReadModeElementType"],
    );
    refused(
        bind("ramp", line.texture(point.normalized().address(Address::Wrap))),
        &["Linear filter"],
    );
    refused(bind("ramp", line.texture(Sampler::linear())), &["normalized()"]);
    refused(bind("ramp", line.texture(Sampler::linear().normalized())), &["Wrap", "Clamp"]);
    refused(bind("canvas", bytes.texture(point)), &["as a surface"]);
    refused(module.bind_surface(stream, "plane", &bytes.surface()?), &["as a texture"]);
    refused(bind("plain", line.texture(point)), &["no global named `plain`", "`plane`"]);

    bind("ramp", line.texture(RAMP))?;
    bind("plane", Array::<f16, 2>::zeroed(stream, [3, 2])?.texture(Sampler::linear()))?;
    bind("plane", Pitched::<f32, 2>::zeroed(stream, [3, 2])?.texture(point))?;
    bind("by_index", Buffer::<f64>::zeroed(stream, 2)?.texture(point.words()))?;
    bind("volume", Array::<u16, 3>::zeroed(stream, [1, 1, 2])?.texture(point))?;
    Ok(())
}

/// Binds every reference of `cu/legacy.cu`, and reads each.
pub fn check_fetches(rig: &Rig, module: &Module) -> Outcome {
    let (stream, point) = (&rig.stream, Sampler::point());
    let textures = [
        ("plane", plane(rig, 0.0)?),
        ("by_index", Buffer::from_slice(stream, &[[1, 2], [3, 4]])?.texture(point)?),
        ("ramp", Array::from_slice(stream, [2], &[2.0_f32, 4.0])?.texture(RAMP)?),
        (
            "colour",
            Array::from_slice(stream, [1, 1], &[[0_u8, 0, 255, 0]])?.texture(point.unit_float())?,
        ),
        ("volume", Array::from_slice(stream, [2, 1, 2], &[0_i16, 1, 2, -3])?.texture(point)?),
        ("sky::cube", Cubemap::from_slice(stream, 1, &counting(6))?.texture(point)?),
        ("cubes", LayeredCubemap::from_slice(stream, [1, 2], &counting(12))?.texture(point)?),
        ("rows", LayeredArray::<f32, 2>::from_slice(stream, [2, 3], &counting(6))?.texture(point)?),
        (
            "layers",
            LayeredArray::<f32, 3>::from_slice(stream, [2, 2, 3], &counting(12))?.texture(point)?,
        ),
    ];
    for (name, texture) in textures {
        module.bind_texture(stream, name, &texture)?;
    }
    let mut canvas = Array::from_slice(stream, [3, 2], &[1.0_f32; 6])?;
    module.bind_surface(stream, "canvas", &canvas.surface()?)?;

    let mut out = Buffer::<f32>::zeroed(stream, 11)?;
    rig.run(&module.kernel("all")?, (&mut out,))?;
    assert_eq!(out.to_vec(stream)?, [4.0, 3.0, 1.0, -3.0, 2.0, 8.0, 5.0, 9.0, 4.0, 1.0, 2.0]);
    rig.run(&module.kernel("paint")?, (6.0_f32,))?;
    assert_eq!(canvas.to_vec(&rig.context.stream()?)?, [1.0, 1.0, 1.0, 1.0, 1.0, 7.0]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_every_kind_of_fetch_reads_the_right_texel() -> Outcome {
    let rig = Rig::new();
    check_fetches(&rig, &program().load(&rig.context)?)?;

    let module = program().define("ROUNDABOUT", "").load(&rig.context)?;
    check_fetches(&rig, &module)?;
    module.bind_texture(&rig.stream, "second", &plane(&rig, 10.0)?)?;
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 1)?;
    rig.run(&module.kernel("by_value")?, (&mut out, 100))?;
    assert_eq!(out.to_vec(&rig.stream)?, [1505.0]);
    Ok(())
}

#[test]
#[ignore = "needs NVRTC"]
fn nvrtc_each_launch_sees_the_binding_made_just_before_it() -> Outcome {
    let rig = Rig::new();
    let (module, other) = (program().load(&rig.context)?, rig.context.stream()?);
    let textures =
        (0..500).map(|round| plane(&rig, round as f32 - 5.0)).collect::<Result<Vec<_>>>()?;
    let (one, mut out) = (module.kernel("one")?, Buffer::<f32>::zeroed(&rig.stream, 500)?);
    for (round, texture) in textures.into_iter().enumerate() {
        module.bind_texture(if round < 250 { &rig.stream } else { &other }, "plane", &texture)?;
        rig.run(&one, (out.slice_mut(round..)?,))?;
    }
    assert_eq!(out.to_vec(&rig.stream)?, counting(500));
    Ok(())
}
