//! Draws random cases: every form, format and sampler, with plain and awkward numbers.

use cuda_sys::*;
use fastrand::Rng;
use half::f16;

use super::case::{Case, Form, Probe, Setup};

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    (f64::from(low) + f64::from(high - low) * random.f64()) as f32
}

/// A case with `probes` fetches from at most about `texels` texels.
pub fn case(random: &mut Rng, texels: u32, probes: usize) -> Case {
    use Form::*;
    let form = pick(
        random,
        &[
            Line, Line, Line, Plane, Plane, Plane, Plane, Volume, Volume, Volume, Lines, Planes,
            Cube, Cubes, Index, Gather,
        ],
    );
    let mut setup = Setup { form: form as u32, ..Setup::default() };
    storage(random, &mut setup, texels);
    sampler(random, &mut setup);
    Case {
        texels: contents(random, &setup),
        probes: (0..probes).map(|_| probe(random, &setup)).collect(),
        setup,
    }
}

fn storage(random: &mut Rng, setup: &mut Setup, texels: u32) {
    let format = pick(
        random,
        &[
            CU_AD_FORMAT_UNSIGNED_INT8,
            CU_AD_FORMAT_UNSIGNED_INT8,
            CU_AD_FORMAT_SIGNED_INT8,
            CU_AD_FORMAT_UNSIGNED_INT16,
            CU_AD_FORMAT_SIGNED_INT16,
            CU_AD_FORMAT_HALF,
            CU_AD_FORMAT_HALF,
            CU_AD_FORMAT_FLOAT,
            CU_AD_FORMAT_FLOAT,
            CU_AD_FORMAT_FLOAT,
            CU_AD_FORMAT_UNSIGNED_INT32,
            CU_AD_FORMAT_SIGNED_INT32,
        ],
    );
    (setup.format, setup.channels) = (format.0, pick(random, &[1, 2, 4]));

    if !matches!(setup.form(), Form::Line | Form::Lines | Form::Index) && random.u8(..8) == 0 {
        setup.format = random.u32(CU_AD_FORMAT_BC1_UNORM.0..=CU_AD_FORMAT_BC7_UNORM_SRGB.0);
        setup.channels = match setup.format() {
            CU_AD_FORMAT_BC4_UNORM | CU_AD_FORMAT_BC4_SNORM => 1,
            CU_AD_FORMAT_BC5_UNORM | CU_AD_FORMAT_BC5_SNORM => 2,
            CU_AD_FORMAT_BC6H_UF16 | CU_AD_FORMAT_BC6H_SF16 => 3,
            _ => 4,
        };
    }

    let mut left = texels;
    let mut side = |most: u32| {
        // Small sides are as likely as large ones: the edges are where the cases differ.
        let scale = random.u32(1..=left.min(most).max(2).ilog2() + 1);
        let side = random.u32(1..=(1 << scale).min(left).min(most));
        left /= side;
        side
    };
    setup.extent = match setup.form() {
        Form::Line | Form::Index => [side(131_072), 0, 0],
        Form::Plane => [side(131_072), side(65_000), 0],
        Form::Gather => [side(32768), side(32768), 0],
        Form::Volume => [side(16384), side(16384), side(16384)],
        Form::Lines => [side(32768), 0, side(5)],
        Form::Planes => [side(32768), side(32768), side(5)],
        Form::Cube | Form::Cubes => {
            let width = side((texels / 6).isqrt());
            [width, width, if setup.form() == Form::Cubes { 6 * side(3) } else { 6 }]
        }
    };
    if setup.form() == Form::Volume {
        // The first side drawn tends to be the longest.
        random.shuffle(&mut setup.extent);
    }
    let longest = setup.extent[0].max(setup.extent[1]);
    match (setup.form(), random.u8(..6)) {
        (Form::Index | Form::Gather, _) => {}
        (Form::Plane, 0) if !setup.is_compressed() && longest <= 65_000 => {
            setup.pitch = (setup.level_extents().next().unwrap()[0] as u32).next_multiple_of(32)
        }
        (_, 1) if longest <= 32768 => {
            setup.levels = random.u32(1..=longest.ilog2() + 1);
            setup.with_lod = (random.u8(..8) > 0).into();
        }
        _ => {}
    }
}

