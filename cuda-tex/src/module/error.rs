//! Why a module, a look-up or a launch was refused.

use std::fmt;
use std::path::PathBuf;

use cuda_sys::CUresult;

use super::{BinaryError, PtxError};
use crate::Axis;

/// Why a module was not loaded, a name not found, or a launch or a binding refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum ModuleError {
    #[error("cannot read {}: {cause}", .path.display())]
    Read { path: PathBuf, cause: std::io::Error },

    #[error("the module is empty")]
    Empty,

    #[error("the module is not PTX, a cubin or a fatbin ({0}); CUDA C is compiled by `Program`")]
    NotPtx(PtxError),

    #[error(
        "the module has a NUL at byte {offset_bytes}, so it is not PTX, which is ASCII text (and not UTF-16)"
    )]
    Nul { offset_bytes: usize },

    #[error("the binary cannot be loaded: {0}")]
    Binary(BinaryError),

    #[error(
        "the PTX is ISA version {}.{}, but this driver (CUDA {}.{}) takes at most {}.{}; build it \
         with an older toolkit or as a cubin, or update the driver (on the fake GPU, with \
         `Settings::driver_version`)",
        .ptx.0, .ptx.1, .driver.0, .driver.1, .most.0, .most.1
    )]
    PtxTooNew { ptx: (u32, u32), driver: (u32, u32), most: (u32, u32) },

    #[error(
        "the code is from CUDA {}.{}, and this driver, of CUDA {}.{}, cannot link or compile it; use \
         an NVRTC or nvcc no newer than the driver, or update the driver\n{log}",
        .compiler.0, .compiler.1, .driver.0, .driver.1
    )]
    CompilerTooNew { compiler: (u32, u32), driver: (u32, u32), log: String },

    #[error(
        "a kernel launches kernels or calls the runtime, which needs libcudadevrt.a; install a toolkit \
         or pip's nvidia-cuda-runtime, or give that file to `Context::link`"
    )]
    NoDeviceRuntime,

    #[error("the module has no code that this device, an sm_{device}, can run{}; build it with -arch=sm_{device}", NameList::aside("it has", .targets))]
    Architecture { device: u32, targets: NameList },

    #[error("the driver refused the module: {call} failed with {status}\n{log}{}", link_hint(.log))]
    Rejected { call: &'static str, status: CUresult, log: String },

    #[error("the module has no {what} named `{name}`; it has {known}{}", template_hint(.name, .known))]
    NotFound { what: &'static str, name: String, known: NameList },

    #[error("`{name}` names more than one {what}; ask for one of {candidates}")]
    Ambiguous { what: &'static str, name: String, candidates: NameList },

    #[error(
        "global `{name}` has {size_bytes} bytes, which is no whole number of `{element}` at {element_bytes} bytes each"
    )]
    GlobalType { name: String, size_bytes: usize, element: &'static str, element_bytes: usize },

    #[error(
        "global `{name}` has {size_bytes} bytes, but {given_bytes} bytes were given; a whole \
         write or read must match, and `write_at` and `read_at` take a part that fits"
    )]
    GlobalSize { name: String, size_bytes: usize, given_bytes: usize },

    #[error(
        "global `{name}` has {size_bytes} bytes, and {given_bytes} bytes from element {index} on go past its end"
    )]
    GlobalRange { name: String, size_bytes: usize, index: usize, given_bytes: usize },

    #[error("kernel `{kernel}` takes {wanted} arguments ({parameters}), but {given} were given")]
    ArgumentCount { kernel: String, wanted: usize, given: usize, parameters: String },

    /// `position` counts from 1.
    #[error("argument {position} of kernel `{kernel}` must be {wanted}, but is {given}{advice}")]
    ArgumentType {
        kernel: String,
        position: usize,
        wanted: String,
        given: String,
        advice: &'static str,
    },

    #[error(
        "argument {position} of kernel `{kernel}` is a `{wanted}`, whose address must be a multiple of {alignment_bytes}, but is {address:#x}"
    )]
    ArgumentAlignment {
        kernel: String,
        position: usize,
        wanted: String,
        alignment_bytes: usize,
        address: u64,
    },

    #[error(
        "the parameters of kernel `{kernel}` are unknown, since its module has no PTX and the \
         driver is older than CUDA 12.4; load PTX, or use `launch_unchecked`"
    )]
    NoSignature { kernel: String },

    #[error("a block of {} x {} x {} has {threads} threads, but kernel `{kernel}` takes at least 1 and at most {most}", .block[0], .block[1], .block[2])]
    BlockThreads { kernel: String, block: [usize; 3], threads: usize, most: usize },

    #[error(
        "kernel `{kernel}` was compiled for blocks of {required:?} only, but the block is {block:?}"
    )]
    BlockShape { kernel: String, block: [usize; 3], required: [usize; 3] },

    #[error(
        "kernel `{kernel}` runs in clusters of {cluster:?} blocks, so each side of its grid must be a \
         multiple of that, but the grid is {blocks:?}"
    )]
    ClusterShape { kernel: String, blocks: [usize; 3], cluster: [usize; 3] },

    #[error(
        "the {axis} of the {what} for kernel `{kernel}` is {asked}, and this device allows at most {most}"
    )]
    GridSize { kernel: String, what: &'static str, axis: Axis, asked: usize, most: usize },

    #[error(
        "kernel `{kernel}` was given {asked_bytes} bytes of dynamic shared memory, but can have at most {most_bytes} on this device"
    )]
    SharedMemory { kernel: String, asked_bytes: usize, most_bytes: usize },

    #[error(
        "a cooperative launch of kernel `{kernel}` has {blocks} blocks, but only {most} can run at \
         once; size the grid with `Kernel::resident_blocks`"
    )]
    Cooperative { kernel: String, blocks: usize, most: usize },

    /// `certain` is false where the module has no PTX to tell which kernels use the reference.
    #[error(
        "kernel `{kernel}` {} the reference `{name}`, which is not bound; call \
         `Module::bind_texture` or `bind_surface` first",
        if *.certain { "uses" } else { "has no PTX to show that it does not use" }
    )]
    Unbound { kernel: String, name: String, certain: bool },

    #[error("`{name}` is declared {declared}, but was given {given}")]
    Binding { name: String, declared: String, given: String },
}

fn link_hint(log: &str) -> &'static str {
    if log.contains("Undefined reference") {
        "\nhelp: add the source that defines it, with `Program::file` or as a part of `Context::link`"
    } else {
        ""
    }
}

fn template_hint(name: &str, known: &NameList) -> &'static str {
    if name.contains('<') {
        ". A template exists only where it is instantiated, as by `Program::instantiate`; a typedef or \
         an enumerator is known only in a name given to that, so otherwise spell it as listed"
    } else if known.0.is_empty() {
        ". If it is a template, instantiate it, as with `Program::instantiate(\"name<float>\")`"
    } else {
        ""
    }
}

/// Names in an error. Its text shows only the first of a long list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameList(pub Vec<String>);

impl NameList {
    fn aside(intro: &str, names: &Self) -> String {
        if names.0.is_empty() { String::new() } else { format!(" ({intro} {names})") }
    }
}

impl fmt::Display for NameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 24;
        let shown: Vec<_> = self.0.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
        match self.0.len() {
            0 => f.write_str("none"),
            1..=SHOWN => f.write_str(&shown.join(", ")),
            count => write!(f, "{} and {} more", shown.join(", "), count - SHOWN),
        }
    }
}
