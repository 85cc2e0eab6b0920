//! Layouts with any strides: flipped, transposed, stepped, planar, or with an alpha that is not stored.
//!
//! [`Layout::restride`] is the one check. Every other operation here keeps, drops or reorders the
//! elements of a layout that has passed it.

use std::array::from_fn;

use super::{Layout, Linear, Location, Space};
use crate::layout::{Extent, byte_size};
use crate::{Error, Result};

/// An alpha has at most 8 bytes, and a cast can let one follow another of 6. With a `Space`, this
/// fills two words.
pub(crate) type Alpha = [u8; 15];

/// The stored parts of one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Channels {
    pub count: usize,
    pub bytes: usize,
    pub stride_bytes: isize,
}

impl Channels {
    /// An element that is in one piece.
    pub fn one(bytes: usize) -> Self {
        Self { count: 1, bytes, stride_bytes: 0 }
    }

    pub fn stored_bytes(&self) -> usize {
        self.count * self.bytes
    }
}

/// Elements that are a signed distance apart along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Strided {
    pub space: Space,
    /// Of the first channel of the first element.
    pub address: u64,
    pub strides_bytes: [isize; 3],
    pub channels: Channels,
    /// The bytes of each element that follow its stored ones. A write drops them.
    pub alpha: Alpha,
}

impl Strided {
    /// The address of the element at `position`. The stride of an axis that never steps may be any
    /// number, so sums wrap.
    #[inline]
    pub fn address_of(&self, position: Extent) -> u64 {
        let steps = position.into_iter().zip(self.strides_bytes);
        steps.fold(self.address, |at, (by, stride)| {
            at.wrapping_add_signed((by as i64).wrapping_mul(stride as i64))
        })
    }

    /// The length and the stride of the channels, the width, the height and the depth.
    fn axes(&self, [width, height, depth]: Extent) -> [(usize, isize); 4] {
        let ([x, y, z], Channels { count, stride_bytes, .. }) = (self.strides_bytes, self.channels);
        [(count, stride_bytes), (width, x), (height, y), (depth, z)]
    }

    /// The bytes from the lowest to `address`, and from the lowest to the end of the highest.
    fn reach_bytes(&self, extent: Extent) -> Option<(usize, usize)> {
        if extent.contains(&0) {
            return Some((0, 0));
        }
        let add = |(before, span): (usize, usize), (length, stride): (usize, isize)| {
            let bytes = stride.unsigned_abs().checked_mul(length - 1)?;
            let span = span.checked_add(bytes)?;
            Some((before + if stride < 0 { bytes } else { 0 }, span))
        };
        self.axes(extent).into_iter().try_fold((0, self.channels.bytes), add)
    }

    /// The axes that step, as indices into [`axes`](Self::axes) and with their lengths and distances,
    /// from the shortest distance to the longest.
    fn ascending(&self, extent: Extent) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let all = self.axes(extent);
        let mut axes: [_; 4] = from_fn(|axis| (axis, all[axis].0, all[axis].1.unsigned_abs()));
        axes.sort_by_key(|&(.., distance)| distance);
        axes.into_iter().filter(|&(_, length, _)| length > 1)
    }
}

impl Layout {
    /// Its strides, unless it is in an array.
    #[inline]
    pub fn strided(&self) -> Option<Strided> {
        match self.location {
            Location::Strided(at) => Some(at),
            Location::Linear(Linear { space, address, pitch_bytes, slice_bytes }) => {
                let strides_bytes =
                    [self.element_bytes, pitch_bytes, slice_bytes].map(|it| it as _);
                let channels = Channels::one(self.element_bytes);
                Some(Strided { space, address, strides_bytes, channels, alpha: Alpha::default() })
            }
            Location::Array(_) => None,
        }
    }

    /// Whether it has addresses, but not rows that the driver can copy.
    #[inline]
    pub fn is_strided(&self) -> bool {
        matches!(self.location, Location::Strided(_))
    }

    fn strides(&self) -> Strided {
        self.strided().expect("an array has no strides")
    }

