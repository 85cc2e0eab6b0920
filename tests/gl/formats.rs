//! Every format that CUDA registers, on every target and level, in both directions.

use cuda_tex::gl::{Access, Target};
use cuda_tex::{AnyArray, Array, Cubemap, LayeredArray, Result, Stream, Texel, f16};
use glow::*;

use crate::native::Layout;
use crate::support::sample;
use crate::world::{Image, TARGETS, World};

/// Gives what `array` holds, and leaves `new` in it.
pub fn exchange<T: Texel>(
    stream: &Stream,
    target: Target,
    array: &AnyArray,
    new: &[T],
) -> Result<Vec<T>> {
    macro_rules! exchange {
        ($type:ty) => {{
            let mut typed: $type = array.typed()?;
            let old = typed.to_vec(stream)?;
            typed.write(stream, new).map(|()| old)
        }};
    }
    match target {
        Target::Texture3D => exchange!(Array<T, 3>),
        Target::Texture2DArray => exchange!(LayeredArray<T, 3>),
        Target::Cubemap => exchange!(Cubemap<T>),
        _ => exchange!(Array<T, 2>),
    }
}

/// Random texels. Floats are normal numbers, which OpenGL has no licence to change.
fn noise<T: Texel>(random: &mut fastrand::Rng, count: usize) -> Vec<T> {
    let mut texels = vec![T::zeroed(); count];
    let (keep, set) = if T::FORMAT.encoding.is_integer() { (0xff, 0) } else { (0xbf, 0x20) };
    bytemuck::cast_slice_mut(&mut texels).fill_with(|| random.u8(..) & keep | set);
    texels
}

/// `T` is what `layout` maps as, and OpenGL keeps the first `kept_bytes` of each.
fn round_trip<T: Texel>(world: &World, layout: Layout, targets: &[Target], kept_bytes: usize) {
    let (stream, mut random) = (&world.rig.stream, fastrand::Rng::with_seed(layout.0.into()));
    let kept = |texels: &[T]| {
        Vec::from_iter(
            texels.iter().flat_map(|texel| &bytemuck::bytes_of(texel)[..kept_bytes]).copied(),
        )
    };
    let written =
        targets.iter().map(|&target| (Image::of(target, layout).small_under_miri(), true));
    // OpenGL has never written these, and their chains of levels stop short.
    let blank =
        written.clone().map(|(image, _)| (Image { levels: image.levels.min(2), ..image }, false));
    for (image, written) in written.chain(blank) {
        let (image, target) = (world.gl.image::<T>(image), image.target);
        let mut draw = |level| [(); 2].map(|()| noise::<T>(&mut random, image.texels_at(level)));
        let levels = Vec::from_iter((0..image.levels).map(&mut draw));
        for (level, [old, _]) in levels.iter().enumerate().filter(|_| written) {
            world.gl.write(image, level, old);
        }
        let shared = world.register(image.object(), Access::ReadWrite).unwrap();
        let mapping = world.interop.map(stream, [&shared]).unwrap();
        for (level, [old, new]) in levels.iter().enumerate() {
            let array = mapping.image(&shared, level).unwrap();
            assert_eq!(
                (array.format(), array.extent()),
                (T::FORMAT, image.extent_at(level)),
                "{image:x?}"
            );
            let found = exchange(stream, target, &array, new).unwrap();
            assert!(!written || kept(&found) == kept(old), "level {level} of {image:x?} in CUDA");
        }
        mapping.unmap(stream).unwrap();
        for (level, [_, new]) in levels.iter().enumerate() {
            assert!(
                kept(&world.gl.read(image, level)) == kept(new),
                "level {level} of {image:x?} in GL"
            );
        }
    }
}

