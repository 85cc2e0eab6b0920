//! The bytes of an allocation.

use std::ops::Range;

use crate::ffi::HostBytes;

/// What new memory holds: as a float, an integer or a pointer, it is plainly wrong.
pub const PATTERN: u8 = 0xcd;

const CHUNK: usize = 1 << 16;

#[derive(Clone)]
pub enum Bytes {
    /// Device memory. Chunks of one value take no room, so gigabytes can be made and zeroed.
    Device {
        chunks: Vec<Chunk>,
        len: usize,
    },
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
        Self::Device { chunks: vec![Chunk::Same(value); len.div_ceil(CHUNK)], len }
    }

    #[inline]
    pub fn read(&self, offset: usize, mut into: &mut [u8]) {
        let chunks = match self {
            Self::Host(host) => return host.read(offset, into),
            Self::Device { chunks, .. } => chunks,
        };
        let mut at = offset;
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

    #[inline]
    pub fn write(&mut self, offset: usize, mut from: &[u8]) {
        let (chunks, len) = match self {
            Self::Host(host) => return host.write(offset, from),
            Self::Device { chunks, len } => (chunks, *len),
        };
        let mut at = offset;
        while !from.is_empty() {
            let within = within_chunk(at, from.len());
            let (part, rest) = from.split_at(within.len());
            let chunk_len = CHUNK.min(len - (at - within.start));
            chunks[at / CHUNK].write(chunk_len, within, part);
            at += part.len();
            from = rest;
        }
    }
}

impl Chunk {
    #[inline]
    fn write(&mut self, len: usize, within: Range<usize>, part: &[u8]) {
        match self {
            _ if part.len() == len && is_uniform(part) => *self = Self::Same(part[0]),
            _ if part.len() == len => *self = Self::Mixed(part.into()),
            Self::Same(value) => {
                let mut bytes = vec![*value; len];
                bytes[within].copy_from_slice(part);
                *self = Self::Mixed(bytes.into());
            }
            Self::Mixed(bytes) => {
                bytes[within.clone()].copy_from_slice(part);
                // Bands and rows seldom line up with chunks, but they do arrive in order.
                if within.end == len && is_uniform(bytes) {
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
