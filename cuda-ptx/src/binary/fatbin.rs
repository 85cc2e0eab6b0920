//! A fatbin: a header, then cubins and PTX modules that each have a header of their own.

use std::borrow::Cow;
use std::ffi::CStr;
use std::io::Read;

use super::{Binary, BinaryError, Bytes, cubin, require};

pub(super) const MAGIC: &[u8] = &[0x50, 0xed, 0x55, 0xba];

const HEADER_BYTES: u64 = 16;
const ENTRY_BYTES: u64 = 64;
const KIND_PTX: u64 = 1;
const KIND_CUBIN: u64 = 2;
const KIND_LTO: u64 = 8;
/// One flag for each method of compression.
const COMPRESSED: u64 = 0xf000;
const LZ4: u64 = 0x2000;
const ZSTD: u64 = 0x8000;
/// The most that is decompressed from one file. The driver still reads what is past it.
const MAX_DECOMPRESSED_BYTES: u64 = 1 << 30;
/// LZ4 spends at least one byte on each 255 that it repeats.
const MAX_LZ4_RATIO: u64 = 255;

fn entries(file: Bytes<'_>) -> Result<Bytes<'_>, BinaryError> {
    let header = file.part("the fatbin's header", 0, HEADER_BYTES)?;
    require(header.0.starts_with(MAGIC), "a fatbin does not start as one does")?;
    require(header.field::<2>(6) >= HEADER_BYTES, "the fatbin's header is too short")?;
    file.part("the fatbin", header.field::<2>(6), header.field::<8>(8))
}

/// The fatbin that `bytes` start with, and what follows it.
pub(super) fn split_first(bytes: &[u8]) -> Result<(&[u8], &[u8]), BinaryError> {
    let length = entries(Bytes(bytes))?.len() + Bytes(bytes).field::<2>(6);
    Ok(bytes.split_at(length as usize))
}

pub(super) fn read<'a>(file: Bytes<'a>, binary: &mut Binary<'a>) -> Result<(), BinaryError> {
    let entries = entries(file)?;
    require(entries.len() > 0, "the fatbin holds no code")?;

    let (mut offset, mut room_bytes) = (0, MAX_DECOMPRESSED_BYTES);
    while offset < entries.len() {
        let entry = entries.part("an entry's header", offset, ENTRY_BYTES)?;
        let header = entries.part("an entry's header", offset, entry.field::<4>(4))?;
        require(header.len() >= ENTRY_BYTES, "an entry's header is too short")?;
        let payload = entries.part("an entry", offset + header.len(), entry.field::<8>(8))?;
        offset += header.len() + payload.len();

        header.part("an entry's name", entry.field::<4>(32), entry.field::<4>(36))?;
        if entry.field::<4>(20) != 0 {
            let options = header.part("an entry's options", entry.field::<4>(20), 8)?;
            header.part("an entry's options", options.field::<4>(0), options.field::<4>(4))?;
        }
        let kind = entry.field::<2>(0);
        let family = match kind {
            KIND_CUBIN => "sm",
            KIND_LTO => "lto",
            _ => "compute",
        };
        binary.targets.push(format!("{family}_{}", entry.field::<4>(28)));

        let method = entry.field::<8>(40) & COMPRESSED;
        if method != 0 {
            let data = payload.part("an entry's compressed data", 0, entry.field::<4>(16))?;
            let size_bytes = entry.field::<8>(56);
            let is_wanted = kind == KIND_PTX || (kind == KIND_CUBIN && binary.cubins.is_empty());
            if is_wanted && matches!(method, LZ4 | ZSTD) && size_bytes <= room_bytes {
                room_bytes -= size_bytes;
                let mut bytes = decompress(method, data, size_bytes)
                    .ok_or(BinaryError::Malformed("a compressed entry is damaged"))?;
                if kind == KIND_PTX {
                    bytes.truncate(bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len()));
                    binary.ptx.push(Cow::Owned(bytes));
                } else {
                    let mut cubin = Binary::default();
                    cubin::read(Bytes(&bytes), &mut cubin)?;
                    (binary.cubins, binary.relocatable) = (cubin.cubins, cubin.relocatable);
                }
            }
        } else if kind == KIND_CUBIN {
            cubin::read(payload, binary)?;
        } else if kind == KIND_PTX {
            let text = CStr::from_bytes_until_nul(payload.0)
                .map_err(|_| BinaryError::Malformed("a PTX entry has no end"))?;
            binary.ptx.push(Cow::Borrowed(text.to_bytes()));
        }
    }
    if binary.targets.iter().all(|target| target.starts_with("lto")) {
        return Err(BinaryError::LinkTimeOptimization);
    }
    Ok(())
}

fn decompress(method: u64, data: Bytes, size_bytes: u64) -> Option<Vec<u8>> {
    if method == LZ4 {
        let room = size_bytes.min(MAX_LZ4_RATIO * data.len());
        return lz4_flex::block::decompress(data.0, room as usize).ok();
    }
    let mut text = Vec::new();
    let decoder = ruzstd::decoding::StreamingDecoder::new(data.0).ok()?;
    decoder.take(size_bytes).read_to_end(&mut text).ok()?;
    Some(text)
}
