//! Values and bytes that know which of their bits are not initialised.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use crate::interpreter::program::Place;
use crate::interpreter::{Lanes, Row, WARP, for_each, low_bits};
use crate::model::PATTERN;

#[derive(Clone, Copy, Default)]
pub struct Value {
    pub bits: u64,
    /// The bits that are not initialised.
    pub undefined: u64,
    /// It means something only if there are some.
    pub origin: Origin,
}

impl Value {
    /// Puts `byte` in the place of one that is 0.
    pub fn set_byte(&mut self, index: usize, byte: Self) {
        self.bits |= byte.bits << (8 * index);
        self.undefined |= byte.undefined << (8 * index);
        if byte.undefined != 0 {
            self.origin = byte.origin;
        }
    }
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
    /// Stands for their unknown value in sums, so that taking it away again leaves nothing of it.
    pub term: u32,
}

/// A term that is unlikely to be any sum of others.
pub fn new_term(of: impl Hash) -> u32 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(of) as u32
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Register,
    Local,
    Shared,
    Global,
    Texture,
    Shuffle,
    /// An asynchronous copy that has not been waited for.
    Copy,
}

/// How many bytes share an origin.
const ORIGIN_BYTES: usize = 4;
const WORD: usize = 8;

/// Where each lane's access begins.
pub type Offsets = [usize; WARP];

/// An access is of at most a word, and is aligned to its size.
#[derive(Default)]
pub struct Cells {
    bits: Vec<u64>,
    undefined: Vec<u64>,
    /// Empty until an uninitialised value is stored.
    origins: Vec<Origin>,
}

#[inline(always)]
fn shift(offset: usize) -> usize {
    offset % WORD * 8
}

impl Cells {
    /// Makes `range` exist, and leaves it uninitialised. Gives about how many bytes that took.
    pub fn clear(&mut self, range: Range<usize>) -> usize {
        let added = range.end.div_ceil(WORD).saturating_sub(self.bits.len());
        self.bits.resize(self.bits.len() + added, 0);
        self.undefined.resize(self.bits.len(), 0);
        let [bytes, undefined] = self.parts(range.clone());
        bytes.fill(PATTERN);
        undefined.fill(u8::MAX);
        let words = range.start / ORIGIN_BYTES..range.end.div_ceil(ORIGIN_BYTES);
        self.origins.iter_mut().take(words.end).skip(words.start).for_each(|it| it.cause = None);
        added * WORD * (2 + size_of::<Origin>() / ORIGIN_BYTES)
    }

    /// The bytes, and the masks of their uninitialised bits.
    pub fn parts(&mut self, range: Range<usize>) -> [&mut [u8]; 2] {
        [&mut self.bits, &mut self.undefined]
            .map(|words| &mut bytemuck::cast_slice_mut(words)[range.clone()])
    }

    pub fn has_stored_undefined(&self) -> bool {
        !self.origins.is_empty()
    }

    #[inline]
    pub fn read(&self, offset: usize, size: usize) -> Value {
        let take =
            |words: &[u64]| words[offset / WORD] >> shift(offset) & low_bits(8 * size as u32);
        let (bits, undefined) = (take(&self.bits), take(&self.undefined));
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

    /// Reads for many lanes, `skip` bytes past their offsets, and leaves what is above `size` bytes for
    /// the caller to cut off. `None` if any of it is uninitialised.
    #[inline]
    pub fn gather(&self, lanes: Lanes, offsets: &Offsets, skip: usize, size: usize) -> Option<Row> {
        let (mut row, mut undefined) = ([0; WARP], 0);
        let masks = &self.undefined[..self.bits.len()];
        for_each(lanes, |lane| {
            let offset = offsets[lane] + skip;
            row[lane] = self.bits[offset / WORD] >> shift(offset);
            undefined |= masks[offset / WORD] >> shift(offset);
        });
        (undefined & low_bits(8 * size as u32) == 0).then_some(row)
    }

    /// Says whether that was there already. Padding is the same as any other padding.
    #[inline(always)]
    pub fn write(&mut self, offset: usize, size: usize, value: Value) -> bool {
        let mask = low_bits(8 * size as u32) << shift(offset);
        let put = |words: &mut [u64], new: u64| {
            let changed = (words[offset / WORD] ^ new << shift(offset)) & mask;
            words[offset / WORD] ^= changed;
            changed
        };
        let undefined = value.undefined << shift(offset) & mask;
        let changed = put(&mut self.bits, value.bits) & !undefined
            | put(&mut self.undefined, value.undefined);
        if undefined != 0 {
            self.set_origin(offset..offset + size, value.origin);
        }
        changed == 0
    }

    #[cold]
    fn set_origin(&mut self, range: Range<usize>, origin: Origin) {
        let words = range.start / ORIGIN_BYTES..range.end.div_ceil(ORIGIN_BYTES);
        self.origins.resize(self.origins.len().max(words.end), Origin::default());
        self.origins[words].fill(origin);
    }
}
