//! The bytes of an allocation.

use std::ops::Range;

use crate::ffi::HostBytes;

/// What new memory holds: as a float, an integer or a pointer, it is plainly wrong.
pub const PATTERN: u8 = 0xcd;

pub const CHUNK: usize = 1 << 16;

/// Miri lets a struct's padding be copied, but not compared.
const COMPARES_DATA: bool = !cfg!(miri);

#[derive(Clone)]
pub enum Bytes {
    /// Device memory. Chunks of one value take no room, so gigabytes can be made and zeroed.
    Device {
        chunks: Vec<Chunk>,
        /// A mask of the bits that have never been written.
        undefined: Vec<Chunk>,
        /// How many chunks of that mask may not be zero.
        undefined_chunks: usize,
        len: usize,
    },
    /// The host writes this unseen, so it all counts as initialised.
    Host(HostBytes),
}

#[derive(Clone)]
pub enum Chunk {
    Same(u8),
    Mixed(Box<[u8]>),
}

impl Default for Bytes {
    fn default() -> Self {
        Self::device(0, PATTERN)
    }
}

impl Bytes {
    pub fn device(len: usize, value: u8) -> Self {
        Self::filled(len, value, 0)
    }

    pub fn uninitialized(len: usize) -> Self {
        Self::filled(len, PATTERN, u8::MAX)
    }

    fn filled(len: usize, value: u8, mask: u8) -> Self {
        let count = len.div_ceil(CHUNK);
        let [chunks, undefined] = [value, mask].map(|byte| vec![Chunk::Same(byte); count]);
        Self::Device { chunks, undefined, undefined_chunks: if mask == 0 { 0 } else { count }, len }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Host(host) => host.len(),
            Self::Device { len, .. } => *len,
        }
    }

    /// Whether every bit is known to be initialised.
    pub fn is_defined(&self) -> bool {
        !matches!(self, Self::Device { undefined_chunks: 1.., .. })
    }

    #[inline]
    pub fn read(&self, offset: usize, into: &mut [u8]) {
        match self {
            Self::Host(host) => host.read(offset, into),
            Self::Device { chunks, .. } => read(chunks, offset, into),
        }
    }

    /// Reads the mask of the bits that are not initialised.
    pub fn read_undefined(&self, offset: usize, into: &mut [u8]) {
        match self {
            Self::Host(_) => into.fill(0),
            Self::Device { undefined, .. } => read(undefined, offset, into),
        }
    }

    #[inline]
    pub fn write(&mut self, offset: usize, from: &[u8]) {
        self.write_masked(offset, from, None);
    }

    /// Writes bytes of which the bits in `mask` are not initialised.
    pub fn write_with_undefined(&mut self, offset: usize, from: &[u8], mask: &[u8]) {
        self.write_masked(
            offset,
            from,
            Some(mask).filter(|mask| !is_uniform(mask) || mask[0] != 0),
        );
    }

    #[inline]
    fn write_masked(&mut self, offset: usize, from: &[u8], mask: Option<&[u8]>) {
        static ZEROS: [u8; CHUNK] = [0; CHUNK];
        let (chunks, undefined, undefined_chunks, len) = match self {
            Self::Host(host) => return host.write(offset, from),
            Self::Device { chunks, undefined, undefined_chunks, len } => {
                (chunks, undefined, undefined_chunks, *len)
            }
        };
        let mut done = 0;
        while done < from.len() {
            let (at, within) = (offset + done, within_chunk(offset + done, from.len() - done));
            let (part, chunk_len) =
                (done..done + within.len(), CHUNK.min(len - (at - within.start)));
            chunks[at / CHUNK].write(chunk_len, within.clone(), &from[part.clone()], COMPARES_DATA);
            let undefined = &mut undefined[at / CHUNK];
            if mask.is_some() || !undefined.is_zero() {
                *undefined_chunks += usize::from(undefined.is_zero());
                undefined.write(
                    chunk_len,
                    within,
                    mask.map_or(&ZEROS[..part.len()], |mask| &mask[part.clone()]),
                    true,
                );
                *undefined_chunks -= usize::from(undefined.is_zero());
            }
            done = part.end;
        }
    }
}

#[inline]
fn read(chunks: &[Chunk], mut at: usize, mut into: &mut [u8]) {
    // One texel, mostly. A copy of a fixed size needs no call.
    if let (Ok(word), Some(Chunk::Mixed(bytes))) =
        (<&mut [u8; 4]>::try_from(&mut *into), chunks.get(at / CHUNK))
        && let Some(found) = bytes[at % CHUNK..].first_chunk()
    {
        *word = *found;
        return;
    }
    while !into.is_empty() {
        let within = within_chunk(at, into.len());
        let (part, rest) = into.split_at_mut(within.len());
        match &chunks[at / CHUNK] {
            Chunk::Same(value) => part.fill(*value),
            Chunk::Mixed(bytes) => part.copy_from_slice(&bytes[within]),
        }
        at += part.len();
        into = rest;
    }
}

impl Chunk {
    fn is_zero(&self) -> bool {
        matches!(self, Self::Same(0))
    }

    /// If it `compares`, a chunk of one value becomes `Same`.
    #[inline]
    fn write(&mut self, len: usize, within: Range<usize>, part: &[u8], compares: bool) {
        match self {
            _ if compares && part.len() == len && is_uniform(part) => *self = Self::Same(part[0]),
            _ if part.len() == len => *self = Self::Mixed(part.into()),
            Self::Same(value) => {
                let mut bytes = vec![*value; len];
                bytes[within].copy_from_slice(part);
                *self = Self::Mixed(bytes.into());
            }
            Self::Mixed(bytes) => {
                bytes[within.clone()].copy_from_slice(part);
                // Bands and rows seldom line up with chunks, but they do arrive in order.
                if compares && within.end == len && is_uniform(bytes) {
                    *self = Self::Same(part[0]);
                }
            }
        }
    }
}

/// Where the start of `len` bytes at `offset` lies in its chunk.
#[inline]
fn within_chunk(offset: usize, len: usize) -> Range<usize> {
    let start = offset % CHUNK;
    start..CHUNK.min(start + len)
}

/// One `memcmp`, which is fast in debug builds too.
fn is_uniform(bytes: &[u8]) -> bool {
    bytes[1..] == bytes[..bytes.len() - 1]
}