    /// The elements of `at`, as rows if they are that.
    pub(super) fn simplest(element_bytes: usize, extent: Extent, mut at: Strided) -> Self {
        if at.channels.count == 1 || at.channels.stride_bytes == at.channels.bytes as isize {
            at.channels = Channels::one(at.channels.stored_bytes());
        }
        let ([width, height, _], is_empty) = (extent, extent.contains(&0));
        let [x, y, z] =
            from_fn(|axis| (extent[axis] > 1 && !is_empty).then(|| at.strides_bytes[axis]));
        let (row_bytes, distance) = (width * element_bytes, |stride: isize| stride.max(0) as usize);
        let pitch_bytes = y.or(z).map_or(row_bytes, distance);
        let least_slice_bytes = pitch_bytes.saturating_mul(height);
        let slice_bytes = z.map_or(least_slice_bytes, distance);
        let is_rows = (at.channels == Channels::one(element_bytes) || is_empty)
            && x.is_none_or(|stride| distance(stride) == element_bytes)
            && pitch_bytes >= row_bytes
            && slice_bytes >= least_slice_bytes
            && (z.is_none() || slice_bytes.is_multiple_of(pitch_bytes));
        let rows = Linear { space: at.space, address: at.address, pitch_bytes, slice_bytes };
        let location = if is_rows { Location::Linear(rows) } else { Location::Strided(at) };
        Self { element_bytes, extent, location }
    }

    /// Reads one row as elements with any strides, the lowest byte of which is the row's first.
    pub fn restride(
        &self,
        extent: Extent,
        strides_bytes: [isize; 3],
        channels: Channels,
    ) -> Result<Self> {
        let element_bytes = byte_size([channels.count, 1, 1], channels.bytes)?;
        assert!(element_bytes > 0);
        byte_size(extent, element_bytes)?;
        let (Linear { space, address, .. }, given_bytes) = (self.run(), self.row_bytes());
        let mut at = Strided { space, address, strides_bytes, channels, alpha: Alpha::default() };
        let (before_bytes, needed_bytes) = at.reach_bytes(extent).unwrap_or((0, usize::MAX));
        if needed_bytes > given_bytes.min(isize::MAX as usize) {
            return Err(Error::TooShort { needed_bytes, given_bytes });
        }
        at.address += before_bytes as u64;
        Ok(Self::simplest(element_bytes, extent, at))
    }

    /// Refuses a layout in which two channels share a byte, which could not be written.
    pub fn require_distinct(&self) -> Result<()> {
        let (at, extent) = (self.strides(), self.extent);
        let nest = |span: usize, (_, length, distance): (usize, usize, usize)| {
            (distance >= span).then(|| span + (length - 1) * distance)
        };
        if self.count() == 0 || at.ascending(extent).try_fold(at.channels.bytes, nest).is_some() {
            return Ok(());
        }
        // Axes can also interleave. That is rare, so each byte is looked at, until one comes twice.
        let (before_bytes, span_bytes) = at.reach_bytes(extent).expect("it has been checked");
        let mut seen = vec![0_u8; span_bytes.div_ceil(8)];
        let mut is_new = |byte: usize| {
            let (flags, flag) = (&mut seen[byte / 8], 1 << (byte % 8));
            std::mem::replace(flags, *flags | flag) & flag == 0
        };
        let distinct = (0..self.count()).all(|index| {
            let position =
                [index % extent[0], index / extent[0] % extent[1], index / extent[0] / extent[1]];
            let element = (at.address_of(position) + before_bytes as u64 - at.address) as usize;
            (0..at.channels.count as isize).all(|channel| {
                let start = element.wrapping_add_signed(channel * at.channels.stride_bytes);
                (start..start + at.channels.bytes).all(&mut is_new)
            })
        });
        let (element_bytes, strides_bytes) = (self.element_bytes, at.strides_bytes);
        distinct.then_some(()).ok_or(Error::OverlapsItself { extent, element_bytes, strides_bytes })
    }

