//! [`Program`]: CUDA C, and how to compile it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use cuda_sys::Nvrtc;

use crate::cache::{Cache, Location};
use crate::compiler::{Choice, Compiler, Device, Need};
use crate::options::{Options, Setting, absolute};
use crate::source::{File, Text, plain_name};
use crate::unit::Unit;
use crate::{CompileError, Compiled, Result, toolkit};

/// CUDA C to be compiled. Nothing is read or checked before then, and the result is cached on disk.
///
/// NVRTC compiles it, unless [`nvcc`](Self::nvcc) is asked for. The toolkit's headers are found by
/// themselves, and NVRTC is given the C headers that kernel files usually include (`<stdint.h>`,
/// `<math.h>`, `<stdio.h>`, `<cuda_runtime.h>` and the like).
///
/// ```no_run
/// use cuda_compile::Program;
///
/// let source = r#"
///     #include "gain.h"
///     template <class T> __global__ void scale(T* data) { data[threadIdx.x] *= GAIN * EXTRA; }
/// "#;
/// let compiled = Program::new(source)
///     .header("gain.h", "#define GAIN 2")
///     .define("EXTRA", 3)
///     .instantiate("scale<float>")
///     .compile("sm_80")?;
/// # Ok::<(), cuda_compile::CompileError>(())
/// ```
#[doc(alias("nvrtcProgram", "nvrtcCompileProgram"))]
#[derive(Clone, Debug)]
#[must_use]
pub struct Program {
    pub(super) sources: Vec<Source>,
    pub(super) headers: BTreeMap<String, Vec<u8>>,
    pub(super) include_dirs: Vec<PathBuf>,
    /// In the order of the calls, since a later macro replaces an earlier one.
    pub(super) settings: Vec<Setting>,
    pub(super) legacy_textures: bool,
    compiler: Choice,
    cache: Location,
}

/// A program that has been compiled for one device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Units {
    /// The code of each source. If there are several, or it is relocatable, the driver has yet to
    /// link it.
    pub parts: Vec<Compiled>,
    /// The compiler's own `libcudadevrt.a`, if a kernel calls the runtime and it is installed.
    pub device_runtime: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    origin: Origin,
    pub instantiate: Vec<String>,
}

#[derive(Clone, Debug)]
enum Origin {
    Text(Text),
    File(PathBuf),
}

impl Program {
    fn empty() -> Self {
        Self {
            sources: Vec::new(),
            headers: BTreeMap::new(),
            include_dirs: Vec::new(),
            settings: Vec::new(),
            legacy_textures: false,
            compiler: Choice::Nvrtc(None),
            cache: Location::Home,
        }
    }

    fn with(mut self, origin: Origin) -> Self {
        self.sources.push(Source { origin, instantiate: Vec::new() });
        self
    }

    /// A program from source text, which errors call `kernel.cu`.
    pub fn new(source: impl AsRef<[u8]>) -> Self {
        Self::named("kernel.cu", source)
    }

    /// A program from source text, with the name that errors and `__FILE__` give it.
    pub fn named(name: &str, source: impl AsRef<[u8]>) -> Self {
        Self::empty().source(name, source)
    }

    /// A program from a file. Its `#include "..."` look beside it first.
    pub fn from_file(path: impl AsRef<Path>) -> Self {
        Self::empty().file(path)
    }

    /// Adds another source, which is compiled by itself and linked with the others.
    pub fn source(self, name: &str, source: impl AsRef<[u8]>) -> Self {
        self.with(Origin::Text(Text { name: name.to_owned(), bytes: source.as_ref().to_vec() }))
    }

