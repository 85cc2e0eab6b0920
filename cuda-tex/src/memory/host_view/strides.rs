//! Reads another crate's shape and strides as rows and slices.

#![deny(unsafe_code)]

use crate::layout::Extent;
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
    /// The terms of `Layout::repitch` for exactly these scalars: the element size, the extent, the
    /// pitch and the rows of a slice. There are 1 to 3 axes beside that of the channels.
    pub fn rows(&self) -> Result<(usize, Extent, usize, usize)> {
        let refuse =
            |why| Error::Strides { shape: self.shape.into(), strides: self.strides.into(), why };
        let channels = self.channels.unwrap_or(1);
        if self.channels.is_some() && self.shape.last() != Some(&channels) {
            return Err(refuse(
                "the last axis must be as long as the view's elements have channels",
            ));
        }
        let mut extent: Extent = [1; 3];
        let sides = self.shape.iter().rev().skip(self.channels.iter().len());
        extent.iter_mut().zip(sides).for_each(|(to, side)| *to = *side);

        let element_bytes = channels * self.scalar_bytes;
        let (pitch, slice_rows) = match self.shape.contains(&0) {
            true => (extent[0].saturating_mul(channels), extent[1]),
            false => self.spacing(extent).map_err(refuse)?,
        };
        let pitch_bytes = pitch.saturating_mul(self.scalar_bytes);
        Ok((element_bytes, extent, pitch_bytes, slice_rows))
    }

    /// The scalars from one row to the next, and the rows from one slice to the next.
    fn spacing(&self, [width, height, _]: Extent) -> Result<(usize, usize), &'static str> {
        // Channels, width, height, depth. An axis of length 1 never steps, so any stride will do.
        let mut steps = [None; 4];
        let axes = self.shape.iter().zip(self.strides).rev();
        let first = usize::from(self.channels.is_none());
        for (step, (&side, &stride)) in steps[first..].iter_mut().zip(axes) {
            *step = match stride {
                _ if side == 1 => None,
                ..0 => return Err("an axis runs backwards; copy it into standard layout"),
                0 => return Err("an axis is broadcast; copy it into standard layout"),
                1.. => Some(stride.unsigned_abs()),
            };
        }
        if !steps.iter().flatten().is_sorted() {
            return Err("the axes are transposed, planar or column-major; \
                        copy it into standard layout");
        }
        let [channel, element, row, slice] = steps;
        let channels = self.channels.unwrap_or(1);
        if channel.is_some_and(|step| step != 1) || element.is_some_and(|step| step != channels) {
            return Err("the values of a row are not side by side; copy it into standard layout");
        }
        let row_length = width.saturating_mul(channels);
        let pitch = row.or(slice).unwrap_or(row_length);
        let slice_rows = slice.map_or(height, |step| step / pitch);
        if pitch < row_length || slice_rows < height {
            return Err("its rows overlap or interleave; copy it into standard layout");
        }
        if slice.is_some_and(|step| step % pitch != 0) {
            return Err("its slices are no whole number of rows apart; take one slice at a time");
        }
        Ok((pitch, slice_rows))
    }
}
