//! Compiles one source of a program, or fetches the result from the cache.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cuda_ptx::needs_device_runtime;
use cuda_ptx::notes::{FORMAT, Note};

use crate::backend::{self, Backend, Job, Output, RELOCATABLE, nvcc};
use crate::cache::{Cache, Hash, Inputs, hash};
use crate::compiler::{Compiler, stamped};
use crate::options::{Options, require_one_line};
use crate::program::Source;
use crate::source::{File, Sources};
use crate::{CompileError, Compiled, Program, Result, advice, headers, probe, toolkit};

/// A source, with the user's headers and options.
pub(crate) struct Unit<'a> {
    pub program: &'a Program,
    pub options: &'a Options,
    pub instantiate: &'a [String],
    pub sources: Sources,
    source: &'a Source,
}

/// The PTX, the cubin and the log.
type Code = (String, Vec<u8>, String);

impl<'a> Unit<'a> {
    pub fn read(program: &'a Program, options: &'a Options, source: &'a Source) -> Result<Self> {
        let instantiate = &source.instantiate;
        instantiate.iter().try_for_each(|name| require_one_line("the name of a kernel", name))?;
        let legacy = if program.legacy_textures { headers::LEGACY_PREAMBLE } else { "" };
        let preamble = [legacy, &options.preamble].concat();
        let first =
            [source.read()?, File::new(headers::PREAMBLE.into(), preamble.as_bytes(), false)];
        let mut own = options.folders.clone();
        own.extend(program.uses_nvcc().then(nvcc::folders_from_environment).into_iter().flatten());
        let mut sources = Sources::resolve(first, &program.headers, &own);
        for text in sources.files.iter().map(|file| &file.text) {
            if let Some(offset_bytes) = text.bytes.iter().position(|&byte| byte == 0) {
                return Err(CompileError::Nul { name: text.name.clone(), offset_bytes });
            }
        }
        if program.legacy_textures {
            sources.mark_references();
        }
        Ok(Self { program, options, instantiate, sources, source })
    }

    pub fn name(&self) -> &str {
        &self.sources.files[Sources::SOURCE].text.name
    }

    /// All that the user gives, less the places of the files and the form of their line ends. It is
    /// the same in every checkout of a project.
    pub fn fingerprint(&self) -> Hash {
        let text = |at| {
            let mut bytes = self.sources.edited(at, |header| header.to_string());
            bytes.retain(|&byte| byte != b'\r');
            bytes
        };
        let texts: Vec<_> = (0..self.sources.files.len()).map(text).collect();
        let Options { macros, target, relocatable, other, .. } = self.options;
        hash(&(texts, macros, target, relocatable, other, self.instantiate))
    }

    /// Everything that decides the result and is known before the compiler runs.
    fn key(&self, compiler: &Compiler, target: &str) -> Option<Hash> {
        let path = compiler.path.as_ref()?;
        // NVRTC has no headers of its own, so it is given those of some toolkit.
        let (installation, toolkit) = match compiler.is_nvcc {
            true => (Some(nvcc::identity(path, &self.options.other)), Vec::new()),
            false => (None, toolkit::include_dirs(Some(path))),
        };
        let compiler =
            (stamped(std::slice::from_ref(path)), installation, FORMAT, headers::texts());
        let names: Vec<_> = self.sources.files.iter().map(|file| &file.text.name).collect();
        let folders =
            self.options.folders.iter().chain(&toolkit).map(|it| it.as_os_str().as_encoded_bytes());
        Some(hash(&(compiler, target, self.fingerprint(), names, Vec::from_iter(folders))))
    }