/// One test for each channel type: its R, RG and RGBA formats, and then the old ones in the order
/// alpha, intensity, luminance, luminance with alpha.
macro_rules! formats {
    ($($test:ident: $type:ty, $kind:ident, $hosts:ident, $internal:expr, $old:expr;)*) => {$(
        #[test]
        fn $test() {
            let (world, bytes) = (World::new(), size_of::<$type>());
            let all = [&$internal[..], &$old].concat();
            for (at, (&internal, host)) in all.iter().zip($hosts).enumerate() {
                if cfg!(miri) && at != all[0] as usize % all.len() {
                    continue;
                }
                let layout = Layout(internal, host, $kind);
                let targets = TARGETS.into_iter();
                // The old formats cannot be drawn to.
                let targets = targets.filter(|&target| at < 3 || target != Target::Renderbuffer);
                let targets = Vec::from_iter(targets.take(if cfg!(miri) { 1 } else { 6 }));
                match at {
                    1 | 6 => round_trip::<[$type; 2]>(&world, layout, &targets, 2 * bytes),
                    2 => round_trip::<[$type; 4]>(&world, layout, &targets, 4 * bytes),
                    _ => round_trip::<$type>(&world, layout, &targets, bytes),
                }
            }
        }
    )*};
}

const UNIT: [u32; 7] = [RED, RG, RGBA, ALPHA, RED, LUMINANCE, LUMINANCE_ALPHA];
const WHOLE: [u32; 7] =
    [RED_INTEGER, RG_INTEGER, RGBA_INTEGER, 0x8d97, RED_INTEGER, 0x8d9c, 0x8d9d];

/// The four old formats of one channel type, where their numbers follow one another.
fn from(alpha: u32) -> [u32; 4] {
    [alpha, alpha + 1, alpha + 2, alpha + 3]
}

formats! {
    unsized_bytes: u8, UNSIGNED_BYTE, UNIT, [RED, RG, RGBA], [ALPHA, 0x8049, LUMINANCE, 0x190a];
    unit_8: u8, UNSIGNED_BYTE, UNIT, [R8, RG8, RGBA8], [0x803c, 0x804b, 0x8040, 0x8045];
    unit_16: u16, UNSIGNED_SHORT, UNIT, [R16, RG16, RGBA16], [0x803e, 0x804d, 0x8042, 0x8048];
    float_16: f16, HALF_FLOAT, UNIT, [R16F, RG16F, RGBA16F], from(0x881c);
    float_32: f32, FLOAT, UNIT, [R32F, RG32F, RGBA32F], from(0x8816);
    unsigned_8: u8, UNSIGNED_BYTE, WHOLE, [R8UI, RG8UI, RGBA8UI], from(0x8d7e);
    unsigned_16: u16, UNSIGNED_SHORT, WHOLE, [R16UI, RG16UI, RGBA16UI], from(0x8d78);
    unsigned_32: u32, UNSIGNED_INT, WHOLE, [R32UI, RG32UI, RGBA32UI], from(0x8d72);
    signed_8: i8, BYTE, WHOLE, [R8I, RG8I, RGBA8I], from(0x8d90);
    signed_16: i16, SHORT, WHOLE, [R16I, RG16I, RGBA16I], from(0x8d8a);
    signed_32: i32, INT, WHOLE, [R32I, RG32I, RGBA32I], from(0x8d84);
}

#[test]
fn three_channels_and_srgb_map_as_four() {
    let (world, flat) = (World::new(), [Target::Texture2D]);
    let targets = sample(TARGETS, 1);
    round_trip::<[u8; 4]>(&world, Layout(SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE), &targets, 4);
    round_trip::<[u8; 4]>(&world, Layout(RGB8, RGBA, UNSIGNED_BYTE), &targets, 3);
    round_trip::<[u8; 4]>(&world, Layout(SRGB8, RGBA, UNSIGNED_BYTE), &flat, 3);
    round_trip::<[u16; 4]>(&world, Layout(RGB16, RGBA, UNSIGNED_SHORT), &flat, 6);
    round_trip::<[f32; 4]>(&world, Layout(RGB32F, RGBA, FLOAT), &flat, 12);
    round_trip::<[i32; 4]>(&world, Layout(RGB32I, RGBA_INTEGER, INT), &flat, 12);
}
