//! NVRTC as a back end.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use cuda_ptx::needs_device_runtime;
use cuda_sys::Nvrtc;

use super::{Backend, Job, Output, RELOCATABLE, add_new, virtual_target};
use crate::cache::{self, Inputs};
use crate::compiler::Compiler;
use crate::source::{Sources, Text, includes};
use crate::unit::Unit;
use crate::{Result, advice, headers, nvrtc, toolkit};

pub(super) struct Session<'a> {
    library: Nvrtc,
    unit: &'a Unit<'a>,
    target: &'a str,
    /// The source, the user's headers and the built-in ones.
    texts: Vec<Text>,
    folders: Vec<PathBuf>,
    options: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(compiler: &Compiler, unit: &'a Unit<'a>, target: &'a str) -> Result<Self> {
        let library = match (&compiler.library, &compiler.path) {
            (Some(library), _) => library.clone(),
            (None, path) => Nvrtc::load_from(path.clone().unwrap_or_default())?,
        };
        let Unit { program, sources, options: given, .. } = unit;
        let name_of = |at: usize| name_for_nvrtc(&sources.files[at].text.name);
        let edited = |at| Text { name: name_of(at), bytes: sources.edited(at, name_of) };
        let mut texts: Vec<_> = (0..sources.files.len()).map(edited).collect();

        let folders = [given.folders.clone(), toolkit::include_dirs(library.path())].concat();
        let built_in = headers::built_in(folders.iter().any(|folder| toolkit::is_toolkit(folder)));
        let built_in = built_in.filter(|(name, _)| !program.headers.contains_key(*name));
        texts.extend(built_in.map(|(name, text)| Text { name: name.into(), bytes: text.into() }));

        // nvcc takes unmarked functions and constants, which NVRTC refuses unless they are device
        // code.
        let mut options = vec!["-default-device".to_owned()];
        options.extend(cfg!(target_os = "linux").then(|| "--device-int128".to_owned()));
        let first = [headers::PRELUDE, headers::PREAMBLE];
        options.extend(first.map(|header| format!("--pre-include={header}")));
        options.extend(given.relocatable.then(|| RELOCATABLE.to_owned()));
        options.extend(folders.iter().map(|folder| format!("--include-path={}", folder.display())));
        options.extend(given.macros.iter().chain(&given.other).cloned());
        Ok(Self { library, unit, target, texts, folders, options })
    }

    fn compile(&self, job: Job<'_>, target: &str, extra: &[&str]) -> Result<Output> {
        let mut source = self.texts[Sources::SOURCE].clone();
        source.bytes.extend(["\n\n", job.appended].concat().bytes());
        let mut options = self.options.clone();
        options.push(format!("-arch={target}"));
        options.extend(extra.iter().map(|&option| option.to_owned()));
        let mut output =
            nvrtc::compile(&self.library, &source, &self.texts[1..], &options, job.expressions)?;
        for (given, file) in self.texts.iter().zip(&self.unit.sources.files) {
            if given.name != file.text.name {
                output.log = output.log.replace(&given.name, &file.text.name);
            }
        }
        Ok(output)
    }

    /// Turns to the headers that newer versions of NVRTC carry, if no full toolkit was found.
    fn use_bundled_headers(&mut self) -> bool {
        let complete = self.folders.iter().any(|folder| folder.join("cuda/std").is_dir());
        let folder = toolkit::bundle_dir(&self.library)
            .filter(|folder| !complete && cache::create_own(folder).is_ok());
        folder.is_some_and(|folder| {
            self.folders.push(folder.clone());
            self.add_option(&format!("--use-bundled-headers={}", folder.display()))
        })
    }

    /// Whether it is a kernel that calls the runtime, and not just host code, which NVRTC takes for
    /// device code. Unlike relocatable code, an extensible program leaves out what no kernel calls.
    fn kernels_call_the_runtime(&self) -> Result<bool> {
        let job = Job { appended: "", expressions: self.unit.instantiate, names_only: false };
        let output = self.compile(job, &virtual_target(self.target), &["-ewp"])?;
        Ok(needs_device_runtime(&output.ptx))
    }
}

impl Backend for Session<'_> {
    fn run(&mut self, job: Job<'_>) -> Result<Output> {
        if !job.names_only {
            return self.compile(job, self.target, &[]);
        }
        let mut extra = vec!["-w"];
        extra.extend((self.library.version() >= Some(12090)).then_some("-fdevice-syntax-only"));
        self.compile(job, &virtual_target(self.target), &extra)
    }

    fn adapt(&mut self, log: &str) -> Result<bool> {
        // They are not there from the start, since a file may define these names itself.
        let lacks_integers = advice::undefined_names(log).any(headers::is_in_stdint);
        Ok((log.contains("open source file") && self.use_bundled_headers())
            || (lacks_integers && self.add_option("--pre-include=stdint.h"))
            || (advice::calls_the_runtime(log)
                && self.kernels_call_the_runtime()?
                && self.add_option(RELOCATABLE)))
    }

    fn add_option(&mut self, option: &str) -> bool {
        add_new(&mut self.options, option)
    }

    fn searched(&self) -> Vec<PathBuf> {
        self.folders.clone()
    }

    /// NVRTC does not say what it has read, so this follows every include in every branch.
    fn add_inputs(&mut self, inputs: &mut Inputs) {
        if self.unit.sources.incomplete {
            return inputs.give_up();
        }
        inputs.folders.clone_from(&self.folders);
        let (own, built_in) = self.texts.split_at(self.unit.sources.files.len());
        let mut built_in: HashMap<_, _> = built_in.iter().map(|it| (&*it.name, it)).collect();
        let own = self.unit.sources.files.iter().map(|file| &file.text.name).zip(own);
        let first = own.chain(built_in.remove(headers::PRELUDE).map(|text| (&text.name, text)));
        let mut pending: Vec<_> =
            first.map(|(name, text)| (PathBuf::from(name), Some(text.bytes.clone()))).collect();
        let mut has_unknown = false;
        while let Some((path, bytes)) = pending.pop() {
            let bytes = bytes.or_else(|| fs::read(&path).ok()).unwrap_or_default();
            for include in includes(&cuda_ptx::plain_text(&bytes)) {
                let Some(name) = include.name else {
                    has_unknown = true;
                    continue;
                };
                pending
                    .extend(built_in.remove(name).map(|it| (name.into(), Some(it.bytes.clone()))));
                let found =
                    inputs.look_for(name.as_ref(), path.parent().filter(|_| include.quoted));
                pending.extend(found.into_iter().map(|path| (path, None)));
            }
        }
        // A macro in the toolkit's headers spells one of them, and it could be any.
        if has_unknown {
            let given = &self.unit.options.folders;
            let toolkits =
                |folder: &&PathBuf| !given.contains(folder) || toolkit::is_toolkit(folder);
            self.folders.iter().filter(toolkits).for_each(|folder| add_tree(folder, inputs));
        }
    }
}

/// On Windows, NVRTC finds a text in memory only if its name is ASCII.
fn name_for_nvrtc(name: &str) -> String {
    let escape = |it: char| match cfg!(windows) && !it.is_ascii() {
        true => format!("%u{:04x}", it as u32),
        false => it.into(),
    };
    name.chars().map(escape).collect()
}

fn add_tree(folder: &Path, inputs: &mut Inputs) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_tree(&entry.path(), inputs);
        } else {
            inputs.look_for_namesakes(&entry.path());
        }
    }
}
