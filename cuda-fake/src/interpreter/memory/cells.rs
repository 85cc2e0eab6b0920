//! Values and bytes that know which of their bits are not initialised.

use std::ops::Range;

use crate::interpreter::low_bits;
use crate::interpreter::program::Place;
use crate::model::PATTERN;

#[derive(Clone, Copy, Default)]
pub struct Value {
    pub bits: u64,
    /// The bits that are not initialised.
    pub undefined: u64,
    /// It means something only if there are some.
    pub origin: Origin,
}

impl From<u64> for Value {
    #[inline]
    fn from(bits: u64) -> Self {
        Self { bits, ..Self::default() }
    }
}

/// Where uninitialised bits came from.
#[derive(Clone, Copy, Default)]
pub struct Origin {
    /// `None` until an instruction has read them.
    pub cause: Option<Cause>,
    pub place: Place,
    /// They are the result of arithmetic, so they are no struct's padding.
    pub computed: bool,
    /// They were loaded as a float.
    pub float: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Register,
    Local,
    Shared,
    Global,
    Texture,
    Shuffle,
}

/// How many bytes share an origin.
const ORIGIN_BYTES: usize = 4;
/// Room after the last byte, so that any value can be taken as a whole word.
const SLACK: usize = 7;

#[derive(Default)]
pub struct Cells {
    bytes: Vec<u8>,
    undefined: Vec<u8>,
    /// Empty until an uninitialised value is stored.
    origins: Vec<Origin>,
}

#[inline]
fn word(bytes: &[u8], offset: usize) -> u64 {
    u64::from_le_bytes(*bytes[offset..].first_chunk().expect("there is slack after the last byte"))
}

#[inline]
fn put(bytes: &mut [u8], offset: usize, mask: u64, bits: u64) {
    let merged = word(bytes, offset) & !mask | bits & mask;
    bytes[offset..offset + 8].copy_from_slice(&merged.to_le_bytes());
}

impl Cells {
    /// Makes `range` exist, and leaves it uninitialised. Gives about how many bytes that took.
    pub fn clear(&mut self, range: Range<usize>) -> usize {
        let added = (range.end + SLACK).saturating_sub(self.bytes.len());
        self.bytes.extend_from_slice(&vec![0; added]);
        self.undefined.extend_from_slice(&vec![0; added]);
        self.bytes[range.clone()].fill(PATTERN);
        self.undefined[range.clone()].fill(u8::MAX);
        let words = range.start / ORIGIN_BYTES..range.end.div_ceil(ORIGIN_BYTES);
        self.origins.iter_mut().take(words.end).skip(words.start).for_each(|it| it.cause = None);
        added * (2 + size_of::<Origin>() / ORIGIN_BYTES)
    }

    /// The bytes, and the masks of their uninitialised bits.
    pub fn parts(&mut self, range: Range<usize>) -> [&mut [u8]; 2] {
        [&mut self.bytes[range.clone()], &mut self.undefined[range]]
    }

    pub fn has_stored_undefined(&self) -> bool {
        !self.origins.is_empty()
    }

    /// Up to 8 bytes.
    #[inline]
    pub fn read(&self, offset: usize, size: usize) -> Value {
        let mask = low_bits(8 * size as u32);
        let (bits, undefined) =
            (word(&self.bytes, offset) & mask, word(&self.undefined, offset) & mask);
        if undefined == 0 {
            return bits.into();
        }
        let first = offset + undefined.trailing_zeros() as usize / 8;
        Value {
            bits,
            undefined,
            origin: self.origins.get(first / ORIGIN_BYTES).copied().unwrap_or_default(),
        }
    }

    #[inline]
    pub fn write(&mut self, offset: usize, size: usize, value: Value) {
        let mask = low_bits(8 * size as u32);
        put(&mut self.bytes, offset, mask, value.bits);
        put(&mut self.undefined, offset, mask, value.undefined);
        if value.undefined & mask != 0 {
            let words = offset / ORIGIN_BYTES..(offset + size).div_ceil(ORIGIN_BYTES);
            self.origins.resize(self.origins.len().max(words.end), Origin::default());
            self.origins[words].fill(value.origin);
        }
    }
}
