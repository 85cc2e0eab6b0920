//! Large textures keep more bits of a normalised coordinate. They are too big to commit as vectors.

use cuda_sys::*;

use super::ask::Asker;
use super::case::{Case, Form, Probe, Setup};
use crate::rig::Rig;

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn the_bits_kept_of_a_normalised_coordinate_grow_with_the_texture() {
    let (asker, mut random) = (Asker::new(Rig::any()), fastrand::Rng::with_seed(1));
    for (form, extent, levels, axis, bits) in [
        (Form::Line, [8191, 0, 0], 0, 0, 21),
        (Form::Line, [8193, 0, 0], 0, 0, 22),
        (Form::Line, [65535, 0, 0], 0, 0, 22),
        (Form::Line, [65537, 0, 0], 0, 0, 23),
        (Form::Line, [16385, 0, 0], 1, 0, 23),
        (Form::Plane, [7, 8192, 0], 0, 0, 21),
        (Form::Plane, [7, 8193, 0], 0, 0, 22),
        (Form::Plane, [65536, 7, 0], 0, 1, 22),
        (Form::Planes, [7, 16383, 1], 0, 0, 22),
        (Form::Planes, [7, 16385, 1], 0, 0, 23),
        (Form::Volume, [8193, 1, 7], 0, 2, 21),
        (Form::Volume, [7, 1, 2300], 0, 0, 21),
        (Form::Volume, [7, 1, 2301], 0, 0, 22),
        (Form::Volume, [7, 1, 16385], 0, 2, 23),
    ] {
        let setup = Setup {
            form: form as u32,
            format: CU_AD_FORMAT_UNSIGNED_INT32.0,
            channels: 1,
            extent,
            levels,
            flags: CU_TRSF_NORMALIZED_COORDINATES | CU_TRSF_READ_AS_INTEGER,
            ..Setup::default()
        };
        // Each texel holds its own place along the axis, and each fetch lands just past an edge.
        let (size, stride) = (extent[axis], extent[..axis].iter().product::<u32>());
        let places = (0..setup.texel_bytes() as u32 / 4).map(|index| index / stride % size);
        let probes = (0..200).map(|_| {
            let mut probe = Probe::default();
            probe.at[axis] =
                random.u32(1..size) as f32 / size as f32 + random.f32() / (1 << 21) as f32;
            probe
        });
        let case = Case {
            setup,
            texels: places.flat_map(u32::to_le_bytes).collect(),
            probes: probes.collect(),
        };
        for probe in asker.ask(&case).probes {
            let kept = (f64::from(probe.at[axis]) * f64::from(1 << bits)) as u64;
            assert_eq!(
                u64::from(probe.answer[0]),
                (kept * u64::from(size)) >> bits,
                "{form:?} {extent:?}"
            );
        }
    }
}