fn sampler(random: &mut Rng, setup: &mut Setup) {
    let integers = match setup.format() {
        CU_AD_FORMAT_UNSIGNED_INT32 | CU_AD_FORMAT_SIGNED_INT32 => true,
        CU_AD_FORMAT_HALF | CU_AD_FORMAT_FLOAT => false,
        _ if setup.is_compressed() => false,
        _ => random.u8(..6) == 0,
    };
    let srgb = match setup.format() {
        CU_AD_FORMAT_UNSIGNED_INT8 => !integers && random.u8(..3) == 0,
        CU_AD_FORMAT_BC1_UNORM_SRGB
        | CU_AD_FORMAT_BC2_UNORM_SRGB
        | CU_AD_FORMAT_BC3_UNORM_SRGB
        | CU_AD_FORMAT_BC7_UNORM_SRGB => true,
        _ => false,
    };
    let cube = matches!(setup.form(), Form::Cube | Form::Cubes);
    for (flag, wanted) in [
        (CU_TRSF_READ_AS_INTEGER, integers),
        (CU_TRSF_SRGB, srgb),
        (
            CU_TRSF_NORMALIZED_COORDINATES,
            setup.form() != Form::Index && (setup.levels > 0 || random.bool()),
        ),
        (CU_TRSF_SEAMLESS_CUBEMAP, cube && random.bool()),
        (CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION, random.bool()),
    ] {
        setup.flags |= if wanted { flag } else { 0 };
    }
    setup.address = [(); 3].map(|()| random.u32(..4));
    setup.filter = (!integers && random.u8(..4) > 0).into();
    if random.bool() {
        setup.border = [(); 4].map(|()| {
            if integers { f32::from_bits(random.u32(..100)) } else { between(random, -1.5, 1.5) }
        });
    }
    if setup.levels > 0 {
        setup.mip_filter = (!integers && random.bool()).into();
        setup.lod_range = [0.0, 16.0];
        if random.bool() {
            setup.bias = between(random, -1.5, 1.5);
            setup.lod_range = [between(random, 0.0, 1.0), between(random, 1.0, 4.0)];
        }
    }
}

fn contents(random: &mut Rng, setup: &Setup) -> Vec<u8> {
    let mut bytes = vec![0; setup.texel_bytes()];
    random.fill(&mut bytes);
    let style = random.u8(..5);
    let mut value = || match style {
        0 => between(random, 0.0, 1.0),
        1 => between(random, -1000.0, 1000.0),
        2 => between(random, -1.0, 1.0) * (1 << random.u32(..30)) as f32 / 32768.0,
        _ => pick(random, &[0.0, -0.0, 1.0, -1.0, 255.0, 0.1, 1e-7, 1e-40, 3e38, f32::INFINITY]),
    };
    match setup.format() {
        // The last style keeps the random bits, NaNs and all.
        _ if style == 4 => {}
        CU_AD_FORMAT_FLOAT => bytes.as_chunks_mut().0.fill_with(|| value().to_le_bytes()),
        CU_AD_FORMAT_HALF => {
            bytes.as_chunks_mut().0.fill_with(|| f16::from_f32_const(value()).to_le_bytes())
        }
        _ if style == 3 => bytes.fill_with(|| pick(random, &[0, 0, 1, 0x7f, 0x80, 0x81, 0xff])),
        _ => {}
    }
    bytes
}

fn probe(random: &mut Rng, setup: &Setup) -> Probe {
    let at = setup.extent.map(|side| {
        if matches!(setup.form(), Form::Cube | Form::Cubes) {
            return if random.u8(..16) == 0 {
                pick(random, &[-1.0, 0.5, 1.0])
            } else {
                between(random, -2.0, 2.0)
            };
        }
        let side = side.max(1) as f32;
        let texels = match random.u8(..16) {
            0 => between(random, -3.0 * side, 4.0 * side),
            1 => between(random, -1.5, 1.5) + pick(random, &[0.0, side]),
            // Where a texel or a weight changes.
            2 => (between(random, -side, 2.0 * side) * 2.0).round() / 2.0,
            3 => (between(random, -side, 2.0 * side) * 512.0).round() / 512.0,
            _ => between(random, 0.0, side),
        };
        let x =
            if setup.flags & CU_TRSF_NORMALIZED_COORDINATES == 0 { texels } else { texels / side };
        pick(random, &[x, x, x.next_up(), x.next_down()])
    });
    let layer = match setup.form() {
        Form::Index => random.i32(-2..setup.extent[0] as i32 + 2),
        Form::Gather => random.i32(0..4),
        Form::Cubes => random.i32(0..=setup.extent[2] as i32 / 6),
        _ => random.i32(-1..=setup.extent[2] as i32),
    };
    Probe { at, lod: between(random, -0.5, setup.levels as f32), layer, answer: [0; 4] }
}
