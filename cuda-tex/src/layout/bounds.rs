//! [`Layout`]: a box of elements, at an address with strides or at an origin in an array.
//!
//! A layout starts as all of some memory. Every other operation gives a part of its bytes, or the
//! same bytes in another shape, so a layout never leaves the memory that it started as.

mod strided;

pub(crate) use strided::{Alpha, Channels, Strided};

use super::{Axis, Extent, Side, byte_size};
use crate::{Error, Result};

/// Which memory an address belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// A borrowed Rust slice. The address is an offset into it.
    Host,
    /// Page-locked host memory, by its device address.
    Pinned,
    Device,
}

/// Rows that start `pitch_bytes` apart, in slices that start `slice_bytes` apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub space: Space,
    pub address: u64,
    pub pitch_bytes: usize,
    pub slice_bytes: usize,
}

/// A position in an array, whose own layout only the driver knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct InArray {
    /// Equal for two positions in one array.
    pub id: usize,
    pub origin: Extent,
    /// A layered 1D array: our rows are the driver's slices.
    pub rows_are_layers: bool,
}

/// Where a layout's first element is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Location {
    Linear(Linear),
    Strided(Strided),
    Array(InArray),
}

impl Linear {
    /// The bytes from the first element to the end of the last. The last row needs no padding.
    fn span_bytes(&self, element_bytes: usize, extent: Extent) -> Option<usize> {
        let [width, height, depth] = extent;
        if extent.contains(&0) {
            return Some(0);
        }
        let slices = self.slice_bytes.checked_mul(depth - 1)?;
        let rows = self.pitch_bytes.checked_mul(height - 1)?;
        slices.checked_add(rows)?.checked_add(width.checked_mul(element_bytes)?)
    }
}

/// A box of elements.
///
/// INVARIANT: its bytes are among those of the layout that it was made from, and no size or offset
/// overflows. Unless it is strided, no two elements share a byte, and where there is more than one
/// slice, `slice_bytes` is a multiple of `pitch_bytes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    element_bytes: usize,
    extent: Extent,
    location: Location,
}

impl Layout {
    /// All of linear memory that has `bytes`, as one row of bytes.
    #[inline]
    pub fn of_bytes(space: Space, address: u64, bytes: usize) -> Self {
        let linear = Linear { space, address, pitch_bytes: bytes, slice_bytes: bytes };
        Self { element_bytes: 1, extent: [bytes, 1, 1], location: Location::Linear(linear) }
    }

    /// All of the array `id`.
    pub fn of_array(
        id: usize,
        element_bytes: usize,
        extent: Extent,
        rows_are_layers: bool,
    ) -> Self {
        let location = Location::Array(InArray { id, origin: [0; 3], rows_are_layers });
        Self { element_bytes, extent, location }
    }

    #[inline]
    pub fn element_bytes(&self) -> usize {
        self.element_bytes
    }

    #[inline]
    pub fn extent(&self) -> Extent {
        self.extent
    }

    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    #[inline]
    pub fn linear(&self) -> Option<&Linear> {
        match &self.location {
            Location::Linear(linear) => Some(linear),
            _ => None,
        }
    }

    /// The address of the first element; 0 in an array, which has none.
    #[inline]
    pub fn address(&self) -> u64 {
        match &self.location {
            Location::Linear(at) => at.address,
            Location::Strided(at) => at.address,
            Location::Array(_) => 0,
        }
    }

    #[inline]
    pub fn space(&self) -> Space {
        match &self.location {
            Location::Linear(at) => at.space,
            Location::Strided(at) => at.space,
            Location::Array(_) => Space::Device,
        }
    }

    /// The distance between rows; 0 in an array.
    pub fn pitch_bytes(&self) -> usize {
        match &self.location {
            Location::Linear(at) => at.pitch_bytes,
            Location::Strided(at) => at.strides_bytes[1].unsigned_abs(),
            Location::Array(_) => 0,
        }
    }

    /// The number of elements.
    #[inline]
    pub fn count(&self) -> usize {
        self.extent.iter().product()
    }

