//! [`Program`]: CUDA C, and how to compile it.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use cuda_sys::Nvrtc;

use super::includes::{Text, plain_name};
use super::unit::Unit;
use super::{CompileError, Compiled, nvrtc};
use crate::Result;

/// CUDA C to be compiled by NVRTC. Nothing is read or checked before it is compiled.
///
/// The toolkit's headers are found by themselves, and the C headers that kernel files usually
/// include (`<stdint.h>`, `<math.h>`, `<stdio.h>`, `<cuda_runtime.h>` and the like) are built in.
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
    pub(super) options: Vec<String>,
    pub(super) legacy_textures: bool,
    defines: Vec<(String, String)>,
    nvrtc: Option<Nvrtc>,
}

/// A program that has been compiled for one device.
#[derive(Clone, Debug)]
pub enum Units {
    /// One module, ready to load.
    Whole(Compiled),
    /// Relocatable code for each source, which the driver has yet to link.
    Relocatable(Vec<Compiled>),
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    origin: Origin,
    instantiate: Vec<String>,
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
            options: Vec::new(),
            legacy_textures: false,
            defines: Vec::new(),
            nvrtc: None,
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
        self.defines.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds one of NVRTC's options, such as `--use_fast_math` or `-std=c++20`.
    pub fn option(mut self, option: &str) -> Self {
        self.options.push(option.to_owned());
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

    /// Accepts the `texture<>` and `surface<>` references that CUDA 12 removed. Each becomes a global
    /// that holds an object's handle.
    pub fn legacy_textures(self) -> Self {
        Self { legacy_textures: true, ..self }
    }

    /// Compiles with this library, rather than the one that [`Nvrtc::load`] finds.
    pub fn nvrtc(self, nvrtc: Nvrtc) -> Self {
        Self { nvrtc: Some(nvrtc), ..self }
    }

    /// Compiles each source for a device of compute capability `architecture`, such as 90: to a
    /// cubin, or to PTX if the device is newer than NVRTC.
    pub fn compile_for_device(&self, architecture: u32) -> Result<Units> {
        const RELOCATABLE: [&str; 4] =
            ["-rdc=true", "--relocatable-device-code=true", "-dc", "--device-c"];
        let nvrtc = self.library()?;
        let mut units = self.compile_each(&nvrtc, &nvrtc::target_for(&nvrtc, architecture)?)?;
        let asked = self.options.iter().any(|option| RELOCATABLE.contains(&option.as_str()));
        if asked || units.len() > 1 {
            return Ok(Units::Relocatable(units));
        }
        Ok(Units::Whole(units.swap_remove(0)))
    }

    /// Compiles for a `target` such as `sm_90`, or `compute_75` for PTX alone. It needs no GPU and
    /// no driver, so it suits a build script.
    pub fn compile(&self, target: &str) -> Result<Compiled> {
        if self.sources.len() > 1 {
            return Err(CompileError::NeedsLinking { count: self.sources.len() });
        }
        Ok(self.compile_each(&self.library()?, target)?.swap_remove(0))
    }

    fn library(&self) -> Result<Nvrtc> {
        Ok(self.nvrtc.clone().map_or_else(Nvrtc::load, Ok)?)
    }

    fn compile_each(&self, nvrtc: &Nvrtc, target: &str) -> Result<Vec<Compiled>> {
        let compile = |Source { origin, instantiate }: &Source| {
            instantiate
                .iter()
                .try_for_each(|name| require_one_line("the name of a kernel", name))?;
            Unit::new(nvrtc, self, &origin.read()?, target)?
                .compile(self.legacy_textures, instantiate)
        };
        self.sources.iter().map(compile).collect()
    }

    /// The defines, as options and as the text of a header. An option would also reach NVRTC's own
    /// declarations, and break them with a name such as `width`, so only those meant for them are
    /// options.
    pub(super) fn defines(&self) -> Result<(Vec<String>, String)> {
        let (mut options, mut header) = (Vec::new(), String::new());
        for (name, value) in &self.defines {
            let head = name
                .split_once('(')
                .filter(|_| name.ends_with(')'))
                .map_or(name.as_str(), |(head, _)| head);
            let is_name = head.starts_with(|c: char| !c.is_ascii_digit())
                && head.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if !is_name || name.contains(['=', '\r', '\n']) {
                return Err(invalid("the name of a macro", name));
            }
            require_one_line("the value of a macro", value)?;
            if name == "NDEBUG" || name.starts_with('_') || name.starts_with("CUDA_") {
                options.push(format!("--define-macro={name}={value}"));
            } else {
                header += &format!("#define {name} {value}\n");
            }
        }
        Ok((options, header))
    }
}

fn invalid(what: &'static str, text: &str) -> CompileError {
    CompileError::Invalid { what, text: text.to_owned() }
}

/// NVRTC puts such text on a preprocessor line, from which it must not spill.
fn require_one_line(what: &'static str, text: &str) -> Result<()> {
    if text.contains(['\r', '\n']) || text.ends_with('\\') {
        Err(invalid(what, text))
    } else {
        Ok(())
    }
}

impl Origin {
    fn read(&self) -> Result<Text> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::File(path) => {
                let read = || {
                    Ok(Text {
                        name: std::path::absolute(path)?.display().to_string(),
                        bytes: std::fs::read(path)?,
                    })
                };
                Ok(read().map_err(|cause| CompileError::Read { path: path.clone(), cause })?)
            }
        }
    }
}
