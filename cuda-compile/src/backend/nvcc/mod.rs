//! nvcc as a back end. It compiles the device's side of a whole program.

mod find;
mod folder;
mod report;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

pub(crate) use find::{
    SETTINGS, VARIABLE, candidates, describe, flags_from_environment, folders_from_environment,
    identity,
};

use super::{Backend, Job, Output, RELOCATABLE, add_new, virtual_target};
use crate::cache::Inputs;
use crate::options::invalid;
use crate::unit::Unit;
use crate::{CompileError, Result};
use folder::Folder;

const PTX: &str = "device.ptx";
const CUBIN: &str = "device.cubin";
/// Starts the name of a variable that holds a kernel's address, and so shows its symbol.
const ADDRESS: &str = "cuda_tex_address_";

/// NVRTC's options that only save it time.
const NVRTC_ONLY: [&str; 4] = ["-minimal", "--minimal", "-pch", "--pch"];

pub(super) struct Session<'a> {
    nvcc: &'a Path,
    unit: &'a Unit<'a>,
    target: &'a str,
    folder: Folder,
    options: Vec<String>,
    /// The files that the preprocessor has read, if it has told them.
    read: Option<BTreeSet<PathBuf>>,
}

/// An option as nvcc's arguments, of which its shell must make nothing else.
fn arguments(option: &str) -> Result<Vec<String>> {
    let is_plain = |c: char| {
        c.is_alphanumeric() || " +,-./:=@_".contains(c) || (cfg!(windows) && "\\()".contains(c))
    };
    if !option.chars().all(is_plain) {
        return Err(invalid("an option for nvcc, which would pass it to a shell", option));
    }
    Ok(
        match option
            .split_once(' ')
            .filter(|(name, _)| name.starts_with('-') && !name.contains('='))
        {
            Some((name, value)) => vec![name.to_owned(), value.trim_start().to_owned()],
            None => vec![option.to_owned()],
        },
    )
}

impl<'a> Session<'a> {
    pub fn new(nvcc: &'a Path, unit: &'a Unit<'a>, target: &'a str) -> Result<Self> {
        if !target.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            return Err(invalid("a target", target));
        }
        let mut options = Vec::from_iter(unit.options.relocatable.then(|| RELOCATABLE.to_owned()));
        for option in unit.options.other.iter().filter(|it| !NVRTC_ONLY.contains(&it.as_str())) {
            options.extend(arguments(option)?);
        }
        let folder = Folder::new(unit).map_err(|cause| failed(nvcc, cause))?;
        Ok(Self { nvcc, unit, target, folder, options, read: None })
    }

    /// Runs nvcc, and gives whether it succeeded and all that it printed.
    fn nvcc(&self, arguments: &[&str]) -> io::Result<(bool, String)> {
        let mut command = Command::new(self.nvcc);
        // With `--keep`, its own files go in the folder too, under names that need no quoting.
        command.current_dir(self.folder.path()).env("LC_ALL", "C").stdin(Stdio::null());
        command.args(["--keep", "-Wno-deprecated-gpu-targets", "-isystem", folder::FALLBACKS]);
        command.arg(format!("-Xcompiler=@{}", folder::ARGUMENTS));
        command.args(&self.options).args(arguments);
        let output = command.output()?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        Ok((output.status.success(), log))
    }

    fn compile(&mut self, job: Job<'_>) -> io::Result<Output> {
        let mut lines = format!("{}\n#line 1 \"instantiate\"\n", job.appended);
        for (at, kernel) in job.expressions.iter().enumerate() {
            lines += &format!("__device__ void* {ADDRESS}{at} = (void*)({kernel});\n");
        }
        self.folder.write_main(&lines)?;
        let architecture = format!("-arch={}", virtual_target(self.target));
        let (succeeded, mut log) = self.nvcc(&["-ptx", &architecture, folder::MAIN, "-o", PTX])?;
        let failure =
            |log: &str| Ok(Output { log: log.trim_end().to_owned(), ..Output::default() });
        if !succeeded {
            return failure(&log);
        }
        let text = fs::read(self.folder.path().join(PTX)).unwrap_or_default();
        let (ptx, lowered) = take_addresses(&cuda_ptx::ascii_text(&text), job.expressions.len());
        if let Some(at) = lowered.iter().position(String::is_empty) {
            return failure(&format!("`{}` is not a kernel", job.expressions[at]));
        }
        let mut cubin = Vec::new();
        if !job.names_only {
            let preprocessed = self.folder.path().join(folder::MAIN).with_extension("cpp1.ii");
            self.read = fs::read(preprocessed).ok().and_then(|text| report::files(&text));
        }
        if !job.names_only && !self.target.starts_with("compute_") {
            self.folder.write(PTX, &ptx)?;
            let architecture = format!("-arch={}", self.target);
            let (succeeded, more) = self.nvcc(&["-cubin", &architecture, PTX, "-o", CUBIN])?;
            log += &more;
            if !succeeded {
                return failure(&log);
            }
            cubin = fs::read(self.folder.path().join(CUBIN))?;
        }
        Ok(Output { succeeded, log: log.trim_end().to_owned(), ptx, cubin, lowered })
    }

    /// The folders that the host's preprocessor searches, if it is one that tells them.
    fn host_folders(&self) -> Vec<PathBuf> {
        let ran = self.folder.write("empty.cpp", "");
        let ran = ran.and_then(|()| self.nvcc(&["-E", "-Xcompiler=-v", "empty.cpp"]));
        ran.map_or(Vec::new(), |(_, log)| report::folders(&log))
    }
}

