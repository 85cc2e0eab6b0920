//! The runtime API as C uses it: pitched memory, 2D copies, a texture object and a launch.
//!
//! The same binary runs on runtime 13 and on 12. With no nvcc to register the kernel, it is loaded
//! by `cudaLibraryLoadData`, which came in 12.8. `raw_driver.rs` is this program for the driver
//! API.

use std::error::Error;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

use cuda_sys::*;

const PTX: &str = concat!(include_str!("raw_texture.ptx"), "\0");
const WIDTH: usize = 1001;
const HEIGHT: usize = 333;

fn main() -> Result<(), Box<dyn Error>> {
    transpose(&Runtime::load()?)
}

pub fn transpose(rt: &Runtime) -> Result<(), Box<dyn Error>> {
    let gpu = rt.device_properties(0)?;
    println!(
        "runtime {}: {}, sm_{}{}, {} multiprocessors",
        rt.version().unwrap_or(0),
        gpu.name(),
        gpu.major,
        gpu.minor,
        gpu.multiProcessorCount,
    );
    let image: Vec<f32> = (0..WIDTH * HEIGHT).map(|i| i as f32).collect();
    let mut result = vec![-1.0f32; WIDTH * HEIGHT];

    // SAFETY: each copy, the texture and the kernel stay within the extents that were allocated,
    // and the arguments have the types of the kernel's parameters.
    unsafe {
        let (mut library, mut kernel) = (null_mut(), null_mut());
        let ptx = PTX.as_ptr().cast();
        rt.cudaLibraryLoadData(
            &mut library,
            ptx,
            null_mut(),
            null_mut(),
            0,
            null_mut(),
            null_mut(),
            0,
        )?
        .result()?;
        rt.cudaLibraryGetKernel(&mut kernel, library, c"transpose".as_ptr())?.result()?;

        let (mut d_in, mut in_pitch, mut d_out, mut out_pitch) = (null_mut(), 0, null_mut(), 0);
        rt.cudaMallocPitch(&mut d_in, &mut in_pitch, WIDTH * 4, HEIGHT)?.result()?;
        rt.cudaMallocPitch(&mut d_out, &mut out_pitch, HEIGHT * 4, WIDTH)?.result()?;

        let (from, row, kind) = (image.as_ptr().cast(), WIDTH * 4, cudaMemcpyHostToDevice);
        rt.cudaMemcpy2D(d_in, in_pitch, from, row, row, HEIGHT, kind)?.result()?;

        let mut resource =
            cudaResourceDesc { resType: cudaResourceTypePitch2D, ..Default::default() };
        resource.res.pitch2D.devPtr = d_in;
        resource.res.pitch2D.desc =
            rt.cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat)?;
        resource.res.pitch2D.width = WIDTH;
        resource.res.pitch2D.height = HEIGHT;
        resource.res.pitch2D.pitchInBytes = in_pitch;
        let sampler = cudaTextureDesc {
            addressMode: [cudaAddressModeClamp; 3],
            filterMode: cudaFilterModePoint,
            readMode: cudaReadModeElementType,
            ..Default::default()
        };
        let mut texture = 0;
        rt.cudaCreateTextureObject(&mut texture, &resource, &sampler, null())?.result()?;

        let mut extent = [WIDTH as i32, HEIGHT as i32];
        let mut args: [*mut c_void; 5] = [
            (&raw mut texture).cast(),
            (&raw mut d_out).cast(),
            (&raw mut out_pitch).cast(),
            (&raw mut extent[0]).cast(),
            (&raw mut extent[1]).cast(),
        ];
        let block = dim3 { x: 16, y: 16, z: 1 };
        let grid = dim3 { x: WIDTH.div_ceil(16) as u32, y: HEIGHT.div_ceil(16) as u32, z: 1 };
        rt.cudaLaunchKernel(kernel.cast(), grid, block, args.as_mut_ptr(), 0, cudaStreamLegacy)?
            .result()?;

        let (to, row, kind) = (result.as_mut_ptr().cast(), HEIGHT * 4, cudaMemcpyDeviceToHost);
        rt.cudaMemcpy2D(to, row, d_out, out_pitch, row, WIDTH, kind)?.result()?;

        rt.cudaDestroyTextureObject(texture)?.result()?;
        rt.cudaFree(d_in)?.result()?;
        rt.cudaFree(d_out)?.result()?;
        rt.cudaLibraryUnload(library)?.result()?;
    }

    let transposed = (0..WIDTH).flat_map(|x| image[x..].iter().step_by(WIDTH));
    if !result.iter().eq(transposed) {
        return Err("the result is not the transposed image".into());
    }
    println!("all {WIDTH} x {HEIGHT} texels are right");
    Ok(())
}
