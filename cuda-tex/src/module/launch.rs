//! The launch.

#![allow(unsafe_code, reason = "launches kernels")]

use std::ffi::c_void;
use std::iter;
use std::sync::Arc;

use cuda_sys::{self as sys, CUstream};

use super::arg::Argument;
use super::bind::Binding;
use super::grid::volume;
use super::{Args, Grid, Kernel, ModuleError};
use crate::context::{self, Api, Resource, Use, Work, call};
use crate::{Error, Result, Stream};

/// All that a launch touches.
struct Uses<'a> {
    module: &'a Arc<Resource>,
    arguments: &'a [Argument<'a>],
    indirect: &'a [Argument<'a>],
    bound: &'a [Binding],
}

// A chain of iterators would say the same, at several times the cost.
impl<'a> context::Uses<'a> for Uses<'a> {
    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Use<'a>)) {
        visit(Use::read(self.module));
        for arguments in [self.arguments, self.indirect] {
            for argument in arguments {
                if let Some(used) = argument.used {
                    visit(used);
                }
            }
        }
        for binding in self.bound {
            visit(binding.used());
        }
    }
}

impl Kernel {
    /// Queues the kernel, after all earlier work that its arguments conflict with.
    ///
    /// `args` is a tuple of [`KernelArg`](crate::KernelArg)s, or an [`ArgList`](crate::ArgList).
    /// Their number, sizes and types are checked as far as the module tells them, and `grid`
    /// against the kernel's and the device's limits. Every argument may be dropped as soon as this
    /// returns.
    ///
    /// ```
    /// use cuda_tex::{Buffer, Grid};
    /// # let gpu = cuda_tex::fake::Gpu::new();
    /// # gpu.stand_in("fill", |launch| launch.pointer::<f32>(0).write(0, &[launch.arg(1); 1000]));
    /// # let context = gpu.context()?;
    /// # let stream = context.stream()?;
    /// # let module = context.load_ptx(".version 8.0 .target sm_50 .entry _Z4fillPffi(.param .u64 a, .param .f32 b, .param .u32 c) {}")?;
    ///
    /// // __global__ void fill(float* out, float value, int count)
    /// let fill = module.kernel("fill")?;
    /// let mut out = Buffer::<f32>::zeroed(&stream, 1000)?;
    /// let grid = Grid::cover([1000], [256]);
    /// // SAFETY: the kernel writes out[..1000] and nothing else.
    /// unsafe { fill.launch(&stream, grid, (&mut out, 0.5_f32, 1000)) }?;
    /// assert_eq!(out.to_vec(&stream)?, [0.5; 1000]);
    ///
    /// // SAFETY: as above. It is refused, since 0.5 is an f64.
    /// assert!(unsafe { fill.launch(&stream, grid, (&mut out, 0.5, 1000)) }.is_err());
    /// # Ok::<(), cuda_tex::Error>(())
    /// ```
    ///
    /// # Safety
    ///
    /// No host can see what a kernel does, so the caller vouches that with these arguments it:
    ///
    /// - stays inside the memory that it is given, and its module's globals;
    /// - writes only to what is passed as `&mut`, to bound surfaces and to `__device__` globals;
    /// - does not race on such a global with a launch on another stream;
    /// - reaches nothing by a raw address or handle that [`launch_using`](Self::launch_using) has
    ///   not been told of, unless the caller keeps that alive and orders its uses.
    #[doc(alias("cuLaunchKernel", "cudaLaunchKernel"))]
    #[inline]
    pub unsafe fn launch(&self, stream: &Stream, grid: Grid, args: impl Args) -> Result<()> {
        // SAFETY: the contract is the same.
        unsafe { self.launch_using(stream, grid, args, ()) }
    }

    /// As [`launch`](Self::launch), for a kernel that also reaches `indirect` through addresses or
    /// handles stored in a struct, a buffer or a global.
    ///
    /// `indirect` is written like `args`, such as `(&texture, &mut nodes)`. It is not passed to the
    /// kernel, but is kept alive and ordered as if it were.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    #[inline]
    pub unsafe fn launch_using(
        &self,
        stream: &Stream,
        grid: Grid,
        args: impl Args,
        indirect: impl Args,
    ) -> Result<()> {
        if !args.with(
            #[inline(always)]
            |arguments, _| self.function.has_accepted(arguments),
        ) {
            self.check_arguments(&args)?;
        }
        // SAFETY: the arguments match the parameters, and the caller vouches for the kernel.
        unsafe { self.queue(stream, grid, &args, &indirect) }
    }

    #[cold]
    #[inline(never)]
    fn check_arguments(&self, args: &impl Args) -> Result<()> {
        args.with(|arguments, _| self.function.check_arguments(arguments))
    }

    /// As [`launch`](Self::launch), but the arguments are not compared with the parameters.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch), and each parameter must have an argument of its size.
    pub unsafe fn launch_unchecked(
        &self,
        stream: &Stream,
        grid: Grid,
        args: impl Args,
    ) -> Result<()> {
        // SAFETY: the caller vouches for both the arguments and the kernel.
        unsafe { self.queue(stream, grid, &args, &()) }
    }

