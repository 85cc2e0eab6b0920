//! The launch.

#![allow(unsafe_code, reason = "launches kernels")]

use std::ffi::c_void;

use cuda_sys::{self as sys, CUstream};

use super::arg::Argument;
use super::function::Function;
use super::grid::volume;
use super::{Args, Grid, Kernel, ModuleError};
use crate::context::{Api, Use, Uses, Work, call};
use crate::{Error, Result, Stream};

/// All that a launch touches.
struct Launch<'a, A, I> {
    function: &'a Function,
    args: &'a A,
    indirect: &'a I,
    /// For a recorded launch, what is bound counts only at each replay.
    recorded: bool,
}

impl<A: Args, I: Args> Uses for Launch<'_, A, I> {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        if self.recorded {
            self.function.bindings.each(&mut |_| {})?;
        } else {
            self.function.bindings.each(visit)?;
        }
        self.all_unbound(|used| {
            visit(used);
            true
        });
        Ok(())
    }

    #[inline(always)]
    fn all(&self, test: impl FnMut(Use<'_>) -> bool) -> bool {
        self.function.bindings.is_empty() && self.all_unbound(test)
    }
}

impl<A: Args, I: Args> Launch<'_, A, I> {
    /// Whether `test` holds for each use that is not through a global.
    #[inline(always)]
    fn all_unbound(&self, mut test: impl FnMut(Use<'_>) -> bool) -> bool {
        test(Use::read(self.function.raw.module()))
            && self.args.all(
                #[inline(always)]
                |it| match it.used {
                    // Through `&mut test`, the compiler would not inline the usual case.
                    Some(used) => test(used),
                    None => it.all(&mut test),
                },
            )
            && self.indirect.all(|it| it.all(&mut test))
    }
}

impl Uses for &[Argument<'_>] {
    fn each(&self, visit: &mut dyn FnMut(Use<'_>)) -> Result<()> {
        self.iter().try_for_each(|argument| argument.each(visit))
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
    /// - stays inside the memory that it is given, and its module's globals. For a view, that is the
    ///   view's own elements: work on the rest of its buffer may run at the same time;
    /// - writes only to what is passed as `&mut`, to bound surfaces and to `__device__` globals;
    /// - does not race on such a global with a launch on another stream;
    /// - reaches nothing by a raw address or handle that [`launch_using`](Self::launch_using) has
    ///   not been told of, unless the caller keeps that alive and orders its uses.
    ///
    /// # Errors
    /// - [`ArgumentCount`](crate::ModuleError::ArgumentCount),
    ///   [`ArgumentType`](crate::ModuleError::ArgumentType) or
    ///   [`ArgumentAlignment`](crate::ModuleError::ArgumentAlignment) if the arguments do not suit
    ///   the parameters, and [`NoSignature`](crate::ModuleError::NoSignature) if those are unknown.
    /// - [`BlockThreads`](crate::ModuleError::BlockThreads),
    ///   [`BlockShape`](crate::ModuleError::BlockShape),
    ///   [`ClusterShape`](crate::ModuleError::ClusterShape),
    ///   [`GridSize`](crate::ModuleError::GridSize),
    ///   [`SharedMemory`](crate::ModuleError::SharedMemory) or
    ///   [`Cooperative`](crate::ModuleError::Cooperative) if the kernel cannot run on `grid`.
    /// - [`Unbound`](crate::ModuleError::Unbound) if it uses a legacy reference that is not bound.
    ///
    /// A fault in the kernel comes back from a later call, usually the next wait.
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
    ///
    /// # Errors
    /// As for [`launch`](Self::launch).
    #[inline]
    pub unsafe fn launch_using(
        &self,
        stream: &Stream,
        grid: Grid,
        args: impl Args,
        indirect: impl Args,
    ) -> Result<()> {
        if !self.function.has_accepted(&args) {
            args.with(|arguments, _| self.function.check_arguments(arguments))?;
        }
        // SAFETY: the arguments match the parameters, and the caller vouches for the kernel.
        unsafe { self.queue(stream, &grid, &args, &indirect) }
    }

    /// As [`launch`](Self::launch), but the arguments are not compared with the parameters.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch), and each parameter must have an argument of its size.
    ///
    /// # Errors
    /// As for [`launch`](Self::launch), except for those about the arguments.
    pub unsafe fn launch_unchecked(
        &self,
        stream: &Stream,
        grid: Grid,
        args: impl Args,
    ) -> Result<()> {
        // SAFETY: the caller vouches for both the arguments and the kernel.
        unsafe { self.queue(stream, &grid, &args, &()) }
    }

    /// # Safety
    ///
    /// As for `launch_unchecked`.
    #[inline]
    unsafe fn queue(
        &self,
        stream: &Stream,
        grid: &Grid,
        args: &impl Args,
        indirect: &impl Args,
    ) -> Result<()> {
        let function = &*self.function;
        if !function.takes(grid) {
            function.check_grid(grid)?;
            self.allow_shared(grid.shared_bytes)?;
            if grid.blocks.contains(&0) {
                return function.bindings.each(&mut |_| {});
            }
        }
        let uses = Launch { function, args, indirect, recorded: stream.is_recording() };
        let enqueue = |raw| {
            // SAFETY: `submit` refuses a module of another context, the grid has been checked, and
            // the caller vouches for the rest.
            args.with(|_, pointers| unsafe { self.enqueue(stream.api(), raw, grid, pointers) })
        };
        stream.submit(Work::Launch, &uses, enqueue).map_err(|error| self.explain(error, grid))?;
        stream.capture_late(&function.bindings);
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
    #[inline]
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
