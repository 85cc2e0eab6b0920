//! The launch.

#![allow(unsafe_code, reason = "launches kernels")]

use std::ffi::c_void;
use std::sync::Arc;
use std::{iter, ptr, slice};

use cuda_sys::{self as sys, CUstream};

use super::arg::Argument;
use super::bind::Binding;
use super::grid::volume;
use super::{Args, Grid, Kernel, ModuleError};
use crate::context::{Api, Resource, Use, Work, call};
use crate::{Error, Result, Stream};

/// All that a launch touches. The equivalent chain of adapters is slower.
struct Uses<'a> {
    module: Option<&'a Arc<Resource>>,
    arguments: slice::Iter<'a, Argument<'a>>,
    indirect: slice::Iter<'a, Argument<'a>>,
    bound: slice::Iter<'a, Binding>,
}

impl<'a> Iterator for Uses<'a> {
    type Item = Use<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Use<'a>> {
        while let Some(argument) = self.arguments.next().or_else(|| self.indirect.next()) {
            if argument.used.is_some() {
                return argument.used;
            }
        }
        self.module
            .take()
            .map(Use::read)
            .or_else(|| self.bound.next().map(Binding::used))
    }
}

impl Kernel {
    /// Queues the kernel, after all earlier work that its arguments conflict with.
    ///
    /// `args` is a tuple of [`KernelArg`](crate::KernelArg)s, or an [`ArgList`](crate::ArgList).
    /// Their number, sizes and types are checked as far as the module tells them, and `grid` against
    /// the kernel's and the device's limits. Every argument may be dropped as soon as this returns.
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
        args.with(|arguments, pointers| {
            self.function.check_arguments(arguments)?;
            // SAFETY: the arguments match the parameters, and the caller vouches for the kernel.
            indirect.with(|indirect, _| unsafe {
                self.queue(stream, &grid, arguments, pointers, indirect)
            })
        })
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
        args.with(|arguments, pointers| unsafe {
            self.queue(stream, &grid, arguments, pointers, &[])
        })
    }

    /// # Safety
    ///
    /// As for `launch_unchecked`. `pointers` is as long as `arguments`.
    unsafe fn queue(
        &self,
        stream: &Stream,
        grid: &Grid,
        arguments: &[Argument<'_>],
        pointers: &mut [*mut c_void],
        indirect: &[Argument<'_>],
    ) -> Result<()> {
        let bound = self.module.bound_for(iter::once(&*self.function))?;
        if !self.function.takes(grid) && !self.prepare(grid)? {
            return Ok(());
        }
        for (pointer, argument) in pointers.iter_mut().zip(arguments) {
            *pointer = argument.pointer();
        }
        let mut bound = bound.as_ref().map_or(&[][..], |bound| bound);
        if stream.is_recording() {
            // Each replay looks up what is bound then.
            bound = &[];
            stream.record_kernel(Box::new(self.clone()));
        }
        let uses = Uses {
            module: Some(&self.module.0.resource),
            arguments: arguments.iter(),
            indirect: indirect.iter(),
            bound: bound.iter(),
        };
        // SAFETY: `submit` refuses a module of another context, `grid` was checked, and each pointer
        // is to an argument that outlives the call.
        let queued = stream.submit(Work::Launch, uses, |raw| unsafe {
            self.enqueue(stream.context().api(), raw, grid, pointers)
        });
        queued.map_err(|error| self.explain(error, grid))
    }

    #[cold]
    fn explain(&self, error: Error, grid: &Grid) -> Error {
        if error.status() != Some(sys::CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE) {
            return error;
        }
        let (kernel, blocks) = (self.name().to_owned(), volume(grid.blocks));
        match self.resident_blocks(volume(grid.block), grid.shared_bytes) {
            Ok(most) => ModuleError::Cooperative {
                kernel,
                blocks,
                most,
            }
            .into(),
            Err(_) => error,
        }
    }

    /// Refuses a grid, or makes ready for it. False if it is empty.
    #[cold]
    fn prepare(&self, grid: &Grid) -> Result<bool> {
        self.function.check_grid(grid)?;
        self.allow_shared(grid.shared_bytes)?;
        Ok(!grid.blocks.contains(&0))
    }

    /// # Safety
    ///
    /// `api` is the module's, `grid` is within the device's limits, and `pointers` has the value of each parameter.
    #[inline]
    unsafe fn enqueue(
        &self,
        api: &Api,
        stream: CUstream,
        grid: &Grid,
        pointers: &mut [*mut c_void],
    ) -> Result<()> {
        let function = self.raw();
        let ([gx, gy, gz], [bx, by, bz]) = (
            grid.blocks.map(|side| side as u32),
            grid.block.map(|side| side as u32),
        );
        let (shared, pointers) = (grid.shared_bytes as u32, pointers.as_mut_ptr());
        // SAFETY: `self` keeps the function loaded, and the driver copies the values before it returns.
        unsafe {
            if grid.cooperative {
                call!(
                    api,
                    cuLaunchCooperativeKernel(
                        function, gx, gy, gz, bx, by, bz, shared, stream, pointers
                    )
                )
            } else {
                call!(
                    api,
                    cuLaunchKernel(
                        function,
                        gx,
                        gy,
                        gz,
                        bx,
                        by,
                        bz,
                        shared,
                        stream,
                        pointers,
                        ptr::null_mut()
                    )
                )
            }
        }
    }
}
