use cuda_tex::{Array, HostView, Sampler, fake::Gpu};

fn main() -> cuda_tex::Result<()> {
    let gpu = Gpu::new();
    let stream = gpu.context()?.stream()?;

    // Two rows of three, 16 bytes apart. One element fewer would be refused.
    let padded = [1.0_f32, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0];
    let mut image = Array::<f32, 2>::zeroed(&stream, [3, 2])?;
    stream.copy(&HostView::pitched(&padded, [3, 2], 16)?, &mut image)?;

    let texture = image.texture(Sampler::linear())?;
    assert_eq!(gpu.sample(texture.handle(), [1.0, 1.0, 0.0])[0], 3.0);
    assert!(gpu.violations().is_empty());
    Ok(())
}

#[test]
fn runs() {
    main().unwrap();
}
