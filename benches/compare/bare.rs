//! The driver's calls as a C program would make them.

use std::ptr;

use cuda_tex::sys::*;
use cuda_tex::{Kernel, Stream};

use crate::{Bench, Outcome};

/// Calls the driver, and returns early if it fails.
macro_rules! cu {
    ($bench:expr, $function:ident($($argument:expr),*)) => {
        // SAFETY: each row passes live handles, and sizes that it has also given to the checked
        // calls.
        unsafe { $bench.context.driver().$function($($argument),*) }?.result()?
    };
}
pub(crate) use cu;

/// One end of a copy.
#[derive(Clone, Copy)]
pub enum End {
    Host(*mut u8),
    /// An address, the pitch in bytes, and the rows in a slice.
    Device(u64, usize, usize),
    Array(CUarray),
}

/// Queues a copy of `rows` x `slices` rows of `row_bytes`, by the simplest call that can.
pub fn copy(bench: &Bench, from: End, to: End, [row_bytes, rows, slices]: [usize; 3]) -> Outcome {
    let stream = bench.stream.raw();
    match (from, to, rows * slices) {
        (End::Host(from), End::Device(to, ..), 1) => {
            cu!(bench, cuMemcpyHtoDAsync(to, from.cast(), row_bytes, stream))
        }
        (End::Device(from, ..), End::Host(to), 1) => {
            cu!(bench, cuMemcpyDtoHAsync(to.cast(), from, row_bytes, stream))
        }
        (End::Device(from, ..), End::Device(to, ..), 1) => {
            cu!(bench, cuMemcpyDtoDAsync(to, from, row_bytes, stream))
        }
        _ => {
            let fields = |end| match end {
                End::Host(at) => {
                    (CU_MEMORYTYPE_HOST, at.cast(), 0, ptr::null_mut(), row_bytes, rows)
                }
                End::Device(at, pitch, rows) => {
                    (CU_MEMORYTYPE_DEVICE, ptr::null_mut(), at, ptr::null_mut(), pitch, rows)
                }
                End::Array(array) => (CU_MEMORYTYPE_ARRAY, ptr::null_mut(), 0, array, 0, 0),
            };
            let mut it = CUDA_MEMCPY3D {
                WidthInBytes: row_bytes,
                Height: rows,
                Depth: slices,
                ..Default::default()
            };
            let host: *mut std::ffi::c_void;
            (it.srcMemoryType, host, it.srcDevice, it.srcArray, it.srcPitch, it.srcHeight) =
                fields(from);
            (it.dstMemoryType, it.dstHost, it.dstDevice, it.dstArray, it.dstPitch, it.dstHeight) =
                fields(to);
            it.srcHost = host;
            cu!(bench, cuMemcpy3DAsync(&it, stream));
        }
    }
    Ok(())
}

/// Launches one block, by the call that cuda-tex makes. Each value is a pointer or a narrower number.
pub fn launch<const N: usize>(
    kernel: &Kernel,
    stream: &Stream,
    threads: usize,
    mut values: [u64; N],
) -> Outcome {
    let config = CUlaunchConfig {
        gridDimX: 1,
        gridDimY: 1,
        gridDimZ: 1,
        blockDimX: threads as u32,
        blockDimY: 1,
        blockDimZ: 1,
        hStream: stream.raw(),
        ..Default::default()
    };
    let mut arguments = values.each_mut().map(|value| ptr::from_mut(value).cast());
    let (driver, arguments) = (stream.context().driver(), arguments.as_mut_ptr());
    // SAFETY: each row passes the arguments that it has also given to the checked launch.
    Ok(unsafe { driver.cuLaunchKernelEx(&config, kernel.raw(), arguments, ptr::null_mut()) }?
        .result()?)
}

pub fn wait(bench: &Bench) -> Outcome {
    cu!(bench, cuStreamSynchronize(bench.stream.raw()));
    Ok(())
}

/// Makes a 2D `f32` array.
pub fn array(bench: &Bench, [width, height]: [usize; 2]) -> Outcome<CUarray> {
    let it = CUDA_ARRAY3D_DESCRIPTOR {
        Width: width,
        Height: height,
        Format: CU_AD_FORMAT_FLOAT,
        NumChannels: 1,
        ..Default::default()
    };
    let mut array = ptr::null_mut();
    cu!(bench, cuArray3DCreate(&mut array, &it));
    Ok(array)
}

pub fn over(array: CUarray) -> CUDA_RESOURCE_DESC {
    let mut resource = CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_ARRAY, ..Default::default() };
    resource.res.array.hArray = array;
    resource
}

pub fn texture(bench: &Bench, array: CUarray) -> Outcome<CUtexObject> {
    let mut texture = 0;
    cu!(bench, cuTexObjectCreate(&mut texture, &over(array), &Default::default(), ptr::null()));
    Ok(texture)
}
