//! Each example of the gallery: on a GPU, and on the fake with kernels that do nothing.

use crate::common::{Texels, check};
use crate::support::{Outcome, Rig};

macro_rules! gallery {
    ($($path:literal $example:ident::$run:ident $kernel:literal $complaint:literal;)*) => {$(
        #[path = $path]
        mod $example;
    )*
        mod on_the_fake {$(
            /// The launches are accepted, nothing leaks, and the example sees that no work was
            /// done.
            #[test]
            fn $example() {
                let rig = super::Rig::fake(cuda_tex::fake::Settings::new());
                rig.stand_in($kernel, |_| {});
                let error = super::$example::$run(&rig.stream).err().expect("a failed check");
                assert!(error.to_string().contains($complaint), "{error}");
            }
        )*}

        mod gpu_runs {$(
            #[test]
            #[ignore = "needs a GPU"]
            fn $example() -> super::Outcome {
                super::$example::$run(&super::Rig::gpu().stream).map(drop)
            }
        )*}
    };
}

gallery! {
    "../../examples/bicubic/main.rs" bicubic::render "enlarge" "the GPU gave";
    "../../examples/cubemap/main.rs" cubemap::render "mirror_ball" "the GPU gave";
    "../../examples/layered/main.rs" layered::render "lay_tiles" "the GPU gave";
    "../../examples/mipmaps/main.rs" mipmaps::render "halve" "level 1 is not the CPU's";
    "../../examples/pitch_linear/main.rs" pitch_linear::compare "shift" "the GPU gave";
    "../../examples/rotate/main.rs" rotate::render "rotate" "the GPU gave";
    "../../examples/surface_write/main.rs" surface_write::render "advance" "the GPU gave";
    "../../examples/volume/main.rs" volume::render "cast" "the GPU gave";
}

#[test]
fn a_check_fails_on_one_channel_of_the_last_texel() {
    let judge = |alpha: f32| {
        let found =
            Texels::from_fn([3, 2], |at| [0., 0., 0., if at == [2, 1] { alpha } else { 0. }]);
        check("alpha", &found, 0.25, |_| [0f32; 4]).map_err(|error| error.to_string())
    };
    assert_eq!(judge(0.25), Ok(()));
    for wrong in [0.26, -0.26, f32::NAN] {
        assert!(judge(wrong).unwrap_err().starts_with("alpha: at [2, 1]"));
    }
}
