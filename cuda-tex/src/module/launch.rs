//! The launch.

#![allow(unsafe_code, reason = "launches kernels")]

use std::ffi::c_void;
use std::slice;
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

impl context::Uses for Uses<'_> {
    #[inline(always)]
    fn each<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        visit(Use::read(self.module));
        self.arguments.each(visit);
        self.indirect.each(visit);
        self.bound.each(visit);
    }
}

impl context::Uses for &[Argument<'_>] {
    #[inline(always)]
    fn each<'a>(&'a self, visit: &mut dyn FnMut(Use<'a>)) {
        for argument in *self {
            if let Some(used) = argument.used {
                visit(used);
            }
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
        if usual {
            let mut queued = false;
            self.with_uses(
                args,
                indirect,
                #[inline(always)]
                |uses, pointers| {
                    stream.submit_inline(
                        Work::Launch,
                        &uses,
                        #[inline(always)]
                        |raw| {
                            // Another thread's first binding may have come before this launch.
                            if self.module.has_bound() {
                                return Ok(());
                            }
                            queued = true;
                            // SAFETY: `submit_inline` refuses a module of another context, the grid
                            // is good, and the caller vouches for the rest.
                            unsafe { self.enqueue(stream.api(), raw, &grid, pointers) }
                        },
                    )
                },
            )?;
            if queued {
                return Ok(());
            }
        }
        // SAFETY: the contract is the same.
        unsafe { self.queue_unusual(stream, grid, args, indirect) }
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
        // SAFETY: the contract is the same.
        self.with_uses(args, indirect, |uses, pointers| unsafe {
            self.queue_any(stream, &grid, uses, pointers)
        })
    }

    /// Lends `queue` what the arguments touch, and a pointer to the value of each.
    #[inline(always)]
    fn with_uses(
        &self,
        args: &impl Args,
        indirect: &impl Args,
        queue: impl FnOnce(Uses<'_>, &mut [*mut c_void]) -> Result<()>,
    ) -> Result<()> {
        let module = &self.module.0.resource;
        args.with(
            #[inline(always)]
            |arguments, pointers| {
                indirect.with(
                    #[inline(always)]
                    |indirect, _| queue(Uses { module, arguments, indirect, bound: &[] }, pointers),
                )
            },
        )
    }

    /// # Safety
    ///
    /// As for `launch_unchecked`, with `uses` and `pointers` from `with_uses`.
    unsafe fn queue_any(
        &self,
        stream: &Stream,
        grid: &Grid,
        uses: Uses<'_>,
        pointers: &mut [*mut c_void],
    ) -> Result<()> {
        if !self.function.takes(grid) {
            self.function.check_grid(grid)?;
            self.allow_shared(grid.shared_bytes)?;
        }
        let bound = self.module.bound_for(slice::from_ref(self))?;
        if grid.blocks.contains(&0) {
            return Ok(());
        }
        // Each replay of a graph looks up what is bound then.
        let uses = if stream.is_recording() { uses } else { Uses { bound: &bound, ..uses } };
        // SAFETY: `submit` refuses a module of another context, the grid has been checked, and the
        // caller vouches for the rest.
        let mut enqueue = |raw| unsafe { self.enqueue(stream.api(), raw, grid, pointers) };
        stream
            .submit(Work::Launch, &uses, &mut enqueue)
            .map_err(|error| self.explain(error, grid))?;
        stream.record_kernel(self, |other| Arc::ptr_eq(&self.function, &other.function));
        Ok(())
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
