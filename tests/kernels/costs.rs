//! What a launch costs, in driver calls and allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;

use cuda_tex::fake::{Gpu, Settings};
use cuda_tex::sys::{CUDA_SUCCESS, CUfunction, CUlaunchConfig, CUresult};
use cuda_tex::{ArgList, Array, Buffer, Context, Grid, Sampler};

use crate::BASIC_PTX;
use crate::support::{Outcome, Rig};

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the contract is the caller's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the contract is the caller's.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

extern "C" fn no_launch(
    _: *const CUlaunchConfig,
    _: CUfunction,
    _: *mut *mut c_void,
    _: *mut *mut c_void,
) -> CUresult {
    CUDA_SUCCESS
}

#[test]
fn a_launch_makes_two_driver_calls() -> Outcome {
    let rig = Rig::fake(Settings::new());
    let fill = rig.basic().kernel("fill")?;
    let mut out = Buffer::<f32>::zeroed(&rig.stream, 1)?;
    let before = rig.spy().driver_calls();
    rig.run(&fill, (&mut out, 0_f32, 1, 0, 0_f32))?;
    assert_eq!(rig.spy().driver_calls() - before, 2);
    Ok(())
}

#[test]
fn a_repeated_launch_allocates_nothing() -> Outcome {
    // SAFETY: a launch that does nothing breaks no promise. The fake's own would allocate.
    let driver =
        unsafe { Gpu::new().driver().patched(|table| table.cuLaunchKernelEx = Some(no_launch)) };
    let context = Context::with_driver(driver, 0)?;
    let (stream, module) = (context.stream()?, context.load_ptx(BASIC_PTX)?);
    let texture = Array::<f32, 1>::zeroed(&stream, [2])?.texture(Sampler::point())?;
    module.bind_texture(&stream, "stored", &texture)?;
    let (sample, mut out) = (module.kernel("sample")?, Buffer::<f32>::zeroed(&stream, 1)?);
    let mut list = ArgList::new();
    list.push(&texture).push(0_u64);

    let before = ALLOCATIONS.get();
    // SAFETY: nothing runs.
    unsafe {
        sample.launch(&stream, Grid::new([1], [1]), (&texture, &mut out))?;
        sample.launch(&stream, Grid::new([1], [1]), &list)?;
    }
    assert_eq!(ALLOCATIONS.get(), before);
    Ok(())
}
