//! Where a box of elements lies: at an address with strides, or at an origin in an array.

use super::{Axis, Extent, Side, byte_size};
use crate::{Error, Result};

/// Which memory an address belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    /// A borrowed Rust slice. The address is an offset into it.
    Host,
    /// Page-locked host memory, by its device address.
    Pinned,
    Device,
}

/// Rows that start `pitch_bytes` apart, in slices that start `slice_bytes` apart.
///
/// Where there is more than one slice, `slice_bytes` is a multiple of `pitch_bytes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Linear {
    pub space: Space,
    pub address: u64,
    pub pitch_bytes: usize,
    pub slice_bytes: usize,
}

/// A box in an array, whose own layout only the driver knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// Equal for two tiles of one array.
    pub id: usize,
    pub origin: Extent,
    /// A layered 1D array: our rows are the driver's slices.
    pub rows_are_layers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Linear(Linear),
    Array(Tile),
}

impl Linear {
    /// Rows and slices of `extent` with no gaps. The caller has bounded its size.
    pub fn packed(space: Space, address: u64, element_bytes: usize, extent: Extent) -> Self {
        let pitch_bytes = extent[0] * element_bytes;
        Self { space, address, pitch_bytes, slice_bytes: pitch_bytes * extent[1] }
    }

    /// The distance from the first element to the one at `[x, y, z]`, which must exist.
    pub fn offset_bytes(&self, element_bytes: usize, [x, y, z]: Extent) -> usize {
        x * element_bytes + y * self.pitch_bytes + z * self.slice_bytes
    }

    /// The bytes from the first element to the end of the last. The last row needs no padding.
    pub fn span_bytes(&self, element_bytes: usize, extent: Extent) -> Option<usize> {
        let [width, height, depth] = extent;
        if extent.contains(&0) {
            return Some(0);
        }
        let slices = self.slice_bytes.checked_mul(depth - 1)?;
        let rows = self.pitch_bytes.checked_mul(height - 1)?;
        slices.checked_add(rows)?.checked_add(width.checked_mul(element_bytes)?)
    }
}

impl Site {
    /// The site of the element at `by`, which must exist.
    pub fn advance(self, element_bytes: usize, by: Extent) -> Self {
        match self {
            Self::Linear(at) => {
                let address = at.address + at.offset_bytes(element_bytes, by) as u64;
                Self::Linear(Linear { address, ..at })
            }
            Self::Array(at) => {
                let origin = std::array::from_fn(|axis| at.origin[axis] + by[axis]);
                Self::Array(Tile { origin, ..at })
            }
        }
    }

    #[inline]
    pub fn linear(&self) -> Option<&Linear> {
        match self {
            Self::Linear(linear) => Some(linear),
            Self::Array(_) => None,
        }
    }

    /// The address of the first element; 0 in an array, which has none.
    #[inline]
    pub fn address(&self) -> u64 {
        self.linear().map_or(0, |linear| linear.address)
    }

    pub fn space(&self) -> Space {
        self.linear().map_or(Space::Device, |linear| linear.space)
    }
}

/// A box of elements.
///
/// INVARIANT: the box lies inside the memory that it was made for, and `region` only shrinks it.
/// So no offset of one of its elements overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub element_bytes: usize,
    pub extent: Extent,
    pub site: Site,
}

impl Layout {
    /// `length` elements in a row, in memory that holds them.
    pub fn flat(space: Space, address: u64, element_bytes: usize, length: usize) -> Self {
        let extent = [length, 1, 1];
        let site = Site::Linear(Linear::packed(space, address, element_bytes, extent));
        Self { element_bytes, extent, site }
    }

    /// The number of elements.
    pub fn count(&self) -> usize {
        self.extent.iter().product()
    }

    #[inline]
    pub fn address(&self) -> u64 {
        self.site.address()
    }

    /// The distance between rows; 0 in an array.
    pub fn pitch_bytes(&self) -> usize {
        self.site.linear().map_or(0, |linear| linear.pitch_bytes)
    }

    /// Gives a flat run the shape `extent`, which must use exactly its elements.
    pub fn reshape(&self, extent: Extent) -> Result<Self> {
        let row_bytes = byte_size([extent[0], 1, 1], self.element_bytes)?;
        let (needed, given) = (byte_size(extent, 1)?, self.count());
        if needed != given {
            return Err(Error::Length { extent, needed, given });
        }
        self.repitch(self.element_bytes, extent, row_bytes, extent[1])
    }

    /// Reads a flat run as rows `pitch_bytes` apart, in slices of `slice_rows` rows.
    pub fn repitch(
        &self,
        element_bytes: usize,
        extent: Extent,
        pitch_bytes: usize,
        slice_rows: usize,
    ) -> Result<Self> {
        debug_assert!(self.extent[1..] == [1, 1] && slice_rows >= extent[1]);
        byte_size(extent, element_bytes)?;
        let row_bytes = extent[0] * element_bytes;
        if pitch_bytes < row_bytes {
            return Err(Error::PitchTooSmall { pitch_bytes, row_bytes });
        }
        // A slice distance that saturates is either unused or makes the span overflow.
        let slice_bytes = pitch_bytes.saturating_mul(slice_rows);
        let (space, address) = (self.site.space(), self.address());
        let linear = Linear { space, address, pitch_bytes, slice_bytes };
        let needed_bytes = linear.span_bytes(element_bytes, extent).unwrap_or(usize::MAX);
        let given_bytes = self.count() * self.element_bytes;
        if needed_bytes > given_bytes {
            return Err(Error::TooShort { needed_bytes, given_bytes });
        }
        Ok(Self { element_bytes, extent, site: Site::Linear(linear) })
    }

    /// The box of `extent` that starts at `origin`.
    pub fn region(&self, side: Side, origin: Extent, extent: Extent) -> Result<Self> {
        for (index, axis) in Axis::ALL.into_iter().enumerate() {
            let (origin, length, size) = (origin[index], extent[index], self.extent[index]);
            if origin > size || length > size - origin {
                return Err(Error::OutOfBounds { side, axis, origin, length, size });
            }
        }
        // An empty region may start past the last element, where there is no address.
        let by = if extent.contains(&0) { [0; 3] } else { origin };
        Ok(Self { extent, site: self.site.advance(self.element_bytes, by), ..*self })
    }
}

#[cfg(test)]
mod tests;
