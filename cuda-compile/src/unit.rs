//! Compiles one source of a program.

use std::fs;
use std::path::{Path, PathBuf};

use cuda_sys::Nvrtc;

use super::includes::{Includes, Resolved, Text};
use super::nvrtc::{self, Output};
use super::{CompileError, Compiled, Program, headers, probe, toolkit};
use crate::Result;
use cuda_ptx::notes::Note;

/// A source with all that NVRTC needs for it.
pub(super) struct Unit<'a> {
    pub nvrtc: &'a Nvrtc,
    pub source: Text,
    pub headers: Vec<Text>,
    pub options: Vec<String>,
    files: Vec<PathBuf>,
    searched: Vec<PathBuf>,
}

/// Whether an option chooses the architecture.
pub(super) fn is_target(option: &str) -> bool {
    option.starts_with("-arch") || option.starts_with("--gpu-architecture")
}

fn absolute(path: &Path) -> Result<PathBuf> {
    std::path::absolute(path).map_err(|cause| CompileError::Read { path: path.to_owned(), cause })
}

impl<'a> Unit<'a> {
    pub fn new(nvrtc: &'a Nvrtc, program: &Program, source: &Text, target: &str) -> Result<Self> {
        let mut folders = program
            .include_dirs
            .iter()
            .map(|folder| absolute(folder))
            .collect::<Result<Vec<_>>>()?;
        // A toolkit's headers are NVRTC's to read, so that ours can stand in for those it cannot.
        let own: Vec<_> =
            folders.iter().filter(|folder| !toolkit::is_toolkit(folder)).cloned().collect();
        let Resolved { source, mut headers, mut files } =
            Includes::resolve(source, &program.headers, &own);
        folders.extend(toolkit::include_dirs(nvrtc));
        let built_in = headers::built_in(folders.iter().any(|folder| toolkit::is_toolkit(folder)));
        let built_in = built_in.filter(|(name, _)| !program.headers.contains_key(*name));
        headers.extend(
            built_in.map(|(name, text)| Text { name: name.to_owned(), bytes: text.into() }),
        );

        // nvcc takes unmarked functions and constants, which NVRTC refuses unless they are device
        // code.
        let mut options =
            vec!["-default-device".to_owned(), format!("--pre-include={}", headers::PRELUDE)];
        options
            .extend(program.legacy_textures.then(|| format!("--pre-include={}", headers::LEGACY)));
        options.extend(
            (!program.options.iter().any(|option| is_target(option)))
                .then(|| format!("-arch={target}")),
        );
        options.extend((program.sources.len() > 1).then(|| "-rdc=true".to_owned()));
        options.extend(folders.iter().map(|folder| format!("--include-path={}", folder.display())));
        let (early, defines) = program.defines()?;
        headers.push(Text { name: headers::DEFINES.to_owned(), bytes: defines.into() });
        options.push(format!("--pre-include={}", headers::DEFINES));
        options.extend(early.into_iter().chain(program.options.iter().cloned()));

        let path = Some(Path::new(&source.name)).filter(|path| path.is_absolute());
        let searched =
            path.and_then(Path::parent).map(Path::to_owned).into_iter().chain(folders).collect();
        files.extend(path.map(Path::to_owned));
        files.sort();
        Ok(Self { nvrtc, source, headers, options, files, searched })
    }

    fn run(&self, instantiate: &[String]) -> Result<Output> {
        nvrtc::compile(self.nvrtc, &self.source, &self.headers, &self.options, instantiate)
    }

    /// Tries the headers that newer versions of NVRTC carry, if no full toolkit was found.
    fn run_with_bundled_headers(&mut self, instantiate: &[String]) -> Result<Option<Output>> {
        let complete = self.searched.iter().any(|folder| folder.join("cuda/std").is_dir());
        let Some(folder) = toolkit::bundle_dir(self.nvrtc)
            .filter(|folder| !complete && fs::create_dir_all(folder).is_ok())
        else {
            return Ok(None);
        };
        self.options.push(format!("--use-bundled-headers={}", folder.display()));
        self.searched.push(folder);
        self.run(instantiate).map(Some)
    }

    pub fn compile(mut self, legacy_textures: bool, instantiate: &[String]) -> Result<Compiled> {
        let mut output = self.run(instantiate)?;
        if !output.succeeded && output.log.contains("open source file") {
            output = self.run_with_bundled_headers(instantiate)?.unwrap_or(output);
        }
        if legacy_textures && !output.succeeded {
            // The header's keywords put references in constant memory, which is the fastest, but
            // do not suit every use. Without them a reference is an ordinary device variable.
            self.options.push("-DCUDA_TEX_NO_KEYWORDS".to_owned());
            output = self.run(instantiate)?;
        }
        let Output { succeeded, log, mut ptx, cubin, lowered } = output;
        if !succeeded {
            return Err(CompileError::Failed {
                name: self.source.name,
                log,
                searched: self.searched,
            });
        }

        let aliases =
            instantiate.iter().zip(&lowered).map(|(name, symbol)| Note::Alias { symbol, name });
        let probes = probe::signatures(&self, &ptx)?;
        let signatures = probes.iter().map(|(symbol, probe)| Note::Signature { symbol, probe });
        ptx.push('\n');
        ptx.extend(aliases.chain(signatures).map(|note| note.to_string()));
        Ok(Compiled::new(ptx, cubin, log, self.files))
    }
}