    /// The same elements, last first along `axis`.
    pub fn flipped(&self, axis: usize) -> Self {
        let (mut at, mut last) = (self.strides(), [0; 3]);
        if axis >= 3 || self.extent[axis] <= 1 || self.count() == 0 {
            return *self;
        }
        last[axis] = self.extent[axis] - 1;
        (at.address, at.strides_bytes[axis]) = (at.address_of(last), -at.strides_bytes[axis]);
        Self::simplest(self.element_bytes, self.extent, at)
    }

    /// The same elements, with two axes exchanged.
    pub fn swapped(&self, a: usize, b: usize) -> Self {
        let (mut at, mut extent) = (self.strides(), self.extent);
        at.strides_bytes.swap(a, b);
        extent.swap(a, b);
        Self::simplest(self.element_bytes, extent, at)
    }

    /// The first of every `steps` elements along each axis. No step is 0.
    pub fn stepped(&self, steps: Extent) -> Self {
        let mut at = self.strides();
        at.strides_bytes =
            from_fn(|axis| at.strides_bytes[axis].wrapping_mul(steps[axis] as isize));
        let extent = from_fn(|axis| self.extent[axis].div_ceil(steps[axis]));
        Self::simplest(self.element_bytes, extent, at)
    }

    /// The same bytes, as elements that go on with `alpha`.
    pub fn with_alpha(&self, alpha: &[u8]) -> Self {
        let mut at = self.strides();
        let earlier_bytes = self.element_bytes - at.channels.stored_bytes();
        at.alpha[earlier_bytes..][..alpha.len()].copy_from_slice(alpha);
        let element_bytes = self.element_bytes + alpha.len();
        assert!(self.count().checked_mul(element_bytes).is_some());
        Self::simplest(element_bytes, self.extent, at)
    }
}

#[cfg(feature = "fast-copy")]
impl Layout {
    /// Width, height and depth as 0, 1 and 2, from the shortest stride to the longest.
    pub fn axes_by_stride(&self) -> [usize; 3] {
        let (at, mut order) = (self.strides(), [0, 1, 2]);
        order.sort_by_key(|&axis| at.strides_bytes[axis].unsigned_abs());
        order
    }

    /// The stored bytes of a layout that is not empty, in the order of their addresses and along the
    /// fewest axes. An axis that is broadcast is left out.
    pub fn in_memory_order(&self) -> Self {
        let at = self.strides();
        let (mut axes, mut count) = ([(1, 0); 4], 0);
        for (_, length, distance) in at.ascending(self.extent).filter(|axis| axis.2 > 0) {
            match axes[..count].last_mut() {
                Some((inner, step)) if *inner * *step == distance => *inner *= length,
                _ => (axes[count], count) = ((length, distance), count + 1),
            }
        }
        // A fourth axis makes the first one that of the channels.
        axes.rotate_right(usize::from(count < 4));
        let [(count, stride), rest @ ..] = axes;
        let channels = Channels { count, bytes: at.channels.bytes, stride_bytes: stride as isize };
        let (before_bytes, _) = at.reach_bytes(self.extent).expect("it has been checked");
        let (address, strides_bytes) = (at.address - before_bytes as u64, rest.map(|it| it.1 as _));
        let at = Strided { address, strides_bytes, channels, ..at };
        Self::simplest(channels.stored_bytes(), rest.map(|it| it.0), at)
    }

    /// Reads one row as the elements of `like`, where a packed copy of
    /// [`like.in_memory_order()`](Self::in_memory_order) has put them.
    pub fn ordered_like(&self, like: &Self) -> Result<Self> {
        let at = like.strides();
        let (mut strides, mut packed_bytes) =
            (at.axes(like.extent).map(|it| it.1), at.channels.bytes);
        for (axis, length, _) in at.ascending(like.extent).filter(|axis| axis.2 > 0) {
            strides[axis] = strides[axis].signum() * packed_bytes as isize;
            packed_bytes *= length;
        }
        let [stride_bytes, strides_bytes @ ..] = strides;
        let stored =
            self.restride(like.extent, strides_bytes, Channels { stride_bytes, ..at.channels })?;
        Ok(stored.with_alpha(&at.alpha[..like.element_bytes - stored.element_bytes]))
    }
}

#[cfg(test)]
mod tests;