    /// The size of all the elements, without the gaps between rows.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.count() * self.element_bytes
    }

    #[inline]
    pub fn row_bytes(&self) -> usize {
        self.extent[0] * self.element_bytes
    }

    /// The number of rows, in all slices together.
    #[inline]
    pub fn rows(&self) -> usize {
        self.extent[1] * self.extent[2]
    }

    /// The address of each row, in ascending order. Only a linear layout has any.
    #[inline]
    pub fn row_addresses(&self) -> impl DoubleEndedIterator<Item = u64> + use<> {
        let ([_, height, depth], start) = (self.extent, self.address());
        let at = self.linear().filter(|_| !self.extent.contains(&0));
        let (pitch_bytes, slice_bytes) = at.map_or((0, 0), |at| (at.pitch_bytes, at.slice_bytes));
        (0..at.map_or(0, |_| height * depth)).map(move |row| {
            // One slice is usual, and spares a division for each row.
            let (y, z) = if depth == 1 { (row, 0) } else { (row % height, row / height) };
            start + (y * pitch_bytes + z * slice_bytes) as u64
        })
    }

    /// The start of a layout that is one row of linear memory, and so has no gaps.
    #[inline]
    fn run(&self) -> Linear {
        *self.linear().filter(|_| self.extent[1..] == [1, 1]).expect("only one row can be reshaped")
    }

    /// Reads one row as elements of another size, as many as fit.
    #[inline]
    pub fn cast(&self, element_bytes: usize) -> Self {
        let (start, count) = (self.run(), self.row_bytes() / element_bytes);
        let bytes = Self::of_bytes(start.space, start.address, count * element_bytes);
        Self { element_bytes, extent: [count, 1, 1], ..bytes }
    }

    /// Reads each row as elements of another size, which must fill it and be aligned in it.
    pub fn cast_rows(&self, element_bytes: usize, alignment_bytes: usize) -> Result<Self> {
        let mut at = self.strided().expect("an array cannot be cast");
        let ([width, height, depth], row_bytes) = (self.extent, self.row_bytes());
        let is_packed = at.channels == Channels::one(self.element_bytes)
            && (width <= 1 || at.strides_bytes[0] == self.element_bytes as isize);
        if self.is_strided() && !is_packed {
            let what = "a cast of this view to elements of another size";
            let why = "the bytes of each row are not side by side; cast it before it is reordered or \
                       given an alpha, or cast the device's memory";
            return (element_bytes == self.element_bytes)
                .then_some(*self)
                .ok_or(Error::Unsupported { what, why });
        }
        if !row_bytes.is_multiple_of(element_bytes) {
            return Err(Error::CastSize { row_bytes, element_bytes });
        }
        let distances = [
            ("its start", at.address as usize, self.count() > 0),
            ("its second row", at.strides_bytes[1] as usize, height > 1),
            ("its second slice", at.strides_bytes[2] as usize, depth > 1),
        ];
        let misaligned = |&(_, bytes, used): &(_, usize, _)| used && bytes % alignment_bytes != 0;
        if let Some((what, bytes, _)) = distances.into_iter().find(misaligned) {
            let offset_bytes = bytes % alignment_bytes;
            return Err(Error::CastAlignment { what, offset_bytes, alignment_bytes });
        }
        (at.strides_bytes[0], at.channels) = (element_bytes as isize, Channels::one(element_bytes));
        let location = if self.is_strided() { Location::Strided(at) } else { self.location };
        Ok(Self { element_bytes, extent: [row_bytes / element_bytes, height, depth], location })
    }

    /// Gives one row the shape `extent`, which must use exactly its elements.
    pub fn reshape(&self, extent: Extent) -> Result<Self> {
        let row_bytes = byte_size([extent[0], 1, 1], self.element_bytes)?;
        let (needed, given) = (byte_size(extent, 1)?, self.count());
        if needed != given {
            return Err(Error::Length { extent, needed, given });
        }
        self.repitch(self.element_bytes, extent, row_bytes, extent[1])
    }

    /// Reads one row as rows `pitch_bytes` apart, in slices of `slice_rows` rows.
    pub fn repitch(
        &self,
        element_bytes: usize,
        extent: Extent,
        pitch_bytes: usize,
        slice_rows: usize,
    ) -> Result<Self> {
        assert!(element_bytes > 0 && slice_rows >= extent[1]);
        byte_size(extent, element_bytes)?;
        let row_bytes = extent[0] * element_bytes;
        if pitch_bytes < row_bytes {
            return Err(Error::PitchTooSmall { pitch_bytes, row_bytes });
        }
        // A slice distance that saturates is either unused or makes the span overflow.
        let slice_bytes = pitch_bytes.saturating_mul(slice_rows);
        let linear = Linear { pitch_bytes, slice_bytes, ..self.run() };
        let (span_bytes, given_bytes) =
            (linear.span_bytes(element_bytes, extent), self.row_bytes());
        if span_bytes.is_none_or(|needed_bytes| needed_bytes > given_bytes) {
            let needed_bytes = span_bytes.unwrap_or(usize::MAX);
            return Err(Error::TooShort { needed_bytes, given_bytes });
        }
        Ok(Self { element_bytes, extent, location: Location::Linear(linear) })
    }

    /// The box of `extent` that starts at `origin`.
    #[inline]
    pub fn region(&self, side: Side, origin: Extent, extent: Extent) -> Result<Self> {
        for (index, axis) in Axis::ALL.into_iter().enumerate() {
            let (origin, length, size) = (origin[index], extent[index], self.extent[index]);
            if origin > size || length > size - origin {
                return Err(Error::OutOfBounds { side, axis, origin, length, size });
            }
        }
        // An empty region may start past the last element, where there is no address.
        let by @ [x, y, z] = if extent.contains(&0) { [0; 3] } else { origin };
        let location = match self.location {
            Location::Linear(at) => {
                let offset = x * self.element_bytes + y * at.pitch_bytes + z * at.slice_bytes;
                Location::Linear(Linear { address: at.address + offset as u64, ..at })
            }
            Location::Strided(at) => {
                let at = Strided { address: at.address_of(by), ..at };
                return Ok(Self::simplest(self.element_bytes, extent, at));
            }
            Location::Array(at) => {
                let origin = std::array::from_fn(|axis| at.origin[axis] + by[axis]);
                Location::Array(InArray { origin, ..at })
            }
        };
        Ok(Self { extent, location, ..*self })
    }

    /// The same elements in one slice, if the rows of all slices are evenly spaced.
    pub fn join_slices(&self) -> Option<Self> {
        let (mut at, [width, height, depth]) = (*self.linear()?, self.extent);
        if height == 1 && depth > 1 {
            at.pitch_bytes = at.slice_bytes;
        }
        let even = at.pitch_bytes.checked_mul(height) == Some(at.slice_bytes);
        let (extent, location) = ([width, height.checked_mul(depth)?, 1], Location::Linear(at));
        even.then_some(Self { extent, location, ..*self })
    }

    /// The same elements with each slice as one row, if no gap follows a row.
    pub fn join_rows(&self) -> Option<Self> {
        let (at, [width, height, depth]) = (*self.linear()?, self.extent);
        let location = Location::Linear(Linear { pitch_bytes: at.slice_bytes, ..at });
        let extent = [width.checked_mul(height)?, depth, 1];
        (at.pitch_bytes == self.row_bytes()).then_some(Self { extent, location, ..*self })
    }
}

#[cfg(test)]
mod tests;
