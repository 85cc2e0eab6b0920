//! Sizes in elements, ordered width, height, depth.

use std::fmt;

use crate::{Error, Result};

/// Width, height and depth in elements, with 1 for an axis that is not used.
pub(crate) type Extent = [usize; 3];

/// One of the three axes. Layers and cubemap faces lie along the last axis in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// x: along a row.
    Width,
    /// y: from row to row.
    Height,
    /// z: from slice to slice.
    Depth,
}

impl Axis {
    pub(crate) const ALL: [Self; 3] = [Self::Width, Self::Height, Self::Depth];
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["width", "height", "depth"][*self as usize])
    }
}

/// An end of a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// What is read: a `region`.
    Source,
    /// What is written: a `region_mut`.
    Destination,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["source", "destination"][*self as usize])
    }
}

/// Widens a user's `N` numbers to three.
pub(crate) fn pad<T: Copy, const N: usize>(values: [T; N], missing: T) -> [T; 3] {
    const { assert!(N >= 1 && N <= 3, "memory has 1, 2 or 3 axes") };
    std::array::from_fn(|axis| values.get(axis).copied().unwrap_or(missing))
}

/// The first `N` of three numbers.
pub(crate) fn unpad<T: Copy, const N: usize>(values: [T; 3]) -> [T; N] {
    std::array::from_fn(|axis| values[axis])
}

/// The bytes that `extent` takes with no padding. It is at most `isize::MAX`, as is any product of
/// its factors.
pub(crate) fn byte_size(extent: Extent, element_bytes: usize) -> Result<usize> {
    let times = |bytes: usize, &side: &usize| {
        bytes.checked_mul(side.max(1)).filter(|&bytes| isize::try_from(bytes).is_ok())
    };
    let bytes = extent.iter().try_fold(element_bytes, times);
    let bytes = bytes.ok_or(Error::Overflow { extent, element_bytes })?;
    Ok(if extent.contains(&0) { 0 } else { bytes })
}

/// Refuses an extent with a side of 0.
pub(crate) fn require_nonempty(extent: Extent) -> Result<()> {
    match extent.iter().position(|&side| side == 0) {
        Some(axis) => Err(Error::Empty { axis: Axis::ALL[axis] }),
        None => Ok(()),
    }
}