fn failed(nvcc: &Path, cause: io::Error) -> CompileError {
    CompileError::Nvcc { path: nvcc.to_owned(), cause }
}

/// PTX without the variables that hold kernels' addresses, and the symbol in each of those.
fn take_addresses(text: &str, count: usize) -> (String, Vec<String>) {
    let (mut ptx, mut symbols) = (String::new(), vec![String::new(); count]);
    for line in text.split_inclusive('\n') {
        let address = line.split_once(ADDRESS).and_then(|(_, rest)| {
            let (at, symbol) = rest.trim_end().strip_suffix(';')?.split_once(" = ")?;
            Some((symbols.get_mut(at.parse::<usize>().ok()?)?, symbol))
        });
        match address {
            Some((slot, symbol)) => symbol.clone_into(slot),
            None => ptx += line,
        }
    }
    (ptx, symbols)
}

impl Backend for Session<'_> {
    fn run(&mut self, job: Job<'_>) -> Result<Output> {
        self.compile(job).map_err(|cause| failed(self.nvcc, cause))
    }

    fn adapt(&mut self, log: &str) -> Result<bool> {
        let signs = [
            "requires separate compilation mode",
            "extern function 'cuda",
            "extern function '__cuda",
        ];
        Ok(signs.iter().any(|sign| log.contains(sign)) && self.add_option(RELOCATABLE))
    }

    fn add_option(&mut self, option: &str) -> bool {
        add_new(&mut self.options, option)
    }

    fn searched(&self) -> Vec<PathBuf> {
        let mut folders = self.unit.options.folders.clone();
        let more: Vec<_> =
            self.host_folders().into_iter().filter(|it| !folders.contains(it)).collect();
        folders.extend(more);
        folders
    }

    fn add_inputs(&mut self, inputs: &mut Inputs) {
        let Some(read) = self.read.take() else { return inputs.give_up() };
        inputs.folders = self.searched();
        let sources = &self.unit.sources;
        if sources.incomplete {
            inputs.folders.extend(sources.paths().filter_map(Path::parent).map(Path::to_owned));
        }
        for file in &sources.files {
            inputs.look_for_includes(&file.text.bytes, file.text.name.as_ref());
        }
        for path in read.iter().filter(|it| it.is_absolute() && !it.starts_with(self.folder.path()))
        {
            inputs.add(path);
            inputs.look_for_namesakes(path);
            inputs.look_for_includes(
                &cuda_ptx::plain_text(&fs::read(path).unwrap_or_default()),
                path,
            );
        }
    }
}
