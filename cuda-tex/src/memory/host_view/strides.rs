//! Reads another crate's shape and strides in this one's terms.

use crate::layout::{Channels, Extent};
use crate::{Error, Result};

/// A shape and its strides in scalars, with the outermost axis first.
pub(in crate::memory) struct Strides<'a> {
    pub shape: &'a [usize],
    pub strides: &'a [isize],
    pub scalar_bytes: usize,
    /// How many scalars make one element, if the last axis runs over those.
    pub channels: Option<usize>,
}

impl Strides<'_> {
    /// The terms of `Layout::restride` for exactly these scalars, which must have `axes` axes beside
    /// that of the channels.
    pub fn terms(&self, axes: usize) -> Result<(Extent, [isize; 3], Channels)> {
        let Self { shape, strides, scalar_bytes: bytes, channels } = *self;
        let fits = shape.len() == axes + channels.iter().len()
            && channels.is_none_or(|count| shape.last() == Some(&count));
        if !fits {
            return Err(Error::Axes { shape: shape.into(), axes, channels });
        }
        // A stride that saturates is either unused or makes the span overflow.
        let stride_bytes = |axis: usize| strides[axis].saturating_mul(bytes as isize);
        let theirs = [1, 2, 3].map(|from_last| axes.checked_sub(from_last));
        Ok((
            theirs.map(|axis| axis.map_or(1, |axis| shape[axis])),
            theirs.map(|axis| axis.map_or(0, stride_bytes)),
            channels.map_or(Channels::one(bytes), |count| Channels {
                count,
                bytes,
                stride_bytes: stride_bytes(axes),
            }),
        ))
    }
}
