//! Checks a tensor's description, and turns it into an extent and a pitch. Pure.

use dlpark::TensorRef;
use dlpark::ffi::DLDeviceType;

use super::DlpackError;
use super::element::Type;

type Result<T> = std::result::Result<T, DlpackError>;

/// A tensor on the right device, whose elements are known to be of one [`Type`].
pub(super) struct Checked<'a> {
    tensor: TensorRef<'a>,
    element: Type,
    /// Its axes, without the one of channels.
    axes: usize,
    /// Of its first element, or 0 if it has none. It is at most `isize::MAX`.
    pub address: u64,
}

pub(super) fn require_aligned(
    what: &'static str,
    bytes: usize,
    alignment_bytes: usize,
) -> Result<()> {
    match bytes % alignment_bytes {
        0 => Ok(()),
        offset_bytes => Err(DlpackError::Misaligned { what, offset_bytes, alignment_bytes }),
    }
}

impl<'a> Checked<'a> {
    pub fn new(tensor: TensorRef<'a>, element: Type, stream_device: usize) -> Result<Self> {
        let found = tensor.device();
        let is_ours = usize::try_from(found.device_id) == Ok(stream_device);
        match found.device_type {
            DLDeviceType::CUDA if is_ours => {}
            // Every device reaches managed memory, whose device number means nothing.
            DLDeviceType::CUDAMANAGED => {}
            _ => return Err(DlpackError::Device { found, stream_device }),
        }
        let (axes, address) = (element_axes(&tensor, element)?, address(&tensor)?);
        require_aligned("tensor's address", address as usize, element.alignment_bytes)?;
        Ok(Self { tensor, element, axes, address })
    }

    /// The number of elements, if there are no gaps between them.
    pub fn contiguous_len(&self) -> Result<usize> {
        self.check_strides(false)?;
        Ok(self.tensor.num_bytes() / self.element.bytes())
    }

    /// The extent and the pitch in bytes, if the only gaps are between evenly spaced rows.
    pub fn rows<const N: usize>(&self) -> Result<([usize; N], usize)> {
        let shape = self.tensor.shape();
        if self.axes != N {
            return Err(DlpackError::Axes { shape: shape.into(), found: self.axes, asked: N });
        }
        let extent: [usize; N] = std::array::from_fn(|axis| shape[N - 1 - axis] as usize);
        let row_bytes = extent[0].saturating_mul(self.element.bytes());
        let pitch_bytes = self.check_strides(true)?.unwrap_or(row_bytes);
        require_aligned("tensor's pitch", pitch_bytes, self.element.alignment_bytes)?;
        Ok((extent, pitch_bytes))
    }

    /// Requires each axis to step over just what lies inside it. With `padded` the step from row to
    /// row may be longer, and is returned in bytes. An axis of length 1 may have any stride.
    fn check_strides(&self, padded: bool) -> Result<Option<usize>> {
        let (shape, mut inside, mut pitch) = (self.tensor.shape(), 1_usize, None);
        let Some(strides) = self.tensor.strides().filter(|_| self.tensor.num_elements() > 0) else {
            return Ok(None);
        };
        for axis in (0..shape.len()).rev().filter(|&axis| shape[axis] > 1) {
            let or_more = padded && pitch.is_none() && axis + 1 < self.axes;
            let stride = usize::try_from(strides[axis]).unwrap_or(0);
            if stride < inside || (stride > inside && !or_more) {
                let (shape, strides) = (shape.into(), strides.into());
                return Err(DlpackError::Strides { shape, strides, axis, needed: inside, or_more });
            }
            pitch = pitch.or(or_more.then_some(stride));
            inside = stride.checked_mul(shape[axis] as usize).ok_or_else(too_far)?;
        }
        let unit_bytes = self.tensor.dtype().element_size();
        inside.checked_mul(unit_bytes).ok_or_else(too_far)?;
        Ok(pitch.map(|stride| stride * unit_bytes))
    }
}

/// CuPy divides a negative stride as an unsigned number, which makes it huge.
fn too_far() -> DlpackError {
    DlpackError::malformed(
        "its strides reach beyond what can be addressed, as those of a flipped CuPy array do; make a \
         contiguous copy, as `cupy.ascontiguousarray` does",
    )
}

/// Checks the type. The channels of an element are the tensor's last axis, or its type's lanes.
fn element_axes(tensor: &TensorRef<'_>, Type { scalar, channels, .. }: Type) -> Result<usize> {
    let (found, shape) = (tensor.dtype(), tensor.shape());
    let lanes = usize::from(found.lanes);
    if (found.code, found.bits) != (scalar.code, scalar.bits) || ![1, channels].contains(&lanes) {
        let lanes = if lanes == 1 { 1 } else { channels.try_into().unwrap_or(u16::MAX) };
        Err(DlpackError::Type { found, asked: dlpark::ffi::DLDataType { lanes, ..scalar } })
    } else if lanes == channels {
        Ok(shape.len())
    } else if shape.last() == Some(&(channels as i64)) {
        Ok(shape.len() - 1)
    } else {
        Err(DlpackError::Channels { shape: shape.into(), channels })
    }
}

fn address(tensor: &TensorRef<'_>) -> Result<u64> {
    if tensor.num_elements() == 0 {
        return Ok(0);
    }
    if tensor.data_ptr().is_null() {
        return Err(DlpackError::malformed("it has elements, and its address is null"));
    }
    let address = (tensor.data_ptr().addr() as u64).checked_add(tensor.byte_offset());
    let address = address.filter(|&address| address <= isize::MAX as u64);
    address.ok_or_else(|| DlpackError::malformed("it starts beyond what can be addressed"))
}
