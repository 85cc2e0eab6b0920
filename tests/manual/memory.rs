use cuda_tex::*;
use ndarray::{Array3, ShapeBuilder};

use crate::SMALL;
use crate::support::{Outcome, Rig};

#[test]
#[cfg_attr(miri, ignore = "too large")]
fn compressed_images_are_sized_in_texels() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let blocks = [Bc7::zeroed(); 3 * 2];
    let levels = [vec![Bc7::zeroed(); 187 * 125], vec![Bc7::zeroed(); 93 * 63]];

    let image = Array::<Bc7, 2>::from_blocks(&stream, [10, 6], &blocks)?;
    let chain = Mipmapped::<Array<Bc7, 2>>::from_blocks(&stream, [745, 500], &levels)?;

    assert_eq!((image.extent(), image.extent_texels()), ([3, 2], [10, 6]));
    assert_eq!(chain.level(1)?.extent(), [93, 63]);
    Ok(())
}

#[test]
fn the_second_plane_of_a_frame_has_a_texture() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let ([w, h], pitch_bytes, luma_bytes) = ([4, 2], 256, 512);
    let frame = Buffer::from_slice(stream, &[[0_u8; 512], [9; 512]].concat())?;

    let chroma = frame.slice(luma_bytes..)?.cast::<[u8; 2]>()?;
    let chroma = chroma.view_pitched([w / 2, h / 2], pitch_bytes)?;
    let texture = chroma.texture(Sampler::linear().unit_float())?;

    assert_eq!(chroma.to_vec(stream)?, [[9, 9]; 2]);
    assert_eq!(texture.extent(), [2, 1, 1]);
    Ok(())
}

#[test]
fn a_copy_puts_host_memory_in_order() -> Outcome {
    let Rig { stream, .. } = &Rig::new();
    let (frame, [w, h], pitch_bytes) = ([1, 2, 3, 0, 4, 5, 6], [1, 2], 4);
    let (mut image, mut pixels) = (Array::<[u8; 4], 2>::zeroed(stream, [w, h])?, [[0_u8; 3]; 2]);
    let fortran_order = Array3::from_shape_vec((2, 1, 2).f(), vec![1.0_f32, 2.0, 3.0, 4.0])?;

    let rgb = HostView::<[u8; 3], 2>::from_bytes(&frame, [w, h], pitch_bytes)?;
    stream.copy(&rgb.flipped(1).with_alpha(255), &mut image)?;
    stream.copy(&image, &mut HostViewMut::new(&mut pixels, [w, h])?.flipped(1).without_alpha())?;
    let volume = Array::from_view(&stream, HostView::from_ndarray(&fortran_order)?)?;

    assert_eq!(image.to_vec(stream)?, [[4, 5, 6, 255], [1, 2, 3, 255]]);
    assert_eq!(pixels, [[1, 2, 3], [4, 5, 6]]);
    assert_eq!((volume.extent(), volume.to_vec(stream)?), ([2, 1, 2], vec![1.0, 3.0, 2.0, 4.0]));
    Ok(())
}

#[test]
fn a_type_of_the_readers_goes_to_a_copy_and_a_kernel() -> Outcome {
    let Rig { stream, context, .. } = &Rig::new();
    let image = Image(Pitched::from_slice(stream, [2, 2], &[1.0, 2.0, 3.0, 4.0])?);
    let mut array = Array::<f32, 2>::zeroed(stream, [2, 2])?;

    struct Image(Pitched<f32, 2>);

    impl AsView<2> for Image {
        type Element = f32;
        fn as_view(&self) -> View<'_, f32, 2> {
            self.0.as_view()
        }
    }

    stream.copy(&image.as_view(), &mut array)?;

    let (view, [width, height]) = (image.as_view(), image.as_view().extent());
    let argument = StructArg::new((view, view.pitch_bytes(), width as i32, height as i32));

    let kernel = context.load_ptx(SMALL)?.kernel("last_row")?;
    let mut out = Buffer::<f32>::zeroed(stream, 2)?;
    // SAFETY: the kernel reads the image's last row, and writes out[..2].
    unsafe { kernel.launch(stream, Grid::new([1], [2]), (argument, &mut out)) }?;
    assert_eq!(out.to_vec(stream)?, [3.0, 4.0]);
    assert_eq!(array.to_vec(stream)?, [1.0, 2.0, 3.0, 4.0]);
    Ok(())
}
