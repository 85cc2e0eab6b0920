//! A library for Python that transposes a CuPy or PyTorch image through a texture, with no copy in
//! or out. `transposer.py` is its Python half, and `check.py` tests the two on a GPU:
//!
//! ```sh
//! cargo build --example cupy
//! python3 examples/cupy/check.py target/debug/examples/libcupy.so
//! ```

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_void};
use std::ptr;
use std::sync::OnceLock;

use cuda_tex::dlpack::dlpark::ffi::{DLManagedTensor, DLManagedTensorVersioned};
use cuda_tex::dlpack::dlpark::{Managed, ManagedTensorBase};
use cuda_tex::{Context, Grid, Kernel, Pitched, Sampler, Stream, dlpack};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Image = Pitched<f32, 2>;

thread_local!(static LAST_ERROR: RefCell<CString> = RefCell::default());

/// The result, or else `failed` with the message kept for [`last_error`].
fn report<T>(failed: T, body: impl FnOnce() -> Outcome<T>) -> T {
    body().unwrap_or_else(|error| {
        LAST_ERROR.set(CString::new(error.to_string()).unwrap_or_default());
        failed
    })
}

fn gpu() -> Outcome<&'static (Stream, Kernel)> {
    static GPU: OnceLock<cuda_tex::Result<(Stream, Kernel)>> = OnceLock::new();
    let open = || {
        let context = Context::new(0)?;
        let module = context.load_ptx(include_str!("../raw_texture.ptx"))?;
        Ok((context.stream()?, module.kernel("transpose")?))
    };
    Ok(GPU.get_or_init(open).as_ref()?)
}

/// # Safety
/// As for [`transpose`].
unsafe fn transpose_as<M: ManagedTensorBase + 'static>(raw: *mut M) -> Outcome<Image> {
    // SAFETY: the caller hands the tensor over.
    let tensor = unsafe { Managed::from_raw(raw) }?;
    let (stream, kernel) = gpu()?;
    // SAFETY: its producer was given this stream's number.
    let image = unsafe { Pitched::<f32, 2>::from_dlpack(stream, tensor) }?;
    let texture = image.texture(Sampler::point())?;

    let [width, height] = image.extent();
    let mut out = Image::zeroed(stream, [height, width])?;
    let (grid, pitch_bytes) = (Grid::cover([width, height], [16, 16]), out.pitch_bytes());
    let args = (&texture, &mut out, pitch_bytes, width as i32, height as i32);
    // SAFETY: the kernel writes `width` rows of `height` elements, which is all of `out`.
    unsafe { kernel.launch(stream, grid, args) }?;
    Ok(out)
}

/// Why the latest call on this thread failed.
#[unsafe(no_mangle)]
pub extern "C" fn last_error() -> *const c_char {
    LAST_ERROR.with_borrow(|message| message.as_ptr())
}

/// The number of the stream that reads the input, or 0 on failure.
#[unsafe(no_mangle)]
pub extern "C" fn input_stream() -> isize {
    report(0, || Ok(gpu()?.0.dlpack_number()))
}

/// Waits for all work, and lets go of the tensors that it read. False on failure.
#[unsafe(no_mangle)]
pub extern "C" fn synchronize() -> bool {
    report(false, || Ok(gpu()?.0.context().synchronize().map(|()| true)?))
}

/// Queues the transposition of a tensor, and gives the new image, or null on failure.
///
/// # Safety
/// The caller hands over a tensor whose producer was given [`input_stream`], and that nothing writes
/// until the image has been read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn transpose(tensor: *mut c_void, versioned: bool) -> Option<Box<Image>> {
    // SAFETY: the contract is the same.
    let image = || unsafe {
        match versioned {
            true => transpose_as::<DLManagedTensorVersioned>(tensor.cast()),
            false => transpose_as::<DLManagedTensor>(tensor.cast()),
        }
    };
    report(None, || Ok(Some(Box::new(image()?))))
}

/// Gives a tensor over `image` for use on stream `number`, or null on failure.
///
/// # Safety
/// `number` is what a consumer has passed to `__dlpack__`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn export(image: &mut Image, number: isize, versioned: bool) -> *mut c_void {
    report(ptr::null_mut(), || {
        // SAFETY: the consumer's stream lives as long as its call does.
        let consumer = unsafe { Stream::from_dlpack_number(image.context(), Some(number)) }?;
        Ok(if versioned {
            let tensor: dlpack::Versioned = dlpack::export_mut(image, consumer.as_ref())?;
            tensor.into_raw().cast()
        } else {
            let tensor: dlpack::Legacy = dlpack::export_mut(image, consumer.as_ref())?;
            tensor.into_raw().cast()
        })
    })
}

/// Drops an image. Its tensors stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn drop_image(_: Box<Image>) {}

/// Drops a tensor that no consumer took.
///
/// # Safety
/// The caller hands over what [`export`] gave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn drop_tensor(tensor: *mut c_void, versioned: bool) {
    // SAFETY: the caller vouches for it.
    unsafe {
        match versioned {
            true => drop(dlpack::Versioned::from_raw(tensor.cast())),
            false => drop(dlpack::Legacy::from_raw(tensor.cast())),
        }
    }
}