    pub fn compile(
        &self,
        compiler: &Compiler,
        target: &str,
        cache: Option<&Cache>,
    ) -> Result<Compiled> {
        let entry = cache.and_then(|cache| Some((cache, self.key(compiler, target)?)));
        if let Some(code) = entry.and_then(|(cache, key)| cache.get(&key)) {
            return Ok(self.compiled(code, true));
        }
        let started = SystemTime::now();
        let mut backend = backend::start(compiler, self, target)?;
        let code = self.run(&mut *backend, compiler.is_nvcc)?;
        if let Some((cache, key)) = entry {
            let mut inputs = Inputs::new(started, self.sources.paths());
            backend.add_inputs(&mut inputs);
            if ["__TIME__", "__DATE__", "__TIMESTAMP__"]
                .iter()
                .any(|it| self.sources.have_words(&[it]))
            {
                inputs.give_up();
            }
            // A file may have been saved while the compiler was reading it.
            let now = Self::read(self.program, self.options, self.source).ok();
            if now.and_then(|unit| unit.key(compiler, target)) == Some(key) {
                cache.put(&key, inputs, &code);
            }
        }
        Ok(self.compiled(code, false))
    }

    fn compiled(&self, (ptx, cubin, log): Code, was_cached: bool) -> Compiled {
        let mut files: Vec<_> = self.sources.paths().map(Path::to_owned).collect();
        files.sort();
        files.dedup();
        Compiled::new(ptx, cubin, log, files, was_cached)
    }

    fn run(&self, backend: &mut dyn Backend, is_nvcc: bool) -> Result<Code> {
        let job = Job { appended: "", expressions: self.instantiate, names_only: false };
        let Output { mut log, mut ptx, cubin, lowered, .. } = loop {
            let output = backend.run(job)?;
            if output.succeeded {
                // The runtime that kernels call is a library, so code that calls it must be linked.
                if needs_device_runtime(&output.ptx) && backend.add_option(RELOCATABLE) {
                    continue;
                }
                break output;
            }
            let mut for_old_code = self.options_for_old_code(&output.log).into_iter();
            if !for_old_code.any(|option| backend.add_option(option))
                && !backend.adapt(&output.log)?
            {
                return Err(self.failure(output.log, backend, is_nvcc));
            }
        };
        if !ptx.contains(".version") {
            log = format!(
                "the options {:?} leave the compiler with no PTX to give",
                self.options.other
            );
            return Err(self.failure(log, backend, is_nvcc));
        }

        let aliases = self.instantiate.iter().zip(&lowered);
        let aliases = aliases.map(|(name, symbol)| Note::Alias { symbol, name });
        let probes = probe::signatures(backend, &ptx)?;
        let signatures = probes.iter().map(|(symbol, probe)| Note::Signature { symbol, probe });
        let notes = [Note::Format(FORMAT)].into_iter().chain(aliases).chain(signatures);
        ptx.push('\n');
        ptx.extend(notes.map(|note| note.to_string()));
        Ok((ptx, cubin, log))
    }

    /// The options that would get an old program past the failure that `log` reports. Each would break
    /// some newer code, so it is added only then.
    fn options_for_old_code(&self, log: &str) -> Vec<&'static str> {
        let has_dialect =
            self.options.other.iter().any(|it| it.trim_start_matches('-').starts_with("std"));
        let is_before_cpp17 = advice::BEFORE_CPP17.iter().any(|sign| log.contains(sign));
        let options = [
            log.contains(advice::OWN_ATOMIC_ADD).then_some("-DCUDA_TEX_OWN_ATOMIC_ADD"),
            (is_before_cpp17 && !has_dialect).then_some("-std=c++14"),
        ];
        options.into_iter().flatten().filter(|_| self.program.legacy_textures).collect()
    }

    fn failure(&self, log: String, backend: &dyn Backend, is_nvcc: bool) -> CompileError {
        let name = self.name().to_owned();
        if !is_nvcc && advice::is_host_code(&log, &self.sources) {
            return CompileError::HostCode { name, log };
        }
        let beside = self.sources.files[Sources::SOURCE].path().and_then(Path::parent);
        let mut searched: Vec<_> =
            beside.map(PathBuf::from).into_iter().chain(backend.searched()).collect();
        searched.dedup();
        CompileError::Failed { name, log, searched }
    }
}