    /// As [`source`](Self::source), from a file.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        self.with(Origin::File(path.as_ref().to_owned()))
    }

    /// Gives the text of `#include "name"`. It is preferred to any file, or built-in header, of
    /// that name.
    pub fn header(mut self, name: &str, text: impl AsRef<[u8]>) -> Self {
        self.headers.insert(plain_name(Path::new(name)), text.as_ref().to_vec());
        self
    }

    /// Adds a folder in which to look for headers.
    pub fn include_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.include_dirs.push(folder.as_ref().to_owned());
        self
    }

    /// Defines a macro, such as `("RADIUS", 8)` or `("SQUARE(x)", "((x) * (x))")`.
    pub fn define(mut self, name: &str, value: impl Display) -> Self {
        self.settings.push(Setting::Define(name.to_owned(), value.to_string()));
        self
    }

    /// Adds one of the compiler's options, such as `--use_fast_math` or `-std=c++20`.
    pub fn option(mut self, option: &str) -> Self {
        self.settings.push(Setting::Option(option.trim().to_owned()));
        self
    }

    /// Instantiates a kernel template of the source that was added last, as host code did by
    /// launching it. The module then has the kernel under this spelling too.
    #[doc(alias = "nvrtcAddNameExpression")]
    pub fn instantiate(mut self, kernel: &str) -> Self {
        if let Some(source) = self
            .sources
            .last_mut()
            .filter(|source| source.instantiate.iter().all(|known| known != kernel))
        {
            source.instantiate.push(kernel.to_owned());
        }
        self
    }

    /// Accepts the `texture<>` and `surface<>` references that CUDA 12 removed, and the other old
    /// names that such programs use. Each reference becomes a global that holds an object's handle.
    pub fn legacy_textures(self) -> Self {
        Self { legacy_textures: true, ..self }
    }

    /// Compiles with this NVRTC, rather than the installed one that suits the target.
    pub fn nvrtc(self, nvrtc: Nvrtc) -> Self {
        Self { compiler: Choice::Nvrtc(Some(nvrtc)), ..self }
    }

    /// Compiles with nvcc, which takes a whole program: `main`, `<<<...>>>` and any host header.
    ///
    /// The host code is never run, but the kernel templates that it launches are instantiated. nvcc
    /// is looked for where toolkits, conda and pip put it, unless `CUDA_TEX_NVCC` names it.
    pub fn nvcc(self) -> Self {
        Self { compiler: Choice::Nvcc(None), ..self }
    }

    /// As [`nvcc`](Self::nvcc), with this program.
    pub fn nvcc_at(self, path: impl AsRef<Path>) -> Self {
        Self { compiler: Choice::Nvcc(Some(path.as_ref().to_owned())), ..self }
    }

    /// Keeps results in this folder, rather than in the user's cache folder.
    pub fn cache_dir(self, folder: impl AsRef<Path>) -> Self {
        Self { cache: Location::Folder(folder.as_ref().to_owned()), ..self }
    }

    /// Neither looks in the cache nor adds to it.
    pub fn no_cache(self) -> Self {
        Self { cache: Location::Nowhere, ..self }
    }

    /// Compiles each source for a device: to a cubin, or to PTX if the device is newer than the
    /// compiler.
    ///
    /// # Errors
    /// As for [`compile`](Self::compile), but it takes several sources. Also
    /// [`DeviceTooOld`](crate::CompileError::DeviceTooOld) or
    /// [`DriverTooOld`](crate::CompileError::DriverTooOld) if no installed compiler suits the
    /// device.
    pub fn compile_for_device(&self, device: Device) -> Result<Units> {
        let options = Options::of(self)?;
        let need = Need::Device { device, linked: options.relocatable };
        let (compiler, parts) = self.compile_units(&self.units(&options)?, need)?;
        let is_needed = parts.iter().any(|part| cuda_ptx::needs_device_runtime(part.ptx()));
        let device_runtime =
            compiler.path.filter(|_| is_needed).and_then(|it| toolkit::device_runtime(&it));
        Ok(Units { parts, device_runtime })
    }

    /// Compiles for a `target` such as `sm_90`, or `compute_75` for PTX alone. It needs no GPU and
    /// no driver.
    ///
    /// # Errors
    /// - [`Load`](crate::CompileError::Load) or [`NoNvcc`](crate::CompileError::NoNvcc) if there is
    ///   no compiler.
    /// - [`Read`](crate::CompileError::Read) or [`Nul`](crate::CompileError::Nul) if a source
    ///   cannot be read as text, and [`Invalid`](crate::CompileError::Invalid) for a bad name or
    ///   option.
    /// - [`Failed`](crate::CompileError::Failed), with the log, if it does not compile;
    ///   [`HostCode`](crate::CompileError::HostCode) if NVRTC meets host code.
    /// - [`NeedsLinking`](crate::CompileError::NeedsLinking) if there are several sources.
    pub fn compile(&self, target: &str) -> Result<Compiled> {
        if self.sources.len() > 1 {
            return Err(CompileError::NeedsLinking { count: self.sources.len() });
        }
        let options = Options::of(self)?;
        let need = Need::Target(options.target.as_deref().unwrap_or(target));
        Ok(self.compile_units(&self.units(&options)?, need)?.1.swap_remove(0))
    }

    pub(super) fn units<'a>(&'a self, options: &'a Options) -> Result<Vec<Unit<'a>>> {
        self.sources.iter().map(|source| Unit::read(self, options, source)).collect()
    }

    pub(super) fn compile_units(
        &self,
        units: &[Unit<'_>],
        need: Need<'_>,
    ) -> Result<(Compiler, Vec<Compiled>)> {
        let cache = Cache::at(&self.cache);
        let compiler = Compiler::choose(&self.compiler, need, cache.as_ref())?;
        let target = match need {
            Need::Target(target) => target.to_owned(),
            Need::Device { device, .. } => compiler.target_for(device)?,
        };
        let compile = |unit: &Unit<'_>| {
            unit.compile(&compiler, unit.options.target.as_ref().unwrap_or(&target), cache.as_ref())
        };
        let parts = units.iter().map(compile).collect::<Result<_>>()?;
        Ok((compiler, parts))
    }

    pub(super) fn uses_nvcc(&self) -> bool {
        matches!(self.compiler, Choice::Nvcc(_))
    }
}

impl Source {
    pub fn read(&self) -> Result<File> {
        match &self.origin {
            Origin::Text(Text { name, bytes }) => Ok(File::new(name.clone(), bytes, false)),
            Origin::File(path) => match std::fs::read(path) {
                Ok(bytes) => Ok(File::new(absolute(path)?.display().to_string(), &bytes, true)),
                Err(cause) => Err(CompileError::Read { path: path.clone(), cause }),
            },
        }
    }
}
