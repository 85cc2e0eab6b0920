//! Compiles one source of a program.

use std::fs;
use std::path::{Path, PathBuf};

use cuda_sys::Nvrtc;

use super::includes::{Includes, Resolved, Text};
use super::nvrtc::{self, Output};
use super::{CompileError, Compiled, Program, headers, probe, toolkit};
use crate::Result;
use crate::signature::notes::Note;
use crate::signature::sorted;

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
    Ok(std::path::absolute(path)
        .map_err(|cause| CompileError::Read { path: path.to_owned(), cause })?)
}

impl<'a> Unit<'a> {
    pub fn new(nvrtc: &'a Nvrtc, program: &Program, source: &Text, target: &str) -> Result<Self> {
        let (mut folders, mut own) = (Vec::new(), Vec::new());
        for folder in &program.include_dirs {
            let folder = absolute(folder)?;
            // A toolkit's headers are NVRTC's to read, so that ours can stand in for those it cannot.
            if !toolkit::is_toolkit(&folder) {
                own.push(folder.clone());
            }
            folders.push(folder);
        }
        let Resolved { source, mut headers, mut files } =
            Includes::resolve(source, &program.headers, &own);
        folders.append(&mut toolkit::include_dirs(nvrtc));
        let has_toolkit = folders.iter().any(|folder| toolkit::is_toolkit(folder));
        headers::built_in(has_toolkit, &mut |name, text| {
            if !program.headers.contains_key(name) {
                headers.push(Text { name: name.to_owned(), bytes: text.into() });
            }
        });

        // nvcc takes unmarked functions and constants, which NVRTC refuses unless they are device
        // code.
        let mut options =
            vec!["-default-device".to_owned(), format!("--pre-include={}", headers::PRELUDE)];
        if program.legacy_textures {
            options.push(format!("--pre-include={}", headers::LEGACY));
        }
        if !program.options.iter().any(|option| is_target(option)) {
            options.push(format!("-arch={target}"));
        }
        if program.sources.len() > 1 {
            options.push("-rdc=true".to_owned());
        }
        for folder in &folders {
            options.push(format!("--include-path={}", folder.display()));
        }
        let (mut early, defines) = program.defines()?;
        headers.push(Text { name: headers::DEFINES.to_owned(), bytes: defines.into() });
        options.push(format!("--pre-include={}", headers::DEFINES));
        options.append(&mut early);
        options.extend_from_slice(&program.options);

        let path = Path::new(&source.name);
        if let (true, Some(beside)) = (path.is_absolute(), path.parent()) {
            folders.insert(0, beside.to_owned());
            files.push(source.name.clone());
        }
        let files = sorted(files).into_iter().map(PathBuf::from).collect();
        Ok(Self { nvrtc, source, headers, options, files, searched: folders })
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
            }
            .into());
        }

        let signatures = probe::signatures(&self, &ptx)?;
        ptx.push('\n');
        for (name, symbol) in instantiate.iter().zip(&lowered) {
            ptx += &Note::Alias { symbol, name }.to_string();
        }
        ptx += &signatures;
        Ok(Compiled::new(ptx, cubin, log, self.files))
    }
}
