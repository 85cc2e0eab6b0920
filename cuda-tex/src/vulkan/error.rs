//! Why something cannot be shared with Vulkan.

use cuda_sys::CUresult;

use crate::{Format, Kind};

/// Why something cannot be shared with Vulkan.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum VulkanError {
    #[error(
        "none of CUDA's {count} devices has the UUID {:032x}: Vulkan is on a software renderer such \
         as lavapipe, or on a GPU that is not NVIDIA's or that CUDA_VISIBLE_DEVICES hides",
        u128::from_be_bytes(*.uuid)
    )]
    NoDevice { uuid: [u8; 16], count: usize },

    #[error(
        "the driver refuses to import this handle as {what} ({status}{}); export it as an opaque \
         handle, from the device that `vulkan::context` was given, and describe it as it was made",
        .reason.as_ref().map_or_else(String::new, |reason| format!(": {reason}"))
    )]
    Import { what: &'static str, status: CUresult, reason: Option<String> },

    #[error("an import needs a second file descriptor for a moment, and got none: {reason}")]
    Duplicate { reason: String },

    #[error("the memory's size is 0; give the `allocationSize` that it was made with")]
    Empty,

    #[error(
        "{needed_bytes} bytes from offset {offset_bytes} do not fit imported memory of \
         {size_bytes} bytes"
    )]
    OutOfBounds { offset_bytes: usize, needed_bytes: usize, size_bytes: usize },

    #[error(
        "the offset is {offset_bytes} bytes, and must be a multiple of {alignment_bytes}; give the \
         offset that the buffer or image was bound at"
    )]
    Misaligned { offset_bytes: usize, alignment_bytes: usize },

    #[error(
        "a {kind} of {format} with {texels:?} texels and {levels} level(s) does not fit the \
         {room_bytes} bytes that its memory has from its offset: it takes {packed_bytes} bytes, and \
         the driver's padding besides; give the extent, format and levels that the image was made with"
    )]
    ArrayTooLarge {
        kind: Kind,
        format: Format,
        texels: [usize; 3],
        levels: usize,
        packed_bytes: usize,
        room_bytes: usize,
    },

    #[error(
        "a timeline semaphore cannot be signalled with {value}: its value only rises, and has been \
         given {last}; signal a greater one"
    )]
    NotRising { value: u64, last: u64 },
}
