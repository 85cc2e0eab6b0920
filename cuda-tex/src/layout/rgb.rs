//! Three channels to four and back, since CUDA has no three-channel format.

use std::borrow::Borrow;

/// Pads RGB pixels with `alpha`.
///
/// It takes a slice or any iterator. A copy needs no such pass: see
/// [`HostView::with_alpha`](crate::HostView::with_alpha).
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
