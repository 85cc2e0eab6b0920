pub mod nvrtc_walk_through;

use cuda_tex::fake::Gpu;
use cuda_tex::{Address, Array, Buffer, HostView, Pitched, Sampler};

use crate::support::{Outcome, Rig, refused};

#[test]
fn one_image_goes_through_each_kind_of_memory() -> Outcome {
    let Rig { stream, .. } = &Rig::new();

    let pixels = [1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0];
    let buffer = Buffer::from_slice(&stream, &pixels)?;
    let mut pitched = Pitched::<f32, 2>::zeroed(&stream, [3, 2])?;
    let mut array = Array::<f32, 2>::zeroed(&stream, [3, 2])?;

    stream.copy(&buffer.view([3, 2])?, &mut pitched)?;
    stream.copy(&pitched, &mut array)?;
    assert_eq!(array.region([1, 0], [2, 2])?.to_vec(&stream)?, [2.0, 3.0, 5.0, 6.0]);

    let padded = [1.0_f32, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0];
    stream.copy(&HostView::pitched(&padded, [3, 2], 16)?, &mut array)?;

    assert_eq!(array.to_vec(&stream)?, pixels);
    assert_eq!(pitched.pitch_bytes(), 512);
    refused(HostView::pitched(&padded[..6], [3, 2], 16), &["28 bytes"]);
    refused(HostView::pitched(&padded, [3, 2], 4), &["one row takes 12 bytes"]);
    Ok(())
}

#[test]
fn samplers_give_the_values_in_the_table() -> Outcome {
    let gpu = Gpu::new();
    let row = Array::from_slice(&gpu.context()?.stream()?, [4], &[10.0_f32, 20.0, 30.0, 40.0])?;
    macro_rules! rows {
        ($($sampler:expr, $x:literal;)*) => {$(
            let value = gpu.sample(row.texture($sampler)?.handle(), [$x, 0.0, 0.0])[0];
            let line = format!("| `{}` | {:?} | {value} |", stringify!($sampler), $x);
            assert!(include_str!("../../../docs/guide.md").contains(&line), "{line}");
        )*};
    }
    rows! {
        Sampler::point(), 1.75;
        Sampler::linear(), 1.75;
        Sampler::point(), 9.0;
        Sampler::point().address(Address::Border), 9.0;
        Sampler::linear().normalized(), 0.5;
        Sampler::point().normalized().address(Address::Wrap), 1.1;
    }
    Ok(())
}

#[test]
fn two_streams_need_no_event() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let (mut a, mut b) = (Buffer::zeroed(stream, 2)?, Buffer::zeroed(stream, 2)?);
    let mut c = Buffer::zeroed(stream, 2)?;

    let (one, two) = (context.stream()?, context.stream()?);
    a.write(&one, &[1, 2])?;
    c.fill(&two, 7)?;
    two.copy(&a, &mut b)?;
    assert_eq!(b.to_vec(&two)?, [1, 2]);

    assert_eq!(c.to_vec(&one)?, [7, 7]);
    Ok(())
}
