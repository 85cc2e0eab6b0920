//! Why a tensor cannot be shared.

use dlpark::ffi::{DLDataType, DLDataTypeCode, DLDevice, DLDeviceType};

/// Why a tensor cannot be shared. Shapes and strides are in DLPack's order and units.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum DlpackError {
    #[error("the tensor breaks DLPack's rules: {reason}")]
    Malformed { reason: String },

    #[error(
        "the tensor is in {}, but the stream is on CUDA device {stream_device}; have its library \
         copy it to that device",
        memory_name(.found)
    )]
    Device { found: DLDevice, stream_device: usize },

    #[error(
        "the tensor holds {}, but was asked for as {}; change the element type, or have its \
         library convert it",
        type_name(.found), type_name(.asked)
    )]
    Type { found: DLDataType, asked: DLDataType },

    #[error(
        "a tensor of shape {shape:?} cannot hold elements of {channels} channels, which must be its \
         last axis; move that axis last and make a contiguous copy, or change the element type"
    )]
    Channels { shape: Box<[i64]>, channels: usize },

    #[error(
        "a tensor of shape {shape:?} has {found} axes of elements, but was asked for with {asked}; \
         change the number of axes or the element's channels, or take it as a `Buffer`"
    )]
    Axes { shape: Box<[i64]>, found: usize, asked: usize },

    #[error(
        "axis {axis} of a tensor of shape {shape:?} and strides {strides:?} needs a stride of {}\
         {needed}; make a contiguous copy, as `cupy.ascontiguousarray` or `Tensor.contiguous` does",
        if *.or_more { "at least " } else { "" }
    )]
    Strides { shape: Box<[i64]>, strides: Box<[i64]>, axis: usize, needed: usize, or_more: bool },

    #[error(
        "the {what} is {offset_bytes} bytes past a multiple of {alignment_bytes}, which is its \
         elements' alignment; copy it to memory of its own, or use an element type that needs less"
    )]
    Misaligned { what: &'static str, offset_bytes: usize, alignment_bytes: usize },

    #[error(
        "a legacy tensor cannot be marked read-only; export a versioned one, or use `export_mut`"
    )]
    LegacyReadOnly,

    #[error("{number} names no stream: DLPack takes a stream's handle, 1, 2, or -1 for no stream")]
    Stream { number: isize },
}

impl DlpackError {
    pub(super) fn malformed(reason: impl ToString) -> Self {
        Self::Malformed { reason: reason.to_string() }
    }
}

fn memory_name(device: &DLDevice) -> String {
    match device.device_type {
        DLDeviceType::CPU => "host memory".into(),
        DLDeviceType::CUDAHOST => "pinned host memory".into(),
        DLDeviceType::CUDA => format!("the memory of CUDA device {}", device.device_id),
        DLDeviceType(other) => format!("the memory of a device of type {other}"),
    }
}

/// As NumPy writes it.
fn type_name(&DLDataType { code, bits, lanes }: &DLDataType) -> String {
    let scalar = match code {
        DLDataTypeCode::INT => format!("int{bits}"),
        DLDataTypeCode::UINT => format!("uint{bits}"),
        DLDataTypeCode::FLOAT => format!("float{bits}"),
        DLDataTypeCode::BFLOAT => format!("bfloat{bits}"),
        DLDataTypeCode::COMPLEX => format!("complex{bits}"),
        DLDataTypeCode::BOOL => "bool".into(),
        DLDataTypeCode(other) => format!("type {other} of {bits} bits"),
    };
    if lanes == 1 { scalar } else { format!("vectors of {lanes} {scalar}") }
}
