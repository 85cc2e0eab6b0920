//! [`Build`]: a program compiled by a build script.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use cuda_ptx::binary::Bundle;

use crate::backend::nvcc;
use crate::cache::{Hash, hash};
use crate::compiler::Need;
use crate::options::{Options, invalid};
use crate::unit::Unit;
use crate::{CompileError, Program, Result, headers};

/// Compiles a [`Program`] for several targets into one file, and tells cargo what to watch.
///
/// ```no_run
/// // build.rs
/// use cuda_compile::{Build, Program};
///
/// Build::new(Program::from_file("src/blur.cu"), ["sm_75", "sm_90"])
///     .committed("kernels/blur.bin")
///     .write("blur.bin")?;
/// # Ok::<(), cuda_compile::CompileError>(())
/// ```
///
/// The program then needs only the driver. `cuda-tex`'s `Context::load_module` takes
/// `include_bytes!(concat!(env!("OUT_DIR"), "/blur.bin"))`, and loads the newest code in it that the
/// device can run.
#[derive(Clone, Debug)]
#[must_use]
pub struct Build {
    program: Program,
    targets: Vec<String>,
    committed: Option<PathBuf>,
}

impl Build {
    /// A build for `targets` such as `sm_90`. Each has its PTX too, for later GPUs.
    pub fn new(
        program: impl Into<Program>,
        targets: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let mut targets: Vec<_> = targets.into_iter().map(Into::into).collect();
        targets.sort();
        targets.dedup();
        Self { program: program.into(), targets, committed: None }
    }

    /// Keeps a copy of the result in this file, which you commit, so that the crate builds where
    /// there is no compiler.
    ///
    /// The file is used for as long as the sources, the options and the targets are those that it
    /// was made from. After a change it is written again; with no compiler, the build fails.
    pub fn committed(self, path: impl AsRef<Path>) -> Self {
        Self { committed: Some(path.as_ref().to_owned()), ..self }
    }

    /// Writes the result to the file `name` in cargo's `OUT_DIR`, and gives its path.
    ///
    /// # Errors
    /// As for [`Program::compile_for_device`]. Also [`Stale`](crate::CompileError::Stale) if the
    /// committed file must be made again and there is no compiler,
    /// [`Write`](crate::CompileError::Write) if a file cannot be written, and
    /// [`Invalid`](crate::CompileError::Invalid) if there is no target or an option names one.
    pub fn write(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
        let options = Options::of(&self.program)?;
        if let Some(target) = &options.target {
            return Err(invalid(
                "given as an option to a build, which has its own targets",
                target,
            ));
        }
        if self.targets.is_empty() {
            return Err(invalid("the targets of a build, which needs at least one", ""));
        }
        let units = self.program.units(&options)?;
        self.watch(&units, &out);

        let sources: Vec<_> = units.iter().map(Unit::fingerprint).collect();
        let legacy =
            self.program.legacy_textures.then(|| headers::LEGACY_TEXTURES_HEADER.replace('\r', ""));
        let given = hash(&(
            sources,
            &self.targets,
            self.program.uses_nvcc().then(nvcc::flags_from_environment),
            legacy,
        ));
        let bytes = match &self.committed {
            Some(path) => self.through(path, &units, given)?,
            None => self.compile(&units, given)?,
        };
        let path = out.join(name);
        replace(&path, &bytes)?;
        Ok(path)
    }

    /// The contents of the committed file, which is first made again if it must be.
    fn through(&self, path: &Path, units: &[Unit<'_>], given: Hash) -> Result<Vec<u8>> {
        let kept = fs::read(path);
        let why = match kept.as_deref().map(Bundle::read) {
            Err(_) => "cannot be read",
            Ok(Ok(None) | Err(_)) => "is damaged, or of a later format",
            Ok(Ok(Some(bundle))) if bundle.fingerprint != hash(&(given, &bundle.parts)) => {
                "is stale: it, or the sources, options or targets, have changed since it was made"
            }
            Ok(_) if units.iter().any(|unit| unit.sources.incomplete) => {
                "may be stale, since a macro spells an `#include` that only a compiler can follow"
            }
            Ok(_) => return Ok(kept.unwrap_or_default()),
        };
        let bytes = self.compile(units, given).map_err(|cause| match cause {
            CompileError::Load(_) | CompileError::NoNvcc { .. } => {
                CompileError::Stale { path: path.to_owned(), why, cause: Box::new(cause) }
            }
            other => other,
        })?;
        if kept.ok().as_ref() != Some(&bytes) {
            replace(path, &bytes)?;
        }
        Ok(bytes)
    }

    fn compile(&self, units: &[Unit<'_>], given: Hash) -> Result<Vec<u8>> {
        let (mut compiled, mut warnings) = (Vec::new(), BTreeSet::new());
        for target in &self.targets {
            let (_, parts) = self.program.compile_units(units, Need::Target(target))?;
            warnings.extend(parts.iter().map(|part| part.log().to_owned()));
            compiled.extend(parts.into_iter().map(|part| (target.as_str(), part)));
        }
        for line in warnings.iter().flat_map(|log| log.lines()).filter(|line| !line.is_empty()) {
            println!("cargo::warning={line}");
        }
        let parts: Vec<(&str, &[u8])> =
            compiled.iter().map(|(target, part)| (*target, part.as_ref())).collect();
        Ok(Bundle { fingerprint: hash(&(given, &parts)), parts }.to_bytes())
    }

    fn watch(&self, units: &[Unit<'_>], out: &Path) {
        let mut paths = BTreeSet::from_iter(self.committed.as_deref());
        for sources in units.iter().map(|unit| &unit.sources) {
            paths.extend(sources.paths());
            // Cargo takes a missing file for a changed one, so the folder that it would appear in is
            // watched. One that holds the build's own output would always have changed.
            let unknown = sources.paths().filter(|_| sources.incomplete);
            let places = sources.missing.iter().map(PathBuf::as_path).chain(unknown);
            let folders = places.filter_map(|path| path.ancestors().find(|it| it.is_dir()));
            let holds_output = |folder: &Path| {
                let real = |path| fs::canonicalize(path).unwrap_or_default();
                real(out).starts_with(real(folder))
            };
            paths.extend(folders.filter(|folder| !holds_output(folder)));
        }
        for path in paths {
            println!("cargo::rerun-if-changed={}", path.display().to_string().replace('\n', " "));
        }
        let compilers = ["CUDA_HOME", "CUDA_PATH", "CUDA_SYS_NVRTC", nvcc::VARIABLE];
        for variable in compilers.into_iter().chain(nvcc::SETTINGS) {
            println!("cargo::rerun-if-env-changed={variable}");
        }
    }
}

/// Writes a file in one step, since several builds may share it.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        // Unlike a temporary file's, its permissions are the usual ones.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        Ok(file.persist(&path).map(drop)?)
    };
    write().map_err(|cause| CompileError::Write { path: path.to_owned(), cause })
}
