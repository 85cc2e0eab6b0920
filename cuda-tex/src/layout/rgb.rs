//! Three channels to four and back, since CUDA has no three-channel format.

use std::borrow::Borrow;

/// Pads RGB pixels with `alpha`.
///
/// It takes a slice or any iterator. This turns a camera frame with padded rows, stored bottom row
/// first, into an upright array:
///
/// ```
/// use cuda_tex::{Array, HostView, rgb_to_rgba};
/// # let stream = cuda_tex::fake::Gpu::new().context()?.stream()?;
/// # let mut frame = vec![0u8; 1923 * 480];
/// # frame[1923 * 479..][..3].copy_from_slice(&[1, 2, 3]);
///
/// let rgb = HostView::<[u8; 3], 2>::from_bytes(&frame, [640, 480], 1923)?;
/// let rgba = rgb_to_rgba(rgb.rows().rev().flatten(), 255);
/// let image = Array::from_slice(&stream, [640, 480], &rgba)?;
/// # assert_eq!(image.to_vec(&stream)?[0], [1, 2, 3, 255]);
/// # Ok::<(), cuda_tex::Error>(())
/// ```
pub fn rgb_to_rgba<T: Copy>(
    pixels: impl IntoIterator<Item: Borrow<[T; 3]>>,
    alpha: T,
) -> Vec<[T; 4]> {
    let pad = |&[red, green, blue]: &[T; 3]| [red, green, blue, alpha];
    pixels.into_iter().map(|pixel| pad(pixel.borrow())).collect()
}

/// Drops the alpha of RGBA pixels.
pub fn rgba_to_rgb<T: Copy>(pixels: impl IntoIterator<Item: Borrow<[T; 4]>>) -> Vec<[T; 3]> {
    let cut = |&[red, green, blue, _]: &[T; 4]| [red, green, blue];
    pixels.into_iter().map(|pixel| cut(pixel.borrow())).collect()
}
