//! The driver API as C uses it: pitched memory, 2D copies, a texture object and a launch.
//!
//! Each call ends in `?.result()?`. The first `?` fails if the library lacks the function, and the
//! second if the call did. `raw_runtime.rs` is the same program for the runtime API.

use std::error::Error;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use cuda_sys::*;

const PTX: &str = concat!(include_str!("raw_texture.ptx"), "\0");
const WIDTH: usize = 1001;
const HEIGHT: usize = 333;

fn main() -> Result<(), Box<dyn Error>> {
    transpose(&Driver::load()?)
}

pub fn transpose(cu: &Driver) -> Result<(), Box<dyn Error>> {
    let image: Vec<f32> = (0..WIDTH * HEIGHT).map(|i| i as f32).collect();
    let mut result = vec![-1.0f32; WIDTH * HEIGHT];

    // SAFETY: each copy, the texture and the kernel stay within the extents that were allocated,
    // and the arguments have the types of the kernel's parameters.
    unsafe {
        let (mut device, mut context) = (0, null_mut());
        cu.cuInit(0)?.result()?;
        cu.cuDeviceGet(&mut device, 0)?.result()?;
        cu.cuDevicePrimaryCtxRetain(&mut context, device)?.result()?;
        cu.cuCtxSetCurrent(context)?.result()?;

        let (mut module, mut kernel) = (null_mut(), null_mut());
        cu.cuModuleLoadData(&mut module, PTX.as_ptr().cast())?.result()?;
        cu.cuModuleGetFunction(&mut kernel, module, c"transpose".as_ptr())?.result()?;

        let (mut d_in, mut in_pitch, mut d_out, mut out_pitch) = (0, 0, 0, 0);
        cu.cuMemAllocPitch(&mut d_in, &mut in_pitch, WIDTH * 4, HEIGHT, 4)?.result()?;
        cu.cuMemAllocPitch(&mut d_out, &mut out_pitch, HEIGHT * 4, WIDTH, 4)?.result()?;

        let upload = CUDA_MEMCPY2D {
            srcMemoryType: CU_MEMORYTYPE_HOST,
            srcHost: image.as_ptr().cast(),
            srcPitch: WIDTH * 4,
            dstMemoryType: CU_MEMORYTYPE_DEVICE,
            dstDevice: d_in,
            dstPitch: in_pitch,
            WidthInBytes: WIDTH * 4,
            Height: HEIGHT,
            ..Default::default()
        };
        cu.cuMemcpy2D(&upload)?.result()?;

        let mut resource =
            CUDA_RESOURCE_DESC { resType: CU_RESOURCE_TYPE_PITCH2D, ..Default::default() };
        resource.res.pitch2D.devPtr = d_in;
        resource.res.pitch2D.format = CU_AD_FORMAT_FLOAT;
        resource.res.pitch2D.numChannels = 1;
        resource.res.pitch2D.width = WIDTH;
        resource.res.pitch2D.height = HEIGHT;
        resource.res.pitch2D.pitchInBytes = in_pitch;
        let sampler = CUDA_TEXTURE_DESC {
            addressMode: [CU_TR_ADDRESS_MODE_CLAMP; 3],
            filterMode: CU_TR_FILTER_MODE_POINT,
            ..Default::default()
        };
        let mut texture = 0;
        cu.cuTexObjectCreate(&mut texture, &resource, &sampler, null())?.result()?;

        let (mut width, mut height) = (WIDTH as i32, HEIGHT as i32);
        let mut args: [*mut c_void; 5] = [
            (&raw mut texture).cast(),
            (&raw mut d_out).cast(),
            (&raw mut out_pitch).cast(),
            (&raw mut width).cast(),
            (&raw mut height).cast(),
        ];
        let (x, y) = (WIDTH.div_ceil(16) as u32, HEIGHT.div_ceil(16) as u32);
        let (stream, args) = (CU_STREAM_LEGACY, args.as_mut_ptr());
        cu.cuLaunchKernel(kernel, x, y, 1, 16, 16, 1, 0, stream, args, null_mut())?.result()?;

        let download = CUDA_MEMCPY2D {
            srcMemoryType: CU_MEMORYTYPE_DEVICE,
            srcDevice: d_out,
            srcPitch: out_pitch,
            dstMemoryType: CU_MEMORYTYPE_HOST,
            dstHost: result.as_mut_ptr().cast(),
            dstPitch: HEIGHT * 4,
            WidthInBytes: HEIGHT * 4,
            Height: WIDTH,
            ..Default::default()
        };
        cu.cuMemcpy2D(&download)?.result()?;

        cu.cuTexObjectDestroy(texture)?.result()?;
        cu.cuMemFree(d_in)?.result()?;
        cu.cuMemFree(d_out)?.result()?;
        cu.cuModuleUnload(module)?.result()?;
        cu.cuDevicePrimaryCtxRelease(device)?.result()?;
        println!(
            "driver {}: rows of {} bytes have a pitch of {in_pitch}",
            cu.version().unwrap_or(0),
            WIDTH * 4
        );
    }

    match (0..image.len()).find(|i| result[i % WIDTH * HEIGHT + i / WIDTH] != image[*i]) {
        Some(i) => return Err(format!("texel {i} is wrong").into()),
        None => println!("all {WIDTH} x {HEIGHT} texels are right"),
    }
    Ok(())
}
