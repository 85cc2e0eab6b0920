//! [`Program`]: the compiler of `cuda-compile`, joined to a context.

use std::fmt::Display;
use std::path::Path;

use cuda_compile::{Compiled, Device, Units};
use cuda_sys::Nvrtc;

use crate::{Context, Module, ModuleError, Result};

/// CUDA C to be compiled by NVRTC or [`nvcc`](Self::nvcc). Nothing is read or checked before [`load`](Self::load) or
/// [`compile`](Self::compile).
///
/// It is a [`cuda_compile::Program`] that can also be loaded. A build script needs only that crate.
///
/// ```no_run
/// use cuda_tex::{Context, Program};
///
/// let source = "template <class T> __global__ void scale(T* data) { data[threadIdx.x] *= GAIN; }";
/// let program = Program::new(source).define("GAIN", 3).instantiate("scale<float>");
/// let kernel = program.load(&Context::new(0)?)?.kernel("scale<float>")?;
/// # Ok::<(), cuda_tex::Error>(())
/// ```
#[doc(alias("nvrtcProgram", "nvrtcCompileProgram"))]
#[derive(Clone, Debug)]
#[must_use]
pub struct Program(cuda_compile::Program);

/// Passes constructors, and after the `;` builder methods, on to the inner program.
macro_rules! forward {
    ($($new:ident($($a:ident: $a_type:ty),*))*; $($method:ident($($b:ident: $b_type:ty),*))*) => {
        $(
            #[doc = concat!("See [`cuda_compile::Program::", stringify!($new), "`].")]
            pub fn $new($($a: $a_type),*) -> Self {
                Self(cuda_compile::Program::$new($($a),*))
            }
        )*
        $(
            #[doc = concat!("See [`cuda_compile::Program::", stringify!($method), "`].")]
            pub fn $method(self, $($b: $b_type),*) -> Self {
                Self(self.0.$method($($b),*))
            }
        )*
    };
}

impl Program {
    forward! {
        new(source: impl AsRef<[u8]>)
        named(name: &str, source: impl AsRef<[u8]>)
        from_file(path: impl AsRef<Path>);

        source(name: &str, source: impl AsRef<[u8]>)
        file(path: impl AsRef<Path>)
        header(name: &str, text: impl AsRef<[u8]>)
        include_dir(folder: impl AsRef<Path>)
        define(name: &str, value: impl Display)
        option(option: &str)
        instantiate(kernel: &str)
        legacy_textures()
        nvrtc(nvrtc: Nvrtc)
        nvcc()
        nvcc_at(path: impl AsRef<Path>)
        cache_dir(folder: impl AsRef<Path>)
        no_cache()
    }

    /// Compiles to a cubin for the context's device, links it if it must, and loads it.
    ///
    /// # Errors
    /// As for [`compile`](Self::compile), but it takes several sources; and as for
    /// [`Context::link`].
    pub fn load(&self, context: &Context) -> Result<Module> {
        let mut program = self.0.clone();
        // A driver that comes from no file is a stand-in, which reports a kernel's faults by line.
        if context.driver().path().is_none() {
            program = program.option("-lineinfo");
        }
        let driver_version = context.driver().version().map_or(u32::MAX, |version| version as u32);
        let device = Device { architecture: context.architecture()?, driver_version };
        let Units { parts, device_runtime, .. } = program.compile_for_device(device)?;
        let runtime = device_runtime
            .map(|path| std::fs::read(&path).map_err(|cause| ModuleError::Read { path, cause }))
            .transpose()?;
        let parts: Vec<_> = parts.iter().map(AsRef::as_ref).chain(runtime.as_deref()).collect();
        match parts[..] {
            [whole] => context.load_module(whole),
            _ => context.link(&parts),
        }
    }

    /// Compiles for a `target` such as `sm_90`, or `compute_75` for PTX alone. It needs no GPU and
    /// no driver.
    ///
    /// # Errors
    /// [`Load`](crate::Error::Load) if there is no NVRTC. Otherwise
    /// [`Compile`](crate::Error::Compile), for the causes that [`cuda_compile::Program::compile`]
    /// lists.
    pub fn compile(&self, target: &str) -> Result<Compiled> {
        Ok(self.0.compile(target)?)
    }
}

impl From<cuda_compile::Program> for Program {
    fn from(program: cuda_compile::Program) -> Self {
        Self(program)
    }
}

impl From<Program> for cuda_compile::Program {
    fn from(program: Program) -> Self {
        program.0
    }
}
