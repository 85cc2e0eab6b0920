//! Each example of the gallery, with its own kernels and its own check.

use crate::common::{Texels, check};
use crate::support::{Outcome, Rig};

macro_rules! gallery {
    ($($path:literal $example:ident::$run:ident;)*) => {$(
        #[path = $path]
        mod $example;

        #[test]
        fn $example() -> Outcome {
            $example::$run(&Rig::new().stream).map(drop)
        }
    )*};
}

gallery! {
    "../../examples/bicubic/main.rs" bicubic::render;
    "../../examples/cubemap/main.rs" cubemap::render;
    "../../examples/layered/main.rs" layered::render;
    "../../examples/mipmaps/main.rs" mipmaps::render;
    "../../examples/pitch_linear/main.rs" pitch_linear::compare;
    "../../examples/rotate/main.rs" rotate::render;
    "../../examples/surface_write/main.rs" surface_write::render;
    "../../examples/video_frame/main.rs" video_frame::render;
    "../../examples/volume/main.rs" volume::render;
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