    /// A launch takes about as long as 7,000 instructions, so a few hundred more can be measured.
    /// The usual one is therefore inlined where its arguments are known, and the rest kept out of
    /// its way.
    ///
    /// # Safety
    ///
    /// As for `launch_unchecked`.
    #[inline(always)]
    unsafe fn queue(
        &self,
        stream: &Stream,
        grid: Grid,
        args: &impl Args,
        indirect: &impl Args,
    ) -> Result<()> {
        let usual = self.function.takes(&grid)
            && !grid.cooperative
            && !self.module.may_bind(&self.function)
            && !stream.is_recording();
        // SAFETY: the contract is the same, and a usual launch has a good grid and nothing bound.
        unsafe {
            match usual {
                true => self.submit(stream, &grid, args, indirect, &[]),
                false => self.queue_unusual(stream, grid, args, indirect),
            }
        }
    }

    /// # Safety
    ///
    /// As for `launch_unchecked`.
    #[inline(never)]
    unsafe fn queue_unusual(
        &self,
        stream: &Stream,
        grid: Grid,
        args: &impl Args,
        indirect: &impl Args,
    ) -> Result<()> {
        self.function.check_grid(&grid)?;
        self.allow_shared(grid.shared_bytes)?;
        let bound = self.module.bound_for(iter::once(&*self.function))?;
        if grid.blocks.contains(&0) {
            return Ok(());
        }
        if stream.is_recording() {
            // SAFETY: the grid has been checked, and the caller vouches for the rest.
            return unsafe { self.record(stream, &grid, args, indirect) };
        }
        let bound = bound.as_ref().map_or(&[][..], |bound| bound);
        // SAFETY: the grid has been checked, and the caller vouches for the rest.
        unsafe { self.submit(stream, &grid, args, indirect, bound) }
            .map_err(|error| self.explain(error, &grid))
    }

    /// Adds the launch to a graph, each of whose replays looks up what is bound then.
    ///
    /// # Safety
    ///
    /// As for `launch_unchecked`. `grid` is within the limits.
    #[cold]
    unsafe fn record(
        &self,
        stream: &Stream,
        grid: &Grid,
        args: &impl Args,
        indirect: &impl Args,
    ) -> Result<()> {
        // SAFETY: the contract is the same, and the kernel reads nothing before a replay.
        unsafe { self.submit(stream, grid, args, indirect, &[]) }
            .map_err(|error| self.explain(error, grid))?;
        stream.record_kernel(Box::new(self.clone()));
        Ok(())
    }

    /// # Safety
    ///
    /// As for `launch_unchecked`. `grid` is within the limits, and `bound` is what the kernel
    /// reads.
    #[inline(always)]
    unsafe fn submit(
        &self,
        stream: &Stream,
        grid: &Grid,
        args: &impl Args,
        indirect: &impl Args,
        bound: &[Binding],
    ) -> Result<()> {
        args.with(
            #[inline(always)]
            |arguments, pointers| {
                indirect.with(
                    #[inline(always)]
                    |indirect, _| {
                        let uses =
                            Uses { module: &self.module.0.resource, arguments, indirect, bound };
                        // SAFETY: `submit` refuses a module of another context, and each pointer is
                        // to an argument that outlives the call.
                        stream.submit(
                            Work::Launch,
                            uses,
                            #[inline(always)]
                            |raw| unsafe { self.enqueue(stream.api(), raw, grid, pointers) },
                        )
                    },
                )
            },
        )
    }

    /// Gives the numbers behind the driver's refusal of a cooperative grid.
    #[cold]
    fn explain(&self, error: Error, grid: &Grid) -> Error {
        if error.status() != Some(sys::CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE) {
            return error;
        }
        let (kernel, blocks) = (self.name().to_owned(), volume(grid.blocks));
        match self.resident_blocks(volume(grid.block), grid.shared_bytes) {
            Ok(most) => ModuleError::Cooperative { kernel, blocks, most }.into(),
            Err(error) => error,
        }
    }

    /// # Safety
    ///
    /// `api` is the module's, `grid` is within the limits, and `pointers` has each parameter's
    /// value.
    #[inline(always)]
    unsafe fn enqueue(
        &self,
        api: &Api,
        stream: CUstream,
        grid: &Grid,
        pointers: &mut [*mut c_void],
    ) -> Result<()> {
        let narrow = |[x, y, z]: [usize; 3]| [x as u32, y as u32, z as u32];
        let size @ [[gx, gy, gz], [bx, by, bz]] = [narrow(grid.blocks), narrow(grid.block)];
        let (function, shared) = (self.raw(), grid.shared_bytes as u32);
        // SAFETY: `self` keeps the function loaded, and the driver copies the values before it
        // returns.
        unsafe {
            if !grid.cooperative {
                return api.launch(function, size, shared, stream, pointers);
            }
            let pointers = pointers.as_mut_ptr();
            call!(
                api,
                cuLaunchCooperativeKernel(
                    function, gx, gy, gz, bx, by, bz, shared, stream, pointers
                )
            )
        }
    }
}
