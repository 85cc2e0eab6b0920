//! Every call that takes a size, with sizes from the ends of `usize`. None may panic or overrun.

use cuda_tex::fake::Settings;
use cuda_tex::*;

use crate::support::{Outcome, Rig, setting};

const MOST: usize = usize::MAX;

/// Mostly numbers that fit the memory below, so that calls get past their first check.
fn number(random: &mut fastrand::Rng) -> usize {
    let odd = [1 << 31, 1 << 32, 1 << 61, MOST / 2, MOST / 2 + 1, MOST - 1, MOST];
    match random.u8(..10) {
        0..2 => odd[random.usize(..odd.len())],
        2 => 0,
        3..6 => 1,
        _ => random.usize(..5),
    }
}

/// Whatever was accepted can be filled, and read back in full.
macro_rules! exercise {
    ($stream:expr, $made:expr) => {
        if let Ok(mut made) = $made {
            made.fill($stream, [1, 2])?;
            let count = made.extent().into_iter().fold(1, usize::saturating_mul);
            assert_eq!(made.to_vec($stream)?, vec![[1u16, 2]; count]);
        }
    };
}

#[test]
#[cfg_attr(miri, ignore = "Miri stops where an allocator would refuse")]
fn no_size_panics_or_overruns() -> Outcome {
    let Rig { stream, context, .. } = &Rig::fake(Settings::new());
    let random = &mut fastrand::Rng::with_seed(setting("CUDA_TEX_TEST_SEED", 1));
    let mut line = Buffer::zeroed(stream, 24)?;
    let mut pinned = Pinned::zeroed(context, 24)?;
    let mut rows = Pitched::zeroed(stream, [4, 3, 2])?;
    let mut layers = LayeredArray::zeroed(stream, [4, 3, 2])?;
    let mut host = [[0u16; 2]; 24];

    for _ in 0..if cfg!(miri) { 4 } else { 3000 } {
        let [origin, to, extent @ [width, height, _]] =
            [(); 3].map(|()| [(); 3].map(|()| number(random)));
        let pitch_bytes = number(random).saturating_mul(4).saturating_add(random.usize(..2));

        exercise!(stream, line.slice_mut(width..=height));
        exercise!(stream, line.view_mut(extent));
        exercise!(stream, line.view_pitched_mut(extent, pitch_bytes));
        exercise!(stream, pinned.view_pitched_mut(extent, pitch_bytes));
        exercise!(stream, rows.region_mut(origin, extent));
        exercise!(stream, layers.region_mut(origin, extent));
        exercise!(stream, layers.layer_mut(width));
        exercise!(stream, Pitched::zeroed(stream, [width.saturating_mul(1 << 40), height]));
        exercise!(stream, Array::zeroed(stream, extent));
        exercise!(stream, LayeredArray::zeroed(stream, [width, height]));
        exercise!(stream, LayeredCubemap::zeroed(stream, [width, height]));
        if let Ok(mut mipmap) = Mipmapped::<Array<_, 3>>::zeroed(stream, extent, origin[0]) {
            exercise!(stream, mipmap.level_mut(origin[1]));
        }
        if width >= 1 << 61 {
            assert!(Buffer::<u8>::zeroed(stream, width).is_err());
            assert!(Pinned::<u8>::zeroed(context, width).is_err());
        }

        let _ = rows.copy_within(stream, origin, to, extent);
        let _ = layers.copy_within(stream, origin, to, extent);
        if let Ok(view) = line.view_pitched([width, height], pitch_bytes) {
            let _ = view.texture(Sampler::point());
        }
        if let Ok(mut view) = HostViewMut::pitched(&mut host, extent, pitch_bytes) {
            if let Ok(from) = layers.region([0; 3], extent) {
                stream.copy(&from, &mut view)?;
            }
            if let Ok(mut into) = line.view_pitched_mut(extent, pitch_bytes) {
                stream.copy(&view, &mut into)?;
            }
        }
        if let Ok(view) = HostView::pitched(&host, extent, pitch_bytes) {
            let count = extent.into_iter().fold(1, usize::saturating_mul);
            assert_eq!(view.rows().flatten().count(), count);
        }
    }
    Ok(())
}
