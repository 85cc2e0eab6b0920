//! A host view's elements, read on the host.

#![allow(unsafe_code, reason = "reads elements of memory whose gaps may be another's")]

use std::slice;

use bytemuck::Pod;

use super::HostView;

impl<'a, T: Pod, const N: usize> HostView<'a, T, N> {
    /// The rows from first to last, each as its elements.
    pub fn rows(
        self,
    ) -> impl DoubleEndedIterator<Item = impl ExactSizeIterator<Item = T> + use<'a, T, N>> {
        let (start, layout) = (self.place.memory().start, *self.place.layout());
        let (at, [width, height, _]) =
            (layout.strided().expect("it has addresses"), layout.extent());
        let element = move |position| {
            let (address, channels) = (at.address_of(position), at.channels);
            let channel = |index: usize| {
                let offset = index as i64 * channels.stride_bytes as i64;
                // SAFETY: these are the bytes of one channel of one element, which are shared for `'a`.
                unsafe {
                    slice::from_raw_parts(
                        start.at(address.wrapping_add_signed(offset)),
                        channels.bytes,
                    )
                }
            };
            if channels.bytes == size_of::<T>() {
                return bytemuck::pod_read_unaligned(channel(0));
            }
            let mut element = T::zeroed();
            let (stored, alpha) =
                bytemuck::bytes_of_mut(&mut element).split_at_mut(channels.stored_bytes());
            for (index, bytes) in stored.chunks_mut(channels.bytes).enumerate() {
                bytes.copy_from_slice(channel(index));
            }
            alpha.copy_from_slice(&at.alpha[..alpha.len()]);
            element
        };
        let rows = if width == 0 { 0 } else { layout.rows() };
        (0..rows).map(move |row| {
            let (y, z) = (row % height, row / height);
            (0..width).map(move |x| element([x, y, z]))
        })
    }
}
